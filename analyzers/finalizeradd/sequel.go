package finalizeradd

import (
	"cmp"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// The finalizer's write also ends passes: on an object that is being deleted, and on a stale one.
// A guard that skips the write lets those go on. This file finds what they would then do.

// sequel holds the first call of each sort that follows an add.
type sequel struct {
	// Acts is any write, deletion or unknown call.
	Acts *model.Site
	// Creates makes an object, with no deletion test in between.
	Creates *model.Site
	// Once is a call that is not known to be harmless when a stale pass repeats it.
	Once *model.Site
}

func (s *sequel) include(other sequel) {
	s.Acts, s.Creates, s.Once = cmp.Or(s.Acts, other.Acts), cmp.Or(s.Creates, other.Creates), cmp.Or(s.Once, other.Once)
}

// passed is a note on the paths that have come by an add.
type passed struct {
	value.Marker
	*sequel
	read *model.Read
}

// varying is on a text that may differ from pass to pass, as one made from the time or at random does.
type varying struct{ value.TextMarker }

var varyingMark = &varying{}

// markVarying marks what a library computes, unless that is known to follow from its arguments.
func markVarying(e *flow.Called) {
	pkg := program.PackageOf(e.Func)
	isDetermined := kube.Within(pkg, "fmt", "strings", "strconv", "path", "hash", "encoding", "crypto/sha256", kube.ClientPackage, kube.Machinery+"/pkg/types")
	if e.Library.Op != knowledge.Pure || isDetermined || len(e.Results) == 0 {
		return
	}
	for range flow.NotesOf[*passed](e.Point) {
		e.Results[0] = e.Results[0].Marked(varyingMark)
		return
	}
}

func observeSequel(e *flow.Calling) {
	if op := e.Library.Op; e.Unseen || op == knowledge.Delete || op == knowledge.Apply || op == knowledge.PatchByName {
		follow(e.Point, sequel{Acts: e.Site(), Once: e.Site()})
	}
}

func observeLaterWrite(e *flow.Writing) {
	found := sequel{Acts: e.Site()}
	if e.MayCreate() {
		for add := range flow.NotesOf[*addition](e.Point) {
			add.Creates = cmp.Or(add.Creates, e.Site())
		}
		// A second Create of one name is refused, so only a new name makes a second object.
		isGenerated := e.Library.Op == knowledge.Create && e.Content.At(kube.GenerateName).Truth != value.Zero
		if isGenerated || value.HasMark[*varying](e.Content.At(kube.Name)) {
			found.Once = e.Site()
		}
	}
	follow(e.Point, found)
	// Work that every pass does can be repeated. Work that waits for a state may be meant to happen once,
	// and an unlocked patch of the object itself can put an older state back.
	origin, isLive := e.Content.Live()
	for add := range flow.NotesOf[*passed](e.Point) {
		isOwn := isLive && add.read.SameObject(origin.Read) != model.No
		if isOwn && e.Judged == nil || isLive && !isOwn && e.DependsOnState(add.read) {
			add.include(sequel{Once: e.Site()})
		}
	}
}

func follow(at flow.Point, found sequel) {
	for add := range flow.NotesOf[*passed](at) {
		add.include(found)
	}
}

package conflict

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// If the next pass does not come to the write again, the Conflict's error is the only trace of a lost write.

// checkNextPass makes a fix unsafe if the next pass may not repeat a write.
func checkNextPass(b *fix.Builder, write *model.Write, seen memos) {
	if doubt := doubtAboutNextPass(b, write, seen); doubt != "" {
		b.Unsafe(fmt.Sprintf("the next pass makes the write at %s again, %s", write.Site.Short(), doubt))
	}
}

// keepTraces looks at all the writes of a root, since the helpers cannot tell one's Conflict from another's.
// It keeps those loud that are not repeated, or that come with another failure.
func keepTraces(b *fix.Builder, root *model.Root) error {
	seen := memos{}
	for _, write := range b.Result.Writes {
		if write.Root != root {
			continue
		}
		if err := clarifyWrappings(b, write); err != nil {
			return err
		}
		switch fate := write.Fate; {
		case fate.Outcome != model.Returned:
		case fate.MovesOn == model.Yes:
			if err := keepLoud(b, write.Site); err != nil {
				return err
			}
		case len(fate.Complaints) == 0:
			checkNextPass(b, write, seen)
		}
	}
	return nil
}

// doubtAboutNextPass names what this pass has done that may send the next one another way, or returns "".
func doubtAboutNextPass(b *fix.Builder, write *model.Write, seen memos) string {
	fate := write.Fate
	if fate.MovesOn == model.Unknown {
		return "after what is saved at " + fate.MovedOn.Short()
	}
	if fate.Step != nil && !isAlsoSavedLater(b, write) {
		return "although it finds the work up to " + fate.Step.Short() + " done"
	}
	for link := range write.Site.Chain() {
		if at, node, err := b.Locate(link); err == nil {
			if store := seen.before(at, node); store != nil {
				return "after what is remembered at " + at.Pos(store.Pos()).Short()
			}
		}
	}
	return ""
}

func keepLoud(b *fix.Builder, site *model.Site) error {
	at, call, err := wrappable(b, site)
	if err != nil || isSurrounded(at, call, knowledge.KeepLoud) {
		return err
	}
	helper := "Loud"
	if _, isTuple := at.Info.TypeOf(call).(*types.Tuple); isTuple {
		helper = "LoudTyped"
	}
	at.Wrap(call, at.Helper(helper, call.Pos())+"(", ")")
	return nil
}

// isAlsoSavedLater reports whether a pass that takes no such step saves the same part of the same object.
func isAlsoSavedLater(b *fix.Builder, write *model.Write) bool {
	return slices.ContainsFunc(b.Result.Writes, func(other *model.Write) bool {
		isSamePart := other.Read != nil && other.Read.SameObject(write.Read) != model.No && other.Call.Status == write.Call.Status
		return other.Root == write.Root && isSamePart && other.Fate.Step == nil
	})
}

package knowledge

import (
	"path"
	"strings"
)

// HelperName is the name of the helper package, unless the configuration gives another.
const HelperName = "reconcileutil"

// Helpers says where a module's helper package can be.
type Helpers struct {
	Module string
	// Configured is the import path that the settings give.
	Configured string
}

// Covers reports whether the helper package may be at an import path.
func (h Helpers) Covers(pkg string) bool {
	return pkg == h.Configured || path.Base(pkg) == HelperName && strings.HasPrefix(pkg, h.Module+"/")
}

// classify knows only today's helpers. Any other function of the package is unknown code.
func (h Helpers) classify(pkg, name string) (Call, bool) {
	call, ok := helperFunctions[name]
	return call, ok && h.Covers(pkg)
}

var helperFunctions = map[string]Call{
	"RetryPass":     {Op: RequeueConflict, Object: 3},
	"RequeuePass":   {Op: RequeueConflict, Object: 3},
	"KeepConflict":  {Op: KeepConflict},
	"KeepOthers":    {Op: KeepOthers},
	"Loud":          {Op: KeepLoud},
	"LoudTyped":     {Op: KeepLoud, Object: 1},
	"Quiet":         {Op: QuietIfConflict},
	"QuietConflict": {Op: QuietIfConflict},
	"Count":         {Op: CountConflict, Object: 1},
	"CountTyped":    {Op: CountConflict, Object: 1, Typed: true},
	"Echo":          {Op: CountEcho, Object: 1},
	"EchoTyped":     {Op: CountEcho, Object: 1, Typed: true},
	"Counted":       {Op: QuietIfCounted},
	"WithNotes":     {Op: TakeNotes},
	"Note":          {Op: NoteConflict, Object: 1},
	"NoteTyped":     {Op: NoteConflict, Object: 1, Typed: true},
	"Noted":         {Op: QuietIfNoted, Object: 1},
	"ReturnNoted":   {Op: Pure},
	"Replay":        {Op: Replay, Client: 1, Object: 3, Callback: Last},
	"Rereader":      {Op: Rereader},
	"SortedKeys":    {Op: Pure},

	"CarryUpdate":      {Op: Carry},
	"CarryStatus":      {Op: Carry},
	"CarryTypedUpdate": {Op: Carry, Typed: true},
	"CarryTypedStatus": {Op: Carry, Typed: true},

	"Snapshot":                 {Op: Snapshot},
	"MergeInto":                {Op: MergeInto, Object: 1},
	"Merged":                   {Op: LendKeys},
	"Recorded":                 {Op: RecordKeys},
	"RecordedAs":               {Op: RecordKeys},
	"RecordIfNew":              {Op: RecordKeys},
	"During":                   {Op: EndLoan, Object: 1},
	"Copy":                     {Op: EndLoan},
	"Sharing":                  {Op: Same},
	"AsRead":                   {Op: OwnKeys},
	"Owning":                   {Op: Same},
	"Own":                      {Op: OwnKeys},
	"OwnTemplate":              {Op: OwnKeys},
	"WithoutRecord":            {Op: WithoutRecord},
	"WithoutWellKnown":         {Op: OwnKeys},
	"TemplateWithoutWellKnown": {Op: OwnKeys},
}

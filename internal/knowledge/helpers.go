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
	// Configured is the import path that the settings give. Version 1 is only ever there.
	Configured string
}

// Covers reports whether the helper package may be at an import path.
func (h Helpers) Covers(pkg string) bool {
	return pkg == h.Configured || path.Base(pkg) == HelperName && strings.HasPrefix(pkg, h.Module+"/")
}

func (h Helpers) classify(pkg, name string) (Call, bool) {
	if call, ok := helperFunctions[name]; ok && h.Covers(pkg) {
		return call, true
	}
	if call, ok := firstHelperFunctions[name]; ok && pkg == h.Configured {
		return call, true
	}
	return Call{Op: Pure}, pkg == h.Configured
}

var helperFunctions = map[string]Call{
	"RetryPass":     {Op: RequeueConflict, Object: 3},
	"WithNotes":     {Op: TakeNotes},
	"Note":          {Op: NoteConflict, Object: 1},
	"NoteTyped":     {Op: NoteConflict, Object: 1, Typed: true},
	"Noted":         {Op: IsConflict, Object: 1},
	"ReturnNoted":   {Op: Pure},
	"QuietConflict": {Op: IsConflict},
	"Replay":        {Op: Replay, Callback: Last},
	"Rereader":      {Op: DirectClient},
	"SortedKeys":    {Op: Pure},

	"CarryUpdate":      {Op: Carry},
	"CarryStatus":      {Op: Carry},
	"CarryTypedUpdate": {Op: Carry, Typed: true},
	"CarryTypedStatus": {Op: Carry, Typed: true},

	"Snapshot":                 {Op: Snapshot},
	"MergeInto":                {Op: MergeInto, Object: 1},
	"Own":                      {Op: OwnKeys},
	"OwnTemplate":              {Op: OwnKeys},
	"WithoutRecord":            {Op: WithoutRecord},
	"WithoutWellKnown":         {Op: OwnKeys},
	"TemplateWithoutWellKnown": {Op: OwnKeys},
}

// Version 1's reads and writes are now the plain ones, so the analysis sees through them.
var firstHelperFunctions = map[string]Call{
	"Get":               {Op: Get, Source: Injected, Client: 1, Key: 2, Object: 3, Helper: true},
	"Update":            {Op: Update, Client: 1, Object: 2, Helper: true},
	"UpdateStatus":      {Op: Update, Client: 1, Object: 2, Helper: true, Status: true},
	"Patch":             {Op: Patch, Client: 1, Object: 2, Helper: true},
	"PatchStatus":       {Op: Patch, Client: 1, Object: 2, Helper: true, Status: true},
	"UpdateTyped":       {Op: Update, Client: 1, Object: 2, Helper: true, Typed: true},
	"UpdateTypedStatus": {Op: Update, Client: 1, Object: 2, Helper: true, Typed: true, Status: true},
	"AlsoRefresh":       {Op: AlsoRefresh},
	"Retrying":          {Op: Same},
	"WithReader":        {Op: WithReader},
	"RequeueOnConflict": {Op: RequeueConflict, Object: 1},

	"Labels":              {Op: Pure, Helper: true},
	"Annotations":         {Op: Pure, Helper: true},
	"TemplateLabels":      {Op: Pure, Helper: true},
	"TemplateAnnotations": {Op: Pure, Helper: true},
	"WithForeignKeys":     {Op: Pure, Helper: true},
	"MergeTemplate":       {Op: Pure, Helper: true},
	"KeepForeignKeys":     {Op: Unknown, Helper: true},
}

// Package record holds what the runs of a reconciler show. It needs no Kubernetes library,
// so that the test can read it cheaply from the program that makes the runs.
package record

// Kind is the rule and kind under which the linter reports a fault.
type Kind string

// The kinds that a run can show.
const (
	UsedVersion      Kind = "staleupdate/self"
	DroppedConflict  Kind = "staleupdate/dropped"
	LostChange       Kind = "lostchange"
	LateFinalizer    Kind = "finalizeradd/deleting"
	NilMap           Kind = "nilmap/unset"
	ChangedCache     Kind = "cachemutation"
	StrippedTemplate Kind = "templateassign"
	NamelessRequest  Kind = "notfound/empty"
	CreatedVersion   Kind = "refusedwrite/version"
	MissingVersion   Kind = "refusedwrite/noversion"
	UnsavedRemoval   Kind = "finalizerleft/unsaved"
)

// Kinds lists them all.
var Kinds = []Kind{
	UsedVersion, DroppedConflict, LostChange, LateFinalizer, NilMap, ChangedCache, StrippedTemplate,
	NamelessRequest, CreatedVersion, MissingVersion, UnsavedRemoval,
}

// Fault is something that went wrong in a run.
type Fault struct {
	Kind Kind
	// Line is that of the request, of the panic, or of the lister's read.
	Line int
	// Optional is set if the rule's page does not promise to report it. It still bears out a finding.
	Optional bool
	Run      Run
}

// Run is one pass, for people to read.
type Run struct {
	Inputs string
	// Steps has each request with its answer, and then how the pass ended.
	Steps []string
}

// Reconciler is what all the runs of one reconciler show.
type Reconciler struct {
	Runs int
	// Faults has one for each kind and line, which is optional only if all are.
	Faults []Fault
	// Sample is the run with the most steps among those in which no request was made to fail.
	Sample Run
}

package oracle

import (
	"path"
	"slices"
	"strings"

	"example.com/operator/oracle/record"
)

// finding and unknown are as in the JSON report.
type finding struct {
	Rule, Kind, Severity, Message, File string
	Line                                int
	Trace                               []struct{}
}

type unknown struct {
	About, File string
	Line        int
}

func (f finding) kind() record.Kind { return record.Kind(path.Join(f.Rule, f.Kind)) }

// verdict is what the linter says of one reconciler.
type verdict struct {
	// errors also holds the dropped Conflicts that are warnings, if a path has confirmed them.
	errors   []finding
	unknowns []unknown
}

// firstError returns the first of a kind. One bug is one finding, which may stand at
// another line than the one where a run shows it, so lines are not compared.
func (v verdict) firstError(kind record.Kind) (finding, bool) {
	i := slices.IndexFunc(v.errors, func(f finding) bool { return f.kind() == kind })
	if i < 0 {
		return finding{}, false
	}
	return v.errors[i], true
}

// reports says whether an error stands for the fault.
func (v verdict) reports(fault record.Fault) bool {
	return slices.ContainsFunc(v.errors, func(f finding) bool {
		// A site gets only its gravest kind.
		isGraver := fault.Kind == record.DroppedConflict && f.kind() == record.UsedVersion && f.Line == fault.Line
		return f.kind() == fault.Kind || isGraver
	})
}

// doubts says whether the linter has counted an unknown that may be the fault.
func (v verdict) doubts(fault record.Fault) bool {
	rule := ruleOf(string(fault.Kind))
	return slices.ContainsFunc(v.unknowns, func(u unknown) bool {
		isUnjudgedWrite := u.About == "write" && rule == "staleupdate" && u.Line == fault.Line
		return ruleOf(u.About) == rule || u.About == "limit" || isUnjudgedWrite
	})
}

func ruleOf(name string) string {
	rule, _, _ := strings.Cut(name, "/")
	return rule
}

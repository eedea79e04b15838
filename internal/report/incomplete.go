package report

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed incomplete.md
var incompletePage string

// Incomplete is the rule that reports where the analysis stopped, so that silence there is not taken for clean.
var Incomplete = &rule.Rule{Name: "incomplete", Page: incompletePage, Kinds: []rule.Kind{{Severity: config.Warning}}}

func (r *run) incomplete() []*Finding {
	var findings []*Finding
	report := func(at model.Pos, function, message string) {
		if !r.isWanted(Incomplete, "", at.File) || r.File(at.File) == nil {
			return
		}
		file := r.File(at.File)
		finding := r.newFinding(Incomplete.Name, "", Incomplete.Kinds[0].Severity, file, file.At(at), message)
		finding.Func, finding.NoFix = function, errNeedsAuthor
		if !r.silences(finding) {
			findings = append(findings, finding)
		}
	}
	stopped := func(at model.Pos, function, cause string) {
		report(at, function, fmt.Sprintf("the analysis of %s stopped at %s; findings below it may be missing", function, cause))
	}
	for _, root := range r.Engine.Roots {
		if limit := r.Engine.Cuts[root]; limit != "" {
			stopped(root.Site.Pos, root.Site.Func, limit)
		}
	}
	for _, crash := range r.Engine.Crashes {
		r.Faults = append(r.Faults, Fault{crash.Site.Func, crash.Cause})
	}
	for _, pkg := range r.Packages {
		for _, fn := range pkg.Unreadable {
			at := pkg.Fset.PositionFor(fn.Name.Pos(), false)
			stopped(model.Pos{File: at.Filename, Offset: at.Offset}, pkg.Types.Name()+"."+fn.Name.Name, "code whose types do not resolve")
		}
	}
	// An error would cost a go/analysis host the findings of all rules.
	for _, fault := range r.Faults {
		if pkg := r.Packages[0]; !r.IsCommand {
			at, cause := pkg.Fset.PositionFor(pkg.Files[0].Name.Pos(), false), strings.SplitN(fault.Cause, "\n", 2)[0]
			report(model.Pos{File: at.Filename, Offset: at.Offset}, "", fmt.Sprintf("%s met an internal error, please report it: %s", fault.Lost, cause))
		}
	}
	return findings
}

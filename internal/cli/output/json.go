package output

import (
	"io"

	"github.com/reconcilelint/reconcilelint/internal/cli/baseline"
)

type jsonReport struct {
	Findings []jsonFinding    `json:"findings"`
	Errors   []jsonError      `json:"errors"`
	Coverage jsonCoverage     `json:"coverage"`
	Stale    []baseline.Entry `json:"staleBaseline,omitempty"`
	// Fixed and Changed are only there after -fix.
	Fixed   []jsonFixed  `json:"fixed,omitzero"`
	Changed []jsonChange `json:"changedFiles,omitzero"`
}

type jsonFinding struct {
	Rule        string        `json:"rule"`
	Kind        string        `json:"kind"`
	Severity    string        `json:"severity"`
	Message     string        `json:"message"`
	File        string        `json:"file"`
	Line        int           `json:"line"`
	Column      int           `json:"column"`
	EndLine     int           `json:"endLine"`
	EndColumn   int           `json:"endColumn"`
	Fingerprint string        `json:"fingerprint"`
	Related     []jsonRelated `json:"related"`
	Trace       []jsonStep    `json:"trace,omitempty"`
	Fix         *jsonFix      `json:"fix"`
	NoFix       string        `json:"noFix,omitempty"`
}

type jsonRelated struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

type jsonStep struct {
	jsonRelated
	Function string `json:"function"`
	Depth    int    `json:"depth"`
}

type jsonError struct {
	Package string   `json:"package"`
	Causes  []string `json:"causes"`
}

type jsonCoverage struct {
	Reconcilers        int           `json:"reconcilers"`
	WritesJudged       int           `json:"writesJudged"`
	WritesUnknown      int           `json:"writesUnknown"`
	SkippedTestSupport int           `json:"skippedTestSupport"`
	Unknown            []jsonUnknown `json:"unknown"`
	Unseen             []jsonUnknown `json:"unseen"`
	UnreadManifests    []jsonUnread  `json:"unreadManifests,omitempty"`
	Installs           []jsonInstall `json:"installs,omitempty"`
	LeftOutModules     []string      `json:"leftOutModules,omitempty"`
}

type jsonInstall struct {
	Name   string   `json:"name"`
	Sort   string   `json:"sort"`
	Judged bool     `json:"judged"`
	Cause  string   `json:"cause,omitempty"`
	Files  []string `json:"files"`
}

type jsonUnread struct {
	File  string `json:"file"`
	Cause string `json:"cause"`
}

type jsonUnknown struct {
	About  string `json:"about"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Cause  string `json:"cause"`
}

func (r *Run) jsonCoverage() jsonCoverage {
	c := jsonCoverage{
		Reconcilers: r.Coverage.Reconcilers, WritesJudged: r.Coverage.WritesJudged, WritesUnknown: r.Coverage.WritesUnknown,
		SkippedTestSupport: len(r.Coverage.Skipped), Unknown: []jsonUnknown{}, Unseen: []jsonUnknown{},
	}
	for _, gap := range r.Coverage.Unseen {
		c.Unseen = append(c.Unseen, jsonUnknown{gap.About, r.Relative(gap.Pos.File), gap.Pos.Line, gap.Pos.Column, gap.Cause})
	}
	for _, verdict := range r.Coverage.Installs {
		c.Installs = append(c.Installs, jsonInstall{verdict.Name, string(verdict.Sort), verdict.Cause == "", verdict.Cause, r.filesOf(verdict)})
	}
	for _, root := range r.LeftOut {
		c.LeftOutModules = append(c.LeftOutModules, r.Relative(root))
	}
	for _, unread := range r.Coverage.Unread {
		c.UnreadManifests = append(c.UnreadManifests, jsonUnread{r.Relative(unread.File), unread.Cause})
	}
	for _, u := range r.Coverage.Unknown {
		c.Unknown = append(c.Unknown, jsonUnknown{u.About, r.Relative(u.Pos.File), u.Pos.Line, u.Pos.Column, u.Text})
	}
	return c
}

func asJSON(w io.Writer, run *Run) error {
	report := jsonReport{Findings: []jsonFinding{}, Errors: []jsonError{}, Coverage: run.jsonCoverage(), Stale: run.Stale}
	prints, fixes := fingerprints(run.Findings), run.jsonFixes()
	for i, f := range run.Findings {
		finding := jsonFinding{
			Rule: f.Rule, Kind: f.Kind, Severity: f.Severity.String(), Message: f.Message,
			File: run.Relative(f.Pos.File), Line: f.Pos.Line, Column: f.Pos.Column,
			EndLine: f.End.Line, EndColumn: f.End.Column, Fingerprint: prints[i], Related: []jsonRelated{},
		}
		for _, related := range f.Related {
			finding.Related = append(finding.Related, jsonRelated{run.Relative(related.File), related.Line, related.Column, related.Message})
		}
		for _, step := range f.Trace {
			finding.Trace = append(finding.Trace, jsonStep{jsonRelated{run.Relative(step.File), step.Line, step.Column, step.Message}, step.Func, step.Depth})
		}
		if f.Fix != nil {
			finding.Fix = fixes[f.Fix]
		} else {
			finding.NoFix = f.NoFix.Error()
		}
		report.Findings = append(report.Findings, finding)
	}
	for _, failure := range run.Failures {
		report.Errors = append(report.Errors, jsonError{failure.Package, run.causes(failure)})
	}
	if run.Repair != nil {
		report.Fixed, report.Changed = run.jsonFixed(), run.jsonChanges()
	}
	return encode(w, report)
}

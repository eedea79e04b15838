package host

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// Emitter is an analyzer that a host sees. It only passes findings on.
type Emitter struct {
	Name, Doc, URL string
	// Selects picks its findings.
	Selects func(*report.Finding) bool
	// Bare leaves out related positions, for a host that would make issues of them.
	Bare bool
	// OneAtATime is set for an editor. A person picks each fix there, so unsafe ones are offered too.
	OneAtATime bool
}

// PerRule returns one emitting analyzer for each rule.
func PerRule(options Options) []*analysis.Analyzer {
	findings := New(options)
	var analyzers []*analysis.Analyzer
	for _, r := range options.Rules {
		emitter := Emitter{Name: r.Name, Doc: r.Summary(), URL: r.URL(), Selects: func(f *report.Finding) bool { return f.Rule == r.Name }}
		analyzers = append(analyzers, emitter.Analyzer(findings))
	}
	return analyzers
}

// Analyzer returns the emitter for the analyzer that New returned.
func (e Emitter) Analyzer(findings *analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name: e.Name, Doc: e.Doc, URL: e.URL,
		Requires: []*analysis.Analyzer{findings},
		Run: func(pass *analysis.Pass) (any, error) {
			result := pass.ResultOf[findings].(*PackageResult)
			for _, f := range result.Findings {
				if e.Selects(f) {
					pass.Report(e.diagnostic(pass, f, e.edits(result, f)))
				}
			}
			return nil, nil
		},
	}
}

func (e Emitter) edits(result *PackageResult, f *report.Finding) edit.Finished {
	switch {
	case f.Fix == nil:
		return nil
	case e.OneAtATime:
		finished, _ := edit.Finish(f.Fix) // a fix that cannot be finished is left out
		return finished
	}
	return result.settled()[f.Fix]
}

func (e Emitter) diagnostic(pass *analysis.Pass, f *report.Finding, edits edit.Finished) analysis.Diagnostic {
	tokens := f.File.Tokens
	message := f.Message
	if errors.Is(f.NoFix, fix.ErrElsewhere) || errors.Is(f.NoFix, fix.ErrNoHelpers) {
		message += "; " + f.NoFix.Error()
	}
	d := analysis.Diagnostic{
		Pos: tokens.Pos(f.Pos.Offset), End: tokens.Pos(f.End.Offset),
		Category: f.Name(), URL: (&rule.Rule{Name: f.Rule}).URL(),
		// Not every host shows the analyzer's name or the category.
		Message: fmt.Sprintf("%s (%s)", message, f.Name()),
	}
	if len(edits) > 0 {
		suggested := analysis.SuggestedFix{Message: f.Fix.Title}
		for _, file := range edits.Files() {
			for _, change := range edits[file] {
				suggested.TextEdits = append(suggested.TextEdits, analysis.TextEdit{
					Pos: file.Tokens.Pos(change.Start), End: file.Tokens.Pos(change.End), NewText: []byte(change.Text),
				})
			}
		}
		d.SuggestedFixes = []analysis.SuggestedFix{suggested}
	}
	if e.Bare {
		return d
	}
	for _, related := range relatedOf(f) {
		// A host can only show positions in the files that it has loaded.
		for _, file := range pass.Files {
			if tokens := pass.Fset.File(file.FileStart); tokens.Name() == related.File {
				pos := tokens.Pos(related.Offset)
				d.Related = append(d.Related, analysis.RelatedInformation{Pos: pos, End: pos, Message: related.Message})
			}
		}
	}
	return d
}

// relatedOf returns a finding's trace, and then its other related positions. An editor may sort them, so the steps have numbers.
func relatedOf(f *report.Finding) []report.Related {
	var all []report.Related
	for i, step := range f.Trace {
		_, function, _ := strings.Cut(step.Func, ".")
		all = append(all, report.Related{Pos: step.Pos, Message: fmt.Sprintf("%d. in %s: %s", i+1, function, step.Message)})
	}
	return append(all, f.BesideTrace()...)
}

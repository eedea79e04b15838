package output

import (
	"io"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/rules"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		URI     string      `json:"informationUri"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID       string     `json:"id"`
		Short    sarifText  `json:"shortDescription"`
		Full     sarifText  `json:"fullDescription"`
		Help     sarifText  `json:"help"`
		HelpURI  string     `json:"helpUri"`
		Defaults sarifLevel `json:"defaultConfiguration"`
	}
	sarifLevel struct {
		Level string `json:"level"`
	}
	sarifText struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   string    `json:"level"`
		Message sarifText `json:"message"`
	}
	sarifResult struct {
		RuleID       string            `json:"ruleId"`
		RuleIndex    int               `json:"ruleIndex"`
		Level        string            `json:"level"`
		Message      sarifText         `json:"message"`
		Locations    []sarifLocation   `json:"locations"`
		Related      []sarifLocation   `json:"relatedLocations,omitempty"`
		CodeFlows    []sarifCodeFlow   `json:"codeFlows,omitempty"`
		Fingerprints map[string]string `json:"partialFingerprints"`
		Fixes        []sarifFix        `json:"fixes,omitempty"`
		// Suppressions is empty, and not absent, for a finding that counts: SARIF wants it on all results or on none.
		Suppressions []sarifSuppression `json:"suppressions"`
		Properties   map[string]string  `json:"properties,omitempty"`
	}
	sarifSuppression struct {
		Kind          string `json:"kind"`
		Justification string `json:"justification,omitempty"`
	}
	sarifCodeFlow struct {
		Threads []sarifThread `json:"threadFlows"`
	}
	sarifThread struct {
		Steps []sarifStep `json:"locations"`
	}
	sarifStep struct {
		Location sarifLocation `json:"location"`
		Nesting  int           `json:"nestingLevel"`
	}
	sarifLogical struct {
		Name string `json:"fullyQualifiedName"`
		Kind string `json:"kind"`
	}
	sarifLocation struct {
		ID       int            `json:"id,omitempty"`
		Physical sarifPhysical  `json:"physicalLocation"`
		Message  sarifText      `json:"message,omitzero"`
		Logical  []sarifLogical `json:"logicalLocations,omitempty"`
	}
	sarifPhysical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region"`
	}
	sarifArtifact struct {
		URI  string `json:"uri"`
		Base string `json:"uriBaseId"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn,omitempty"`
		EndLine     int `json:"endLine,omitempty"`
		EndColumn   int `json:"endColumn,omitempty"`
	}
	sarifFix struct {
		Description sarifText     `json:"description"`
		Changes     []sarifChange `json:"artifactChanges"`
	}
	sarifChange struct {
		Artifact     sarifArtifact      `json:"artifactLocation"`
		Replacements []sarifReplacement `json:"replacements"`
	}
	sarifReplacement struct {
		Deleted  sarifRegion `json:"deletedRegion"`
		Inserted sarifText   `json:"insertedContent"`
	}
)

// In a message, SARIF gives braces a meaning unless they are doubled.
var sarifMessage = strings.NewReplacer("{", "{{", "}", "}}")

func asSARIF(w io.Writer, run *Run) error {
	all := rules.All()
	out := sarifRun{ColumnKind: "utf16CodeUnits", Results: []sarifResult{}}
	out.Tool.Driver = sarifDriver{Name: "reconcilelint", Version: run.Version, URI: "https://github.com/reconcilelint/reconcilelint"}
	for _, r := range all {
		out.Tool.Driver.Rules = append(out.Tool.Driver.Rules, sarifRule{
			ID: r.Name, Short: sarifText{Text: r.Summary()}, Full: sarifText{Text: r.Summary()}, HelpURI: r.URL(),
			Help: sarifText{Text: sarifMessage.Replace(r.Page), Markdown: r.Page}, Defaults: sarifLevel{r.Kinds[0].Severity.String()},
		})
	}
	invocation := sarifInvocation{Successful: len(run.Failures) == 0}
	for _, failure := range run.Failures {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"error", sarifText{Text: sarifMessage.Replace(run.failureText(failure))}})
	}
	for _, line := range Unseen(run) {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"warning", sarifText{Text: sarifMessage.Replace(line)}})
	}
	out.Invocations = []sarifInvocation{invocation}

	finished := map[*edit.Fix]edit.Finished{}
	for _, fix := range edit.Compatible(report.WantedFixes(run.Findings)) {
		finished[fix], _ = edit.Finish(fix) // one that cannot be finished is left out
	}
	// Those that count come first, so that they have the fingerprints of the other formats.
	findings := slices.Concat(run.Findings, run.Known, run.Silenced)
	prints := fingerprints(findings)
	for i, f := range findings {
		result := run.sarifResult(f, prints[i])
		switch {
		case i >= len(run.Findings)+len(run.Known):
			result.Suppressions = []sarifSuppression{{"inSource", f.Excuse}}
		case i >= len(run.Findings):
			result.Suppressions = []sarifSuppression{{"external", "the baseline lists it"}}
		case len(finished[f.Fix]) > 0:
			result.Fixes = []sarifFix{run.sarifFix(f.Fix, finished[f.Fix])}
		}
		out.Results = append(out.Results, result)
	}
	return encode(w, sarifLog{
		Schema:  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		Version: "2.1.0", Runs: []sarifRun{out},
	})
}

func (r *Run) sarifResult(f *report.Finding, fingerprint string) sarifResult {
	index := slices.Index(rules.All(), rules.Named(f.Rule))
	result := sarifResult{
		RuleID: f.Rule, RuleIndex: index, Level: f.Severity.String(), Message: sarifText{Text: sarifMessage.Replace(f.Message)},
		Locations: []sarifLocation{{Physical: sarifPhysical{r.artifact(f.Pos.File), region(f.File, f.Pos, f.End)}}},
		// GitHub's upload action adds its own primaryLocationLineHash, and warns of any other.
		Fingerprints: map[string]string{"reconcilelint/v1": fingerprint},
		Suppressions: []sarifSuppression{},
	}
	if f.Kind != "" {
		result.Properties = map[string]string{"kind": f.Kind}
	}
	for id, related := range f.Related {
		where := sarifPhysical{r.artifact(related.File), sarifRegion{StartLine: related.Line}}
		result.Related = append(result.Related, sarifLocation{ID: id + 1, Physical: where, Message: sarifText{Text: related.Message}})
	}
	if len(f.Trace) > 0 {
		result.CodeFlows = []sarifCodeFlow{{Threads: []sarifThread{r.sarifThread(f.Trace)}}}
	}
	return result
}

// In a message, square brackets make a link unless they are escaped.
var sarifCode = strings.NewReplacer("{", "{{", "}", "}}", "[", `\[`, "]", `\]`)

func (r *Run) sarifThread(trace []report.Step) sarifThread {
	var thread sarifThread
	for _, step := range trace {
		thread.Steps = append(thread.Steps, sarifStep{Nesting: step.Depth, Location: sarifLocation{
			Physical: sarifPhysical{r.artifact(step.File), sarifRegion{StartLine: step.Line}},
			Message:  sarifText{Text: sarifCode.Replace(step.Message)},
			Logical:  []sarifLogical{{Name: step.Func, Kind: "function"}},
		}})
	}
	return thread
}

func (r *Run) sarifFix(fix *edit.Fix, edits edit.Finished) sarifFix {
	out := sarifFix{Description: sarifText{Text: sarifMessage.Replace(fix.Title)}}
	if fix.NeedsHelpers() {
		out.Description.Text += " (run reconcilelint init first)"
	}
	for _, file := range edits.Files() {
		replaced := sarifChange{Artifact: r.artifact(file.Name)}
		for _, e := range edits[file] {
			deleted := region(file, file.Pos(file.Tokens.Pos(e.Start)), file.Pos(file.Tokens.Pos(e.End)))
			replaced.Replacements = append(replaced.Replacements, sarifReplacement{deleted, sarifText{Text: e.Text}})
		}
		out.Changes = append(out.Changes, replaced)
	}
	return out
}

func (r *Run) artifact(file string) sarifArtifact {
	return sarifArtifact{URI: (&url.URL{Path: r.inRepository("GITHUB_WORKSPACE", file)}).String(), Base: "%SRCROOT%"}
}

func region(file *source.File, start, end model.Pos) sarifRegion {
	column := func(pos model.Pos) int { return len(utf16.Encode([]rune(linePrefix(file, pos)))) + 1 }
	return sarifRegion{start.Line, column(start), end.Line, column(end)}
}

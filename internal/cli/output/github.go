package output

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/rules"
)

var (
	githubMessage  = strings.NewReplacer("%", "%25", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	githubLevels   = map[config.Severity]string{config.Note: "notice", config.Warning: "warning", config.Error: "error"}
)

// asGitHub prints workflow commands, which GitHub shows as annotations. It only shows the first ten of
// each level. So what was not seen comes first, then one finding of each group, and then their other sites.
func asGitHub(w io.Writer, run *Run) error {
	var text []byte
	for _, failure := range run.Failures {
		text = fmt.Appendf(text, "::error title=reconcilelint::%s\n", annotationText(strings.Split(run.failureText(failure), "\n")))
	}
	for _, line := range Unseen(run) {
		text = fmt.Appendf(text, "::warning title=reconcilelint::%s\n", annotationText([]string{line}))
	}
	var leads, others []*report.Finding
	for _, g := range groupsOf(run.Findings) {
		leads, others = append(leads, g.lead()), append(others, g[1:]...)
	}
	ordered := slices.SortedStableFunc(slices.Values(slices.Concat(leads, others)), byImportance)
	for _, f := range ordered {
		text = append(text, run.annotation(f)...)
	}
	_, err := w.Write(text)
	return cmp.Or(err, addJobSummary(run, ordered))
}

func annotationText(lines []string) string {
	return githubMessage.Replace(strings.TrimSuffix(Lines(lines), "\n"))
}

// annotation starts its message with the position, since the log has the message alone.
// The evidence comes last, where it costs the least if GitHub cuts a long message short.
func (r *Run) annotation(f *report.Finding) string {
	span := fmt.Sprintf("line=%d,endLine=%d", f.Pos.Line, f.End.Line)
	if f.Pos.Line == f.End.Line { // GitHub takes columns within one line only
		span += fmt.Sprintf(",col=%d,endColumn=%d", f.Pos.Column, f.End.Column)
	}
	lines := []string{fmt.Sprintf("%s: %s (%s)", r.githubPosition(f), f.Message, f.Name()), "", fixAdvice(f), "Rule: " + rules.Named(f.Rule).URL()}
	if evidence := append(report.Lines(f.Trace), r.evidenceBesideTrace(f)...); len(evidence) > 0 {
		lines = slices.Concat(lines, []string{"", "Evidence:"}, evidence)
	}
	file := githubProperty.Replace(Printable(r.inRepository("GITHUB_WORKSPACE", f.Pos.File)))
	return fmt.Sprintf("::%s file=%s,%s,title=reconcilelint (%s)::%s\n", githubLevels[f.Severity], file, span, f.Name(), annotationText(lines))
}

func fixAdvice(f *report.Finding) string {
	switch {
	case f.Fix == nil:
		return "No fix: " + f.NoFix.Error()
	case f.Fix.Safe:
		return "Fix, with reconcilelint -fix: " + f.Fix.Title
	}
	return "Fix, with reconcilelint -fix -unsafe-fixes: " + f.Fix.Title
}

func (r *Run) githubPosition(f *report.Finding) string {
	return fmt.Sprintf("%s:%d:%d", r.inRepository("GITHUB_WORKSPACE", f.Pos.File), f.Pos.Line, f.Pos.Column)
}

// maxJobSummary stays below 1 MiB, past which GitHub drops the whole summary.
const maxJobSummary = 1000 << 10

// addJobSummary lists all findings in the file that GitHub shows on the job's page, if there is one.
func addJobSummary(run *Run, findings []*report.Finding) error {
	name := os.Getenv("GITHUB_STEP_SUMMARY")
	if name == "" {
		return nil
	}
	text := fmt.Appendf(nil, "### reconcilelint\n\n%s\n\n", inMarkdown(totals(run)))
	for _, line := range append(Failures(run), Unseen(run)...) {
		text = fmt.Appendf(text, "%s\n\n", inMarkdown(strings.TrimSpace(line)))
	}
	if len(findings) > 0 {
		text = append(text, "| position | severity | rule | message | fix |\n|---|---|---|---|---|\n"...)
	}
	for i, f := range findings {
		if len(text) > maxJobSummary {
			text = fmt.Appendf(text, "\nThe log has %d more.\n", len(findings)-i)
			break
		}
		text = fmt.Appendf(text, "| %s | %s | [%s](%s) | %s | %s |\n",
			inMarkdown(run.githubPosition(f)), f.Severity, f.Name(), rules.Named(f.Rule).URL(), inMarkdown(f.Message), inMarkdown(fixAdvice(f)))
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return fmt.Errorf("writing the job summary: %w", err)
	}
	_, err = file.Write(append(text, '\n'))
	return cmp.Or(err, file.Close())
}

// inMarkdown keeps users' text from being read as markup.
func inMarkdown(text string) string {
	var escaped strings.Builder
	for _, r := range Printable(text) {
		if strings.ContainsRune("\\`*_[]<>&|~$#!", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

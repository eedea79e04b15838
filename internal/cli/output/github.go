package output

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

var (
	githubMessage  = strings.NewReplacer("%", "%25", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	githubLevels   = map[config.Severity]string{config.Note: "notice", config.Warning: "warning", config.Error: "error"}
)

// asGitHub prints workflow commands, which GitHub shows as annotations. It only shows ten
// of each level, and its log has the messages alone, so each starts with its position.
func asGitHub(w io.Writer, run *Run) error {
	var text []byte
	for _, f := range run.Findings {
		span := fmt.Sprintf("line=%d,endLine=%d", f.Pos.Line, f.End.Line)
		if f.Pos.Line == f.End.Line { // GitHub takes columns within one line only
			span += fmt.Sprintf(",col=%d,endColumn=%d", f.Pos.Column, f.End.Column)
		}
		message := fmt.Sprintf("%s: %s (%s)", run.githubPosition(f), f.Message, f.Rule)
		text = fmt.Appendf(text, "::%s file=%s,%s,title=reconcilelint (%s)::%s\n", githubLevels[f.Severity],
			githubProperty.Replace(Printable(run.inRepository("GITHUB_WORKSPACE", f.Pos.File))), span, f.Name(), githubMessage.Replace(Printable(message)))
	}
	for _, failure := range run.Failures {
		lines := strings.TrimSuffix(Lines(strings.Split(run.failureText(failure), "\n")), "\n")
		text = fmt.Appendf(text, "::error title=reconcilelint::%s\n", githubMessage.Replace(lines))
	}
	for _, line := range Unseen(run) {
		text = fmt.Appendf(text, "::warning title=reconcilelint::%s\n", githubMessage.Replace(Printable(line)))
	}
	_, err := w.Write(text)
	return cmp.Or(err, addJobSummary(run))
}

func (r *Run) githubPosition(f *report.Finding) string {
	return fmt.Sprintf("%s:%d:%d", r.inRepository("GITHUB_WORKSPACE", f.Pos.File), f.Pos.Line, f.Pos.Column)
}

// maxJobSummary stays below 1 MiB, past which GitHub drops the whole summary.
const maxJobSummary = 1000 << 10

// addJobSummary lists all findings in the file that GitHub shows on the job's page, if there is one.
func addJobSummary(run *Run) error {
	name := os.Getenv("GITHUB_STEP_SUMMARY")
	if name == "" {
		return nil
	}
	text := fmt.Appendf(nil, "### reconcilelint\n\n%s\n\n", inMarkdown(totals(run)))
	for _, line := range append(Failures(run), Unseen(run)...) {
		text = fmt.Appendf(text, "%s\n\n", inMarkdown(strings.TrimSpace(line)))
	}
	if len(run.Findings) > 0 {
		text = append(text, "| position | severity | rule | message |\n|---|---|---|---|\n"...)
	}
	for i, f := range run.Findings {
		if len(text) > maxJobSummary {
			text = fmt.Appendf(text, "\nThe log has %d more.\n", len(run.Findings)-i)
			break
		}
		text = fmt.Appendf(text, "| %s | %s | %s | %s |\n", inMarkdown(run.githubPosition(f)), f.Severity, f.Name(), inMarkdown(f.Message))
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

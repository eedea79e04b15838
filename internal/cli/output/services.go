package output

import (
	"fmt"
	"io"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
)

var (
	githubMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	githubLevels   = map[config.Severity]string{config.Note: "notice", config.Warning: "warning", config.Error: "error"}
	gitlabLevels   = map[config.Severity]string{config.Note: "info", config.Warning: "minor", config.Error: "major"}
)

// asGitHub prints workflow commands, which GitHub shows as annotations.
func asGitHub(w io.Writer, run *Run) error {
	var text []byte
	for _, f := range run.Findings {
		span := fmt.Sprintf("line=%d,endLine=%d", f.Pos.Line, f.End.Line)
		if f.Pos.Line == f.End.Line { // GitHub takes columns within one line only
			span += fmt.Sprintf(",col=%d,endColumn=%d", f.Pos.Column, f.End.Column)
		}
		text = fmt.Appendf(text, "::%s file=%s,%s,title=reconcilelint (%s)::%s\n", githubLevels[f.Severity],
			githubProperty.Replace(run.inRepository("GITHUB_WORKSPACE", f.Pos.File)), span, f.Name(), githubMessage.Replace(f.Message))
	}
	for _, failure := range run.Failures {
		text = fmt.Appendf(text, "::error title=reconcilelint::%s\n", githubMessage.Replace(run.failureText(failure)))
	}
	_, err := w.Write(text)
	return err
}

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

// asGitLab prints a Code Quality report.
func asGitLab(w io.Writer, run *Run) error {
	issues := make([]gitlabIssue, len(run.Findings))
	prints := run.fingerprints()
	for i, f := range run.Findings {
		issues[i] = gitlabIssue{Description: f.Message, CheckName: f.Name(), Fingerprint: prints[i], Severity: gitlabLevels[f.Severity]}
		issues[i].Location.Path = run.inRepository("CI_PROJECT_DIR", f.Pos.File)
		issues[i].Location.Lines.Begin = f.Pos.Line
	}
	return encode(w, issues)
}

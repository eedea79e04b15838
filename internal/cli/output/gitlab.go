package output

import (
	"io"

	"github.com/reconcilelint/reconcilelint/internal/config"
)

var gitlabLevels = map[config.Severity]string{config.Note: "info", config.Warning: "minor", config.Error: "major"}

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
	prints := fingerprints(run.Findings)
	for i, f := range run.Findings {
		issues[i] = gitlabIssue{Description: f.Message, CheckName: f.Name(), Fingerprint: prints[i], Severity: gitlabLevels[f.Severity]}
		issues[i].Location.Path = run.inRepository("CI_PROJECT_DIR", f.Pos.File)
		issues[i].Location.Lines.Begin = f.Pos.Line
	}
	return encode(w, issues)
}

package output

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract"
)

// Installs returns the lines that say which installs rbac has judged. With isFull they name each file, and each install that it has not.
func Installs(run *Run, isFull bool) []string {
	var judged, lines []string
	others := slices.DeleteFunc(slices.Clone(run.Coverage.Installs), isJudged)
	for _, verdict := range run.Coverage.Installs {
		switch {
		case !isJudged(verdict):
		case isFull:
			lines = append(lines, "rbac judged "+verdict.Name+": "+strings.Join(run.filesOf(verdict), ", "))
		default:
			judged = append(judged, verdict.Name)
		}
	}
	if len(judged) > 0 {
		lines = append(lines, "rbac judged "+Count(len(judged), "install")+": "+strings.Join(judged, ", ")+".")
	}
	for i, verdict := range others {
		if i == maxNamed && !isFull {
			return append(lines, "rbac did not judge "+Count(len(others)-i, "more install")+"; -v lists them.")
		}
		lines = append(lines, "rbac did not judge "+verdict.Name+": "+verdict.Cause+".")
	}
	return lines
}

func isJudged(verdict *contract.Verdict) bool { return verdict.Cause == "" }

// judgedNoInstall reports whether there are some, and none is shown to be the operator's.
func (r *Run) judgedNoInstall() bool {
	return len(r.Coverage.Installs) > 0 && !slices.ContainsFunc(r.Coverage.Installs, isJudged)
}

func (r *Run) filesOf(verdict *contract.Verdict) []string {
	files := []string{}
	for _, file := range verdict.Files {
		files = append(files, r.Relative(file))
	}
	return files
}

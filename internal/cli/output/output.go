// Package output prints a run's findings in each format.
package output

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/cli/baseline"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/driver/apply"
	"github.com/reconcilelint/reconcilelint/internal/driver/load"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// Run is everything that a format may print.
type Run struct {
	*driver.Outcome
	// Dir is the working directory.
	Dir, Version string
	// Args is the command line, less what says how to print or to fix.
	Args []string
	// Verbose lists the unknowns in the summary.
	Verbose bool
	// LeftOut holds the roots of the nested modules that were not linted.
	LeftOut []string
	// Known holds the findings that the baseline hid; Stale are its unmet entries.
	Known []*report.Finding
	Stale []baseline.Entry
	// Earlier counts the findings that were hidden because the revision Since had them too.
	Earlier int
	Since   string
	// Repair is what -fix has done before the findings were made, or nil.
	Repair *apply.Plan
}

func (r *Run) countFixed() int {
	if r.Repair == nil {
		return 0
	}
	return len(r.Repair.Fixed)
}

// IsEventful reports whether there is more to say than that all is well.
func (r *Run) IsEventful() bool {
	return len(r.Findings)+len(r.Failures)+len(r.Coverage.Unknown)+len(r.Coverage.Unread)+len(Unseen(r))+len(r.Stale)+r.countFixed() > 0 || r.judgedNoInstall()
}

// Format prints a run.
type Format func(io.Writer, *Run) error

// Formats maps each value of -format to what prints it in a pipe.
var Formats = map[string]Format{"text": plain, "json": asJSON, "sarif": asSARIF, "github": asGitHub, "gitlab": asGitLab}

// Relative spells a file relative to the working directory, with slashes.
func (r *Run) Relative(file string) string { return RelativeTo(r.Dir, file) }

// RelativeTo spells a file relative to dir, with slashes.
func RelativeTo(dir, file string) string {
	if relative, err := filepath.Rel(dir, file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}

// inRepository spells a file for a CI service, which wants it relative to the
// checkout that the variable names, wherever the job has changed to.
func (r *Run) inRepository(variable, file string) string {
	// The file's name has no links in it, and a runner's workspace often has.
	if root, err := filepath.EvalSymlinks(os.Getenv(variable)); err == nil && filepath.IsAbs(root) && filepath.IsLocal(RelativeTo(root, file)) {
		return RelativeTo(root, file)
	}
	return r.Relative(file)
}

func (r *Run) position(f *report.Finding) string {
	return fmt.Sprintf("%s:%d:%d", r.Relative(f.Pos.File), f.Pos.Line, f.Pos.Column)
}

func (r *Run) matching(match func(*report.Finding) bool) []*report.Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f *report.Finding) bool { return !match(f) })
}

func (r *Run) count(match func(*report.Finding) bool) int { return len(r.matching(match)) }

// fingerprints returns an identity for each finding that survives moved lines.
func fingerprints(findings []*report.Finding) []string {
	prints := make([]string, len(findings))
	seen := map[string]int{}
	for i, f := range findings {
		key := strings.Join([]string{f.File.Package.Path(), filepath.Base(f.Pos.File), f.Name(), f.Func, f.Code()}, "\n")
		seen[key]++
		digest := sha256.Sum256(fmt.Appendf(nil, "%s\n%d", key, seen[key]))
		prints[i] = hex.EncodeToString(digest[:16])
	}
	return prints
}

// causes spells why a package was not analysed.
func (r *Run) causes(failure load.Failure) []string {
	causes := slices.Clone(failure.Causes)
	for i, cause := range causes {
		causes[i] = strings.ReplaceAll(cause, r.Dir+string(filepath.Separator), "")
	}
	return causes
}

func (r *Run) failureText(failure load.Failure) string {
	return headline(failure) + " " + strings.Join(r.causes(failure), "\n")
}

func headline(failure load.Failure) string {
	if failure.Partly {
		return failure.Package + " was not analysed in full:"
	}
	return failure.Package + " was not analysed:"
}

// linePrefix returns the text of a line before pos.
func linePrefix(file *source.File, pos model.Pos) string {
	return strings.TrimPrefix(string(file.Content[pos.Offset-pos.Column+1:pos.Offset]), "\ufeff")
}

func encode[T any](w io.Writer, document T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

// Package baseline records the findings that a team has accepted for now.
package baseline

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

// Entry identifies a finding by what stays the same when code moves or is reformatted.
type Entry struct {
	// File is relative to the baseline's folder, with slashes.
	File string `json:"file"`
	Name string `json:"rule"`
	Func string `json:"function"`
	Code string `json:"code"`
}

// Baseline is a list of entries. Equal findings have one entry each.
type Baseline struct {
	dir     string
	Entries []Entry
}

func (b *Baseline) entry(f *report.Finding) Entry {
	file := resolve(f.Pos.File)
	if relative, err := filepath.Rel(b.dir, file); err == nil {
		file = relative
	}
	return Entry{File: filepath.ToSlash(file), Name: f.Name(), Func: cmp.Or(f.Func, "-"), Code: f.Code()}
}

// resolve follows the links in a file's folder, so that it does not matter by
// which name a checkout is reached.
func resolve(file string) string {
	if dir, err := filepath.EvalSymlinks(filepath.Dir(file)); err == nil {
		return filepath.Join(dir, filepath.Base(file))
	}
	return file
}

// covered returns a test of whether the run looked at an entry's file, or would have if it still existed.
func (b *Baseline) covered(outcome *driver.Outcome) func(Entry) bool {
	analysed := map[string]bool{}
	for file := range outcome.Analysed {
		analysed[resolve(file)] = true
	}
	return func(e Entry) bool {
		file := filepath.Join(b.dir, e.File)
		if analysed[file] {
			return true
		}
		_, err := os.Stat(file)
		return errors.Is(err, fs.ErrNotExist)
	}
}

// Filter removes the recorded findings from a report. It returns their number,
// and the entries that the run should have met but did not.
func (b *Baseline) Filter(outcome *driver.Outcome, settings *config.Config) (known int, stale []Entry) {
	left := map[Entry]int{}
	for _, e := range b.Entries {
		left[e]++
	}
	outcome.Findings = slices.DeleteFunc(outcome.Findings, func(f *report.Finding) bool {
		isKnown := false
		for _, place := range append([]*report.Finding{f}, f.Calls...) {
			if e := b.entry(place); left[e] > 0 {
				left[e]--
				isKnown = true
			}
		}
		if isKnown {
			known++
		}
		return isKnown
	})
	covered := b.covered(outcome)
	for _, e := range b.Entries {
		name, kind, _ := strings.Cut(e.Name, "/")
		if left[e] > 0 && covered(e) && settings.Enabled(name, kind, true) {
			left[e]--
			stale = append(stale, e)
		}
	}
	return known, stale
}

// Record replaces the entries for the code that a run looked at by that run's findings.
func (b *Baseline) Record(outcome *driver.Outcome) {
	b.Entries = slices.DeleteFunc(b.Entries, b.covered(outcome))
	for _, f := range outcome.Findings {
		b.Entries = append(b.Entries, b.entry(f))
	}
}

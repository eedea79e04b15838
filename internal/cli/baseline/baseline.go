// Package baseline records the findings that a team has accepted for now.
package baseline

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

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
	// Surroundings is "" for an entry of version 1.
	Surroundings report.Surroundings `json:"-"`
	// Caller is the function that is at fault, if the finding is in another, and AroundCall holds the surroundings
	// of its call. An entry that has none stands for all the callers, as those of versions 1 and 2 do.
	Caller     string              `json:"caller,omitempty"`
	AroundCall report.Surroundings `json:"-"`
	// Line is where the finding's own line is now, if that is known. It is not stored.
	Line int `json:"-"`
}

// Baseline is a list of entries. Each finding has its own.
type Baseline struct {
	dir     string
	Entries []Entry
	// InAnyFile lets an entry follow its function to another file.
	InAnyFile bool
}

// EntryOf returns the entry that stands for a finding. It names the finding's site, even if that is shown at a caller.
func (b *Baseline) EntryOf(f *report.Finding) Entry {
	e := b.entryAt(f.AtSite())
	if f.Caller != nil {
		e.Caller, e.AroundCall = f.Caller.Func, f.Caller.Surroundings()
	}
	return e
}

func (b *Baseline) entryAt(f *report.Finding) Entry {
	file := resolve(f.Pos.File)
	if relative, err := filepath.Rel(b.dir, file); err == nil {
		file = relative
	}
	return Entry{File: filepath.ToSlash(file), Name: f.Name(), Func: cmp.Or(f.Func, "-"), Code: f.Code(), Surroundings: f.Surroundings()}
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

// Filter removes the recorded findings from a report. It returns them, and
// the entries that the run should have met but did not. isOn says which rules have run.
func (b *Baseline) Filter(outcome *driver.Outcome, isOn func(name string) bool) (known []*report.Finding, stale []Entry) {
	m := b.match(outcome)
	known = slices.DeleteFunc(slices.Clone(outcome.Findings), func(f *report.Finding) bool { return !m.known[f] })
	outcome.Findings = slices.DeleteFunc(outcome.Findings, func(f *report.Finding) bool { return m.known[f] })
	covered := b.covered(outcome)
	for i, e := range b.Entries {
		if m.taken[i] == nil && covered(e) && isOn(e.Name) {
			stale = append(stale, e)
		}
	}
	return known, stale
}

// Record replaces the entries for the code that a run looked at by that run's findings.
func (b *Baseline) Record(outcome *driver.Outcome) {
	b.Entries = slices.DeleteFunc(b.Entries, b.covered(outcome))
	// The run may have led to a site in another package, whose entries are kept.
	kept := slices.Clone(b.Entries)
	for _, f := range outcome.Findings {
		e := b.EntryOf(f)
		forAllCallers := e
		forAllCallers.Caller, forAllCallers.AroundCall = "", ""
		if i := slices.Index(kept, e); i >= 0 {
			kept = slices.Delete(kept, i, i+1)
		} else if !slices.Contains(kept, forAllCallers) {
			b.Entries = append(b.Entries, e)
		}
	}
}

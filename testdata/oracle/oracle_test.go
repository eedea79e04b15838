// Package oracle runs generated reconcilers, and holds the linter's errors to what the runs show.
//
// It builds the linter from this repository, unless RECONCILELINT names a binary.
// The go command cannot see that this depends on the linter, so pass -count=1.
package oracle

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/operator/oracle/generate"
	"example.com/operator/oracle/record"
)

var (
	seed  = flag.Uint64("seed", 1, "the seed of the reconcilers")
	count = flag.Int("reconcilers", 400, "how many reconcilers to generate")
)

// TestExecution wants a run to show each error, and each fault of a run to be reported or counted as unknown.
func TestExecution(t *testing.T) {
	reconcilers, err := generate.Reconcilers(*seed, *count)
	if err != nil {
		t.Fatal(err)
	}
	m := newModule(t, reconcilers)
	// The linter goes first, so that it does not see the program that runs the reconcilers.
	verdicts := m.lint()
	records := m.execute()

	scores, runs, correct := map[record.Kind]*score{}, 0, 0
	for _, kind := range record.Kinds {
		scores[kind] = &score{}
	}
	for i, r := range reconcilers {
		runs += records[i].Runs
		if len(records[i].Faults) == 0 {
			correct++
		}
		// The scores count every reconciler, also when -run picks one.
		var problems []string
		for _, kind := range record.Kinds {
			if err := scores[kind].judge(kind, verdicts[fileOf(r)], records[i]); err != nil {
				problems = append(problems, err.Error())
			}
		}
		t.Run(r.Name, func(t *testing.T) {
			if len(problems) > 0 {
				t.Errorf("%s\n%s of -seed=%d:\n%s", strings.Join(problems, "\n"), r.Name, *seed, numbered(r.Source))
			}
		})
	}
	t.Logf("-seed=%d: %d reconcilers, of which %d are correct, in %d runs", *seed, len(reconcilers), correct, runs)
	wantMuchReported(t, scores)
}

// score counts reconcilers by how the linter did on one kind.
type score struct{ reported, unknown, missed, falselyAccused int }

// judge compares the errors and the faults of one kind in one reconciler, and returns how they disagree.
func (s *score) judge(kind record.Kind, v verdict, runs record.Reconciler) error {
	faults := slices.DeleteFunc(slices.Clone(runs.Faults), func(f record.Fault) bool { return f.Kind != kind })
	if f, ok := v.firstError(kind); ok && len(faults) == 0 {
		s.falselyAccused++
		return fmt.Errorf("false %s at line %d: %s\nNone of %d runs shows it. One is %s", kind, f.Line, f.Message, runs.Runs, describe(runs.Sample))
	}

	due := slices.DeleteFunc(slices.Clone(faults), func(f record.Fault) bool { return f.Optional })
	missed := slices.IndexFunc(due, func(f record.Fault) bool { return !v.reports(f) && !v.doubts(f) })
	switch {
	case missed >= 0:
		s.missed++
		return fmt.Errorf("missed %s at line %d, and not counted as unknown\nIt shows in %s", kind, due[missed].Line, describe(due[missed].Run))
	case slices.ContainsFunc(faults, v.reports):
		s.reported++
	case len(due) > 0:
		s.unknown++
	}
	return nil
}

// wantMuchReported keeps a generator that makes no bugs, and a linter that calls everything unknown, from passing.
func wantMuchReported(t *testing.T, scores map[record.Kind]*score) {
	t.Helper()
	for _, kind := range record.Kinds {
		s := scores[kind]
		t.Logf("%-22s %3d reported, %3d unknown, %3d missed, %3d false", kind, s.reported, s.unknown, s.missed, s.falselyAccused)
		if s.reported <= s.unknown {
			t.Errorf("%s is not reported more often than it is unknown", kind)
		}
	}
}

func describe(run record.Run) string {
	return fmt.Sprintf("the run with [%s]:\n  %s", run.Inputs, strings.Join(run.Steps, "\n  "))
}

func numbered(source string) string {
	var text strings.Builder
	for i, line := range slices.Collect(strings.Lines(source)) {
		fmt.Fprintf(&text, "%3d %s", i+1, line)
	}
	return text.String()
}

package analyzers_test

import (
	"flag"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/testmodule"
)

var (
	hidingSeed = flag.Uint64("hiding-seed", 1, "the seed that picks the functions which TestHiding hides")
	hideAll    = flag.Bool("hide-all", false, "have TestHiding hide every function in turn, and not a sample")
)

// sampledRounds is how many functions of each case are hidden by default.
const sampledRounds = 3

// TestHiding hides one function's body at a time. Knowing less may turn an answer into unknown, and never adds an error.
func TestHiding(t *testing.T) {
	dir := testmodule.Dir(t)
	project := loadCases(t, dir, nil, append(caseFolders(dir), linked)...)
	whole := project.Analyze(driver.Options{})
	if len(whole.Failures) > 0 {
		t.Fatalf("not analysed: %v", whole.Failures)
	}
	before := errorsOf(whole)
	rounds := hidingRounds(dir, whole)
	if !*hideAll {
		rounds = rounds[:min(sampledRounds, len(rounds))]
	}

	functions, silenced := 0, 0
	for _, round := range rounds {
		outcome := project.Analyze(driver.Options{Hidden: func(fn *ir.Func) bool {
			return round[caseOf(dir, fn.File)] == declarationOf(fn)
		}})
		if len(outcome.Failures) > 0 {
			t.Errorf("not analysed: %v", outcome.Failures)
		}
		for _, f := range outcome.Findings {
			if f.Severity == config.Error && !before[keyOf(f)] {
				t.Errorf("hiding %s adds an error:\n%s:%d: %s: %s", round[caseOf(dir, f.Pos.File)], f.Pos.File, f.Pos.Line, f.Name(), f.Message)
			}
		}
		after := errorsOf(outcome)
		for key := range before {
			if !after[key] {
				silenced++
			}
		}
		functions += len(round)
	}
	t.Logf("-hiding-seed=%d hid %d functions in %d rounds, which took %d errors away", *hidingSeed, functions, len(rounds), silenced)
	if silenced == 0 {
		t.Error("no error went away, so the functions were not hidden")
	}
}

// errorKey tells an error from others, whatever its message says.
type errorKey struct {
	name string
	pos  model.Pos
}

func keyOf(f *report.Finding) errorKey { return errorKey{f.Name(), f.Pos} }

func errorsOf(outcome *driver.Outcome) map[errorKey]bool {
	found := map[errorKey]bool{}
	for _, f := range outcome.Findings {
		if f.Severity == config.Error {
			found[keyOf(f)] = true
		}
	}
	return found
}

// hidingRound holds the ID of the function to hide in each case. Cases are independent, so one analysis serves them all.
type hidingRound map[string]string

// hidingRounds deals out every declared function that is no root, in random order.
func hidingRounds(dir string, whole *driver.Outcome) []hidingRound {
	isRoot := map[string]bool{}
	for _, root := range whole.Engine.Roots {
		isRoot[root.ID] = true
	}
	byCase := map[string][]string{}
	for _, fn := range whole.Engine.Program.Funcs {
		name := caseOf(dir, fn.File)
		isDeclared := fn.ID == declarationOf(fn.Func) && !fn.Initialises
		// Set-up code that nothing calls is where the link stage starts, so it is a root too.
		isCallee := !isRoot[fn.ID] && !fn.IsUnused()
		if name != "" && isDeclared && isCallee {
			byCase[name] = append(byCase[name], fn.ID)
		}
	}

	random := rand.New(rand.NewPCG(*hidingSeed, 0))
	var rounds []hidingRound
	for _, name := range slices.Sorted(maps.Keys(byCase)) {
		ids := byCase[name]
		for i, chosen := range random.Perm(len(ids)) {
			if i == len(rounds) {
				rounds = append(rounds, hidingRound{})
			}
			rounds[i][name] = ids[chosen]
		}
	}
	return rounds
}

// declarationOf returns the ID of a function, or of the one around it if it is a literal.
func declarationOf(fn *ir.Func) string {
	id, _, _ := strings.Cut(fn.ID, "$")
	return id
}

// caseOf returns the case that a file belongs to, as RULE/NAME or linked/RULE/NAME, or "" for code that cases share.
func caseOf(dir, file string) string {
	folders := strings.Split(filepath.ToSlash(strings.TrimPrefix(filepath.Dir(file), dir)), "/")[1:]
	depth := 2
	if len(folders) > 0 && folders[0] == "linked" {
		depth = 3
	}
	if len(folders) < depth {
		return ""
	}
	return strings.Join(folders[:depth], "/")
}

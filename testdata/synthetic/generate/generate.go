// Package generate writes buggy reconcilers at random.
//
// A reconciler is a few steps. Each step is a shape from the folder shapes, which holds a bug
// of some rule, inside some enclosures: a guard, a lock, a loop, a helper function.
package generate

import (
	"fmt"
	"go/format"
	"math/rand/v2"
	"strings"
)

const maxSteps = 3

// Reconciler is one generated file, with a type whose fields are those of compare.Wiring.
type Reconciler struct {
	// Name is the name of the type.
	Name string
	// Source is the whole file, in the package reconcilers.
	Source string
}

// Reconcilers returns count reconcilers. Each depends on the seed and its own position alone.
func Reconcilers(seed uint64, count int) ([]Reconciler, error) {
	all := make([]Reconciler, count)
	for i := range all {
		f := &file{random: rand.New(rand.NewPCG(seed, uint64(i))), Name: fmt.Sprintf("R%03d", i)}
		text := f.source()
		source, err := format.Source([]byte(text))
		if err != nil {
			return nil, fmt.Errorf("%s does not parse: %w\n%s", f.Name, err, text)
		}
		all[i] = Reconciler{Name: f.Name, Source: string(source)}
	}
	return all, nil
}

// file is a reconciler that is being written.
type file struct {
	Name         string
	random       *rand.Rand
	declarations []string
	lastNumber   int
	// readsLister is set once a step does. A second one would see the first's change to the cache.
	readsLister bool
}

func (f *file) source() string {
	top := scope{file: f, widget: "w", results: resultAndError}
	reconcile := top.render("reconcile")
	body := withoutBlankLines(reconcile) + "\n" + strings.Join(f.declarations, "\n")
	return "package reconcilers\n\n" + ImportsOf(body) + "\n" + body
}

// number returns one that this file has not used, to keep names apart.
func (f *file) number() int {
	f.lastNumber++
	return f.lastNumber
}

// Maybe is true half of the time.
func (f *file) Maybe() bool { return f.random.IntN(2) == 0 }

// Rarely is true a fifth of the time.
func (f *file) Rarely() bool { return f.random.IntN(5) == 0 }

// OneOf returns any of its arguments.
func (f *file) OneOf(choices ...string) string { return pick(f, choices) }

func pick[T any](f *file, choices []T) T { return choices[f.random.IntN(len(choices))] }

// withoutBlankLines drops the lines that template actions leave, but not those between declarations.
func withoutBlankLines(code string) string {
	var kept strings.Builder
	for line := range strings.Lines(code) {
		if strings.HasPrefix(line, "func ") {
			kept.WriteString("\n")
		}
		if line = strings.TrimSpace(line); line != "" {
			kept.WriteString(line + "\n")
		}
	}
	return kept.String()
}

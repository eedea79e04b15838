// Package generate writes reconcilers at random. It does not know which of them have a bug.
//
// A reconciler interleaves the steps of one or two themes. Most steps run under a condition on
// an input, which reaches its branch through a carrier, and some stand in other functions.
package generate

import (
	"fmt"
	"go/format"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/operator/oracle/record"
	synthetic "example.com/operator/synthetic/generate"
)

// Reconciler is one generated file, with a type whose fields are those of execute.Wiring.
type Reconciler struct {
	// Name is the name of the type.
	Name string
	// Source is the whole file, in the package reconcilers.
	Source string
	// Inputs are all those that it reads.
	Inputs []record.Input
}

// Shared is one more file of that package.
const Shared = `package reconcilers

import "errors"

type plan struct{ on bool }

type mode int

const (
	modeOff mode = iota + 1
	modeOn
)

const (
	bitBase uint = 1 << iota
	bitOn
)

var (
	errSkip  = errors.New("skip")
	errOther = errors.New("other")
)
`

const layout = `type %[1]s struct {
client.Client
Pods corelisters.PodLister
Strict bool
}

func (r *%[1]s) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
w := &widgetv1.Widget{}
if err := r.Get(ctx, req.NamespacedName, w); err != nil {
return ctrl.Result{}, client.IgnoreNotFound(err)
}
%[2]s

%[3]s
return %[4]s, nil
}

%[5]s
`

// Reconcilers returns count reconcilers. Each depends on the seed and its own position alone.
func Reconcilers(seed uint64, count int) ([]Reconciler, error) {
	all := make([]Reconciler, count)
	for i := range all {
		f := newFile(fmt.Sprintf("R%03d", i), rand.New(rand.NewPCG(seed, uint64(i))))
		text := f.source()
		source, err := format.Source([]byte(text))
		if err != nil {
			return nil, fmt.Errorf("%s does not parse: %w\n%s", f.name, err, text)
		}
		all[i] = Reconciler{Name: f.name, Source: string(source), Inputs: slices.Sorted(maps.Keys(f.inputs))}
	}
	return all, nil
}

// file is a reconciler that is being written. Its steps are written in the order in which they run.
type file struct {
	name   string
	random *rand.Rand
	// prologue holds the statements between the read of the widget and the first step.
	prologue []string
	methods  []string
	// variables are those of Reconcile, which a method takes as parameters.
	variables []variable
	// topics are what the steps' conditions are about. There are few, so that branches depend on each other.
	topics  []condition
	carried []carried
	inputs  map[record.Input]bool
	// finale holds the steps that may panic. They come last, so that a panic hides no other fault.
	finale []step
	// pending holds the steps that will look at a write's failure.
	pending []step
	// isOverwritten is set once a request may have filled the widget anew, and isReadAgain if that is a read.
	isOverwritten, isReadAgain bool
	// hasResult is set if the pass ends by returning a variable.
	hasResult  bool
	lastNumber int
}

type variable struct{ name, typ string }

func newFile(name string, random *rand.Rand) *file {
	return &file{
		name: name, random: random, inputs: map[record.Input]bool{},
		variables: []variable{{"ctx", "context.Context"}, {"req", "ctrl.Request"}, {"w", "*widgetv1.Widget"}},
	}
}

func (f *file) source() string {
	f.topics = f.pickTopics()
	body := f.body(f.plot())
	result := "ctrl.Result{}"
	if f.hasResult {
		result = "result"
	}
	code := fmt.Sprintf(layout, f.name, lines(f.prologue...), body, result, strings.Join(f.methods, "\n\n"))
	return "package reconcilers\n\n" + synthetic.ImportsOf(code) + "\n" + code
}

// declare adds a variable to Reconcile, with the statements that set it up.
func (f *file) declare(name, typ string, statements ...string) {
	f.variables = append(f.variables, variable{name, typ})
	f.prologue = append(f.prologue, statements...)
}

// number returns one that this file has not used, to keep names and values apart.
func (f *file) number() int {
	f.lastNumber++
	return f.lastNumber
}

func (f *file) fresh(prefix string) string { return fmt.Sprint(prefix, f.number()) }

func (f *file) chance(percent int) bool { return f.random.IntN(100) < percent }

func pick[T any](f *file, choices ...T) T { return choices[f.random.IntN(len(choices))] }

// lines joins the statements that are not empty.
func lines(statements ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(statements), func(s string) bool { return s == "" }), "\n")
}

func block(header, body string) string { return header + " {\n" + body + "\n}" }

package why

import (
	"cmp"
	"fmt"
	"go/ast"
	"reflect"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// Dump returns the IR of the declaration around the line, and the events in it.
func (q Question) Dump() ([]string, *driver.Outcome) {
	first, last := q.Line, q.Line
	if i := slices.IndexFunc(q.File.Syntax.Decls, func(d ast.Decl) bool { return q.File.Line(d.End()) >= q.Line }); i >= 0 {
		first, last = q.File.Line(q.File.Syntax.Decls[i].Pos()), q.File.Line(q.File.Syntax.Decls[i].End())
	}
	covers := func(s *model.Site) bool { return s.File == q.File.Name && first <= s.Line && s.Line <= last }
	outcome := q.Project.Analyze(driver.Options{Survey: &engine.Survey{New: func() flow.Observer { return &recorder{covers: covers} }}})
	var lines []string
	for _, fn := range outcome.Engine.Program.Funcs {
		if covers(fn.Site(fn.Pos, nil)) {
			lines = append(lines, strings.Split(fn.String(), "\n")...)
		}
	}
	for _, r := range engine.Observers[*recorder](outcome.Engine) {
		lines = append(lines, r.lines...)
	}
	return lines, outcome
}

// recorder lists the events of one root.
type recorder struct {
	covers func(*model.Site) bool
	lines  []string
}

func (r *recorder) Observe(event flow.Event) {
	at := event.At()
	if !at.HasPosition() || !r.covers(at.Site()) {
		return
	}
	if r.lines == nil {
		r.lines = []string{"events from " + at.Root().Site.Func}
	}
	line := fmt.Sprintf("\tline %d: %s %s", at.Site().Line, reflect.TypeOf(event).Elem().Name(), details(event))
	r.lines = append(r.lines, strings.TrimRight(line, " "))
}

func details(event flow.Event) string {
	at := event.At()
	switch e := event.(type) {
	case *flow.Entering:
		return e.Func + " " + describe(at, e.Args...)
	case *flow.Calling:
		return fmt.Sprintf("%s [%s] %s", e.Func, cmp.Or(e.Library.Op, "unknown"), describe(at, e.Args...))
	case *flow.Called:
		return describe(at, e.Results...)
	case *flow.Writing:
		return describe(at, e.Content)
	case *flow.Storing:
		return e.Place.PathFrom(e.Place.Whole()) + " " + describe(at, e.Value)
	case *flow.Changed:
		return e.Path
	case *flow.Mutating:
		return describe(at, e.Pointer)
	case *flow.Wiring:
		return e.Slot + " " + describe(at, e.Value)
	case *flow.Returning:
		return describe(at, e.Values...)
	}
	return ""
}

func describe(at flow.Point, values ...*value.Value) string {
	var texts []string
	for _, v := range values {
		text := v.String()
		if _, isLive := at.Contents(v).Live(); isLive {
			text += " -> " + at.Contents(v).String()
		}
		texts = append(texts, text)
	}
	return "(" + strings.Join(texts, "; ") + ")"
}

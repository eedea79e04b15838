package generate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// results is the result list of a function.
type results string

const (
	nothing        results = ""
	onlyError      results = "error"
	resultAndError results = "(ctrl.Result, error)"
)

// scope is a place in a function. Templates call its exported methods, and those of its file.
type scope struct {
	*file
	// widget names the variable that holds the Widget, and replaces $w.
	widget string
	// step tells this step's names and objects from those of others, and replaces $n.
	step    int
	results results
	// cleanups must run ahead of any return from here.
	cleanups []string
}

// expand replaces $w and $n, and $R with the name of the reconciler.
func (s scope) expand(code string) string {
	return strings.NewReplacer("$w", s.widget, "$n", strconv.Itoa(s.step), "$R", s.Name).Replace(code)
}

func (s scope) withCleanup(statement string) scope {
	s.cleanups = slices.Concat([]string{statement}, s.cleanups)
	return s
}

// Declare adds a template to the file's declarations, and returns no text.
func (s scope) Declare(template string) string {
	s.declare(s.render(template))
	return ""
}

func (s scope) declare(code string) {
	s.declarations = append(s.declarations, withoutBlankLines(s.expand(code)))
}

// Return cleans up, and returns as much of a Result and an error as the function can.
func (s scope) Return(result, err string) string {
	var statement string
	switch {
	case s.results == resultAndError:
		statement = "return " + result + ", " + err
	case s.results == onlyError:
		statement = "return " + err
	case err == "nil":
		statement = "return"
	default:
		statement = "r.Note(fmt.Sprint(" + err + "))\nreturn"
	}
	return strings.Join(slices.Concat(s.cleanups, []string{statement}), "\n")
}

// Fail returns an error.
func (s scope) Fail(err string) string { return s.Return("ctrl.Result{}", err) }

// Done returns without an error.
func (s scope) Done() string { return s.Fail("nil") }

// Effect is a statement whose execution shows in the trace.
func (s scope) Effect() string {
	return fmt.Sprintf(s.OneOf(`r.Note("note %d")`, `r.Note("note %d")`, `r.Counters["counter %d"]++`), s.number())
}

// Noise is often nothing, and otherwise a statement that has no part in the bug.
func (s scope) Noise() string {
	if !s.Rarely() {
		return ""
	}
	return s.OneOf(s.Effect(), s.Effect(), fmt.Sprintf(`defer r.Note("deferred %d")`, s.number()), "// A remark.")
}

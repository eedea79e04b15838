package generate

import (
	"fmt"
	"strings"
)

const maxEnclosures = 2

// block writes statements for a scope.
type block func(scope) string

// enclosure writes code around a block.
type enclosure func(scope, block) string

var (
	runningOnce  = []enclosure{guarded, locked, counted, aliased, inClosure, inHelper, inHelper, inHelperWithOtherCaller}
	runningTwice = []enclosure{looped, inHelperCalledTwice}
)

// Steps returns the statements of Reconcile that follow its first read.
func (s scope) Steps() string {
	var steps []string
	for range 1 + s.random.IntN(maxSteps) {
		s.step++
		shape := s.pickShape()
		code := block(func(inner scope) string { return inner.render(shape) })
		choices := runningOnce
		if !readsLister(shape) && s.Rarely() {
			choices = runningTwice
		}
		for range s.random.IntN(maxEnclosures + 1) {
			enclose, inner := pick(s.file, choices), code
			code = func(outer scope) string { return outer.expand(enclose(outer, inner)) }
			choices = runningOnce
		}
		steps = append(steps, code(s), s.Noise())
	}
	return strings.Join(steps, "\n")
}

func guarded(s scope, body block) string {
	condition := s.OneOf(`len($w.Spec.Env) > 0`, `$w.Spec.Image != "app:2"`, `$w.DeletionTimestamp.IsZero()`, `r.Note("guard $n") > 0`)
	code := "if " + condition + " {\n" + body(s) + "\n}"
	if s.Maybe() {
		code += " else {\n" + s.Effect() + "\n}"
	}
	return code
}

// locked takes a mutex of its own, so that enclosures can nest.
func locked(s scope, body block) string {
	mutex := fmt.Sprintf("r.Mutex(%d)", s.number())
	return mutex + ".Lock()\n" + body(s.withCleanup(mutex+".Unlock()")) + "\n" + mutex + ".Unlock()"
}

func counted(s scope, body block) string {
	const leave = `r.Counters["busy"]--`
	return `r.Counters["busy"]++` + "\n" + body(s.withCleanup(leave)) + "\n" + leave
}

func aliased(s scope, body block) string {
	inner := s
	inner.widget = fmt.Sprint("alias", s.number())
	return inner.widget + " := $w\n" + body(inner) + "\n_ = " + inner.widget
}

func looped(s scope, body block) string {
	return "for range 2 {\n" + body(s) + "\n" + s.Effect() + "\n}"
}

func inClosure(s scope, body block) string {
	inner := s
	inner.results, inner.cleanups = onlyError, nil
	mutex := fmt.Sprintf("r.Mutex(%d)", s.number())
	name := fmt.Sprint("attempt", s.number())
	return fmt.Sprintf("%s := func() error {\n%s.Lock()\ndefer %[2]s.Unlock()\n%s\nreturn nil\n}\n%s", name, mutex, body(inner), s.Try(name+"()"))
}

func inHelper(s scope, body block) string { return s.declareHelper(body).call(s) }

func inHelperCalledTwice(s scope, body block) string {
	h := s.declareHelper(body)
	return h.call(s) + "\n" + s.Noise() + "\n" + h.call(s)
}

// inHelperWithOtherCaller calls the helper from both branches of an if, each with its own handling.
func inHelperWithOtherCaller(s scope, body block) string {
	h := s.declareHelper(body)
	return `if $w.Spec.Image == "app:1" {` + "\n" + h.call(s) + "\n} else {\n" + s.Noise() + "\n" + h.call(s) + "\n}"
}

// helper is a method of the reconciler that takes the Widget.
type helper struct {
	name    string
	results results
}

func (s scope) declareHelper(body block) helper {
	h := helper{name: fmt.Sprint("helper", s.number()), results: pick(s.file, []results{nothing, onlyError, onlyError, resultAndError})}
	inner := scope{file: s.file, widget: "widget", step: s.step, results: h.results}
	code := body(inner)
	if h.results != nothing {
		code += "\n" + inner.Done()
	}
	s.declare(fmt.Sprintf("func (r *$R) %s(ctx context.Context, widget *widgetv1.Widget) %s {\n%s\n}", h.name, h.results, code))
	return h
}

func (h helper) call(s scope) string {
	call := "r." + h.name + "(ctx, $w)"
	switch {
	case h.results == nothing:
		return call
	case h.results == onlyError:
		return s.Try(call)
	case s.results == resultAndError && s.Maybe():
		return "if result, err := " + call + "; err != nil || !result.IsZero() {\n" + s.Return("result", "err") + "\n}"
	case s.Maybe():
		// This caller uses the Result even beside an error.
		return "if result, err := " + call + "; err != nil {\nr.Note(result.RequeueAfter.String())\n" + s.Fail("err") + "\n}"
	default:
		return s.TryPair(call)
	}
}

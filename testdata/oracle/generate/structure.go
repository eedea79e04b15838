package generate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// scope is the kind of function that a step stands in. They are ordered by what they allow.
type scope int

const (
	inReconcile scope = iota // it can return a Result
	inLiteral                // it can assign the variables of Reconcile
	inMethod
)

// fail returns the statement that ends the function with an error.
func (s scope) fail(err string) string {
	if s == inReconcile {
		return "return ctrl.Result{}, " + err
	}
	return "return " + err
}

// step is a few statements that stay together.
type step struct {
	write func(scope) string
	// deepest is the last scope that it can stand in.
	deepest scope
	// when is the condition that it runs under, if any.
	when *condition
}

func (s step) under(c condition) step {
	s.when = &c
	return s
}

// perhapsGuarded mostly puts a step under one of the reconciler's conditions.
func (f *file) perhapsGuarded(s step) step {
	if f.chance(75) {
		return s.under(f.topic())
	}
	return s
}

// body writes the steps in Reconcile, and moves some runs of them to other functions.
func (f *file) body(steps []step) string {
	var code []string
	for len(steps) > 0 {
		run := steps[:min(1+f.random.IntN(3), len(steps))]
		switch {
		case fit(run, inMethod) && f.chance(25):
			call := f.method("step", "error", f.function(run, inMethod))
			code = append(code, f.handled(call, inReconcile))
		case fit(run, inLiteral) && f.chance(12):
			code = append(code, f.table(run))
		default:
			run = run[:1]
			code = append(code, f.statement(run[0], inReconcile))
		}
		steps = steps[len(run):]
		// A failure is looked at some time after its write, and at the latest before the pass ends.
		for len(f.pending) > 0 && (len(steps) == 0 || f.chance(50)) {
			code = append(code, f.statement(f.pending[0], inReconcile))
			f.pending = f.pending[1:]
		}
	}
	return lines(code...)
}

func fit(steps []step, in scope) bool {
	return !slices.ContainsFunc(steps, func(s step) bool { return s.deepest < in })
}

// statement writes a step with its condition.
func (f *file) statement(s step, in scope) string {
	if s.when == nil {
		return s.write(in)
	}
	if f.chance(15) {
		skip := f.test(s.when.negated())
		return block("switch", lines("case "+skip+":", "default:", s.write(in)))
	}
	test := f.test(*s.when)
	return block("if "+test, s.write(in))
}

// function writes the steps as the body of a function that returns an error.
func (f *file) function(steps []step, in scope) string {
	var code []string
	for i, s := range steps {
		isLast := i == len(steps)-1
		if isLast && s.when != nil && f.chance(50) {
			code = append(code, block("if "+f.test(s.when.negated()), "return nil"))
			s.when = nil
		}
		code = append(code, f.statement(s, in))
	}
	return lines(append(code, "return nil")...)
}

// table writes the steps as a list of functions, and a loop that calls them.
func (f *file) table(steps []step) string {
	name := f.fresh("steps")
	literal := func(s step) string { return block("func() error", f.function([]step{s}, inLiteral)) }
	var code []string
	if f.chance(50) {
		var items []string
		for _, s := range steps {
			items = append(items, literal(s)+",")
		}
		code = append(code, block(name+" := []func() error", lines(items...)))
	} else {
		// The list itself carries the conditions.
		code = append(code, "var "+name+" []func() error")
		for _, s := range steps {
			add := func(scope) string {
				return fmt.Sprintf("%[1]s = append(%[1]s, %[2]s)", name, literal(step{write: s.write}))
			}
			code = append(code, f.statement(step{write: add, when: s.when}, inReconcile))
		}
	}
	return lines(append(code, block("for _, step := range "+name, returned("step()", inReconcile)))...)
}

var identifier = regexp.MustCompile(`\w+`)

// method declares one that takes the variables which its body names, and returns a call of it.
func (f *file) method(prefix, result, body string) string {
	named := identifier.FindAllString(body, -1)
	var parameters, arguments []string
	for _, v := range f.variables {
		if slices.Contains(named, v.name) {
			parameters = append(parameters, v.name+" "+v.typ)
			arguments = append(arguments, v.name)
		}
	}
	name := f.fresh(prefix)
	header := fmt.Sprintf("func (r *%s) %s(%s) %s", f.name, name, strings.Join(parameters, ", "), result)
	f.methods = append(f.methods, block(header, body))
	return fmt.Sprintf("r.%s(%s)", name, strings.Join(arguments, ", "))
}

package report

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/confirm"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// maxQuoted is the most characters of a condition that a trace shows.
const maxQuoted = 100

// Step is one line of a trace.
type Step struct {
	model.Pos
	// Func is the declaration that it is in, and Depth counts the calls from the root to there.
	Func    string
	Depth   int
	Message string
}

// Lines spells a trace: its root's name, and then each step, indented by its depth.
func Lines(trace []Step) []string {
	if len(trace) == 0 {
		return nil
	}
	_, root, _ := strings.Cut(trace[0].Func, ".")
	lines := []string{root}
	for _, step := range trace {
		lines = append(lines, strings.Repeat("  ", step.Depth+1)+step.Short()+"  "+step.Message)
	}
	return lines
}

// BesideTrace returns the related positions that the finding's trace does not pass.
func (f *Finding) BesideTrace() []Related {
	return slices.DeleteFunc(slices.Clone(f.Related), func(related Related) bool {
		return slices.ContainsFunc(f.Trace, func(step Step) bool { return step.File == related.File && step.Line == related.Line })
	})
}

// traceOf returns a confirmed path from its root downwards, with a step for each call that leads on.
func (r *run) traceOf(v *verdict) []Step {
	var trace []Step
	var open []*model.Site // the calls that the latest step is in
	for _, event := range r.eventsOf(v) {
		links := slices.DeleteFunc(event.Site.Path(), func(link *model.Site) bool { return !r.isOwn[link.Package] })
		if len(links) == 0 {
			continue
		}
		calls, at := links[:len(links)-1], links[len(links)-1]
		if at != event.Site {
			event.Message = "in " + event.Site.Func + ", " + event.Message
		}
		for depth := model.CountShared(open, calls); depth < len(calls); depth++ {
			trace = append(trace, Step{calls[depth].Pos, calls[depth].Func, depth, r.callText(calls[depth], links[depth+1])})
		}
		trace, open = append(trace, Step{at.Pos, at.Func, len(calls), event.Message}), calls
	}
	return trace
}

func calleeName(call, inside *model.Site) string {
	if call.Func == inside.Func {
		return "a function literal"
	}
	if call.Package == inside.Package {
		_, name, _ := strings.Cut(inside.Func, ".")
		return name
	}
	return inside.Func
}

// callText describes a call by the function that has the next site.
func (r *run) callText(call, inside *model.Site) string {
	name := calleeName(call, inside)
	if call.Func != inside.Func && slices.ContainsFunc(r.nodesAround(inside), isFunctionLiteral) {
		name = "a function literal of " + name
	}
	if _, isDeferred := innermostStatement(r.nodesAround(call)).(*ast.DeferStmt); isDeferred {
		return "as it returns, calls " + name + ", which is deferred here"
	}
	return "calls " + name
}

// nodesAround returns the syntax that has a site, innermost first. It returns none if the host does not have the file.
func (r *run) nodesAround(site *model.Site) []ast.Node {
	if file := r.File(site.File); file != nil {
		return file.Around(file.Tokens.Pos(site.Offset))
	}
	return nil
}

func isFunctionLiteral(node ast.Node) bool {
	_, ok := node.(*ast.FuncLit)
	return ok
}

// innermostStatement returns the first statement among some nodes, or nil.
func innermostStatement(nodes []ast.Node) ast.Stmt {
	for _, node := range nodes {
		if statement, ok := node.(ast.Stmt); ok {
			return statement
		}
	}
	return nil
}

// switchOf returns the body of the switch statement of which a branch tests a case, or nil.
func (r *run) switchOf(branch confirm.Step) ast.Node {
	clause, isCase := innermostStatement(r.nodesAround(branch.Site)).(*ast.CaseClause)
	if !isCase || branch.Length == 0 {
		return nil
	}
	return r.File(branch.Site.File).Parent(clause)
}

// isPassedCase reports whether a branch only goes past a case of a switch, on its way to the one that a later step names.
func (r *run) isPassedCase(branch confirm.Step, later []confirm.Step) bool {
	choice := r.switchOf(branch)
	isTaken := func(other confirm.Step) bool { return other.Holds && r.switchOf(other) == choice }
	return choice != nil && !branch.Holds && slices.ContainsFunc(later, isTaken)
}

// eventsOf returns the steps of a confirmed path with their texts.
func (r *run) eventsOf(v *verdict) []rule.Evidence {
	var events []rule.Evidence
	afterLast := 0
	for i, step := range v.Trace {
		switch {
		case r.isPassedCase(step, v.Trace[i+1:]):
		case step.Length > 0:
			if text := r.condition(step); text != "" {
				events = append(events, rule.Evidence{Site: step.Site, Message: "when " + text})
			}
		case step.Index < len(v.steps):
			events = append(events, v.steps[step.Index])
			afterLast = len(events)
		default:
			events = append(events, rule.Evidence{Site: step.Site, Message: v.way.Path.Ending})
		}
	}
	for _, then := range v.way.Path.Then {
		// It comes after the branches of the functions that it calls, and after those above it in its own.
		isEarlier := func(event rule.Evidence) bool {
			depth, own := len(event.Site.Path()), len(then.Site.Path())
			return depth > own || event.Site.Func == then.Site.Func && event.Site.Line <= then.Site.Line && event.Message != v.way.Path.Ending
		}
		for then.Site != nil && afterLast < len(events) && isEarlier(events[afterLast]) {
			afterLast++
		}
		if then.Site != nil {
			events, afterLast = slices.Insert(events, afterLast, then), afterLast+1
		}
	}
	return events
}

// condition spells what a branch has found to be true. It returns "" if the host does not have the file.
func (r *run) condition(branch confirm.Step) string {
	file := r.File(branch.Site.File)
	if file == nil {
		return ""
	}
	start := file.Tokens.Pos(branch.Site.Offset)
	for _, node := range file.Around(start) {
		if expr, ok := node.(ast.Expr); ok && expr.Pos() == start && int(expr.End()-start) == branch.Length {
			text := []rune(strings.Join(strings.Fields(spellCondition(file, expr, branch.Holds)), " "))
			if len(text) > maxQuoted {
				return string(text[:maxQuoted]) + "..."
			}
			return string(text)
		}
	}
	return ""
}

var opposites = map[token.Token]token.Token{
	token.EQL: token.NEQ, token.NEQ: token.EQL, token.LSS: token.GEQ, token.GEQ: token.LSS, token.GTR: token.LEQ, token.LEQ: token.GTR,
}

func spellCondition(file *source.File, expr ast.Expr, holds bool) string {
	if clause, ok := file.Parent(expr).(*ast.CaseClause); ok {
		if choice, ok := file.Parent(file.Parent(clause)).(*ast.SwitchStmt); ok && choice.Tag != nil {
			return file.Text(choice.Tag) + map[bool]string{true: " == ", false: " != "}[holds] + file.Text(expr)
		}
	}
	_, isName := expr.(*ast.Ident)
	// A bare "ok" says nothing without the statement that sets it.
	if test, ok := file.Parent(expr).(*ast.IfStmt); ok && test.Init != nil && isName {
		return map[bool]string{true: "", false: "!"}[holds] + file.Text(expr) + ", after " + file.Text(test.Init)
	}
	comparison, isBinary := expr.(*ast.BinaryExpr)
	switch {
	case holds:
		return file.Text(expr)
	case isBinary:
		return file.Text(comparison.X) + " " + opposites[comparison.Op].String() + " " + file.Text(comparison.Y)
	}
	return "!" + file.Text(expr)
}

package conflict

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var errNotWhole = errors.New("the decision does not fit in one closure")

// RetryInPlace puts all that follows the pass's first read into a closure, which
// is run again on the latest version. That must hold the whole decision, and
// touch nothing but the object: any looser form can lose a race.
func (p Pass) RetryInPlace(write *model.Write) error {
	// Each attempt would complain again, and a newer version may have left the cache's selector.
	if len(write.Fate.Complaints)+len(write.Fate.Rewordings) > 0 || !cachesEverything(p.Builder) || !hasDefaultLimiter(p.Builder) {
		return errNotWhole
	}
	read := write.Read
	if write.Site.Caller != nil || read.Site.Caller != nil || read.Serial != 1 || read.Call.Op != knowledge.Get {
		return errNotWhole
	}
	get, isGet := p.At(read.Site.Pos).(*ast.CallExpr)
	save, isSave := p.At(write.Site.Pos).(*ast.CallExpr)
	if !isGet || !isSave || len(get.Args) != 3 || len(save.Args) < 2 || p.Text(get.Args[2]) != p.Text(save.Args[1]) {
		return errNotWhole
	}
	step, ok := p.Checked(get)
	list := p.fn.Body.List
	if !ok || step.Failure == nil || !p.OnlyReturns(step.Failure.List) || !slices.Contains(list, step.Last()) || !failsWhenever(p.Builder, step) {
		return errNotWhole
	}
	before, rest := list[:slices.Index(list, step.Stmts[0])], list[slices.Index(list, step.Last())+1:]
	d := decision{p.Builder, p.RootVariable(get.Args[2]), save}
	if d.object == nil || d.object.Kind() != types.LocalVar || slices.ContainsFunc(before, d.hasEffects) || slices.ContainsFunc(rest, d.reachesOut) {
		return errNotWhole
	}
	clients, err := rereadingClients(p.Builder, get)
	if err != nil {
		return err
	}
	if written := writingClient(p.Builder, save); written != clients.cached || p.Holds(get.Args[0], rest[0].Pos()) != nil || p.Holds(get.Args[2], save.Pos()) != nil {
		return errNotWhole
	}
	if err := keepTraces(p.Builder, write.Root); err != nil {
		return err
	}
	results := fix.Results(p.fn)
	p.Insert(p.Tokens.LineStart(p.Line(p.LeadStart(rest[0]))), fmt.Sprintf("return %s(%s, %s, %s, %s, func() (%s, error) {\n",
		p.Helper("Replay", rest[0].Pos()), p.Text(get.Args[0]), clients.cached, clients.direct, p.Text(get.Args[2]), p.Text(results[0])))
	p.Insert(p.fn.Body.Rbrace, "})\n")
	p.Retry()
	p.Title("Decide again after a Conflict with " + p.HelperName("Replay") + ", or else retry the pass")
	return nil
}

// failsWhenever reports whether the step's test is just "err != nil", on a line that ends the step.
func failsWhenever(b *fix.Builder, step fix.Checked) bool {
	test := step.Last().(*ast.IfStmt)
	_, rest := b.Statement(test)
	return b.Text(test.Cond) == step.Err.Name()+" != nil" && len(rest) > 1 && b.Line(b.LeadStart(rest[1])) > b.Line(test.End())
}

// decision is the code from a read to the end of the pass.
type decision struct {
	*fix.Builder
	object *types.Var
	save   *ast.CallExpr
}

func (d decision) hasEffects(stmt ast.Stmt) bool {
	switch stmt := stmt.(type) {
	case *ast.DeclStmt:
		return !d.HasNoEffects(stmt)
	case *ast.AssignStmt:
		return !d.HasNoEffects(stmt) || slices.ContainsFunc(stmt.Lhs, func(lhs ast.Expr) bool { return d.Text(lhs) != "_" && d.Variable(lhs) == nil })
	}
	return !d.IsLogging(stmt)
}

// reachesOut reports whether running a statement twice could affect anything but the object.
func (d decision) reachesOut(stmt ast.Stmt) bool {
	for node := range ast.Preorder(stmt) {
		reaches := false
		switch node := node.(type) {
		case *ast.AssignStmt:
			reaches = slices.ContainsFunc(node.Lhs, func(lhs ast.Expr) bool { return !d.mayAssign(lhs, stmt) })
		case *ast.IncDecStmt:
			reaches = !d.mayAssign(node.X, stmt)
		case *ast.ReturnStmt:
			reaches = len(node.Results) != 2
		case *ast.CallExpr:
			reaches = node != d.save && !d.mayCall(node)
		case *ast.UnaryExpr:
			reaches = node.Op.String() == "<-"
		case *ast.FuncLit, *ast.DeferStmt, *ast.GoStmt, *ast.SendStmt, *ast.SelectStmt, *ast.LabeledStmt, *ast.ForStmt, *ast.RangeStmt:
			reaches = true
		}
		if reaches {
			return true
		}
	}
	return false
}

func (d decision) mayAssign(target ast.Expr, within ast.Stmt) bool {
	if v := d.Variable(target); v != nil {
		_, rest := d.Statement(within)
		return v != d.object && (kube.IsError(v.Type()) && v.Kind() == types.LocalVar || v.Pos() >= rest[0].Pos() && v.Pos() < rest[len(rest)-1].End())
	}
	return d.Text(target) == "_" || d.RootVariable(target) == d.object
}

func (d decision) mayCall(call *ast.CallExpr) bool {
	switch library := d.Library(call); library.Op {
	case knowledge.Log, knowledge.LogError:
		return true
	case knowledge.AddFinalizer, knowledge.RemoveFinalizer, knowledge.SetField, knowledge.SetKey, knowledge.PruneMap, knowledge.Change:
		target, _, isMethod := d.Method(call)
		if !isMethod {
			target = call.Args[library.Object]
		}
		return d.RootVariable(target) == d.object
	}
	return d.CallPurity(call) != knowledge.Effects
}

// writingClient spells the client of a write, or returns "".
func writingClient(b *fix.Builder, save *ast.CallExpr) string {
	receiver, method, ok := b.Method(save)
	if ok && b.Library(save).Status {
		receiver, method, ok = b.Method(receiver)
	}
	if !ok || method != "Status" && b.Library(save).Status {
		return ""
	}
	text, _, _ := provider(b, receiver, method)
	return text
}

package resulterror

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/conflict"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// emptyResult keeps the error, which is what already happens. It must show that
// nothing else ever gets this Result.
func emptyResult(b *fix.Builder, found *pair) error {
	at, node, err := b.Locate(found.Site)
	if err != nil {
		return err
	}
	ret, ok := node.(*ast.ReturnStmt)
	if !ok || len(ret.Results) != 2 {
		return errors.New("the Result is not an operand of the return statement; return either it or the error")
	}
	result := ret.Results[0]
	_, isPointer := at.Info.TypeOf(result).(*types.Pointer)
	switch {
	case isPointer:
		return errors.New("a caller may tell a nil Result from an empty one; return either a requeue or the error")
	case !at.HasNoEffects(result):
		return errors.New("computing the Result does other work; do that in a statement of its own, and run again")
	case !isNeverNil(at, ret.Results[1]):
		return errors.New("nothing here shows that the error is never nil, and then the Result counts; return the Result only if the error is nil")
	}
	if err := checkCallers(at, at.Function(ret), found.Root, nil); err != nil {
		return err
	}
	b.Title("Return an empty Result with the error")
	if literal, ok := result.(*ast.CompositeLit); ok {
		kept := ""
		for _, element := range literal.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok && at.Text(pair.Key) == "Priority" {
				kept = at.Text(pair) // honoured beside an error
			}
		}
		at.Splice(literal.Lbrace+1, literal.Rbrace, kept)
		return nil
	}
	if mayHavePriority(b.Result, found.Site) {
		b.Unsafe("this Result sets no Priority")
	}
	at.Replace(result, at.Text(fix.Results(at.Function(ret))[0])+"{}")
	return nil
}

// mayHavePriority reports whether the Result of a return may have one, on any of the ways there.
func mayHavePriority(result *engine.Result, site *model.Site) bool {
	return slices.ContainsFunc(engine.Observers[*observer](result), func(o *observer) bool {
		return slices.ContainsFunc(o.paired, func(mark *returned) bool { return mark.site.Pos == site.Pos && mark.mayHavePriority })
	})
}

func isNeverNil(b *fix.Builder, err ast.Expr) bool {
	call, ok := err.(*ast.CallExpr)
	if !ok {
		v := b.Variable(err)
		if v != nil && v.Kind() == types.PackageVar {
			return len(b.Assignments(v)) == 0
		}
		definition := b.Definition(v)
		return v != nil && b.OnFailureOf(err, err) != nil || definition != nil && isNeverNil(b, definition)
	}
	switch b.Library(call).Op {
	case knowledge.NewError, knowledge.NewConflict, knowledge.Errorf, knowledge.Terminal:
		return true
	case knowledge.Wrap:
		return b.Callee(call) != "Unwrap" && !call.Ellipsis.IsValid() && len(call.Args) > 0 && isNeverNil(b, call.Args[0])
	}
	return false
}

// checkCallers returns an error unless fn's Result, beside an error, only ever travels on to controller-runtime.
func checkCallers(b *fix.Builder, fn source.Function, root *model.Root, seen []ast.Node) error {
	if slices.Contains(seen, fn.Node) {
		return nil
	}
	if b.WatchesResults(fn) {
		return errors.New("a deferred call may use the Result or clear the error; return only one of the two")
	}
	decl, isDeclared := fn.Node.(*ast.FuncDecl)
	if isRoot := root.Site.File == b.Name && b.Function(b.At(root.Site.Pos)).Node == fn.Node; isRoot || isDeclared && decl.Name.Name == "Reconcile" {
		if _, err := conflict.Reconcile(b, &model.Root{Site: &model.Site{Pos: b.Pos(fn.Type.Params.Opening), Func: root.Site.Func}}); err != nil {
			return errors.New("other code calls this reconciler, and may use the Result; return only one of the two")
		}
		return nil
	}
	if !isDeclared {
		return errors.New("the callers of this function literal may use the Result; return only one of the two")
	}
	for _, mention := range b.Mentions(decl) {
		if mention.At == nil {
			b.Unsafe(mention.Where() + " does not use the Result beside an error")
			continue
		}
		if mention.Call == nil || !passesOn(mention.At, mention.Call) {
			return fmt.Errorf("%s may use the Result although there is an error; return only one of the two", mention.Where())
		}
		if err := checkCallers(mention.At, mention.At.Function(mention.Call), root, append(seen, fn.Node)); err != nil {
			return err
		}
	}
	return nil
}

// passesOn reports whether an error from the call is returned at once, with the Result looked at by nobody.
func passesOn(b *fix.Builder, call *ast.CallExpr) bool {
	stmt, rest := b.Statement(call)
	if ret, ok := stmt.(*ast.ReturnStmt); ok {
		return ret.Results[0] == call
	}
	assign, ok := b.Parent(call).(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != 2 {
		return false
	}
	if b.Text(assign.Lhs[0]) == "_" {
		return true
	}
	result, err := b.Variable(assign.Lhs[0]), b.Variable(assign.Lhs[1])
	next := stmt
	if stmt == assign && len(rest) > 1 {
		next = rest[1]
	}
	body := []ast.Stmt{next}
	if test, ok := next.(*ast.IfStmt); ok && startsWithFailure(b, test.Cond, err) && (test.Init == nil || test.Init == assign) {
		body = test.Body.List
	}
	if result == nil || err == nil || len(body) == 0 || b.IsWatched(result) {
		return false
	}
	ret, ok := body[len(body)-1].(*ast.ReturnStmt)
	if !ok || len(ret.Results) != 2 || !b.OnlyLogs(body[:len(body)-1]) || b.Variable(ret.Results[1]) != err && !isNeverNil(b, ret.Results[1]) {
		return false
	}
	return !slices.ContainsFunc(b.Uses(result), func(use *ast.Ident) bool {
		return body[0].Pos() <= use.Pos() && use.End() <= ret.End() && use != ret.Results[0]
	})
}

// startsWithFailure reports whether cond holds whenever err is not nil.
func startsWithFailure(b *fix.Builder, cond ast.Expr, err *types.Var) bool {
	binary, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if ok && binary.Op == token.LOR {
		return startsWithFailure(b, binary.X, err) || b.HasNoEffects(binary.X) && startsWithFailure(b, binary.Y, err)
	}
	return ok && binary.Op == token.NEQ && b.Variable(binary.X) == err && b.Info.Types[binary.Y].IsNil()
}

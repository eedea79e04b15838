package deletingowner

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
	"github.com/reconcilelint/reconcilelint/internal/source"
)

var (
	errHandlesDeletion = errors.New("the reconciler has work to do during deletion; end the pass after that work, whether or not the finalizer is there")
	errNoPlace         = errors.New("it is not clear how to end the pass where the owner is read; return early if its deletion timestamp is set")
)

// endPassIfDeleting returns an empty result after the primary's read, if the primary is being deleted.
func endPassIfDeleting(b *fix.Builder, r *reconciler, create *model.Site) error {
	if r.handlesDeletion {
		return errHandlesDeletion
	}
	// The function that reads must be the one that goes on to create, so that its return ends the work.
	if reader := r.primary.Site.Caller; reader != nil && !slices.Contains(create.Path(), reader) {
		return errNoPlace
	}
	at, node, err := b.Locate(r.primary.Site)
	if err != nil {
		return err
	}
	leave := emptyReturn(at, node)
	if leave == "" {
		return errNoPlace
	}
	guard := func(object ast.Expr) string {
		return fmt.Sprintf("if !%s.IsZero() {\n%s\n}", at.Metadata(object, "DeletionTimestamp"), leave)
	}
	switch node := node.(type) {
	case *ast.FuncDecl:
		given := node.Type.Params.List[len(node.Type.Params.List)-1].Names
		at.InsertFirst(node.Body, guard(given[len(given)-1]))
	case *ast.CallExpr:
		object, last := readStep(at, node, r.primary.Call)
		if last == nil || at.Parent(last) != at.Function(node).Body {
			return errNoPlace
		}
		at.InsertAfter(last, guard(object))
	default:
		return errNoPlace
	}
	b.Title("End the pass if the owner is being deleted")
	b.Alters("nothing after the read runs any more for an owner that is being deleted")
	return nil
}

// readStep returns the object of a read, and the last of the tests of its error. That is nil unless they end
// with any failure having returned, and do nothing first that an early return would have to do as well.
func readStep(b *fix.Builder, read *ast.CallExpr, call knowledge.Call) (object ast.Expr, last ast.Stmt) {
	assign, ok := b.Parent(read).(*ast.AssignStmt)
	if !ok || len(assign.Rhs) != 1 {
		return nil, nil
	}
	object = assign.Lhs[0]
	if call.Op == knowledge.Get {
		object = source.Pointee(read.Args[call.Object-1])
	}
	failure := b.Variable(assign.Lhs[len(assign.Lhs)-1])
	stmt, rest := b.Statement(read)
	if failure == nil || !source.IsPlain(object) || !kube.IsObject(b.Info.TypeOf(object)) && !b.HasMethod(object, "GetDeletionTimestamp") {
		return nil, nil
	}
	if stmt == assign {
		rest = rest[1:]
	}
	for _, next := range rest {
		test, ok := next.(*ast.IfStmt)
		if !ok || test.Init != nil && test.Init != assign {
			break
		}
		for ; test != nil; test, _ = test.Else.(*ast.IfStmt) {
			if _, hasOtherwise := test.Else.(*ast.BlockStmt); hasOtherwise || !mentions(b, test.Cond, failure) || !fix.Leaves(test.Body.List) || releases(b, test.Body) {
				return nil, nil
			}
			if b.Text(test.Cond) == failure.Name()+" != nil" {
				return object, next
			}
		}
	}
	return nil, nil
}

func mentions(b *fix.Builder, expr ast.Expr, v *types.Var) bool {
	return slices.ContainsFunc(b.Uses(v), func(use *ast.Ident) bool { return source.Contains(expr, use) })
}

// releases reports whether a failure's branch may undo something that the function did before the read.
func releases(b *fix.Builder, branch *ast.BlockStmt) bool {
	if b.OnlyReturns(branch.List) {
		return false
	}
	for _, stmt := range b.Function(branch).Body.List {
		if _, isCall := stmt.(*ast.ExprStmt); isCall && stmt.End() < branch.Pos() && !b.IsLogging(stmt) {
			return true
		}
	}
	return false
}

// emptyReturn spells the return of a pass that has nothing to do, or gives "" for a function with other results.
func emptyReturn(b *fix.Builder, read ast.Node) string {
	fn := b.Function(read)
	results := fix.Results(fn)
	if _, isDeclared := fn.Node.(*ast.FuncDecl); !isDeclared || len(results) == 0 || !kube.IsError(b.Info.TypeOf(results[len(results)-1])) {
		return ""
	}
	switch {
	case len(results) == 1:
		return "return nil"
	case len(results) == 2 && kube.IsResult(b.Info.TypeOf(results[0])) && !b.IsPointer(results[0]) && b.MeansTheSame(results[0], read.End()-1):
		return fmt.Sprintf("return %s{}, nil", b.Text(results[0]))
	}
	return ""
}

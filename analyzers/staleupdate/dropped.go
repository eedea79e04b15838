package staleupdate

import (
	"errors"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/kube"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

var errCannotReturn = errors.New("there is no way to return the error")

// fixDropped retries the write, and returns a Conflict that remains.
func fixDropped(b *fix.Builder, write *model.Write) error {
	_, helper, err := b.RetryWrite(write.Site, write.Call)
	if err != nil {
		return err
	}
	title := "Retry the conflict with " + b.HelperName(helper)
	if write.Root.Role == model.WatchHandler {
		b.Title(title + " (a watch handler can neither return nor requeue one that remains)")
		return nil
	}
	b.Title(title + ", and return one that remains")
	if b.Attempt(func(b *fix.Builder) error { return returnConflict(b, write.Fate.Holder) }) != nil {
		b.Title(title + " (one that remains is still dropped: there is no way to return it from here)")
	}
	return nil
}

// returnConflict makes the function around a call pass on that call's Conflict.
func returnConflict(b *fix.Builder, site *model.Site) error {
	call, err := b.Call(site)
	if err != nil {
		return err
	}
	results := 1
	last := b.Info.TypeOf(call)
	if tuple, ok := last.(*types.Tuple); ok && tuple.Len() > 0 {
		results, last = tuple.Len(), tuple.At(tuple.Len()-1).Type()
	}
	if !kube.IsError(last) {
		return errCannotReturn
	}
	pass, err := wayOut(b, call)
	if err != nil {
		return err
	}
	isConflict := func(name string) string {
		condition := b.Qualified(kube.ErrorsPackage, "apierrors", "IsConflict", call.Pos()) + "(" + name + ")"
		if pass.result != "" {
			condition += " && " + pass.result + " == nil" // keeps an earlier error
		}
		return condition
	}
	stmt, rest := b.Statement(call)
	assign, _ := b.Parent(call).(*ast.AssignStmt)
	isBlank := func(lhs ast.Expr) bool { return b.Text(lhs) == "_" }
	name := "err"
	if pass.result == name {
		name = b.Fresh("writeErr", b.Function(call).Node)
	}
	switch {
	case b.Parent(call) == stmt && (isExpression(stmt) || assign != nil && !slices.ContainsFunc(assign.Lhs, func(e ast.Expr) bool { return !isBlank(e) })):
		b.Splice(stmt.Pos(), call.Pos(), "if "+strings.Repeat("_, ", results-1)+name+" := ")
		b.Insert(call.End(), "; "+isConflict(name)+" {")
		b.InsertAfter(stmt, pass.statement(name)+"\n}")
		return nil
	case assign == nil || len(assign.Rhs) != 1 || b.Variable(assign.Lhs[results-1]) == nil || isBlank(assign.Lhs[results-1]):
		return errCannotReturn
	}
	name = b.Text(assign.Lhs[results-1])
	test, ok := stmt.(*ast.IfStmt)
	if !ok && len(rest) > 1 {
		test, ok = rest[1].(*ast.IfStmt)
	}
	if !ok || name == pass.result || len(test.Body.List) == 0 || !strings.HasPrefix(b.Text(test.Cond), name+" != nil") {
		return errCannotReturn
	}
	guard := "if " + isConflict(name) + " {\n" + pass.statement(name) + "\n}"
	switch final := test.Body.List[len(test.Body.List)-1].(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		b.Insert(b.LeadStart(final), guard+"\n")
	default:
		b.InsertAfter(final, guard)
	}
	return nil
}

func isExpression(stmt ast.Stmt) bool {
	_, ok := stmt.(*ast.ExprStmt)
	return ok
}

// exit is how code passes an error to its caller.
type exit struct {
	statement func(err string) string
	// result is the named result that is assigned, if any.
	result string
}

func wayOut(b *fix.Builder, node ast.Node) (exit, error) {
	if _, ok := b.Return(node, ""); ok {
		return exit{statement: func(err string) string { text, _ := b.Return(node, err); return text }}, nil
	}
	fn := b.Function(node)
	if len(fix.Results(fn)) > 0 {
		return exit{}, errCannotReturn
	}
	if decl, ok := fn.Node.(*ast.FuncDecl); ok {
		return exit{statement: func(err string) string { return "return " + err }}, addErrorResult(b, decl)
	}
	deferred, ok := b.Parent(b.Parent(fn.Node)).(*ast.DeferStmt)
	if !ok || b.Function(deferred).Type.Results == nil {
		return exit{}, errCannotReturn
	}
	outer := b.Function(deferred)
	results := outer.Type.Results.List
	var result string
	if names := results[len(results)-1].Names; len(names) > 0 {
		result = names[len(names)-1].Name
		if object := b.Lookup(result, node.Pos()); object == nil || object != b.Info.Defs[names[len(names)-1]] || !kube.IsError(object.Type()) {
			return exit{}, errCannotReturn
		}
	} else if len(results) == 2 && kube.IsResult(b.Info.TypeOf(results[0].Type)) && kube.IsError(b.Info.TypeOf(results[1].Type)) {
		result = nameResults(b, outer)[1]
	} else {
		return exit{}, errCannotReturn
	}
	return exit{statement: func(err string) string { return result + " = " + err }, result: result}, nil
}

// addErrorResult gives a function without results an error, which the callers
// in its file return. Calls in tests still compile, since Go lets them ignore it.
func addErrorResult(b *fix.Builder, decl *ast.FuncDecl) error {
	declared := b.Info.Defs[decl.Name]
	if decl.Name.IsExported() || isInInterface(b, decl) {
		return errCannotReturn
	}
	// Another file might use the function as a value, which would no longer compile.
	for id, used := range b.Info.Uses {
		if used == declared && !source.Contains(b.Syntax, id) && !strings.HasSuffix(b.Positions.Position(id.Pos()).Filename, "_test.go") {
			return errCannotReturn
		}
	}
	if len(b.Uses(declared)) == 0 {
		return errCannotReturn
	}
	for _, use := range b.Uses(declared) {
		stmt, _ := b.Statement(use)
		expression, ok := stmt.(*ast.ExprStmt)
		if !ok {
			return errCannotReturn
		}
		call, isCall := expression.X.(*ast.CallExpr)
		returns, ok := b.Return(stmt, "err")
		if !isCall || !ok || call.Fun.End() != use.End() {
			return errCannotReturn
		}
		if returnsAnotherError(b, stmt) {
			b.Insert(stmt.Pos(), "_ = ")
			continue
		}
		b.Wrap(stmt, "if err := ", "; err != nil {")
		b.InsertAfter(stmt, returns+"\n}")
	}
	b.Insert(decl.Type.End(), " error")
	ast.Inspect(decl.Body, func(node ast.Node) bool {
		if ret, ok := node.(*ast.ReturnStmt); ok {
			b.Insert(ret.End(), " nil")
		}
		_, nested := node.(*ast.FuncLit)
		return !nested
	})
	if _, ok := decl.Body.List[len(decl.Body.List)-1].(*ast.ReturnStmt); !ok {
		b.Insert(decl.Body.Rbrace, "return nil\n")
	}
	return nil
}

// returnsAnotherError reports whether the next statement returns an error that
// the Conflict must not replace.
func returnsAnotherError(b *fix.Builder, stmt ast.Stmt) bool {
	_, rest := b.Statement(stmt)
	if len(rest) < 2 {
		return false
	}
	ret, ok := rest[1].(*ast.ReturnStmt)
	if !ok || len(ret.Results) == 0 {
		return false
	}
	last := ret.Results[len(ret.Results)-1]
	test, inTest := source.Enclosing[*ast.IfStmt](b.File, stmt)
	return inTest && !b.Info.Types[last].IsNil() && strings.Contains(b.Text(test.Cond), "!= nil")
}

// isInInterface reports whether an interface of the package has a method of this name.
func isInInterface(b *fix.Builder, decl *ast.FuncDecl) bool {
	for id, object := range b.Info.Defs {
		if method, ok := object.(*types.Func); ok && id.Name == decl.Name.Name {
			if receiver := method.Signature().Recv(); receiver != nil && types.IsInterface(receiver.Type()) {
				return true
			}
		}
	}
	return false
}

package conflict

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// complaint is a run of statements that only write Error lines and record Warning events, about one error.
type complaint struct {
	*fix.Builder
	// site is the call among them that the engine has seen.
	site  *model.Site
	stmts []ast.Stmt
	err   *types.Var
	// guard is the helper that they are already under, or "".
	guard string
}

// complaintAt returns the complaint that a site is in. If the function there is only given
// a text, and does nothing but report that, it is the call of that function.
func complaintAt(b *fix.Builder, site *model.Site) (complaint, error) {
	for link := range site.Chain() {
		at, call, err := b.Call(link)
		if err != nil {
			return complaint{}, err
		}
		stmt, _ := at.Statement(call)
		if stmt == nil || !at.OnlyReports(stmt) {
			break
		}
		errs := errorsIn(at, stmt, stmt)
		if len(errs) == 0 {
			errs = failedAround(at, stmt)
		}
		if len(errs) > 1 {
			break
		}
		if len(errs) == 1 {
			found := complaint{Builder: at, site: link, err: errs[0]}
			found.extendFrom(stmt)
			return found, nil
		}
	}
	return complaint{}, fmt.Errorf("the Conflict is reported at %s by a call that does more, or that has only its text; test IsConflict before that call", site.Short())
}

// failedAround returns the error variable on whose failure alone a statement runs, if there is one.
func failedAround(b *fix.Builder, stmt ast.Stmt) []*types.Var {
	for _, node := range b.Around(stmt.Pos()) {
		test, ok := node.(*ast.IfStmt)
		if !ok {
			continue
		}
		for inner := range ast.Preorder(test.Cond) {
			if id, ok := inner.(*ast.Ident); ok && b.Variable(id) != nil && kube.IsError(b.Info.TypeOf(id)) &&
				b.OnFailureOf(id, stmt) != nil && b.Holds(id, stmt.Pos()) == nil {
				return []*types.Var{b.Variable(id)}
			}
		}
	}
	return nil
}

// extendFrom takes in the neighbours of a statement that complain of the same error, so that one test serves them all.
func (c *complaint) extendFrom(stmt ast.Stmt) {
	c.stmts, c.guard = []ast.Stmt{stmt}, c.guardAround(stmt)
	if !c.complains(stmt) {
		return
	}
	if test, ok := c.Parent(c.Parent(stmt)).(*ast.IfStmt); ok && c.complains(test) {
		stmt = test
	}
	list := source.Statements(c.Parent(stmt))
	if len(list) == 0 {
		return // it is the "if" after an "else"
	}
	first := slices.Index(list, stmt)
	end := first + 1
	for first > 0 && c.complains(list[first-1]) {
		first--
	}
	for end < len(list) && c.complains(list[end]) {
		end++
	}
	c.stmts = list[first:end]
}

// complains reports whether a statement is an Error line or a Warning event about no other error, perhaps under "if recorder != nil".
func (c *complaint) complains(stmt ast.Stmt) bool {
	if test, ok := stmt.(*ast.IfStmt); ok {
		isPlain := test.Init == nil && test.Else == nil && len(test.Body.List) == 1 && c.HasNoEffects(test.Cond)
		return isPlain && len(errorsIn(c.Builder, test.Cond, test.Cond)) == 0 && c.complains(test.Body.List[0])
	}
	if !c.OnlyReports(stmt) || slices.ContainsFunc(errorsIn(c.Builder, stmt, stmt), func(v *types.Var) bool { return v != c.err }) {
		return false
	}
	return slices.ContainsFunc(fix.Calls(stmt), func(call *ast.CallExpr) bool {
		library := c.Library(call)
		return library.Op == knowledge.LogError || library.Op == knowledge.Log && library.Verb != "" && slices.ContainsFunc(call.Args, c.isWarning)
	})
}

func (c *complaint) isWarning(arg ast.Expr) bool {
	value := c.Info.Types[arg].Value
	return value != nil && value.Kind() == constant.String && constant.StringVal(value) == kube.WarningEvent
}

// guardAround returns the name of the helper whose answer a statement already depends on, or "".
func (c *complaint) guardAround(stmt ast.Stmt) string {
	for _, node := range c.Around(stmt.Pos()) {
		test, ok := node.(*ast.IfStmt)
		if !ok {
			continue
		}
		for _, call := range fix.Calls(test.Cond) {
			switch c.Library(call).Op {
			case knowledge.QuietIfConflict, knowledge.QuietIfCounted, knowledge.QuietIfNoted:
				if slices.Contains(errorsIn(c.Builder, call, call), c.err) {
					return c.Callee(call)
				}
			}
		}
	}
	return ""
}

// putUnder skips the complaint if a helper says so. leading is what that takes before the error.
func (c *complaint) putUnder(helper, leading string) {
	first, last := c.stmts[0], c.stmts[len(c.stmts)-1]
	condition := fmt.Sprintf("!%s(%s%s)", c.Helper(helper, first.Pos()), leading, c.err.Name())
	// Where the complaint is all that "if err != nil" does, that test takes the condition.
	test, _ := c.Parent(c.Parent(first)).(*ast.IfStmt)
	if test != nil && test.Else == nil && len(test.Body.List) == len(c.stmts) && c.testsForNil(test.Cond) {
		c.Insert(test.Cond.End(), " && "+condition)
		return
	}
	c.InsertBefore(first, "if "+condition+" {")
	c.InsertAfter(last, "}")
}

func (c *complaint) testsForNil(cond ast.Expr) bool {
	test, ok := cond.(*ast.BinaryExpr)
	return ok && test.Op == token.NEQ && c.Variable(test.X) == c.err && c.Info.Types[test.Y].IsNil()
}

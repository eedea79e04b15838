package conflict

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/format"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// Wrap keeps the type of a write's Conflict, which is turned into text at site. The text stays as it is.
func Wrap(b *fix.Builder, site *model.Site, write *model.Write) error {
	at, call, err := b.Call(site)
	if err != nil {
		return err
	}
	b.Title("Wrap the error, so that the Conflict is seen")
	if !isInspected(b, site, write) && b.Attempt(func() error { return wrapCall(at, call) }) == nil {
		return nil
	}
	return returnConflictFirst(at, call)
}

// isInspected reports whether a caller may tell other errors apart. With %w it
// would begin to see them, and IgnoreNotFound would swallow one that it returns now.
func isInspected(b *fix.Builder, flattened *model.Site, write *model.Write) bool {
	if write.Root.Role == model.Library {
		return true
	}
	for link := range write.Site.Chain() {
		at, node, err := b.Locate(link)
		if err != nil {
			return true
		}
		if _, ok := at.UnseenUse(node); ok && link.Func != write.Root.Site.Func {
			return true
		}
		// What comes before the error is flattened sees it as it is, either way.
		from := node
		if flattening := at.LinkIn(node, flattened); flattening != nil && flattening.Pos() > node.Pos() {
			from = flattening
		}
		stmt, _ := at.Statement(from)
		for _, call := range fix.Calls(at.Declaration(node)) {
			isLater := call.End() > stmt.Pos() && (link != write.Site || !source.Contains(call, node))
			if (isLater || at.Function(call).Node != at.Function(node).Node && isDeferred(at, call)) && tellsErrorsApart(at, call) {
				return true
			}
		}
		if link.Func != write.Root.Site.Func && hasOtherCallers(at, node) {
			return true
		}
	}
	return false
}

func isDeferred(b *fix.Builder, node ast.Node) bool {
	return slices.ContainsFunc(b.Around(node.Pos()), func(around ast.Node) bool {
		_, ok := around.(*ast.DeferStmt)
		return ok
	})
}

func hasOtherCallers(b *fix.Builder, node ast.Node) bool {
	decl, ok := b.Declaration(node).(*ast.FuncDecl)
	return !ok || len(b.Mentions(decl)) > 1
}

func tellsErrorsApart(b *fix.Builder, call *ast.CallExpr) bool {
	switch b.Library(call).Op {
	case knowledge.IsNotFound, knowledge.IsOtherError, knowledge.IgnoreOtherError, knowledge.ErrorIs, knowledge.ErrorAs, knowledge.SearchText:
		return true
	case knowledge.Unknown:
		return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return kube.IsError(b.Info.TypeOf(arg)) })
	}
	return false
}

// returnConflictFirst returns a Conflict as it is, ahead of the statement that flattens every error.
func returnConflictFirst(b *fix.Builder, call *ast.CallExpr) error {
	stmt, _ := b.Statement(call)
	ret, ok := stmt.(*ast.ReturnStmt)
	var flattened []string
	for node := range ast.Preorder(call) {
		if id, ok := node.(*ast.Ident); ok && b.Variable(id) != nil && kube.IsError(b.Info.TypeOf(id)) && !slices.Contains(flattened, id.Name) {
			flattened = append(flattened, id.Name)
		}
	}
	if !ok || len(flattened) != 1 || !b.HasNoEffects(ret) || ret.Results[len(ret.Results)-1].Pos() > call.Pos() {
		return fmt.Errorf("the error is turned into text at %s in a way that cannot be rewritten; wrap it with %%w", b.Pos(call.Pos()).Short())
	}
	isConflict := b.Qualified(kube.ErrorsPackage, "apierrors", "IsConflict", ret.Pos())
	b.InsertBefore(ret, fmt.Sprintf("if %s(%s) {\n%s\n}", isConflict, flattened[0], b.ReturnLike(ret, flattened[0])))
	b.Title("Return a Conflict as it is, so that it is seen")
	return nil
}

var errNotAFormat = errors.New("the error is not flattened by a format")

func wrapCall(b *fix.Builder, call *ast.CallExpr) error {
	if _, method, ok := b.Method(call); ok && method == "Error" {
		if sum, ok := b.Parent(call).(*ast.BinaryExpr); ok {
			return wrapConcatenation(b, sum, call)
		}
		if call, ok = b.Parent(call).(*ast.CallExpr); !ok {
			return errNotAFormat
		}
	}
	op := b.Library(call).Op
	if op == knowledge.NewError && b.Callee(call) == "Errorf" {
		op = knowledge.Errorf
	}
	switch op {
	case knowledge.Errorf:
		// Only fmt's Errorf knows %w.
		if typeutil.Callee(b.Info, call).Pkg().Path() != "fmt" {
			b.Replace(call.Fun, b.Qualified("fmt", "fmt", "Errorf", call.Pos()))
		}
		return wrapOperands(b, call)
	case knowledge.Aggregate:
		if _, ok := b.Parent(call).(*ast.ReturnStmt); ok {
			b.Replace(call.Fun, b.Qualified("errors", "errors", "Join", call.Pos()))
			b.Insert(call.Args[0].End(), "...")
			b.Unsafe("nothing depends on an Aggregate's text or type")
			return nil
		}
	case knowledge.NewError:
		if receiver, method, ok := b.Method(call.Args[0]); ok && method == "Error" && len(call.Args) == 1 {
			b.Replace(call, b.Text(receiver))
			return nil
		}
	case knowledge.Pure:
		if outer, ok := b.Parent(call).(*ast.CallExpr); ok && b.Callee(call) == "Sprintf" && len(outer.Args) == 1 && b.Library(outer).Op == knowledge.NewError {
			b.Splice(outer.Pos(), call.Fun.End(), b.Qualified("fmt", "fmt", "Errorf", call.Pos()))
			b.Splice(call.End(), outer.End(), "")
			return wrapOperands(b, call)
		}
	}
	return errNotAFormat
}

// wrapConcatenation rewrites errors.New("text" + err.Error()).
func wrapConcatenation(b *fix.Builder, sum *ast.BinaryExpr, text *ast.CallExpr) error {
	literal, isLiteral := sum.X.(*ast.BasicLit)
	outer, isCall := b.Parent(sum).(*ast.CallExpr)
	if !isLiteral || !isCall || b.Library(outer).Op != knowledge.NewError || len(outer.Args) != 1 {
		return errNotAFormat
	}
	err, _, _ := b.Method(text)
	quoted := strings.ReplaceAll(b.Text(literal), "%", "%%")
	last := len(quoted) - 1
	b.Replace(outer, b.Qualified("fmt", "fmt", "Errorf", outer.Pos())+"("+quoted[:last]+"%w"+quoted[last:]+", "+b.Text(err)+")")
	return nil
}

// wrapOperands gives each error among a format's operands the verb %w, which prints as %v does.
func wrapOperands(b *fix.Builder, call *ast.CallExpr) error {
	literal, ok := call.Args[0].(*ast.BasicLit)
	if !ok {
		return errNotAFormat
	}
	err := errNotAFormat
	for _, verb := range format.Verbs(b.Text(literal)) {
		if verb.Letter == 'w' || verb.Letter == 'T' || verb.Operand < 0 || verb.Operand+1 >= len(call.Args) {
			continue
		}
		operand := call.Args[verb.Operand+1]
		if receiver, method, ok := b.Method(operand); ok && method == "Error" && kube.IsError(b.Info.TypeOf(receiver)) {
			b.Splice(receiver.End(), operand.End(), "")
			operand = receiver
		} else if !kube.IsError(b.Info.TypeOf(operand)) {
			continue
		}
		// Another verb prints differently, and so does a nil error.
		if verb.Letter != 'v' && verb.Letter != 's' || b.OnFailureOf(operand, call) == nil {
			return errNotAFormat
		}
		letter := literal.Pos() + token.Pos(verb.End)
		b.Splice(letter-1, letter, "w")
		err = nil
	}
	return err
}

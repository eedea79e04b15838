package staleretry

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/format"
	"github.com/reconcilelint/reconcilelint/internal/kube"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// repair cures every fault of the retry, so that no lesser kind shows up next.
func repair(b *fix.Builder, write *model.Write) error {
	retry := write.Retry
	if _, err := b.Locate(write.Site); err != nil {
		return err
	}
	useHelper := retry.SameVersion
	if retry.CachedRead != nil {
		useHelper = b.Attempt(func(b *fix.Builder) error { return readUncached(b, retry.CachedRead, write) }) != nil
	}
	if useHelper {
		_, helper, err := b.RetryWrite(write.Site, write.Call)
		if err != nil {
			return err
		}
		b.Title("Re-read past the cache with " + b.HelperName(helper))
	}
	if retry.Flattened != nil {
		return wrap(b, retry.Flattened)
	}
	return nil
}

func readUncached(b *fix.Builder, read *model.Read, write *model.Write) error {
	call, err := b.Call(read.Site)
	if err != nil {
		return err
	}
	receiver, _, ok := b.Method(call)
	switch {
	case ok && read.Call.Op == kube.Get && b.HasMethod(receiver, "List"):
		client, _ := b.Client(receiver, "Get")
		b.Replace(call.Fun, b.Helper("Get", call.Pos()))
		b.Insert(call.Args[0].End(), ", "+client)
		b.Title("Re-read past the cache with " + b.HelperName("Get"))
		return nil
	case ok && read.Call.Op == kube.Fetch && write.Call.Typed:
		return readFromClientset(b, call, receiver, write)
	}
	return errors.New("the read has no uncached counterpart")
}

// readFromClientset replaces a lister's Get by that of the client which writes.
func readFromClientset(b *fix.Builder, read *ast.CallExpr, lister ast.Expr, write *model.Write) error {
	call, err := b.Call(write.Site)
	if err != nil {
		return err
	}
	errScope := errors.New("the write's client is not in scope at the read")
	client, _, ok := b.Method(call)
	results, isTuple := b.Info.TypeOf(read).(*types.Tuple)
	if !ok || !isTuple || len(call.Args) != 3 || !b.MeansTheSame(call.Args[0], read.Pos()) ||
		!types.Identical(results.At(0).Type(), b.Info.TypeOf(call.Args[1])) {
		return errScope
	}
	text := b.Text(client)
	if !b.MeansTheSame(client, read.Pos()) {
		// The write usually takes its namespace from the object that is being read.
		scoped, isCall := client.(*ast.CallExpr)
		listed, isScoped := lister.(*ast.CallExpr)
		if !isCall || !isScoped || len(scoped.Args) != 1 || len(listed.Args) != 1 || !b.MeansTheSame(scoped.Fun, read.Pos()) {
			return errScope
		}
		text = b.Text(scoped.Fun) + "(" + b.Text(listed.Args[0]) + ")"
	}
	b.Replace(read.Fun, text+".Get")
	b.Wrap(read.Args[0], b.Text(call.Args[0])+", ", ", "+b.Qualified(kube.MetaPackage, "metav1", "GetOptions", read.Pos())+"{}")
	b.Title("Re-read from the API server instead of the lister")
	return nil
}

// wrap keeps the type of the error that is flattened at site.
func wrap(b *fix.Builder, site *model.Site) error {
	call, err := b.Call(site)
	if err != nil {
		return err
	}
	b.Title("Wrap the error, so that the retry sees the Conflict")
	if _, method, ok := b.Method(call); ok && method == "Error" {
		if sum, ok := b.Parent(call).(*ast.BinaryExpr); ok {
			return wrapConcatenation(b, sum, call)
		}
		if call, ok = b.Parent(call).(*ast.CallExpr); !ok {
			return errors.New("the error's text is used by itself")
		}
	}
	switch b.Library(call).Op {
	case kube.Errorf:
		return wrapOperands(b, call, call)
	case kube.Aggregate:
		if _, ok := b.Parent(call).(*ast.ReturnStmt); ok {
			b.Replace(call.Fun, b.Qualified("errors", "errors", "Join", call.Pos()))
			b.Insert(call.Args[0].End(), "...")
			return nil
		}
	case kube.NewError:
		if receiver, method, ok := b.Method(call.Args[0]); ok && method == "Error" {
			b.Replace(call, b.Text(receiver))
			return nil
		}
	case kube.Pure: // errors.New(fmt.Sprintf(...))
		if outer, ok := b.Parent(call).(*ast.CallExpr); ok && len(outer.Args) == 1 && b.Library(outer).Op == kube.NewError {
			b.Splice(outer.Pos(), call.Fun.End(), "")
			b.Splice(call.End(), outer.End(), "")
			return wrapOperands(b, call, nil)
		}
	}
	return errors.New("the error is not flattened by a format")
}

// wrapConcatenation rewrites errors.New("text" + err.Error()).
func wrapConcatenation(b *fix.Builder, sum *ast.BinaryExpr, text *ast.CallExpr) error {
	literal, isLiteral := sum.X.(*ast.BasicLit)
	outer, isCall := b.Parent(sum).(*ast.CallExpr)
	if !isLiteral || !isCall || b.Library(outer).Op != kube.NewError || len(outer.Args) != 1 {
		return errors.New("the error's text is used by itself")
	}
	err, _, _ := b.Method(text)
	quoted := strings.ReplaceAll(b.Text(literal), "%", "%%")
	last := len(quoted) - 1
	b.Replace(outer, b.Qualified("fmt", "fmt", "Errorf", outer.Pos())+"("+quoted[:last]+"%w"+quoted[last:]+", "+b.Text(err)+")")
	return nil
}

// wrapOperands gives each error among a format's operands the verb %w. errorf
// is nil if the call's function has been removed.
func wrapOperands(b *fix.Builder, call, errorf *ast.CallExpr) error {
	literal, ok := call.Args[0].(*ast.BasicLit)
	if !ok {
		return errors.New("the format is not a literal")
	}
	wrapped := false
	for _, verb := range format.Verbs(b.Text(literal)) {
		if verb.Letter == 'w' || verb.Letter == 'T' || verb.Operand < 0 || verb.Operand+1 >= len(call.Args) {
			continue
		}
		operand := call.Args[verb.Operand+1]
		if receiver, method, ok := b.Method(operand); ok && method == "Error" && kube.IsError(b.Info.TypeOf(receiver)) {
			b.Splice(receiver.End(), operand.End(), "")
		} else if !kube.IsError(b.Info.TypeOf(operand)) {
			continue
		}
		spelled := b.Text(literal)[verb.Start:verb.End]
		index := spelled[strings.IndexAny(spelled+"[", "["):]
		b.Splice(literal.Pos()+token.Pos(verb.Start), literal.Pos()+token.Pos(verb.End), "%"+strings.TrimSuffix(index, string(verb.Letter))+"w")
		wrapped = true
	}
	if !wrapped {
		return errors.New("the error is not an operand of the format")
	}
	// Only fmt's Errorf knows %w.
	if errorf == nil {
		b.Insert(call.Fun.End(), b.Qualified("fmt", "fmt", "Errorf", call.Pos()))
	} else if callee := typeutil.Callee(b.Info, errorf); callee.Pkg().Path() != "fmt" {
		b.Replace(call.Fun, b.Qualified("fmt", "fmt", "Errorf", call.Pos()))
	}
	return nil
}

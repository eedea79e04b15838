package conflict

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// Reread makes the attempts of a retry read past the cache.
func Reread(b *fix.Builder, write *model.Write) error {
	read := write.Retry.CachedRead
	at, get, err := b.Call(read.Site)
	if err != nil {
		return err
	}
	if test := statusTestedBefore(b, write); test != nil {
		return fmt.Errorf("the test at %s is made before the retry, so a newer status would not repeat it; move it in, and run again", test.Short())
	}
	if write.Retry.Unchanged {
		return errors.New("a later attempt writes the object just as it has read it, so it would succeed without the change; make the change after the read")
	}
	b.Alters("an attempt that failed on a stale version now writes on the latest one")
	switch {
	case read.Call.Op == knowledge.Get:
		return rereadThroughClient(at, get)
	case read.Call.Op == knowledge.Fetch && write.Call.Typed && write.Site.File == read.Site.File:
		return rereadFromClientset(at, get, write)
	}
	return errors.New("the read has no uncached counterpart here; get the object from the API server from the second attempt on")
}

// statusTestedBefore returns a branch, on the way to a retry, on a part of the status that the retry
// does not test again. Today the Conflict stops that stale decision; with a newer read it would win.
func statusTestedBefore(b *fix.Builder, write *model.Write) *model.Pos {
	read := write.Retry.CachedRead
	var repeated []string
	for link := range read.Site.Chain() {
		at, node, err := b.Locate(link)
		if err != nil {
			continue
		}
		inside := node
		if loop := retryAround(at, node); loop != nil {
			inside = loop
		}
		for _, test := range slices.Backward(statusTests(at, at.Declaration(node), read.Type)) {
			field := strings.SplitN(at.Text(test), "."+kube.Status, 2)[1]
			if source.Contains(inside, test) {
				repeated = append(repeated, field)
			} else if test.Pos() < inside.Pos() && !slices.Contains(repeated, field) {
				pos := at.Pos(test.Pos())
				return &pos
			}
		}
	}
	return nil
}

// statusTests returns the fields of the status, of objects of the named type, that conditions in decl look at.
func statusTests(b *fix.Builder, decl ast.Decl, typeName string) (tests []*ast.SelectorExpr) {
	for node := range ast.Preorder(decl) {
		field, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		status, ok := field.X.(*ast.SelectorExpr)
		if !ok || status.Sel.Name != kube.Status || kube.TypeName(b.Info.TypeOf(status.X)) != typeName {
			continue
		}
		switch stmt, _ := b.Statement(field); stmt.(type) {
		case *ast.IfStmt, *ast.SwitchStmt, *ast.CaseClause:
			tests = append(tests, field)
		}
	}
	return tests
}

func rereadThroughClient(b *fix.Builder, get *ast.CallExpr) error {
	loop := retryAround(b, get)
	if loop == nil {
		return errors.New("the read is in another function than the retry; pass that function a Rereader, made before the retry")
	}
	clients, err := rereadingClients(b, get)
	if err != nil {
		return err
	}
	client, _, _ := b.Method(get)
	if err := b.Holds(client, loop.Pos()); err != nil {
		return err
	}
	name := b.Fresh(get, "reader")
	b.InsertBefore(loop, fmt.Sprintf("%s := %s(%s, %s)", name, b.Helper("Rereader", loop.Pos()), clients.cached, clients.direct))
	b.Replace(get.Fun, name+".Get")
	b.Title("Read past the cache after the first attempt, with " + b.HelperName("Rereader"))
	return nil
}

// retryAround returns the statement that repeats node: a call of a retry function, or a plain loop.
func retryAround(b *fix.Builder, node ast.Node) ast.Stmt {
	for _, around := range b.Around(node.Pos()) {
		switch around := around.(type) {
		case *ast.FuncLit:
			if call, ok := b.Parent(around).(*ast.CallExpr); !ok || !b.Library(call).Retries() {
				return nil
			}
		case *ast.ForStmt:
		case *ast.RangeStmt:
			if _, counts := b.Info.TypeOf(around.X).Underlying().(*types.Basic); !counts {
				return nil // each turn may read another object
			}
		default:
			continue
		}
		stmt, _ := b.Statement(b.Parent(around))
		if _, isCall := around.(*ast.FuncLit); !isCall {
			stmt, _ = b.Statement(around)
		}
		return stmt
	}
	return nil
}

// rereadFromClientset replaces a lister's Get by that of the client which writes.
func rereadFromClientset(b *fix.Builder, get *ast.CallExpr, write *model.Write) error {
	errScope := errors.New("the write's client is not at hand at the read; get the object through it instead of the lister")
	save, _ := b.At(write.Site.Pos).(*ast.CallExpr)
	client, _, isMethod := b.Method(save)
	lister, _, _ := b.Method(get)
	results, isTuple := b.Info.TypeOf(get).(*types.Tuple)
	if !isMethod || !isTuple || len(save.Args) != 3 || b.Declaration(save) != b.Declaration(get) ||
		b.Holds(save.Args[0], get.Pos()) != nil || !types.Identical(results.At(0).Type(), b.Info.TypeOf(save.Args[1])) {
		return errScope
	}
	if definition := b.Definition(b.Variable(client)); definition != nil {
		client = definition
	}
	// The namespace is the lister's: the write often takes its own from the object that is being read.
	scoped, isCall := client.(*ast.CallExpr)
	listed, isScoped := lister.(*ast.CallExpr)
	if !isCall || len(scoped.Args) > 1 || len(scoped.Args) == 1 && (!isScoped || len(listed.Args) != 1) {
		return errScope
	}
	if clientset := clientsetOf(b, scoped); clientset == nil || b.Holds(clientset, get.Pos()) != nil {
		return errScope
	}
	namespace := ""
	if len(scoped.Args) == 1 {
		namespace = b.Text(listed.Args[0])
	}
	b.Replace(get.Fun, fmt.Sprintf("%s(%s).Get", b.Text(scoped.Fun), namespace))
	b.Wrap(get.Args[0], b.Text(save.Args[0])+", ", ", "+b.Qualified(kube.MetaPackage, "metav1", "GetOptions", get.Pos())+"{}")
	b.Title("Read from the API server instead of the lister")
	b.Unsafe("the role grants get, and the lister's informer has no selector")
	return nil
}

// clientsetOf returns x in x.Group().Resource(namespace), or nil.
func clientsetOf(b *fix.Builder, call *ast.CallExpr) ast.Expr {
	receiver, _, ok := b.Method(call)
	if group, isCall := receiver.(*ast.CallExpr); ok && isCall && len(group.Args) == 0 {
		receiver, _, ok = b.Method(group)
	}
	if !ok || !source.IsPlain(receiver) {
		return nil
	}
	return receiver
}

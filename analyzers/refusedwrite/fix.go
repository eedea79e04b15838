package refusedwrite

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/conflict"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// request is the syntax of a write whose object is a plain variable.
type request struct {
	*fix.Builder

	call   *ast.CallExpr
	stmt   ast.Stmt
	object ast.Expr
}

func requestAt(b *fix.Builder, site *model.Site, advice string) (request, error) {
	at, call, err := b.Call(site)
	if err != nil {
		return request{}, err
	}
	r := request{Builder: at, call: call, object: conflict.Written(at, call)}
	r.stmt, _ = at.Statement(call)
	// The statement may have the call in a condition or a clause, before which nothing can stand.
	step, isChecked := at.Checked(call)
	if r.object == nil || !source.IsPlain(r.object) || !isChecked || at.Holds(r.object, step.Stmts[0].Pos()) != nil {
		return r, errors.New("the object has no name before this statement; " + advice)
	}
	r.stmt = step.Stmts[0]
	return r, nil
}

// clearVersion empties the version of a copy before it is created.
func clearVersion(b *fix.Builder, create versioned) error {
	const advice = "create a copy with new metadata"
	r, err := requestAt(b, create.site, advice)
	if err != nil {
		return err
	}
	_, method, _ := r.Method(r.Definition(r.RootVariable(source.Pointee(r.object))))
	if method != "DeepCopy" {
		return errors.New("the object is not a copy, and other code may need its version; " + advice)
	}
	r.InsertBefore(r.stmt, r.Operand(r.object)+`.SetResourceVersion("")`+"\n"+r.Operand(r.object)+`.SetUID("")`)
	b.Title("Clear the version and the UID of the copy")
	b.Alters("the object is now created, with the rest of the original's metadata")
	return nil
}

// takeVersion reads the stored object, and gives its version to the built one.
func takeVersion(b *fix.Builder, update unversioned) error {
	const advice = "read the stored object, change that, and update it"
	if update.mayBePrimary {
		return errors.New("the built object would replace the primary's labels, annotations and finalizers; " + advice)
	}
	r, err := requestAt(b, update.site, advice)
	if err != nil {
		return err
	}
	client, _, _ := r.Method(r.call)
	if r.Library(r.call).Status {
		client, _, _ = r.Method(client)
	}
	pointer, isPointer := r.Info.TypeOf(r.object).(*types.Pointer)
	if client == nil || !isPointer || r.Library(r.call).Typed || !r.HasMethod(client, "Get") || !source.IsPlain(client) || !source.IsPlain(r.call.Args[0]) {
		return errors.New("no client to read with is at hand; " + advice)
	}
	live, key := r.Fresh(r.call, "stored", "live"), r.Qualified(kube.ClientPackage, "client", "ObjectKeyFromObject", r.stmt.Pos())
	r.InsertBefore(r.stmt, fmt.Sprintf("if %[1]s := new(%[2]s); %[3]s.Get(%[4]s, %[5]s(%[6]s), %[1]s) == nil {\n%[7]s.SetResourceVersion(%[1]s.GetResourceVersion())\n}",
		live, r.Spell(pointer.Elem(), r.stmt.Pos()), r.Text(client), r.Text(r.call.Args[0]), key, r.Text(r.object), r.Operand(r.object)))
	b.Title("Give the object the version of the stored one")
	b.Alters("the built object now replaces the stored one, with its labels, annotations and finalizers")
	return nil
}

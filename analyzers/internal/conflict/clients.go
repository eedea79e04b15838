package conflict

import (
	"errors"
	"go/ast"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// clients spells the client of a cached read, and the uncached reader of the same cluster or "nil".
type clients struct{ cached, direct string }

func rereadingClients(b *fix.Builder, get *ast.CallExpr) (clients, error) {
	// Before v0.19 the fake client panics on a Get of a subresource.
	if !b.Index.AtLeast(kube.RuntimeModule, "v0.19.0") {
		return clients{}, errors.New("that fix needs controller-runtime v0.19; read through the manager's GetAPIReader from the second attempt on")
	}
	receiver, _, ok := b.Method(get)
	if !ok || !source.IsPlain(receiver) {
		return clients{}, errors.New("the read's client is not a variable or a field; read through the manager's GetAPIReader from the second attempt on")
	}
	text, t, field := provider(b, receiver, "Get")
	if kube.TypeName(t) != kube.ClientPackage+".Client" {
		return clients{}, errors.New("the read's client is not a client.Client; read through the manager's GetAPIReader from the second attempt on")
	}
	found := clients{text, "nil"}
	if field.holder != "" {
		if reader := readerBeside(b, field); reader != "" {
			found.direct = field.holder + "." + reader
		}
	}
	if found.direct == "nil" && lacksStatus(b, get.Args) {
		return clients{}, errors.New("this kind has no status subresource to read past the cache by; give the reconciler the manager's GetAPIReader, and run again")
	}
	return found, nil
}

// lacksStatus reports whether the object among a read's arguments is a struct with no Status.
func lacksStatus(b *fix.Builder, args []ast.Expr) bool {
	return slices.ContainsFunc(args, func(arg ast.Expr) bool {
		t := b.Info.TypeOf(arg)
		status, _, _ := types.LookupFieldOrMethod(t, true, nil, kube.Status)
		return kube.IsObject(t) && structOf(t) != nil && !kube.IsUnstructured(kube.TypeName(t)) && status == nil
	})
}

// structField is a field of a value that the code spells as holder.
type structField struct {
	holder string
	owner  types.Type
	name   string
}

// provider returns what provides a receiver's method: the receiver, or the client that it embeds.
func provider(b *fix.Builder, receiver ast.Expr, method string) (string, types.Type, structField) {
	text, t := b.Text(receiver), b.Info.TypeOf(receiver)
	var field structField
	if selector, ok := receiver.(*ast.SelectorExpr); ok && b.Info.Selections[selector] != nil && len(b.Info.Selections[selector].Index()) == 1 {
		field = structField{b.Text(selector.X), b.Info.TypeOf(selector.X), selector.Sel.Name}
	}
	_, path, _ := types.LookupFieldOrMethod(t, true, b.Package, method)
	for ; len(path) > 1 && structOf(t) != nil; path = path[1:] {
		embedded := structOf(t).Field(path[0])
		field = structField{text, t, embedded.Name()}
		text, t = text+"."+embedded.Name(), embedded.Type()
	}
	return text, t, field
}

func structOf(t types.Type) *types.Struct {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, _ := t.Underlying().(*types.Struct)
	return fields
}

// readerBeside returns the field that holds the uncached reader of client's cluster, or "".
func readerBeside(b *fix.Builder, client structField) string {
	for field := range structOf(client.owner).Fields() {
		visible := field.Exported() || field.Pkg() == b.Package
		if visible && kube.TypeName(field.Type()) == kube.ClientPackage+".Reader" && areWiredTogether(b, client, field) {
			return field.Name()
		}
	}
	return ""
}

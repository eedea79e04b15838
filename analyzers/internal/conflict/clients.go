package conflict

import (
	"errors"
	"go/ast"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/project"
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
		if visible && kube.TypeName(field.Type()) == kube.ClientPackage+".Reader" && areWiredTogether(b.Index, client, field.Name()) {
			return field.Name()
		}
	}
	return ""
}

// areWiredTogether reports whether all code that sets the reader, outside tests, takes it from the
// manager that the client comes from. That code is usually in main, whose types are not at hand.
func areWiredTogether(index *project.Index, client structField, reader string) bool {
	wired := false
	for _, name := range index.Containing(reader) {
		if index.ServesTests(name) {
			continue
		}
		for node := range ast.Preorder(index.Syntax(name)) {
			values := fieldsSet(node, kube.ShortName(kube.TypeName(client.owner)))
			if values[reader] == nil {
				continue
			}
			manager := calledOn(values[reader], "GetAPIReader")
			if manager == "" || manager != calledOn(values[client.name], "GetClient") {
				return false
			}
			wired = true
		}
	}
	return wired
}

// fieldsSet returns the fields that node sets: as a literal of the named type, or as a block of assignments.
func fieldsSet(node ast.Node, typeName string) map[string]ast.Expr {
	values := map[string]ast.Expr{}
	if literal, ok := node.(*ast.CompositeLit); ok && literal.Type != nil && kube.ShortName(types.ExprString(literal.Type)) == typeName {
		for _, element := range literal.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				values[types.ExprString(pair.Key)] = pair.Value
			}
		}
	}
	for _, stmt := range slices.Backward(source.Statements(node)) {
		if assign, ok := stmt.(*ast.AssignStmt); ok && len(assign.Lhs) == len(assign.Rhs) {
			for i, lhs := range assign.Lhs {
				if selector, ok := lhs.(*ast.SelectorExpr); ok {
					values[selector.Sel.Name] = assign.Rhs[i]
				}
			}
		}
	}
	return values
}

// calledOn returns x if expr is x.method(), and otherwise "".
func calledOn(expr ast.Expr, method string) string {
	if call, ok := expr.(*ast.CallExpr); ok {
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok && selector.Sel.Name == method && source.IsPlain(selector.X) {
			return types.ExprString(selector.X)
		}
	}
	return ""
}

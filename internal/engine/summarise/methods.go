package summarise

import (
	"go/types"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// methodSets records the package's concrete types, for calls through interfaces.
func (l *lowerer) methodSets() {
	scope := l.pass.Pkg.Scope()
	for _, name := range scope.Names() {
		declared, ok := scope.Lookup(name).(*types.TypeName)
		if !ok || declared.IsAlias() || types.IsInterface(declared.Type()) {
			continue
		}
		out := ir.Type{Name: kube.TypeName(declared.Type())}
		for selection := range types.NewMethodSet(types.NewPointer(declared.Type())).Methods() {
			if method, ok := methodEntry(declared.Type(), selection); ok {
				out.Methods = append(out.Methods, method)
			}
		}
		if len(out.Methods) > 0 {
			l.out.Types = append(l.out.Types, out)
		}
	}
}

func methodEntry(t types.Type, selection *types.Selection) (ir.Method, bool) {
	fn, ok := selection.Obj().(*types.Func)
	if !ok || fn.Pkg() != nil && strings.HasPrefix(fn.Pkg().Path(), kube.Machinery) {
		return ir.Method{}, false // the table answers for metadata accessors
	}
	method := ir.Method{Key: methodKey(fn)}
	path := selection.Index()
	for _, index := range path[:len(path)-1] {
		field := structOf(t).Field(index)
		t = field.Type()
		method.Via = append(method.Via, ir.Embedded{Step: field.Name(), Refers: refers(t)})
	}
	if receiver := fn.Signature().Recv().Type(); !types.IsInterface(receiver) {
		_, byPointer := types.Unalias(receiver).(*types.Pointer)
		method.Func, method.ByValue = fn.Origin().FullName(), !byPointer
	}
	return method, true
}

// methodKey identifies a method across packages by its name and the shape of its
// signature. Types are left out, as they differ between instances of a generic.
func methodKey(fn *types.Func) string {
	sig := fn.Signature()
	return fn.Name() + "(" + strings.Repeat("_", sig.Params().Len()) + ")" + strings.Repeat("_", sig.Results().Len())
}

// interfaceKeys returns the method keys of an interface that the project may
// implement, and nil for those of the standard library and Kubernetes.
func (l *lowerer) interfaceKeys(t types.Type) []string {
	keys, ok := l.interfaces[t]
	if ok {
		return keys
	}
	name := kube.TypeName(t)
	if iface, ok := t.Underlying().(*types.Interface); ok && name != "" && sameOwner(name, l.pass.Pkg.Path()) {
		for method := range iface.Methods() {
			if method.Pkg() == nil || !strings.HasPrefix(method.Pkg().Path(), kube.Machinery) {
				keys = append(keys, methodKey(method))
			}
		}
	}
	l.interfaces[t] = keys
	return keys
}

// sameOwner reports whether a type's import path starts like the package's.
func sameOwner(typeName, pkg string) bool {
	declaring := typeName[:strings.LastIndex(typeName, ".")]
	host, _, _ := strings.Cut(pkg, "/")
	return !kube.IsKubernetes(declaring) && (declaring == host || strings.HasPrefix(declaring, host+"/"))
}

func structOf(t types.Type) *types.Struct {
	switch t := t.Underlying().(type) {
	case *types.Pointer:
		return structOf(t.Elem())
	case *types.Struct:
		return t
	case *types.Interface: // a type parameter with a core type
		for embedded := range t.EmbeddedTypes() {
			if union, ok := embedded.(*types.Union); ok {
				embedded = union.Term(0).Type()
			}
			if found := structOf(embedded); found != nil {
				return found
			}
		}
	}
	return nil
}

// refers reports whether a value of type t can lead to an object's memory.
func refers(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Map, *types.Slice:
		return true
	case *types.Interface:
		return !kube.IsError(t)
	}
	return false
}

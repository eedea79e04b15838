package summarise

import (
	"go/types"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// methodSets records the package's concrete types, for calls through interfaces.
func (l *lowerer) methodSets() {
	scope := l.Types.Scope()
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
	if !ok || isAccessor(fn) {
		return ir.Method{}, false
	}
	method := ir.Method{Signature: signatureOf(fn)}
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

// isAccessor reports whether a method is one of object metadata, for which the tables answer.
func isAccessor(fn *types.Func) bool {
	return fn.Pkg() != nil && kube.Within(fn.Pkg().Path(), kube.Machinery)
}

// required is what an interface asks of a type.
type required struct {
	methods []ir.Signature
	// isWhole is set unless accessors were left out.
	isWhole bool
}

// requiredMethods returns the methods of t, and whether it is an interface with just those.
func (l *lowerer) requiredMethods(t types.Type) ([]ir.Signature, bool) {
	found, ok := l.interfaces[t]
	if iface, isInterface := t.Underlying().(*types.Interface); !ok && isInterface {
		found.isWhole = iface.IsMethodSet()
		for method := range iface.Methods() {
			if isAccessor(method) {
				found.isWhole = false
			} else {
				found.methods = append(found.methods, signatureOf(method))
			}
		}
		l.interfaces[t] = found
	}
	return found.methods, found.isWhole
}

// implementable returns the methods of an interface that the project may
// implement, and nil for those of the standard library and Kubernetes.
func (l *lowerer) implementable(t types.Type) []ir.Signature {
	if name := kube.TypeName(t); name == "" || l.IsDependency || !sameOwner(name, l.Types.Path()) {
		return nil
	}
	methods, _ := l.requiredMethods(t)
	return methods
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

// isStandard reports whether a type that the package uses is the standard library's.
func isStandard(typeName, pkg string) bool {
	if typeName == "" {
		return false
	}
	first, _, _ := strings.Cut(typeName[:strings.LastIndex(typeName, ".")], "/")
	return !strings.Contains(first, ".") && !sameOwner(typeName, pkg)
}

// noteBoxed looks at a type whose value is put in an interface, as an object is for a request.
func (l *lowerer) noteBoxed(t types.Type) {
	name := concreteName(t)
	if name == "" || l.boxed[name] || kube.IsKubernetes(name[:strings.LastIndex(name, ".")]) {
		return
	}
	l.boxed[name] = true
	if kube.MethodOf(t, "UnstructuredContent") != nil {
		l.out.Unstructured = append(l.out.Unstructured, name)
	}
}

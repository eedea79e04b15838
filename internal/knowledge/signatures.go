package knowledge

import (
	"go/types"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Rows go by a method's signature where they can, because generated clientsets
// and listers live in any module, and projects declare narrow client interfaces.

// InspectedMethods are the methods that the tables and the fixes look for on a
// type, whether or not the analysed code calls them.
var InspectedMethods = []string{
	"Get", "List", "Update", "UpdateStatus", "Status", "DeepCopy", "DeepCopyObject", "GetResourceVersion",
	"SubResource", "GetDeletionTimestamp", "GetFinalizers", "IsZero", "NumRequeues", "AddRateLimited",
}

// method is a method with the static type that it is called on.
type method struct {
	*types.Func
	receiver types.Type
}

// signature returns the method as instantiated for its receiver, which has the real operand types.
func (m method) signature() *types.Signature {
	if sig := kube.MethodOf(m.receiver, m.Name()); sig != nil {
		return sig
	}
	return m.Signature()
}

// refine adds what follows from the receiver's type or the method's name, which no row can list.
func (m method) refine(call Call) Call {
	switch {
	case call.Op == GetField || call.Op == SetField:
		call.Field, call.OnMeta = m.Name()[len("Get"):], kube.TypeName(m.receiver) == kube.MetaPackage+".ObjectMeta"
	case call.Op == Get || call.Op == List:
		if kube.TypeName(m.receiver) == kube.RuntimeModule+"/pkg/cache.Cache" {
			call.Source = Cached
		} else if kube.IsClient(m.receiver) {
			call.Source = Injected
		}
	case (call.Typed || call.Op == Fetch) && call.Source != Informer && !kube.HasParam(m.signature(), "context.Context"):
		// Clientsets took no context before client-go 0.18.
		call.Object, call.Key = max(call.Object-1, 0), max(call.Key-1, 0)
	}
	return call
}

func shaped(params, results int) func(method) bool {
	return func(m method) bool {
		return m.Signature().Params().Len() == params && m.Signature().Results().Len() == results
	}
}

func isAccessor(m method) bool {
	path := m.Pkg().Path()
	isOfMetadata := path == kube.MetaPackage || path == kube.UnstructuredPackage || types.IsInterface(m.receiver)
	return isOfMetadata && m.Signature().Params().Len() == map[byte]int{'G': 0, 'S': 1}[m.Name()[0]]
}

// option returns the type of the method's variadic parameter, or "".
func (m method) option() string {
	sig := m.signature()
	if !sig.Variadic() {
		return ""
	}
	list, ok := sig.Params().At(sig.Params().Len() - 1).Type().(*types.Slice)
	if !ok {
		return ""
	}
	return kube.TypeName(list.Elem())
}

func isOfClient(m method) bool {
	return m.Pkg().Path() == kube.ClientPackage || types.IsInterface(m.receiver) && strings.HasPrefix(m.option(), kube.ClientPackage+".")
}

func isOfSubResourceClient(m method) bool {
	return isOfClient(m) &&
		(strings.Contains(m.option(), ".SubResource") || kube.TypeName(m.Signature().Recv().Type()) == kube.ClientPackage+".StatusWriter")
}

func isOfObjectClient(m method) bool { return isOfClient(m) && !isOfSubResourceClient(m) }

// isOfClientset returns a test for a clientset's method that returns an object and takes the named options.
func isOfClientset(options string) func(method) bool {
	return func(m method) bool {
		if m.Signature().Results().Len() != 2 || !types.IsInterface(m.receiver) && !kube.Within(m.Pkg().Path(), kube.ClientGoModule) {
			return false
		}
		// Writes took no options before client-go 0.18, so the client's Get tells what it is.
		isRead := options == "GetOptions" || options == "ListOptions"
		return kube.HasParam(m.signature(), kube.MetaPackage+"."+options) ||
			!isRead && kube.HasParam(kube.MethodOf(m.receiver, "Get"), kube.MetaPackage+".GetOptions")
	}
}

func isClientsetDelete(m method) bool {
	return types.IsInterface(m.receiver) && kube.HasParam(m.signature(), kube.MetaPackage+".DeleteOptions")
}

func isOfLister(m method) bool {
	return shaped(1, 2)(m) && kube.HasParam(kube.MethodOf(m.receiver, "List"), kube.Machinery+"/pkg/labels.Selector")
}

func takesScheme(m method) bool {
	return kube.HasParam(m.Signature(), kube.Machinery+"/pkg/runtime.Scheme")
}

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
	"OnChange", "Informer", "OnAdd", "OnUpdate", "OnDelete", "UnstructuredContent",
}

// method is a method with the static type that it is called on, or a function with none.
type method struct {
	*types.Func
	receiver types.Type
}

// signature returns the method as instantiated for its receiver, which has the real operand types.
func (m method) signature() *types.Signature {
	if m.receiver == nil {
		return m.Signature()
	}
	if sig := kube.MethodOf(m.receiver, m.Name()); sig != nil {
		return sig
	}
	return m.Signature()
}

// refine adds what follows from the receiver's type, the name or the parameters, which no row can list.
func (m method) refine(call Call) Call {
	if call.Callback == Last {
		call.Callback = m.lastParameter(isFunction)
	}
	if call.Verb != "" && strings.HasSuffix(m.Name(), "Scale") {
		call.Subresource = kube.ScaleSubresource
	}
	switch {
	case call.Op.Class() == Clients:
		call.OfManager = m.receiver != nil && kube.TypeName(m.receiver) == manager+".Manager"
	case call.Op == Watch:
		call.OfSource = m.lastParameter(isSource) == call.Object
	case call.Op == GetField || call.Op == SetField:
		call.Field, call.OnMeta = m.Name()[len("Get"):], kube.TypeName(m.receiver) == kube.MetaPackage+".ObjectMeta"
	case call.Op == Get && !call.Status || call.Op == List:
		if kube.TypeName(m.receiver) == kube.RuntimeModule+"/pkg/cache.Cache" {
			call.Source = Cached
		} else if kube.IsClient(m.receiver) {
			call.Source = Injected
		}
	case call.Key > 0 && (call.Op == Fetch || call.Op == PatchByName):
		call.Key = m.lastParameter(isString) // a namespace or a context may come first
	case call.Typed && call.Op == Update && m.lastParameter(kube.IsObject) > 0:
		call.Object = m.lastParameter(kube.IsObject) // a scale comes after its owner's name
	case call.Typed && call.Object > 0 && !kube.HasParam(m.signature(), "context.Context"):
		call.Object-- // wrangler's clients take none, nor did client-go's before 0.18
	}
	return call
}

// lastParameter returns the position of the last one that has such a type, or 0.
func (m method) lastParameter(matches func(types.Type) bool) (position int) {
	params := m.Signature().Params()
	for i := range params.Len() {
		if !matches(params.At(i).Type()) {
			continue
		}
		position = i
		if m.receiver != nil {
			position++
		}
	}
	return position
}

func isFunction(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

func isString(t types.Type) bool { return types.Identical(t, types.Typ[types.String]) }

func shaped(params, results int) func(method) bool {
	return func(m method) bool {
		return m.Signature().Params().Len() == params && m.Signature().Results().Len() == results
	}
}

func returnsNothing(m method) bool { return m.Signature().Results().Len() == 0 }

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
			!isRead && options != "ApplyOptions" && kube.HasParam(kube.MethodOf(m.receiver, "Get"), kube.MetaPackage+".GetOptions")
	}
}

func isClientsetDelete(m method) bool {
	return types.IsInterface(m.receiver) && kube.HasParam(m.signature(), kube.MetaPackage+".DeleteOptions")
}

func isClientsetPatch(m method) bool {
	return isOfClientset("PatchOptions")(m) && kube.HasParam(m.signature(), kube.Machinery+"/pkg/types.PatchType")
}

// isOfLister leaves out a project's own concrete types, whose bodies say what they do.
func isOfLister(m method) bool {
	isGenerated := types.IsInterface(m.receiver) || kube.Within(m.Pkg().Path(), kube.ClientGoModule)
	return isGenerated && (shaped(1, 2)(m) || shaped(2, 2)(m)) && !kube.HasParam(m.Signature(), "context.Context") &&
		kube.HasParam(kube.MethodOf(m.receiver, "List"), kube.Machinery+"/pkg/labels.Selector")
}

func isOfInformer(m method) bool {
	return types.IsInterface(m.receiver) && kube.MethodOf(m.receiver, "Informer") != nil && kube.MethodOf(m.receiver, "Lister") != nil
}

func isWranglerController(t types.Type) bool {
	return types.IsInterface(t) && kube.MethodOf(t, "OnChange") != nil && kube.MethodOf(t, "Informer") != nil
}

func isOfWranglerController(m method) bool { return isWranglerController(m.receiver) }

// takesWranglerController tells the generated RegisterXStatusHandler and RegisterXGeneratingHandler.
func takesWranglerController(m method) bool {
	return m.lastParameter(isWranglerController) == 1 && (strings.HasSuffix(m.Name(), "StatusHandler") || strings.HasSuffix(m.Name(), "GeneratingHandler"))
}

func takesScheme(m method) bool {
	return kube.HasParam(m.Signature(), kube.Scheme)
}

// onlyTakesScheme tells a function that registers types, whatever its name.
func onlyTakesScheme(m method) bool {
	results := m.Signature().Results()
	return m.Signature().Params().Len() == 1 && takesScheme(m) && (results.Len() == 0 || kube.IsError(results.At(0).Type()))
}

func takesConfig(m method) bool { return kube.HasParam(m.Signature(), kube.Config) }

// givesPartOfClientset tells the steps in clientset.CoreV1().Pods(namespace).
func givesPartOfClientset(m method) bool {
	results := m.Signature().Results()
	if results.Len() != 1 || !strings.HasSuffix(kube.TypeName(results.At(0).Type()), "Interface") {
		return false
	}
	part := results.At(0).Type()
	return kube.MethodOf(part, "RESTClient") != nil || kube.ResourceOf(part) != ""
}

func isSource(t types.Type) bool {
	return strings.HasPrefix(kube.TypeName(t), kube.RuntimeModule+"/pkg/source.")
}

// isOfLoggerInterface tells a module's own logging interface: the method returns nothing, and takes an error or stands beside an Info.
func isOfLoggerInterface(m method) bool {
	isLine := m.Signature().Variadic() && m.Signature().Results().Len() == 0
	takesError := m.Signature().Params().Len() > 0 && kube.IsError(m.Signature().Params().At(0).Type())
	hasInfo := kube.MethodOf(m.receiver, "Info") != nil || kube.MethodOf(m.receiver, "Infof") != nil
	return types.IsInterface(m.receiver) && isLine && (takesError || hasInfo)
}

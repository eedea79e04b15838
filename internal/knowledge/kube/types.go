package kube

import (
	"go/types"
	"slices"
	"strings"
)

// Names of types and variables, in the form that TypeName returns.
const (
	OptimisticLock  = ClientPackage + ".MergeFromWithOptimisticLock"
	DryRunAll       = ClientPackage + ".DryRunAll"
	WholeMerge      = ClientPackage + ".Merge"
	NoDeepCopy      = ClientPackage + ".UnsafeDisableDeepCopyOption"
	MatchEveryOwner = RuntimeModule + "/pkg/builder.MatchEveryOwner"
	RuntimeObject   = Machinery + "/pkg/runtime.Object"
	Scheme          = Machinery + "/pkg/runtime.Scheme"
	Config          = ClientGoModule + "/rest.Config"
	Deployment      = "k8s.io/api/apps/v1.Deployment"
	ConfigMap       = corePackage + ".ConfigMap"
	Secret          = corePackage + ".Secret"
	Claim           = corePackage + ".PersistentVolumeClaim"
	Job             = APIModule + "/batch/v1.Job"
	Condition       = MetaPackage + ".Condition"
	Pod             = corePackage + ".Pod"
)

// TypeName returns "import/path.Name" for a named type or a pointer to one, and
// "" for any other type.
func TypeName(t types.Type) string {
	t = types.Unalias(t)
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	named, ok := t.(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return ""
	}
	return named.Obj().Pkg().Path() + "." + named.Obj().Name()
}

// ShortName drops the import path from a type name.
func ShortName(typeName string) string {
	return typeName[strings.LastIndex(typeName, ".")+1:]
}

// IsClient reports whether t is controller-runtime's Client, or has its methods.
func IsClient(t types.Type) bool {
	return IsReader(t) && MethodOf(t, "Update") != nil && MethodOf(t, "Status") != nil
}

// IsReader reports whether t has the Get of controller-runtime's Reader.
func IsReader(t types.Type) bool {
	return HasParam(MethodOf(t, "Get"), Machinery+"/pkg/types.NamespacedName")
}

// IsObject reports whether t has object metadata.
func IsObject(t types.Type) bool {
	return MethodOf(t, "GetResourceVersion") != nil || TypeName(t) == RuntimeObject
}

// IsResult reports whether t is reconcile.Result.
func IsResult(t types.Type) bool { return TypeName(t) == ReconcilePackage+".Result" }

var errorType = types.Universe.Lookup("error").Type()

// IsError reports whether t is the error interface, under any name.
func IsError(t types.Type) bool {
	return t != nil && types.Identical(t.Underlying(), errorType.Underlying())
}

// IsText reports whether t is a string or a list of bytes.
func IsText(t types.Type) bool {
	if list, ok := t.Underlying().(*types.Slice); ok {
		return types.Identical(list.Elem(), types.Typ[types.Byte])
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsString != 0
}

// IsContext reports whether t is context.Context.
func IsContext(t types.Type) bool { return TypeName(t) == "context.Context" }

// IsStatusError reports whether a value of the named type shows an API error's reason.
func IsStatusError(typeName string) bool {
	return typeName == ErrorsPackage+".StatusError" || typeName == ErrorsPackage+".APIStatus"
}

// IsUnstructured reports whether the manager's client reads the type past its cache.
func IsUnstructured(typeName string) bool {
	return strings.HasPrefix(typeName, UnstructuredPackage+".")
}

// IsUntyped reports whether an object of the named type can be of any kind.
func IsUntyped(typeName string) bool {
	return IsUnstructured(typeName) || strings.HasPrefix(typeName, MetaPackage+".PartialObjectMetadata")
}

// IsReconcile reports whether controller-runtime can call sig as a reconciler.
func IsReconcile(sig *types.Signature) bool {
	results := sig.Results()
	return results.Len() == 2 && IsResult(results.At(0).Type()) && IsError(results.At(1).Type()) && sig.Params().Len() <= 2
}

// TakesRequest reports whether sig has a reconcile.Request parameter.
func TakesRequest(sig *types.Signature) bool { return HasParam(sig, ReconcilePackage+".Request") }

// IsKeyHandler reports whether sig is that of a work queue's sync function.
func IsKeyHandler(sig *types.Signature) bool {
	params := sig.Params()
	if sig.Results().Len() != 1 || !IsError(sig.Results().At(0).Type()) {
		return false
	}
	if params.Len() != 1 && (params.Len() != 2 || !HasParam(sig, "context.Context")) {
		return false
	}
	key := params.At(params.Len() - 1).Type()
	switch t := key.Underlying().(type) {
	case *types.Basic:
		return t.Kind() == types.String
	case *types.Interface:
		return t.Empty()
	}
	return TypeName(key) == Machinery+"/pkg/types.NamespacedName" || TypeName(key) == InformerPackage+".ObjectName"
}

// IsEvent reports whether t is one of controller-runtime's watch events.
func IsEvent(t types.Type) bool {
	name := TypeName(t)
	return strings.HasPrefix(name, RuntimeModule+"/pkg/event.") && !strings.HasSuffix(name, "GenericEvent")
}

// EventFields are the fields of a watch event that hold the cache's objects.
var EventFields = []string{"Object", "ObjectNew", "ObjectOld"}

// IsMapFunc reports whether sig maps any watched object to requests.
func IsMapFunc(sig *types.Signature) bool {
	if sig.Results().Len() != 1 || sig.Params().Len() == 0 {
		return false
	}
	list, ok := sig.Results().At(0).Type().(*types.Slice)
	object := sig.Params().At(sig.Params().Len() - 1).Type()
	return ok && TypeName(list.Elem()) == ReconcilePackage+".Request" && types.IsInterface(object) && IsObject(object)
}

// IsEventMethod reports whether an informer calls a method, because its type is a ResourceEventHandler.
func IsEventMethod(sig *types.Signature, name string) bool {
	names := []string{"OnAdd", "OnUpdate", "OnDelete"}
	return sig.Recv() != nil && slices.Contains(names, name) && !slices.ContainsFunc(names, func(name string) bool {
		method := MethodOf(sig.Recv().Type(), name)
		if method == nil || method.Params().Len() == 0 || method.Results().Len() > 0 {
			return true
		}
		given := method.Params().At(0).Type()
		isTyped := HasParam(MethodOf(sig.Recv().Type(), "OnDelete"), InformerPackage+".DeletedObject")
		return !IsAny(given) && !isTyped
	})
}

// IsKindMethod reports whether a generated Knative reconciler calls a method, with a copy of the lister's object.
func IsKindMethod(sig *types.Signature, name string) bool {
	return sig.Recv() != nil && slices.Contains([]string{"ReconcileKind", "FinalizeKind", "ObserveKind"}, name) &&
		sig.Results().Len() == 1 && TypeName(sig.Results().At(0).Type()) == "knative.dev/pkg/reconciler.Event"
}

// IsKnative reports whether a package is of Knative's framework, whose work queue takes a Conflict quietly.
func IsKnative(pkg *types.Package) bool { return Within(pkg.Path(), "knative.dev/pkg") }

// IsAny reports whether t is the empty interface.
func IsAny(t types.Type) bool {
	iface, ok := t.Underlying().(*types.Interface)
	return ok && iface.Empty()
}

// IsWatchCallback reports whether an informer calls functions of the named type with its own objects.
func IsWatchCallback(typeName string) bool {
	return typeName == InformerPackage+".IndexFunc" || typeName == InformerPackage+".TypedIndexFunc"
}

// HoldsWatchHandler reports whether an informer calls what the field holds.
// A field is named "import/path.Type.Field".
func HoldsWatchHandler(field string) bool {
	name, isOfInformer := strings.CutPrefix(field, InformerPackage+".")
	name = strings.TrimPrefix(name, "Typed")
	return isOfInformer && (strings.HasPrefix(name, "ResourceEventHandler") || name == "FilteringResourceEventHandler.FilterFunc")
}

// ListsUncachedTypes reports whether the field names types that bypass the cache.
func ListsUncachedTypes(field string) bool {
	return slices.Contains([]string{
		ClientPackage + ".CacheOptions.DisableFor",
		ClientPackage + ".NewDelegatingClientInput.UncachedObjects",
		RuntimeModule + "/pkg/manager.Options.ClientDisableCacheFor",
		RuntimeModule + "/pkg/cluster.Options.ClientDisableCacheFor",
	}, field)
}

// IsReconcileFunc reports whether t is the type that makes a function a reconciler.
func IsReconcileFunc(t types.Type) bool {
	return TypeName(t) == ReconcilePackage+".Func" || TypeName(t) == ReconcilePackage+".TypedFunc"
}

// IsRequest reports whether t names the object of a reconcile.
func IsRequest(t types.Type) bool {
	return TypeName(t) == ReconcilePackage+".Request" || TypeName(t) == Machinery+"/pkg/types.NamespacedName"
}

// MethodOf returns the signature that a method has on t, or nil.
func MethodOf(t types.Type, name string) *types.Signature {
	member, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	if fn, ok := member.(*types.Func); ok {
		return fn.Signature()
	}
	return nil
}

// HasParam reports whether sig, which may be nil, has a parameter of the named type.
func HasParam(sig *types.Signature, typeName string) bool {
	if sig == nil {
		return false
	}
	for param := range sig.Params().Variables() {
		if TypeName(param.Type()) == typeName {
			return true
		}
	}
	return false
}

// ResourceOf returns the type of the objects that a clientset's interface for one resource is about, or "".
func ResourceOf(client types.Type) string {
	for _, verb := range []string{"Get", "Create"} {
		if method := MethodOf(client, verb); HasParam(method, MetaPackage+"."+verb+"Options") && method.Results().Len() == 2 {
			return TypeName(method.Results().At(0).Type())
		}
	}
	return ""
}

// InformedType returns the type of the objects that a generated informer is for, or "".
func InformedType(informer types.Type) string {
	lister := MethodOf(informer, "Lister")
	if lister == nil || lister.Results().Len() != 1 {
		return ""
	}
	if list := MethodOf(lister.Results().At(0).Type(), "List"); list != nil && list.Results().Len() > 0 {
		if items, ok := list.Results().At(0).Type().(*types.Slice); ok {
			return TypeName(items.Elem())
		}
	}
	return ""
}

// IsAPIMap reports whether a field of a struct, which may be nil, is a map that can be stored in the cluster.
func IsAPIMap(owner *types.Struct, index int) bool {
	if owner == nil {
		return false
	}
	field := owner.Field(index)
	if _, isMap := field.Type().Underlying().(*types.Map); !isMap || !strings.Contains(owner.Tag(index), `json:"`) {
		return false
	}
	isKubernetes := func(pkg *types.Package) bool { return IsKubernetes(pkg.Path()) }
	return isKubernetes(field.Pkg()) || slices.ContainsFunc(field.Pkg().Imports(), isKubernetes)
}

// IsWiredByPointer reports whether set-up code hands values of the named type to reconcilers, although it is no interface.
func IsWiredByPointer(typeName string) bool {
	return typeName == Config || ShortName(typeName) == "Clientset"
}

// SelectsFields reports whether the keys of a map of the named type are a field selector's.
func SelectsFields(typeName string) bool {
	return typeName == ClientPackage+".MatchingFields" || typeName == FieldsPackage+".Set"
}

// SelectsNoLabels reports whether a list option of the named type says nothing of labels.
func SelectsNoLabels(typeName string) bool {
	return typeName == ClientPackage+".InNamespace" || typeName == ClientPackage+".Limit" || SelectsFields(typeName)
}

// PredicatePackage holds controller-runtime's predicates.
const PredicatePackage = RuntimeModule + "/pkg/predicate"

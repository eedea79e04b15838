package kube

import (
	"go/types"
	"slices"
	"strings"
)

// InspectedMethods are the methods that the table and the fixes look for on a
// type, whether or not the analysed code calls them.
var InspectedMethods = []string{
	"Get", "List", "Update", "UpdateStatus", "Status", "DeepCopy", "DeepCopyObject", "GetResourceVersion",
	"SubResource", "GetDeletionTimestamp", "GetFinalizers", "IsZero", "NumRequeues", "AddRateLimited",
}

var metaFields = []string{
	"Name", "GenerateName", "Namespace", "UID", "ResourceVersion", "Generation", "CreationTimestamp",
	"DeletionTimestamp", "Labels", "Annotations", "Finalizers", "OwnerReferences", "ManagedFields",
}

// classifyMethod goes by signature where it can, because generated clientsets
// and listers live in any module, and projects declare narrow client interfaces.
func classifyMethod(fn *types.Func, receiver types.Type) (Call, bool) {
	// The method as instantiated for this receiver has the real operand types.
	sig := methodOf(receiver, fn.Name())
	if sig == nil {
		sig = fn.Signature()
	}
	for _, classify := range []func(*types.Func, *types.Signature, types.Type) Call{
		objectMethod, runtimeMethod, typedMethod, listerMethod,
	} {
		if call := classify(fn, sig, receiver); call.Op != Unknown {
			return call, true
		}
	}
	return Call{}, false
}

func objectMethod(fn *types.Func, sig *types.Signature, receiver types.Type) Call {
	name, path := fn.Name(), fn.Pkg().Path()
	params, results := sig.Params().Len(), sig.Results().Len()
	switch {
	case (name == "DeepCopy" || name == "DeepCopyObject") && params == 0 && results == 1:
		return Call{Op: DeepCopy}
	case name == "DeepCopyInto" && params == 1 && results == 0:
		return Call{Op: DeepCopyInto, Object: 1}
	case name == "DeepEqual" && within(path, Machinery) && params == 2:
		return Call{Op: Equal, Object: 1}
	case name == "DeepDerivative" && within(path, Machinery) && params == 2:
		return Call{Op: Equal, Object: 1, Lopsided: true}
	case name == "IsZero" && (path == MetaPackage || path == "time" || path == reconcilePackage):
		return Call{Op: IsZero}
	case name == "GetObjectMeta" && path == MetaPackage:
		return Call{Op: Same}
	case name == "ToUnstructured" && within(path, Machinery):
		return Call{Op: ToUnstructured, Object: 1}
	case name == "ErrorOrNil" && functions[path] != nil:
		return Call{Op: Wrap}
	case path != MetaPackage && path != unstructuredPackage && !types.IsInterface(receiver):
		return Call{}
	}
	onMeta := TypeName(receiver) == MetaPackage+".ObjectMeta"
	if field, ok := strings.CutPrefix(name, "Get"); ok && params == 0 && slices.Contains(metaFields, field) {
		if path == unstructuredPackage && (field == "Labels" || field == "Annotations") {
			return Call{Op: Pure} // returns a copy
		}
		return Call{Op: GetField, Field: field, OnMeta: onMeta}
	}
	if field, ok := strings.CutPrefix(name, "Set"); ok && params == 1 && slices.Contains(metaFields, field) {
		return Call{Op: SetField, Field: field, OnMeta: onMeta}
	}
	return Call{}
}

func runtimeMethod(fn *types.Func, sig *types.Signature, receiver types.Type) Call {
	name, path := fn.Name(), fn.Pkg().Path()
	if within(path, RuntimeModule) {
		switch name {
		case "GetClient":
			return Call{Op: ManagerClient}
		case "GetCache":
			return Call{Op: ManagerCache}
		case "GetAPIReader":
			return Call{Op: DirectClient}
		case "Status":
			return Call{Op: Same}
		case "SubResource":
			return Call{Op: SubResource}
		}
	}
	option := variadicOption(sig)
	if path != ClientPackage && (!types.IsInterface(receiver) || !strings.HasPrefix(option, ClientPackage+".")) {
		return Call{}
	}
	status := strings.Contains(option, ".SubResource") || TypeName(fn.Signature().Recv().Type()) == ClientPackage+".StatusWriter"
	switch {
	case name == "Get" && !status:
		return Call{Op: Get, Object: 3, Source: readerSource(receiver)}
	case name == "List":
		return Call{Op: List, Object: 2, Source: readerSource(receiver)}
	case name == "Create" && !status:
		return Call{Op: Create, Object: 2}
	case name == "Update":
		return Call{Op: Update, Object: 2, Status: status}
	case name == "Patch":
		return Call{Op: Patch, Object: 2, Status: status}
	case name == "Delete":
		return Call{Op: Delete, Object: 2}
	}
	return Call{}
}

func readerSource(receiver types.Type) Source {
	switch {
	case TypeName(receiver) == RuntimeModule+"/pkg/cache.Cache":
		return Cached
	case IsClient(receiver):
		return Injected
	}
	return UnknownSource
}

func typedMethod(fn *types.Func, sig *types.Signature, receiver types.Type) Call {
	if fn.Name() == "Delete" && types.IsInterface(receiver) && hasParam(sig, MetaPackage+".DeleteOptions") {
		return Call{Op: Delete, Object: 2, Typed: true}
	}
	if sig.Results().Len() != 2 || !types.IsInterface(receiver) && !within(fn.Pkg().Path(), ClientGoModule) {
		return Call{}
	}
	object := 1
	if hasParam(sig, "context.Context") {
		object = 2
	}
	isTyped := func(option string) bool {
		return hasParam(sig, MetaPackage+"."+option) || hasParam(methodOf(receiver, "Get"), MetaPackage+".GetOptions")
	}
	switch name := fn.Name(); {
	case name == "Get" && hasParam(sig, MetaPackage+".GetOptions"):
		return Call{Op: Fetch, Source: Uncached}
	case name == "List" && hasParam(sig, MetaPackage+".ListOptions"):
		return Call{Op: Browse, Source: Uncached}
	case name == "Create" && isTyped("CreateOptions"):
		return Call{Op: Create, Object: object, Typed: true}
	case (name == "Update" || name == "UpdateStatus") && isTyped("UpdateOptions"):
		return Call{Op: Update, Object: object, Typed: true, Status: name == "UpdateStatus"}
	}
	return Call{}
}

func listerMethod(fn *types.Func, sig *types.Signature, receiver types.Type) Call {
	name := fn.Name()
	isStore := fn.Pkg().Path() == informerPackage
	isLister := func() bool {
		return sig.Results().Len() == 2 && sig.Params().Len() == 1 &&
			hasParam(methodOf(receiver, "List"), Machinery+"/pkg/labels.Selector")
	}
	switch {
	case name == "Get" && (isStore || isLister()), name == "GetByKey" && isStore:
		return Call{Op: Fetch, Source: Informer}
	case name == "List" && (isStore && sig.Params().Len() == 0 || isLister()), name == "ByIndex" && isStore:
		return Call{Op: Browse, Source: Informer}
	}
	return Call{}
}

func methodOf(t types.Type, name string) *types.Signature {
	member, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	if fn, ok := member.(*types.Func); ok {
		return fn.Signature()
	}
	return nil
}

func hasParam(sig *types.Signature, typeName string) bool {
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

func variadicOption(sig *types.Signature) string {
	if !sig.Variadic() {
		return ""
	}
	list, ok := sig.Params().At(sig.Params().Len() - 1).Type().(*types.Slice)
	if !ok {
		return ""
	}
	return TypeName(list.Elem())
}

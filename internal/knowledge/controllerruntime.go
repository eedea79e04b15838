package knowledge

import "github.com/reconcilelint/reconcilelint/internal/knowledge/kube"

const (
	anyRuntime     = kube.RuntimeModule + "/..."
	controllerutil = kube.RuntimeModule + "/pkg/controller/controllerutil"
	builder        = kube.RuntimeModule + "/pkg/builder"
	controller     = kube.RuntimeModule + "/pkg/controller"
	manager        = kube.RuntimeModule + "/pkg/manager"
)

// controllerRuntime is sigs.k8s.io/controller-runtime. Its root package has variables that forward to the others.
var controllerRuntime = []row{
	{methods: "Get", when: isOfObjectClient, call: Call{Op: Get, Verb: "get", Key: 2, Object: 3}},
	{methods: "Get", when: isOfSubResourceClient, call: Call{Op: Get, Verb: "get", Source: Uncached, Object: 3, Status: true}},
	{methods: "List", when: isOfClient, call: Call{Op: List, Verb: "list", Object: 2}},
	{methods: "Create", when: isOfObjectClient, call: Call{Op: Create, Verb: "create", Object: 2}},
	{methods: "Create", when: isOfSubResourceClient, call: Call{Op: Pure, Verb: "create", Object: 2, Status: true}},
	{methods: "Update", when: isOfObjectClient, call: Call{Op: Update, Verb: "update", Object: 2}},
	{methods: "Update", when: isOfSubResourceClient, call: Call{Op: Update, Verb: "update", Object: 2, Status: true}},
	{methods: "Patch", when: isOfObjectClient, call: Call{Op: Patch, Verb: "patch", Object: 2}},
	{methods: "Patch", when: isOfSubResourceClient, call: Call{Op: Patch, Verb: "patch", Object: 2, Status: true}},
	{methods: "Apply", when: isOfObjectClient, call: Call{Op: Apply, Verb: "patch", Object: 2}},
	{methods: "Apply", when: isOfSubResourceClient, call: Call{Op: Apply, Verb: "patch", Object: 2, Status: true}},
	{methods: "Delete", when: isOfClient, call: Call{Op: Delete, Verb: "delete", Object: 2}},
	{methods: "DeleteAllOf", when: isOfClient, call: Call{Op: Delete, Verb: "deletecollection", Object: 2}},
	{in: in(controllerutil, kube.RuntimeModule), funcs: "CreateOrUpdate", call: Call{Op: Upsert, Verb: "update", Client: 1, Object: 2, Callback: 3}},
	{in: in(controllerutil, kube.RuntimeModule), funcs: "CreateOrPatch", call: Call{Op: Upsert, Verb: "patch", Client: 1, Object: 2, Callback: 3}},
	{in: in(kube.ClientPackage), funcs: "ObjectKeyFromObject", call: Call{Op: KeyOf}},
	{in: in(kube.ClientPackage), funcs: "MergeFrom MergeFromWithOptions StrategicMergeFrom", call: Call{Op: MergeFrom}},

	{in: in(anyRuntime), methods: "GetClient", call: Call{Op: ManagerClient}},
	{in: in(anyRuntime), methods: "GetCache", call: Call{Op: ManagerCache}},
	{in: in(anyRuntime), methods: "GetAPIReader", call: Call{Op: DirectClient}},
	{in: in(anyRuntime), methods: "GetConfig GetEventRecorderFor GetEventRecorder", call: Call{Op: PartOfClient}},
	{in: in(kube.RuntimeModule, kube.ClientPackage+"/config"), funcs: "GetConfig GetConfigOrDie", call: Call{Op: LoadConfig}},
	{in: in(anyRuntime), methods: "Status", call: Call{Op: Same}},
	{in: in(anyRuntime), methods: "SubResource", call: Call{Op: SubResource}},
	{in: in(kube.ClientPackage), funcs: "New NewWithWatch", call: Call{Op: NewClient}},
	{in: in(kube.ClientPackage), funcs: "WithSubResourceBody", call: Call{Op: Pure, SendsBody: true}},
	{in: in(kube.ClientPackage), funcs: "NewDryRunClient", call: Call{Op: DryRunClient}},
	{in: in(kube.ClientPackage), funcs: "NewNamespacedClient WithFieldOwner WithFieldValidation", call: Call{Op: Same}},

	{in: in(kube.RuntimeModule), funcs: "NewManager", call: Call{Op: NewManager, Object: 1}},
	{in: in(manager), funcs: "New", call: Call{Op: NewManager, Object: 1}},
	{in: in(anyRuntime), methods: "GetInformer GetInformerForKind", call: Call{Op: Pure, Verb: Unspecified}},
	{in: in(anyRuntime), methods: "GetScheme", call: Call{Op: ManagerScheme}},
	{in: in(anyRuntime), methods: "GetFieldIndexer", call: Call{Op: Same}},
	{in: in(anyRuntime), methods: "IndexField", call: Call{Op: IndexField, Object: 2, Key: 3, Callback: 4, Handler: OnEvent}},
	{in: in(kube.RuntimeModule), funcs: "NewControllerManagedBy", call: Call{Op: NewBuilder}},
	{in: in(builder), funcs: "ControllerManagedBy TypedControllerManagedBy", call: Call{Op: NewBuilder}},
	{in: in(builder), methods: "For", call: Call{Op: Watch, Verb: "for", Object: 1}},
	{in: in(builder), methods: "Owns", call: Call{Op: Watch, Verb: "owns", Object: 1}},
	{in: in(builder), methods: "Watches WatchesMetadata WatchesRawSource", call: Call{Op: Watch, Verb: "watches", Object: 1}},
	{in: in(builder), methods: "WithEventFilter", call: Call{Op: FilterEvents, Object: 1}},
	{in: in(builder), methods: "Named WithOptions WithLogConstructor", call: Call{Op: Same}},
	{in: in(builder), methods: "Complete Build", when: takesArguments, call: Call{Op: Complete, Object: 1}},
	{in: in(builder), funcs: "WithPredicates", call: Call{Op: WithPredicates}},
	{in: in(controller), funcs: "New NewTyped", call: Call{Op: NewController, Client: 1, Object: 2}},
	{in: in(controller), methods: "Watch", call: Call{Op: Watch, Verb: "watches", Object: 1}},
	{in: in(kube.RuntimeModule + "/pkg/source"), funcs: "Kind TypedKind", call: Call{Op: KindSource, Object: 1}},

	{in: in(kube.RuntimeModule + "/pkg/source"), funcs: "Channel TypedChannel", call: Call{Op: ChannelSource}},
	{in: in(kube.ReconcilePackage), funcs: "AsReconciler", call: Call{Op: Register, Callback: 1, Field: "Reconcile", Handler: OnObject}},
	{in: in(manager), methods: "Add", call: Call{Op: Register, Callback: 1, Field: "Start", Handler: OnStart}},
	{in: in(kube.RuntimeModule + "/pkg/predicate"), funcs: "NewPredicateFuncs NewTypedPredicateFuncs", call: Call{Op: Register, Handler: OnEvent}},
	{
		in: in(kube.RuntimeModule + "/pkg/handler"), funcs: "EnqueueRequestsFromMapFunc TypedEnqueueRequestsFromMapFunc",
		call: Call{Op: Register, Handler: OnEvent},
	},
	{in: in(controller + "/priorityqueue"), methods: "Add*", call: Call{Op: Enqueue}},

	{in: in(controllerutil), funcs: "AddFinalizer", call: Call{Op: AddFinalizer}},
	{in: in(controllerutil), funcs: "RemoveFinalizer", call: Call{Op: RemoveFinalizer}},
	{in: in(controllerutil), funcs: "ContainsFinalizer", call: Call{Op: HasFinalizer}},
	{in: in(controllerutil, kube.RuntimeModule), funcs: "SetControllerReference", call: Call{Op: Change, Verb: Controls, Object: 1, Field: "OwnerReferences"}},
	{in: in(controllerutil), funcs: "WithBlockOwnerDeletion", call: Call{Op: Pure, Blocks: true}},
	{in: in(controllerutil), funcs: "SetOwnerReference", call: Call{Op: Change, Verb: Refers, Object: 1, Field: "OwnerReferences"}},
	{in: in(controllerutil), funcs: "RemoveControllerReference RemoveOwnerReference", call: Call{Op: Change, Object: 1, Field: "OwnerReferences"}},

	{in: in(kube.ClientPackage), funcs: "IgnoreNotFound IgnoreAlreadyExists", call: Call{Op: IgnoreOtherError}},
	{in: in(kube.ReconcilePackage), funcs: "TerminalError", call: Call{Op: Terminal}},
	{in: in(kube.ReconcilePackage), methods: "IsZero", call: Call{Op: IsZero}},

	{in: in(kube.RuntimeModule, kube.ClientPackage+"/...", kube.RuntimeModule+"/pkg/log/...", manager+"/..."), members: "*", call: Call{Op: Pure}},
	{in: in(kube.RuntimeModule + "/pkg/handler"), funcs: "EnqueueRequestForOwner TypedEnqueueRequestForOwner", call: Call{Op: OwnerHandler}},
	{in: in(anyRuntime), members: queries, call: Call{Op: Pure}},
}

// takesArguments tells a controller's builder from a webhook's.
func takesArguments(m method) bool { return m.Signature().Params().Len() > 0 }

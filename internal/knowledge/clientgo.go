package knowledge

import "github.com/reconcilelint/reconcilelint/internal/knowledge/kube"

const workqueue = kube.ClientGoModule + "/util/workqueue"

var typedClients = in(kube.ClientGoModule + "/kubernetes/typed/...")

// clientGo is k8s.io/client-go, and the clientsets and listers that its generators write.
var clientGo = []row{
	{methods: "Get GetScale", when: isOfClientset("GetOptions"), call: Call{Op: Fetch, Verb: "get", Source: Uncached, Key: 2}},
	{methods: "Watch", when: isOfClientset("ListOptions"), call: Call{Op: Pure, Verb: "watch", Typed: true}},
	{in: typedClients, methods: "GetLogs", call: Call{Op: Pure, Verb: "get", Subresource: "log", Typed: true}},
	{in: typedClients, methods: "EvictV1 EvictV1beta1", call: Call{Op: Pure, Verb: "create", Subresource: "eviction", Typed: true}},
	{in: typedClients, methods: "Bind", call: Call{Op: Pure, Verb: "create", Subresource: "binding", Typed: true}},
	{in: typedClients, methods: "CreateToken", call: Call{Op: Pure, Verb: "create", Subresource: "token", Typed: true}},
	{in: typedClients, methods: "UpdateApproval", call: Call{Op: Pure, Verb: "update", Subresource: "approval", Typed: true}},
	{in: typedClients, methods: "UpdateResize", call: Call{Op: Pure, Verb: "update", Subresource: "resize", Typed: true}},
	{in: typedClients, methods: "UpdateEphemeralContainers", call: Call{Op: Pure, Verb: "update", Subresource: "ephemeralcontainers", Typed: true}},
	{in: typedClients, methods: "PatchStatus", call: Call{Op: Pure, Verb: "patch", Subresource: "status", Typed: true}},
	{in: typedClients, methods: "Finalize", call: Call{Op: Pure, Verb: "update", Subresource: "finalize", Typed: true}},
	{in: typedClients, methods: "ApplyScale", call: Call{Op: Pure, Verb: "patch", Typed: true}},
	{in: typedClients, methods: "Evict", call: Call{Verb: Unspecified}},
	{in: in(kube.ClientGoModule + "/rest"), methods: "Resource", call: Call{Verb: Unspecified}},
	{methods: "Informer", when: isOfInformer, call: Call{Op: GetInformer, Verb: Unspecified}},
	{methods: "Lister", when: isOfInformer, call: Call{Verb: Unspecified}},
	{in: in(kube.InformerPackage), methods: "AddEventHandler* AddTypedEventHandler", call: Call{Op: AddHandler, Object: 1}},
	{methods: "*", when: givesPartOfClientset, call: Call{Op: PartOfClient}},
	{funcs: "NewForConfig NewForConfigOrDie", when: takesConfig, call: Call{Op: FromConfig}},
	{in: in(kube.ClientGoModule + "/rest"), funcs: "CopyConfig AddUserAgent", call: Call{Op: FromConfig}},
	{in: in(kube.ClientGoModule + "/rest"), funcs: "InClusterConfig", call: Call{Op: LoadConfig}},
	{methods: "List", when: isOfClientset("ListOptions"), call: Call{Op: Browse, Verb: "list", Source: Uncached}},
	{methods: "Create", when: isOfClientset("CreateOptions"), call: Call{Op: Create, Verb: "create", Object: 2, Typed: true}},
	{methods: "Update UpdateScale", when: isOfClientset("UpdateOptions"), call: Call{Op: Update, Verb: "update", Object: 2, Typed: true}},
	{methods: "UpdateStatus", when: isOfClientset("UpdateOptions"), call: Call{Op: Update, Verb: "update", Object: 2, Typed: true, Status: true}},
	{methods: "Patch", when: isClientsetPatch, call: Call{Op: PatchByName, Verb: "patch", Key: 2, Typed: true}},
	{methods: "Apply", when: isOfClientset("ApplyOptions"), call: Call{Op: Apply, Verb: "patch", Object: 2, Typed: true}},
	{methods: "ApplyStatus", when: isOfClientset("ApplyOptions"), call: Call{Op: Apply, Verb: "patch", Object: 2, Typed: true, Status: true}},
	{methods: "Delete", when: isClientsetDelete, call: Call{Op: Delete, Verb: "delete", Object: 2, Typed: true}},
	{methods: "DeleteCollection", when: isClientsetDelete, call: Call{Op: Delete, Verb: "deletecollection", Object: 2, Typed: true}},

	{methods: "Get", when: isOfLister, call: Call{Op: Fetch, Verb: "get", Source: Informer, Key: 1}},
	{methods: "List", when: isOfLister, call: Call{Op: Browse, Verb: "list", Source: Informer}},
	{in: in(kube.ClientGoModule + "/listers/..."), methods: "GetPod* GetHistory*", call: Call{Op: Browse, Verb: "list", Source: Informer}},
	{in: in(kube.InformerPackage), methods: "Get GetByKey", call: Call{Op: Fetch, Verb: "get", Source: Informer}},
	{in: in(kube.InformerPackage), methods: "List", when: shaped(0, 1), call: Call{Op: Browse, Verb: "list", Source: Informer}},
	{in: in(kube.InformerPackage), methods: "ByIndex Index ByTypedIndex TypedIndex", call: Call{Op: Browse, Verb: "list", Source: Informer}},
	{in: in(kube.InformerPackage), funcs: "ListAll ListAllByNamespace", call: Call{Op: Register, Callback: Last, Handler: OnEvent}},

	{in: in(kube.InformerPackage), funcs: "MetaObjectToName ObjectToName DeletionHandling*", call: Call{Op: Pure}},
	{in: in(kube.ClientGoModule + "/applyconfigurations/..."), funcs: "Extract*", call: Call{Op: Pure}},
	{in: in(kube.ClientGoModule + "/util/csaupgrade"), funcs: "UpgradeManagedFields", call: Call{Op: Change, Field: "ManagedFields"}},
	{in: in(kube.ClientGoModule + "/util/csaupgrade"), funcs: "UpgradeManagedFieldsPatch", call: Call{Op: Pure}},

	{in: in(kube.ClientGoModule + "/util/retry"), funcs: "RetryOnConflict", call: Call{Op: RetryOnConflict, Callback: Last}},
	{in: in(kube.ClientGoModule + "/util/retry"), funcs: "OnError", call: Call{Op: RetryOnError, Callback: Last}},
	{in: in(workqueue), funcs: "ParallelizeUntil", call: Call{Op: Spawn, Callback: Last}},
	{in: in(workqueue), members: "Add*", call: Call{Op: Enqueue}},
	{in: in(workqueue), members: "Forget", call: Call{Op: Forget}},
	{in: in(workqueue), members: "Get", call: Call{Op: Dequeue}},
	{in: in(workqueue), members: "*", call: Call{Op: Pure}},

	{
		in: in(kube.ClientGoModule + "/applyconfigurations/core/v1"),
		methods: "WithEnv WithEnvFrom WithArgs WithCommand WithVolumes WithVolumeMounts WithPorts WithContainers " +
			"WithInitContainers WithImagePullSecrets WithTolerations",
		call: Call{Op: FillPodList},
	},
}

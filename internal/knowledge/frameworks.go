package knowledge

var (
	patchHelpers = in("sigs.k8s.io/cluster-api/util/patch", "sigs.k8s.io/cluster-api/util/deprecated/v1beta1/patch")
	fluxPatch    = in("github.com/fluxcd/pkg/runtime/patch")
	wrangler     = in("github.com/rancher/wrangler/...", "github.com/rancher/lasso/...")
	knative      = in("knative.dev/pkg/controller")
)

// frameworks holds what a framework's bodies cannot show: who calls a handler, what becomes
// of its error, and what goes through reflection. The rest of each is read like any other module.
var frameworks = []row{
	{in: patchHelpers, funcs: "NewHelper", call: Call{Op: NewPatcher}},
	{in: patchHelpers, methods: "Patch", call: Call{Op: SaveChanges, Verb: "patch", Object: 2}},
	{in: fluxPatch, funcs: "NewHelper NewSerialPatcher", call: Call{Op: NewPatcher}},
	{in: fluxPatch, methods: "Patch", call: Call{Op: SaveChanges, Verb: "patch", Object: 2}},

	{in: knative, methods: "Enqueue*", call: Call{Op: Enqueue}},
	{in: knative, funcs: "NewPermanentError", call: Call{Op: Terminal}},
	{in: knative, funcs: "HandleAll", call: Call{Op: Register, Handler: OnEvent}},

	// Wrangler generates a controller for each type, in any module.
	{in: wrangler, methods: "Enqueue*", call: Call{Op: Enqueue}},
	{methods: "Enqueue EnqueueAfter", when: isOfWranglerController, call: Call{Op: Enqueue}},
	{methods: "OnChange OnRemove", when: isOfWranglerController, call: Call{Op: Register, Callback: Last, Handler: OnChange}},
	{methods: "GetByIndex", when: isOfLister, call: Call{Op: Browse, Verb: "list", Source: Informer}},
	{funcs: "Register*", when: takesWranglerController, call: Call{Op: Register, Callback: Last, Handler: OnChangedCopy}},

	{in: in("github.com/openshift/library-go/pkg/controller/factory"), methods: "WithSync", call: Call{Op: Register, Callback: 1, Handler: OnSync}},
	{in: in("github.com/awslabs/operatorpkg/singleton"), funcs: "AsReconciler", call: Call{Op: Register, Field: "Reconcile", Handler: OnSync}},
}

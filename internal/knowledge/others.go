package knowledge

import "github.com/reconcilelint/reconcilelint/internal/knowledge/kube"

var errorPackages = in(
	"errors", "emperror.dev/errors", "github.com/cockroachdb/errors", "github.com/hashicorp/go-multierror",
	"github.com/pkg/errors", "go.uber.org/multierr", "golang.org/x/xerrors",
	"github.com/crossplane/crossplane-runtime/pkg/errors", "github.com/crossplane/crossplane-runtime/v2/pkg/errors",
)

// GathersErrors reports whether a nil pointer of the named type stands for no error, even in an interface.
func GathersErrors(typeName string) bool {
	return typeName == "github.com/hashicorp/go-multierror.Error"
}

// errorLibraries all name their functions alike.
var errorLibraries = []row{
	{in: errorPackages, funcs: "New", call: Call{Op: NewError}},
	{in: in("github.com/pkg/errors", "emperror.dev/errors"), funcs: "Errorf", call: Call{Op: NewError}}, // they know no %w
	{in: errorPackages, funcs: "Errorf", call: Call{Op: Errorf}},
	{in: errorPackages, funcs: "Is", call: Call{Op: ErrorIs}},
	{in: errorPackages, funcs: "As AsType", call: Call{Op: ErrorAs}},
	{
		in:      errorPackages,
		funcs:   "Join Unwrap Cause Append Combine Wrap Wrapf WrapIf WrapIfWithDetails WithStack WithMessage WithMessagef",
		methods: "ErrorOrNil",
		call:    Call{Op: Wrap},
	},
}

var loggerPackages = in(
	"log/...", "k8s.io/klog/...", "github.com/go-logr/...", "go.uber.org/zap/...", "github.com/sirupsen/logrus/...",
	"github.com/rs/zerolog/...", "github.com/golang/glog", "github.com/go-kit/log/...", "github.com/go-kit/kit/log/...",
	kube.ClientGoModule+"/tools/record/...", kube.ClientGoModule+"/tools/events",
	"go.opentelemetry.io/otel/...", "github.com/prometheus/client_golang/...",
)

// loggers includes events, traces and metrics.
var loggers = []row{
	{in: in(kube.ClientGoModule + "/tools/record"), methods: "Event Eventf AnnotatedEventf", call: Call{Op: Log, Verb: Records}},
	{in: in(kube.ClientGoModule+"/tools/events", kube.ClientGoModule+"/tools/internal/events"), methods: "Eventf AnnotatedEventf", call: Call{Op: Log, Verb: RecordsNew}},
	{in: in("go.uber.org/zap"), funcs: "Error Errors NamedError", call: Call{Op: Pure}}, // fields, for a line of any level
	{in: loggerPackages, members: "Fatal* Panic* Exit* FlushAndExit", when: returnsNothing, call: Call{Op: Exit}},
	{members: "Fatal Fatalf Fatalln Panic Panicf Panicln", when: returnsNothing, call: Call{Op: Exit}}, // whichever logger it is
	{in: in("github.com/rs/zerolog/..."), members: "Fatal Panic", call: Call{Op: Exit}},                // the line that they start does
	{in: loggerPackages, members: "Error* Err", call: Call{Op: LogError}},
	{methods: "Error Errorf", when: isOfLoggerInterface, call: Call{Op: LogError}},
	{in: loggerPackages, members: "WithError", call: Call{Op: Pure}}, // the call on its result sets the level
	{in: loggerPackages, members: "*", call: Call{Op: Log}},
}

var utilities = []row{
	{in: in("github.com/google/go-cmp/cmp"), funcs: "Equal", call: Call{Op: Equal}},
	{in: in("github.com/google/go-cmp/cmp"), funcs: "Diff", call: Call{Op: Diff}},
	{in: in("k8s.io/utils/ptr", "k8s.io/utils/pointer"), funcs: "To Bool BoolPtr", call: Call{Op: Pure, PointsTo: true}},
	{in: in("github.com/google/go-cmp/...", "k8s.io/utils/..."), members: "*", call: Call{Op: Pure}},
	{in: in("github.com/evanphx/json-patch/...", "gopkg.in/evanphx/json-patch.v4"), funcs: "CreateMergePatch", call: Call{Op: DiffEncoded}},
	{in: in("golang.org/x/sync/errgroup"), methods: "Go TryGo", call: Call{Op: Spawn, Callback: Last}},
	{in: in("golang.org/x/sync/errgroup"), methods: "Wait", call: Call{Op: Await}},
}

package kube

import (
	"go/types"
	"slices"
	"strings"
)

// Classify looks a function up in the table. For a method, receiver is the
// static type that it is called on.
func Classify(fn *types.Func, receiver types.Type, helpers Helpers) Call {
	fn = fn.Origin()
	if fn.Pkg() == nil {
		return Call{Op: Pure} // error.Error
	}
	path := fn.Pkg().Path()
	if call, ok := helpers.classify(path, fn.Name()); ok {
		return call
	}
	if receiver != nil {
		if call, ok := classifyMethod(fn, receiver); ok {
			return call
		}
	} else if call, ok := functions[path][fn.Name()]; ok {
		return call
	}
	return Call{Op: classifyFamily(path, fn.Name())}
}

var (
	upsert    = Call{Op: Upsert, Client: 1, Object: 2}
	setOwner  = Call{Op: Change, Object: 1, Field: "OwnerReferences"}
	mapFamily = map[string]Call{
		"Keys": {Op: MapKeys}, "Values": {Op: MapKeys},
		"Equal": {Op: Equal}, "Copy": {Op: CopyMap}, "Insert": {Op: CopyMap}, "DeleteFunc": {Op: Change},
		"EqualFunc": {Op: Equal, TakesFunc: true}, "Clone": {Op: CloneMap},
	}
	sliceFamily = map[string]Call{
		"Contains": {Op: Contains}, "Sort": {Op: Sort}, "SortFunc": {Op: Sort}, "SortStableFunc": {Op: Sort},
		"Clone": {Op: DeepCopy}, "Collect": {Op: Same}, "Reverse": {Op: Change},
	}
	errorFamily = map[string]Call{
		"New": {Op: NewError}, "Errorf": {Op: Errorf}, "Is": {Op: IsOtherError}, "As": {Op: ErrorAs}, "AsType": {Op: ErrorAs},
		"Join": {Op: Wrap}, "Unwrap": {Op: Wrap}, "Cause": {Op: Wrap}, "Append": {Op: Wrap}, "Combine": {Op: Wrap},
		"Wrap": {Op: Wrap}, "Wrapf": {Op: Wrap}, "WrapIf": {Op: Wrap}, "WrapIfWithDetails": {Op: Wrap},
		"WithStack": {Op: Wrap}, "WithMessage": {Op: Wrap}, "WithMessagef": {Op: Wrap},
	}
)

var functions = map[string]map[string]Call{
	ClientPackage: {
		"New": {Op: NewClient}, "NewWithWatch": {Op: NewClient},
		"NewNamespacedClient": {Op: Same}, "WithFieldOwner": {Op: Same}, "WithFieldValidation": {Op: Same},
		"MergeFrom": {Op: MergeFrom}, "MergeFromWithOptions": {Op: MergeFrom}, "StrategicMergeFrom": {Op: MergeFrom},
		"IgnoreNotFound": {Op: IgnoreOtherError}, "IgnoreAlreadyExists": {Op: IgnoreOtherError},
	},
	utilPackage: {
		"CreateOrUpdate": upsert, "CreateOrPatch": upsert,
		"AddFinalizer": {Op: AddFinalizer}, "AddFinalizerWithError": {Op: AddFinalizer},
		"RemoveFinalizer": {Op: RemoveFinalizer}, "ContainsFinalizer": {Op: HasFinalizer},
		"SetControllerReference": setOwner, "SetOwnerReference": setOwner,
		"RemoveControllerReference": setOwner, "RemoveOwnerReference": setOwner,
	},
	reconcilePackage: {"TerminalError": {Op: Wrap}},
	ErrorsPackage: {
		"IsConflict": {Op: IsConflict}, "ReasonForError": {Op: SearchText}, "IsNotFound": {Op: IsNotFound},
	},
	MetaPackage: {
		"SetMetaDataLabel":      {Op: SetKey, OnMeta: true, Field: "Labels"},
		"SetMetaDataAnnotation": {Op: SetKey, OnMeta: true, Field: "Annotations"},
	},
	Machinery + "/pkg/api/meta": {
		"Accessor": {Op: Same}, "FindStatusCondition": {Op: Element}, "IsNoMatchError": {Op: IsOtherError},
		"SetStatusCondition": {Op: Change}, "RemoveStatusCondition": {Op: Change},
	},
	Machinery + "/pkg/util/errors":  {"NewAggregate": {Op: Aggregate}},
	Machinery + "/pkg/util/runtime": {"HandleError": {Op: LogError}, "HandleErrorWithContext": {Op: LogError}},
	ClientGoModule + "/util/retry":  {"RetryOnConflict": {Op: RetryOnConflict}, "OnError": {Op: RetryOnError}},
	"k8s.io/utils/strings/slices":   sliceFamily,
	"github.com/google/go-cmp/cmp":  {"Equal": {Op: Equal}, "Diff": {Op: Diff}},
	Machinery + "/pkg/labels":       {"Equals": {Op: Equal}, "Merge": {Op: CloneMap}},

	"errors":                             errorFamily,
	"emperror.dev/errors":                errorFamily,
	"github.com/cockroachdb/errors":      errorFamily,
	"github.com/hashicorp/go-multierror": errorFamily,
	"github.com/pkg/errors":              errorFamily,
	"go.uber.org/multierr":               errorFamily,
	"golang.org/x/xerrors":               errorFamily,

	"fmt":                     {"Errorf": {Op: Errorf}},
	"maps":                    mapFamily,
	"golang.org/x/exp/maps":   mapFamily,
	"slices":                  sliceFamily,
	"golang.org/x/exp/slices": sliceFamily,
	"os":                      {"Exit": {Op: Exit}},
	"reflect":                 {"DeepEqual": {Op: Equal}, "ValueOf": {Op: Unknown}},
	"strings":                 {"Contains": {Op: SearchText}, "HasPrefix": {Op: SearchText}, "HasSuffix": {Op: SearchText}},
	"sort": {
		"Strings": {Op: Sort}, "Ints": {Op: Sort}, "Slice": {Op: Sort}, "SliceStable": {Op: Sort},
		"Sort": {Op: Sort}, "Stable": {Op: Sort},
	},
}

// Forwarded returns the entry for a package-level variable that only forwards
// to a library function, as ctrl.CreateOrUpdate does.
func Forwarded(v types.Object) (Call, bool) {
	if v.Pkg().Path() != RuntimeModule {
		return Call{}, false
	}
	if call, ok := functions[utilPackage][v.Name()]; ok {
		return call, true
	}
	return Call{Op: Pure}, true
}

var (
	loggers = []string{
		"log", "k8s.io/klog", "github.com/go-logr", "go.uber.org/zap", "github.com/sirupsen/logrus",
		"github.com/rs/zerolog", "github.com/golang/glog", "github.com/go-kit/log", "github.com/go-kit/kit/log",
		ClientGoModule + "/tools/record", ClientGoModule + "/tools/events", RuntimeModule + "/pkg/recorder",
		"go.opentelemetry.io/otel", "github.com/prometheus/client_golang",
	}
	readOnly = []string{
		"bytes", "cmp", "context", "crypto", "errors", "fmt", "hash", "maps", "math", "net/url", "os", "path", "reflect",
		"regexp", "slices", "sort", "strconv", "strings", "time", "golang.org/x/exp", "github.com/google/go-cmp",
		"k8s.io/utils", ClientPackage, RuntimeModule + "/pkg/log", RuntimeModule + "/pkg/manager",
		Machinery + "/pkg/labels", Machinery + "/pkg/types", Machinery + "/pkg/util/sets",
		Machinery + "/pkg/util/intstr", Machinery + "/pkg/api/resource", Machinery + "/pkg/runtime/schema",
		Machinery + "/pkg/conversion", Machinery + "/third_party/forked/golang/reflect",
	}
	queryPrefixes = []string{
		"Get", "Is", "Has", "Find", "New", "Nested", "String", "Marshal", "Equal", "Now", "Before", "Delete",
		"GroupVersion", "LabelSelector", "MetaNamespaceKey", "SplitMeta",
	}
)

// classifyFamily covers the libraries whose functions all follow one pattern.
func classifyFamily(path, name string) Op {
	switch {
	case within(path, loggers...):
		if hasAnyPrefix(name, "Error", "Fatal", "Panic") || name == "Err" || name == "WithError" {
			return LogError
		}
		return Log
	case path == ErrorsPackage && hasAnyPrefix(name, "Is", "Has"):
		return IsOtherError
	case path == ErrorsPackage && strings.HasPrefix(name, "New"):
		return NewError
	case path == Machinery+"/pkg/util/wait" && hasAnyPrefix(name, "Poll", "ExponentialBackoff"):
		return Poll
	case path == unstructuredPackage && hasAnyPrefix(name, "Set", "Remove"):
		return Change
	case path == ClientGoModule+"/util/workqueue" && strings.HasPrefix(name, "Add"):
		return Enqueue
	case path == ClientGoModule+"/util/workqueue" && name == "Forget":
		return Forget
	case path == ClientGoModule+"/util/workqueue" && name == "Get":
		return Dequeue
	case path == ClientGoModule+"/applyconfigurations/core/v1" && slices.Contains(podLists, strings.TrimPrefix(name, "With")):
		return FillPodList
	case path == "fmt" && strings.Contains(strings.ToLower(name), "scan"):
		return Unknown
	case within(path, readOnly...), path == ClientGoModule+"/util/workqueue":
		return Pure
	case within(path, "k8s.io", RuntimeModule, "sigs.k8s.io/yaml", "encoding") && hasAnyPrefix(name, queryPrefixes...):
		return Pure
	}
	return Unknown
}

// ReadsContent reports whether a library function with the given full name turns
// all of a struct into text or bytes, as the first step of a digest does.
func ReadsContent(function string) bool {
	return strings.HasPrefix(function, "fmt.") || hasAnyPrefix(ShortName(function), "Marshal", "String", "Encode")
}

// IsKubernetes reports whether importing path makes a package Kubernetes code.
func IsKubernetes(path string) bool {
	return within(path, Machinery, ClientGoModule, RuntimeModule, "k8s.io/api")
}

// IsTestFramework reports whether only test support imports path.
func IsTestFramework(path string) bool {
	return within(path, "testing", "github.com/onsi", "github.com/stretchr/testify", "gotest.tools",
		RuntimeModule+"/pkg/envtest", ClientPackage+"/fake", "sigs.k8s.io/e2e-framework")
}

func within(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		rest, ok := strings.CutPrefix(path, root)
		return ok && (rest == "" || rest[0] == '/')
	})
}

func hasAnyPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

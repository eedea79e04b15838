package knowledge

import (
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Purity says how freely a fix may drop or repeat a call.
type Purity uint8

// The degrees of purity, lowest first.
const (
	Effects   Purity = iota // it may change something
	NoEffects               // it changes nothing, but its result may differ each time
	Stable                  // its result follows from its arguments
)

// stableOps are the operations that only look at their arguments.
var stableOps = []Op{
	Same, Element, GetField, DeepCopy, HasFinalizer, Contains, IsZero, Equal, Diff, CloneMap, CloneList, MergeFrom, SubResource,
	NewError, NewConflict, Errorf, Wrap, Terminal, Aggregate, ErrorIs, JoinText, IsConflict, IsNotFound, IsOtherError, IgnoreOtherError, SearchText,
	KeepConflict, QuietIfConflict, QuietIfCounted,
}

// stableFunctions lists, by package, the prefixes of further such functions.
var stableFunctions = map[string][]string{
	"cmp": {""}, "math": {""}, "path": {""}, "strconv": {""}, "strings": {""}, "k8s.io/utils/ptr": {""}, "k8s.io/utils/pointer": {""},
	"fmt":                                {"Sprint"},
	"slices":                             {"Index", "Equal", "Contains", "Concat", "Sorted"},
	kube.ClientPackage:                   {"ObjectKeyFromObject"},
	kube.RuntimeModule:                   {"LoggerFrom"},
	kube.RuntimeModule + "/pkg/log":      {"FromContext"},
	kube.MetaPackage:                     {"Has", "Is", "Get"},
	kube.Machinery + "/pkg/api/meta":     {"Is"},
	kube.Machinery + "/pkg/api/resource": {"MustParse"},
	kube.Machinery + "/pkg/util/intstr":  {"From"},
}

// PurityOf judges a library function, or a variable that forwards to one, whose table entry is call.
func PurityOf(callee types.Object, call Call) Purity {
	if callee.Pkg() == nil || slices.Contains(stableOps, call.Op) {
		return Stable
	}
	path, name := callee.Pkg().Path(), callee.Name()
	function, ok := callee.(*types.Func)
	isMethod := ok && function.Signature().Recv() != nil
	switch {
	case !isMethod && hasAnyPrefix(name, stableFunctions[path]...):
		return Stable
	case isMethod && (call.Op == Log && hasAnyPrefix(name, "With", "V") || call.Op == Pure && (name == "String" || name == "Scheme")):
		return Stable
	case path == "time" && !hasAnyPrefix(name, "Sleep", "After", "Tick", "New", "Reset", "Stop", "Unmarshal", "Gob"),
		path == kube.MetaPackage && name == "Now":
		return NoEffects
	}
	return Effects
}

// MakesLogField reports whether a function, which may be nil, only prepares a part of a log line.
func MakesLogField(callee types.Object) bool {
	return callee != nil && callee.Pkg() != nil && slices.ContainsFunc(loggerPackages, func(pattern string) bool {
		return kube.Within(callee.Pkg().Path(), strings.TrimSuffix(pattern, "/..."))
	})
}

package knowledge

import (
	"cmp"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Formula says what a library function computes. One path needs that to tell which way a branch on the result goes.
type Formula uint8

// The formulas. The receiver or the first argument is what they act on.
const (
	NoFormula Formula = iota
	NewSet
	InsertKeys
	DeleteKeys
	HasKey
	CountKeys
	ListKeys
	PointTo
	Dereference // or its second argument, for nil
	FirstSet    // the first argument that is not zero
	FormatBool
	FormatNumber
	NewStatusError
)

const setsPackage = kube.Machinery + "/pkg/util/sets"

// FormulaOf returns that of the named function or method of a package.
func FormulaOf(pkg, name string) Formula {
	switch pkg {
	case setsPackage, "k8s.io/utils/set":
		if strings.HasPrefix(name, "New") {
			return NewSet
		}
		return map[string]Formula{
"Insert": InsertKeys, "Delete": DeleteKeys, "Has": HasKey, "Len": CountKeys,
"List": ListKeys, "UnsortedList": ListKeys, "SortedList": ListKeys,
}[name]
	case "k8s.io/utils/ptr":
		return map[string]Formula{"To": PointTo, "Deref": Dereference}[name]
	case "cmp":
		return map[string]Formula{"Or": FirstSet}[name]
	case "strconv":
		return map[string]Formula{"FormatBool": FormatBool, "Itoa": FormatNumber}[name]
	case kube.ErrorsPackage:
		if strings.HasPrefix(name, "New") {
			return NewStatusError
		}
	}
	return NoFormula
}

// TextTests holds the tests of two texts in package strings, by name.
var TextTests = map[string]func(a, b string) bool{
	"Contains": strings.Contains, "HasPrefix": strings.HasPrefix, "HasSuffix": strings.HasSuffix, "EqualFold": strings.EqualFold,
	"ContainsAny": strings.ContainsAny,
}

// TextChanges holds the functions of package strings that make one text from another, by name.
var TextChanges = map[string]func(string) string{"ToLower": strings.ToLower, "ToUpper": strings.ToUpper, "TrimSpace": strings.TrimSpace}

// ReadsTheWorld reports whether the pure functions of a package may give anything for constant arguments, as those for the time do.
func ReadsTheWorld(pkg string) bool {
	return kube.Within(pkg, "os", "time", "context", "math/rand", "crypto/rand", kube.Machinery+"/pkg/util/rand", "k8s.io/utils/clock")
}

// ReasonIn returns the reason of an API error that a function such as IsNotFound, IgnoreNotFound or NewNotFound is about.
func ReasonIn(name string) string {
	for _, verb := range []string{"Ignore", "Is", "New"} {
		if reason, ok := strings.CutPrefix(name, verb); ok {
			return cmp.Or(reason, name)
		}
	}
	return name
}

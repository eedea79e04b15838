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
	IndexOf
	PointTo
	Dereference // or its second argument, for nil
	FirstSet    // the first argument that is not zero
	FormatBool
	FormatNumber
	FormatText // as Sprintf does
	Now
	NewStatusError
	HasMetaKey // an annotation or a label, as its name says
	SetCondition
	RemoveCondition
	FindCondition
	HasConditionStatus // the one in ConditionStatuses, or else its third argument
)

const setsPackage = kube.Machinery + "/pkg/util/sets"

var setFormulas = map[string]Formula{
	"Insert": InsertKeys, "Delete": DeleteKeys, "Has": HasKey, "Len": CountKeys,
	"List": ListKeys, "SortedList": ListKeys,
}

// formulas is by package, and then by the name of a function or a method.
var formulas = map[string]map[string]Formula{
	setsPackage:        setFormulas,
	"k8s.io/utils/set": setFormulas,
	"k8s.io/utils/ptr": {"To": PointTo, "Deref": Dereference},
	"cmp":              {"Or": FirstSet},
	"fmt":              {"Sprintf": FormatText},
	"slices":           {"Sorted": ListKeys, "Index": IndexOf},
	"strconv":          {"FormatBool": FormatBool, "Itoa": FormatNumber},
	"time":             {"Now": Now},
	kube.MetaPackage:   {"Now": Now, "HasAnnotation": HasMetaKey, "HasLabel": HasMetaKey},
	metaHelpers: {
		"SetStatusCondition": SetCondition, "RemoveStatusCondition": RemoveCondition, "FindStatusCondition": FindCondition,
		"IsStatusConditionTrue": HasConditionStatus, "IsStatusConditionFalse": HasConditionStatus, "IsStatusConditionPresentAndEqual": HasConditionStatus,
	},
}

// FormulaOf returns that of the named function or method of a package.
func FormulaOf(pkg, name string) Formula {
	switch isMaker := strings.HasPrefix(name, "New"); {
	case isMaker && IsOfSets(pkg):
		return NewSet
	case isMaker && pkg == kube.ErrorsPackage:
		return NewStatusError
	}
	return formulas[pkg][name]
}

// GivesIndex reports whether the named function of a package gives a position, or else -1.
func GivesIndex(pkg, name string) bool {
	return kube.Within(pkg, "slices", "strings", "bytes") && strings.HasPrefix(strings.TrimPrefix(name, "Last"), "Index")
}

// ConditionStatuses holds the status that each test of a condition asks for, by name.
var ConditionStatuses = map[string]string{"IsStatusConditionTrue": "True", "IsStatusConditionFalse": "False"}

// HasLiteralText reports whether a format gives some text, whatever its operands are.
func HasLiteralText(format string) bool {
	// A verb with no flags has two bytes. A longer one is taken for text only if it pads.
	return len(format) > 2*strings.Count(format, "%") && !strings.ContainsAny(format, "+#[")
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

// IsOfSets reports whether a package implements those.
func IsOfSets(pkg string) bool { return formulas[pkg]["Insert"] == InsertKeys }

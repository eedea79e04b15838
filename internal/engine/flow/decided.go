package flow

import (
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// A value may tell which way a test of deletion went without being a bool that the
// interpreter can trace: a phase's name, a Result, a flag in a struct, a filtered list.
// Such a value is tainted where the paths meet, and a branch on it makes the guard unknown.

// decidedBy holds the path that stands for each guard in such a taint.
var decidedBy = map[factKind]string{notDeleting: kube.Meta + ".#deletion", finalizerAbsent: kube.Meta + ".#finalizers"}

// guardsLost returns a taint for each guard that holds on some of the paths, and not on all.
func guardsLost(paths []path) []Origin {
	common := paths[0].always
	for _, p := range paths[1:] {
		common = common.intersect(p.always)
	}
	var lost []Origin
	for _, p := range paths {
		for _, f := range p.always.minus(common) {
			if path, ok := decidedBy[f.kind]; ok {
				lost = joinTaints(lost, []Origin{{Read: f.read, Path: path}})
			}
		}
	}
	return lost
}

// isTraced reports whether the lessons of a condition say all that it shows.
func isTraced(condition *Value) bool {
	for condition.test != nil && condition.test.of != nil && !condition.test.loose {
		condition = condition.test.of
	}
	t := condition.test
	return t != nil && t.of == nil && t.keyOf == nil && !t.equals.isKnown() && len(condition.fields) == 0
}

// noteIndirectTests records that a branch may have tested the guards that its condition was decided by.
func (m *machine) noteIndirectTests(condition *Value, nonZero bool) {
	for _, o := range condition.derived {
		for kind, path := range decidedBy {
			if o.Path == path && !isTraced(condition) {
				m.always = m.always.union(m.factsOf(claim{kind: indirectTest[kind], read: o.Read, detail: strconv.FormatBool(nonZero)}))
			}
		}
	}
}

var indirectTest = map[factKind]factKind{notDeleting: deletionImplied, finalizerAbsent: presenceImplied}

package server_test

import (
	"maps"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// metadata holds, for each name that statusSaves may list, a patch that changes it.
var metadata = map[string]document{
	"Labels":      {"labels": document{"probe": "saved"}},
	"Annotations": {"annotations": document{"probe": "saved"}},
	"Finalizers":  {"finalizers": []any{"example.com/probe"}},
}

func TestTable(t *testing.T) {
	rows, samples := load[[]row](t, tableFile), load[map[string]sample](t, samplesFile)
	for name := range samples {
		if !slices.ContainsFunc(rows, func(r row) bool { return r.Kind == name }) {
			t.Errorf("%s has a sample, but no row", name)
		}
	}
	createNamespace(t)
	for _, r := range rows {
		t.Run(r.Kind, func(t *testing.T) {
			t.Parallel()
			s, hasSample := samples[r.Kind]
			if !hasSample {
				t.Fatalf("the row has no sample in %s", samplesFile)
			}
			wantAllClaimsProbed(t, r, s)
			k := discover(t, r, s)
			t.Run("status", func(t *testing.T) {
				t.Parallel()
				testStatus(t, k)
			})
			t.Run("generation", func(t *testing.T) { testGeneration(t, k) })
			t.Run("version", func(t *testing.T) { testVersion(t, k) })
			for path, p := range s.Probes {
				t.Run(path, func(t *testing.T) {
					t.Parallel()
					testUpdate(t, k, path, p)
				})
			}
		})
	}
}

func wantAllClaimsProbed(t *testing.T, r row, s sample) {
	for _, part := range r.StatusSaves {
		if !r.HasStatus || metadata[part] == nil {
			t.Errorf("statusSaves lists %s, which cannot be probed", part)
		}
	}
	probed := slices.Collect(maps.Keys(s.Probes))
	for _, path := range r.Immutable {
		showsFixed := func(field string) bool { return isUnderAny(field, path) && r.isFixed(field) }
		if !slices.ContainsFunc(probed, showsFixed) {
			t.Errorf("immutable %s has no probe in %s", path, samplesFile)
		}
	}
	for _, path := range r.Mutable {
		if !slices.Contains(probed, path) {
			t.Errorf("mutable %s has no probe in %s", path, samplesFile)
		}
		if !isUnderAny(path, r.Immutable...) {
			t.Errorf("mutable %s is below no immutable path", path)
		}
	}
}

func testStatus(t *testing.T, k kind) {
	if k.listsStatus != k.HasStatus {
		t.Errorf("hasStatus is %t, but discovery says %t", k.HasStatus, k.listsStatus)
	}
	name := k.create(t, k.build(t, newName())).GetName()
	if !k.HasStatus {
		if err := k.updateStatus(t, name, nil); !apierrors.IsNotFound(err) {
			t.Errorf("a status update returned %v, want NotFound", err)
		}
		return
	}
	for part, patch := range metadata {
		before := field(t, k.get(t, name), part)
		must(t, "updating the status with "+part, k.updateStatus(t, name, document{"metadata": patch}))
		isSaved := !equality.Semantic.DeepEqual(before, field(t, k.get(t, name), part))
		if isListed := slices.Contains(k.StatusSaves, part); isSaved != isListed {
			t.Errorf("a status update saves %s: %t, but the table says %t", part, isSaved, isListed)
		}
	}
}

// testUpdate wants an update to change the field at a path, unless the table says that none can.
func testUpdate(t *testing.T, k kind, path string, p probe) {
	name := newName()
	changed := k.build(t, name, p.From, p.To, p.OnCreate)
	wanted := field(t, changed, path)
	if control := field(t, k.tryCreate(t, changed), path); !holds(control, wanted) {
		t.Fatalf("unsound probe: create turns %s into %s", show(wanted), show(control))
	}
	original := k.create(t, k.build(t, name, p.From))
	before := field(t, original, path)
	if isUnset(before) || holds(before, wanted) {
		t.Fatalf("unsound probe: it goes from %s to %s", show(before), show(wanted))
	}

	err := k.patch(t, original.GetName(), encode(t, name, p.To))
	if !apierrors.IsInvalid(err) {
		must(t, "updating", err)
	}
	after := field(t, k.get(t, original.GetName()), path)
	if k.isFixed(path) {
		if !equality.Semantic.DeepEqual(before, after) {
			t.Errorf("the table calls it immutable, but an update changed %s to %s", show(before), show(after))
		}
	} else if !holds(after, wanted) {
		t.Errorf("the table calls it mutable, but an update to %s left %s (error: %v)", show(wanted), show(after), err)
	}
}

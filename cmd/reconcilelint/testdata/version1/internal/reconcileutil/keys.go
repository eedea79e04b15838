package reconcileutil

import (
	"encoding/json"
	"hash/crc32"
	"maps"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// recordKey is the annotation, on the object and never on its pod template, that
// says which keys each owner set: {"MAP": {"OWNER": {"KEY": "digest of the value"}}}.
const recordKey = "reconcileutil/owned-keys.v1"

type record map[string]map[string]map[string]string

// Keys is one owner's view of a map of labels or annotations that others also write to.
type Keys struct {
	holder metav1.Object
	name   string
	owner  string
	live   map[string]string
}

// Labels returns the Keys of an object's own labels. owner names the code that sets
// them. It is stored on the object, so keep it the same when you rename that code.
func Labels(obj metav1.Object, owner string) Keys { return Keys{obj, "labels", owner, obj.GetLabels()} }

// Annotations is like Labels, for the object's own annotations.
func Annotations(obj metav1.Object, owner string) Keys {
	return Keys{obj, "annotations", owner, obj.GetAnnotations()}
}

// Match reports whether live has all of desired, and no key that the owner has dropped.
func (k Keys) Match(live, desired map[string]string) bool {
	k.live = live
	return maps.Equal(live, k.With(desired))
}

// With returns a new map that holds desired and everyone else's keys.
func (k Keys) With(desired map[string]string) map[string]string {
	merged := maps.Clone(k.live)
	for _, key := range k.owned(desired) {
		delete(merged, key)
	}
	for key, value := range desired {
		if merged == nil {
			merged = map[string]string{}
		}
		// Annotations that were copied from another object may bring its record along.
		if key != recordKey {
			merged[key] = value
		}
	}
	return merged
}

// Merge is With, for assigning. It also records the owner's keys on the object,
// so that one which is later dropped from desired can be told from a foreign one.
func (k Keys) Merge(desired map[string]string) map[string]string {
	merged := k.With(desired)
	if text, changed := k.recorded(desired); changed {
		annotations := map[string]string{}
		maps.Copy(annotations, k.holder.GetAnnotations())
		annotations[recordKey] = text
		k.holder.SetAnnotations(annotations)
		if k.name == "annotations" {
			if merged == nil {
				merged = map[string]string{}
			}
			merged[recordKey] = text
		}
	}
	return merged
}

func (k Keys) record() record {
	var all record
	if json.Unmarshal([]byte(k.holder.GetAnnotations()[recordKey]), &all) != nil || all == nil {
		return record{}
	}
	return all
}

func (k Keys) recorded(desired map[string]string) (text string, changed bool) {
	all, own := k.record(), map[string]string{}
	for key, value := range desired {
		if key != recordKey {
			own[key] = digest(value)
		}
	}
	if maps.Equal(all[k.name][k.owner], own) {
		return "", false
	}
	if all[k.name] == nil {
		all[k.name] = map[string]map[string]string{}
	}
	all[k.name][k.owner] = own
	encoded, err := json.Marshal(all)
	return string(encoded), err == nil
}

func digest(value string) string {
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(value))), 36)
}

// owned returns the live keys that are this owner's. When in doubt, a key is not.
func (k Keys) owned(desired map[string]string) []string {
	owners := k.record()[k.name]
	if owners == nil {
		return k.managed(desired)
	}
	var owned []string
	for key, recorded := range owners[k.owner] {
		shared := false
		for owner, keys := range owners {
			shared = shared || owner != k.owner && keys[key] != ""
		}
		// A key whose value someone else has changed is theirs now.
		if !shared && digest(k.live[key]) == recorded {
			owned = append(owned, key)
		}
	}
	return owned
}

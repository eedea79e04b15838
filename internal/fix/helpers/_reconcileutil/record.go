package reconcileutil

import (
	"encoding/json"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const (
	// recordAnnotation says who set which keys. It is on the object, never on its pod template.
	recordAnnotation = "reconcileutil/owned-keys.v1"
	// modulePrefix tells a module's name from the function names in older records.
	modulePrefix = "module:"
	thisModule   = modulePrefix + "example.com/operator"
	// retired stands in place of the digest of a key that is no longer set. About mostRetired of those are kept.
	retired, mostRetired = "", 64
)

// wellKnown keys are foreign even where there is no record.
var wellKnown = []string{
	"deployment.kubernetes.io/revision",
	"kubectl.kubernetes.io/restartedAt",
}

// keyRecord is {"MAP": {"OWNER": {"KEY": "digest of the value"}}}.
type keyRecord map[Map]map[string]map[string]string

func parseRecord(text string) keyRecord {
	var all keyRecord
	if json.Unmarshal([]byte(text), &all) != nil || all == nil {
		return keyRecord{}
	}
	return all
}

// ownership says which keys of one map are this module's.
type ownership struct {
	name Map
	// named holds the keys that were given to Owning and Sharing.
	named []string
	// recorded is nil if there is no record.
	recorded map[string]string
}

func ownershipOf(text string, m Map) ownership {
	var o ownership
	o.name, o.named = m.split()
	owners := parseRecord(text)[o.name]
	for owner, keys := range owners {
		if isOurs(owners, owner) {
			o.recorded = united(o.recorded, keys)
		}
	}
	return o
}

// isOurs takes function names over once. One that comes back later is another operator's.
func isOurs(owners map[string]map[string]string, owner string) bool {
	return owner == thisModule || owners[thisModule] == nil && !strings.HasPrefix(owner, modulePrefix)
}

// isForeign says no when in doubt, so that the key goes as it would with a plain assignment.
func (o ownership) isForeign(key string) bool {
	if slices.Contains(o.named, key) {
		return false
	}
	if _, own := o.recorded[key]; o.recorded != nil {
		return !own
	}
	return slices.Contains(wellKnown, key) && !slices.Contains(o.named, sharedPrefix+key)
}

func (o ownership) own(live map[string]string) map[string]string {
	return without(live, func(key string) bool { return key == recordAnnotation || o.isForeign(key) })
}

// merged returns desired with the foreign keys of live: desired itself, if there are none.
func (o ownership) merged(live, desired map[string]string) map[string]string {
	foreign := without(live, func(key string) bool { return key == recordAnnotation || !o.isForeign(key) })
	if len(foreign) == 0 {
		return desired
	}
	return united(foreign, desired)
}

// isSettled reports whether live and the record already agree with desired. A missing
// record alone is never worth a write: whoever removed it would do so again.
func (o ownership) isSettled(live, desired map[string]string) bool {
	current := without(o.recorded, func(key string) bool { return o.recorded[key] == retired })
	return maps.Equal(o.own(live), desired) && (o.recorded == nil || len(current) == len(desired))
}

// recording returns the text of the record, with desired as this module's keys.
// With keepRetired, those that it had before stay its own.
func (o ownership) recording(text string, desired map[string]string, keepRetired bool) string {
	digests := map[string]string{}
	for key := range o.recorded {
		if keepRetired && len(digests) < mostRetired+len(desired) && !slices.Contains(wellKnown, key) {
			digests[key] = retired
		}
	}
	for key, value := range desired {
		digests[key] = strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(value))), 36)
	}
	all, owners := parseRecord(text), map[string]map[string]string{thisModule: digests}
	for other, keys := range all[o.name] {
		if !isOurs(all[o.name], other) {
			owners[other] = keys
		}
	}
	all[o.name] = owners
	encoded, _ := json.Marshal(all) // maps of strings always encode
	return string(encoded)
}

// withRecord returns annotations with text as the record, or with none if text is empty.
func withRecord(annotations map[string]string, text string) map[string]string {
	if text == "" {
		return WithoutRecord(annotations)
	}
	return united(annotations, map[string]string{recordAnnotation: text})
}

// WithoutRecord returns an object's annotations without the record, for comparing.
func WithoutRecord[M ~map[string]string](annotations M) M {
	return without(annotations, func(key string) bool { return key == recordAnnotation })
}

// without returns m itself if no key goes, and nil if all do, as the API server would.
func without(m map[string]string, goes func(key string) bool) map[string]string {
	kept := maps.Clone(m)
	maps.DeleteFunc(kept, func(key, _ string) bool { return goes(key) })
	switch len(kept) {
	case len(m):
		return m
	case 0:
		return nil
	}
	return kept
}

// united returns a new map with the entries of both. The second wins.
func united(first, second map[string]string) map[string]string {
	both := make(map[string]string, len(first)+len(second))
	maps.Copy(both, first)
	maps.Copy(both, second)
	return both
}

package flow

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Origin identifies a part of a live object.
type Origin struct {
	Read *model.Read
	// Path is "" for the whole object.
	Path string
	// Shared is set for an informer's own memory.
	Shared  bool
	version *version
}

// version is one resourceVersion of an object: the one read, or a write's reply.
type version struct {
	// spentBy holds the facts that a write has used it up, each on its own paths.
	spentBy []*fact
}

func newVersion(read *model.Read) Origin { return Origin{Read: read, version: &version{}} }

func (o Origin) below(step string) Origin {
	o.Path = kube.Join(o.Path, step)
	return o
}

// Origins returns the parts of live objects that v may be.
func (v *Value) Origins() []Origin { return v.origins }

// Derived returns the parts of live objects that have flowed into v.
func (v *Value) Derived() []Origin { return v.derived }

// Live returns the origin of v, which may be nil, if it is a whole live object.
func (v *Value) Live() (Origin, bool) {
	if v != nil {
		for _, o := range v.origins {
			if o.Path == "" {
				return o, true
			}
		}
	}
	return Origin{}, false
}

// Taints returns the live parts that anything computed from v may contain.
func (v *Value) Taints() []Origin {
	all := v.derived
	for _, o := range v.origins {
		if o.taints() {
			if kube.Under(o.Path, kube.Status) {
				o.Path = kube.Status
			}
			all = joinTaints(all, []Origin{o})
		}
	}
	return all
}

// taints reports whether it can matter that data flowed out of o.
func (o Origin) taints() bool {
	if o.Path == "" {
		return o.Read.Type == "" || kube.IsWorkload(o.Read.Type)
	}
	path := strings.TrimSuffix(o.Path, "."+kube.Inside)
	if kube.Under(path, kube.Status) || path == kube.Finalizers || path == kube.Deletion {
		return true
	}
	_, isPart := kube.PartAt(path)
	return isPart
}

func unshared(origins []Origin) []Origin {
	if !slices.ContainsFunc(origins, func(o Origin) bool { return o.Shared }) {
		return origins
	}
	return mapped(origins, func(o Origin) Origin {
		o.Shared = false
		return o
	})
}

// versionsOf returns the origins of an object's resourceVersion, leaving out that of an object within another.
func versionsOf(object *Value) []Origin {
	origins := object.At(kube.Version).origins
	if isOther := func(o Origin) bool { return o.Path != kube.Version }; slices.ContainsFunc(origins, isOther) {
		return slices.DeleteFunc(slices.Clone(origins), isOther)
	}
	return origins
}

// joinOrigins is a union in which two versions from one read become a third,
// so that an object written on some paths only matches neither.
func joinOrigins(a, b []Origin) []Origin {
	if len(a) == 0 {
		return b
	}
	for _, o := range b {
		i := slices.IndexFunc(a, func(other Origin) bool {
			return other.Read == o.Read && other.Path == o.Path && other.Shared == o.Shared
		})
		if i < 0 {
			a = append(slices.Clip(a), o)
		} else if a[i].version != o.version {
			a = slices.Clone(a)
			a[i].version = &version{}
		}
	}
	return a
}

// joinTaints is a union that ignores versions.
func joinTaints(a, b []Origin) []Origin {
	if len(a) == 0 || isPrefix(a, b) {
		return b
	}
	if isPrefix(b, a) {
		return a
	}
	a = slices.Clip(a)
	for _, o := range b {
		if !slices.ContainsFunc(a, func(other Origin) bool { return other.Read == o.Read && other.Path == o.Path }) {
			a = append(a, o)
		}
	}
	return a
}

// isPrefix reports whether b starts with the very memory of a.
func isPrefix[T any](a, b []T) bool { return len(a) == 0 || len(a) <= len(b) && &a[0] == &b[0] }

// areSameVersions reports whether two lists have the same versions, in the same order.
func areSameVersions(a, b []Origin) bool {
	return slices.EqualFunc(a, b, func(a, b Origin) bool { return a.version == b.version })
}

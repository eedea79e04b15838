package value

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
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
	Version *Version
}

// Version is one resourceVersion of an object: the one read, or a write's reply.
type Version struct {
	// SpentBy holds the facts that a write has used it up, each on its own paths.
	SpentBy []*fact.Fact
}

// NewVersion returns the origin of a whole object that a read or a reply has just given.
func NewVersion(read *model.Read) Origin { return Origin{Read: read, Version: &Version{}} }

// Below returns the origin of one of its parts.
func (o Origin) Below(step string) Origin {
	o.Path = kube.Join(o.Path, step)
	return o
}

// Live returns the origin of v, which may be nil, if it is a whole live object.
func (v *Value) Live() (Origin, bool) {
	if v != nil {
		for _, o := range v.Origins {
			if o.Path == "" {
				return o, true
			}
		}
	}
	return Origin{}, false
}

// Taints returns the live parts that anything computed from v may contain.
func (v *Value) Taints() []Origin {
	all := v.Derived
	for _, o := range v.Origins {
		if o.CanTaint() {
			if kube.Under(o.Path, kube.Status) {
				o.Path = kube.Status
			}
			all = JoinTaints(all, []Origin{o})
		}
	}
	return all
}

// CanTaint reports whether it can matter that data flowed out of o.
func (o Origin) CanTaint() bool {
	if o.Path == "" {
		return o.Read.Type == "" || o.Read.IsWorkload
	}
	path := strings.TrimSuffix(o.Path, "."+kube.Inside)
	if kube.Under(path, kube.Status) || path == kube.Finalizers || path == kube.Deletion || path == kube.Replicas {
		return true
	}
	_, isPart := kube.PartAt(path)
	return isPart
}

// Unshared returns the origins of a deep copy, which is no longer an informer's memory.
func Unshared(origins []Origin) []Origin {
	if !slices.ContainsFunc(origins, func(o Origin) bool { return o.Shared }) {
		return origins
	}
	own := slices.Clone(origins)
	for i := range own {
		own[i].Shared = false
	}
	return own
}

// VersionsOf returns the origins of an object's resourceVersion, leaving out that of an object within another.
func VersionsOf(object *Value) []Origin {
	origins := object.At(kube.Version).Origins
	if isOther := func(o Origin) bool { return o.Path != kube.Version }; slices.ContainsFunc(origins, isOther) {
		return slices.DeleteFunc(slices.Clone(origins), isOther)
	}
	return origins
}

// JoinOrigins is a union in which two versions from one read become a third,
// so that an object written on some paths only matches neither. What has used up either may have used up that.
func JoinOrigins(a, b []Origin) []Origin {
	if len(a) == 0 {
		return b
	}
	for _, o := range b {
		i := slices.IndexFunc(a, func(other Origin) bool {
			return other.Read == o.Read && other.Path == o.Path && other.Shared == o.Shared
		})
		if i < 0 {
			a = append(slices.Clip(a), o)
		} else if a[i].Version != o.Version {
			a = slices.Clone(a)
			a[i].Version = &Version{SpentBy: Union(a[i].Version.SpentBy, o.Version.SpentBy)}
		}
	}
	return a
}

// JoinTaints is a union that ignores versions.
func JoinTaints(a, b []Origin) []Origin {
	if len(a) == 0 || IsPrefix(a, b) {
		return b
	}
	if IsPrefix(b, a) {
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

// AreSameVersions reports whether two lists have the same versions, in the same order.
func AreSameVersions(a, b []Origin) bool {
	return slices.EqualFunc(a, b, func(a, b Origin) bool { return a.Version == b.Version })
}

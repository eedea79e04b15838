package nilmap

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// inForeignKind says whether a map of a built-in kind, or of another project's, can come from the cluster as nil.
// Only the primary is anybody's object: the operator has usually made the others itself.
func (u *userMaps) inForeignKind(s *store) answer {
	isMetadata := s.path == kube.OwnLabels.Path || s.path == kube.OwnAnnotations.Path
	isOptional := isMetadata || s.read.Type == kube.ConfigMap
	switch {
	case !s.read.IsPrimary || s.read.Type == "" || kube.IsUntyped(s.read.Type) || !isOptional:
		return answer{model.No, "its object is no custom resource of this module, and the map is not in the metadata of the primary"}
	case kube.IsMadeByCluster(s.read.Type, s.path):
		return answer{model.No, "the cluster gives every such object that map"}
	}
	controllers := u.pass.Result.Link.ControllersOf(s.root)
	if len(controllers) == 0 {
		return answer{model.Unknown, "its watches are not seen, and may pass only objects that have the map"}
	}
	mayNarrow := func(w *model.Watch) bool { return w.Verb != "for" || len(w.Predicates) > 0 }
	for _, c := range controllers {
		if len(c.Predicates) > 0 || !slices.ContainsFunc(c.Watches, func(w *model.Watch) bool { return !mayNarrow(w) }) {
			return answer{model.Unknown, "a predicate or a handler may pass only objects that have the map"}
		}
	}
	maySelect := func(m *model.Manager) bool { return m.MaySelect }
	if s.path == kube.OwnLabels.Path && slices.ContainsFunc(u.pass.Result.Link.ManagersOf(s.root.Site.Package), maySelect) {
		return answer{model.Unknown, "the cache may hold only objects with certain labels"}
	}
	return answer{mayBeNil: model.Yes}
}

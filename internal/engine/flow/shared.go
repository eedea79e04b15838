package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// observeSharedChange notes a change through a pointer that can only lead into
// an informer's cache.
func (m *machine) observeSharedChange(site func() *model.Site, pointer *value) {
	if !m.observing() {
		return
	}
	var read *model.Read
	for _, p := range pointer.places {
		if content := m.content(p).child(kube.Content); kube.IsUnstructured(p.object.typeName) && p.parent == nil && content != nil && len(content.places) == 1 {
			p = content.places[0]
		}
		if shared := m.sharedBy(p); shared != nil {
			read = shared
		} else if m.isCopyOfShared(p) {
			return // copied on some path, presumably the one that changes it
		}
	}
	if read != nil && !m.holds(missing, read, "") {
		m.out.SharedChanges = append(m.out.SharedChanges, &model.SharedChange{Site: site(), Read: read})
	}
}

// standsForCopy reports whether v is an informer's pointer on some paths and a
// copy of what that points to on others, as after "if p != nil { p = copy }".
func (m *machine) standsForCopy(v *value) bool {
	for _, o := range v.origins {
		for _, p := range v.places {
			if content := m.content(p); o.shared && !p.object.inner && p.parent == nil && content != nil &&
				slices.ContainsFunc(content.origins, func(c origin) bool { return c.read == o.read && c.path == kube.Join(o.path, kube.Inside) }) {
				return true
			}
		}
	}
	return false
}

func (o origin) isCopied() bool { return o.read.Source == kube.Informer && !o.shared }

func (m *machine) isCopyOfShared(p *place) bool {
	for ; p != nil; p = p.parent {
		if content := m.content(p); content != nil && slices.ContainsFunc(content.origins, origin.isCopied) {
			return true
		}
	}
	return false
}

func (m *machine) sharedBy(p *place) *model.Read {
	if p.object.shared != nil {
		return p.object.shared
	}
	// In a shallow copy, only what lies behind a pointer, map or slice is shared.
	for ; p != nil; p = p.parent {
		// What counts is where the container came from, not what has been put in it.
		var content *value
		if p.step == kube.Inside {
			content = m.content(p.parent)
		} else if p.parent == nil && p.object.inner {
			content = p.object.initial
		}
		if content != nil {
			i := slices.IndexFunc(content.origins, func(o origin) bool { return o.shared })
			if i >= 0 && !slices.ContainsFunc(content.origins, origin.isCopied) {
				return content.origins[i].read
			}
		}
	}
	return nil
}

package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// pastWrite is a write that has used up a version.
type pastWrite struct {
	site     *model.Site
	call     kube.Call
	object   *value
	versions []origin
	changes  []string
	locked   bool
	time     int32
}

func (m *machine) write(c call) []*value {
	object := c.object()
	content := m.contents(object)
	isDry := m.isDryRun(c)
	if content == nil || isDry || c.arg(c.Library.Client).is(otherSubresource) {
		return c.ending(opaque())
	}
	versions := content.at(kube.Version).origins
	if m.trial != nil {
		m.noteAttempt(c, versions)
	} else if m.observing() {
		m.observeWrite(c, content, versions)
		for _, o := range versions {
			m.refreshes[o.read] = append(m.refreshes[o.read], c.site())
		}
	}

	err := opaque()
	results := c.ending(err)
	if c.Library.Op == kube.Create && len(versions) == 0 {
		if c.Library.Typed {
			results[0] = m.deepCopy(c, object)
		}
		return results
	}
	if len(versions) > 0 {
		past := &pastWrite{site: c.site(), call: c.Library, object: object, versions: versions, time: m.tick()}
		patch, isMerge := firstMark[*patchBase](c.arg(c.Library.Object + 1))
		past.locked = c.Library.Op == kube.Update || isMerge && patch.locked
		for pending := range marksOf[*change](content) {
			past.changes = append(past.changes, pending.path)
		}
		m.sometimes = union([]guard{{kind: spent, write: past}}, m.sometimes, maxMarks)
		err.test = &test{failure: past}
	}
	m.applyReply(c, content, versions, results)
	return results
}

func (m *machine) isDryRun(c call) bool {
	return slices.ContainsFunc(c.args[min(c.Library.Object+1, len(c.args)):], func(option *value) bool {
		return option.is(dryRun) || c.Library.Typed && option.child("DryRun").truth == isNonZero
	})
}

// applyReply puts the server's reply to a write where the library does.
func (m *machine) applyReply(c call, sent *value, versions []origin, results []*value) {
	reply := opaque()
	reply.changedAt = m.tick()
	for _, o := range versions {
		reply.origins = append(reply.origins, origin{version: &version{o.read}})
	}
	if o, ok := sent.live(); ok && len(versions) == 0 {
		reply.origins = []origin{{version: &version{o.read}}} // its version had been cleared
	}
	if m.observing() {
		for pending := range marksOf[*change](sent) {
			pending.saved = pending.saved || kube.Under(pending.path, kube.Status) == c.Library.Status
		}
	}
	if c.Library.Typed {
		p := m.newPlace(reply)
		p.object.typeName = c.object().typeName()
		results[0] = &value{truth: isOpaque, places: []*place{p}}
	} else if len(reply.origins) > 0 {
		inPlace := reply.clone()
		if !c.Library.Status {
			inPlace.marks = m.erasures(c, sent, func(path string) bool { return kube.Under(path, kube.Status) })
		}
		for _, p := range c.object().places {
			m.put(p, inPlace)
		}
	}
	for _, option := range c.args {
		if other, ok := firstMark[*refreshes](option); ok {
			for _, p := range other.object.places {
				m.put(p.at(kube.Version), reply.at(kube.Version))
			}
		}
	}
}

func (m *machine) observeWrite(c call, content *value, versions []origin) {
	op := c.Library.Op
	if !c.Library.Status {
		m.observeOrders(c.site, c.object())
		m.observeSent(c)
		if _, savesAdd := firstMark[*added](content); !savesAdd {
			m.observeWork(c, op == kube.Create)
		}
	}
	if op == kube.Create {
		return
	}
	sendsVersion := op == kube.Update
	if op == kube.Patch {
		for patch := range marksOf[*patchBase](c.arg(c.Library.Object + 1)) {
			m.observePatch(c, patch)
			if base := m.contents(patch.base); patch.locked && base != nil {
				sendsVersion, versions = true, base.at(kube.Version).origins
			}
		}
	}
	m.observeErasures(c, content)
	if !c.Library.Status {
		m.observeSave(c.site, content)
		m.observeKeySave(c, content)
		m.observeAction(c.object().typeName())
		m.observeFinalizerSave(c, content)
		if op == kube.Update {
			m.observeVersionCopy(c, content, versions)
		}
	}
	isFresh := len(versions) == 0 && !content.is(open)
	if sendsVersion && !isFresh {
		m.observeVersionedWrite(c, content, versions)
	}
}

func (m *machine) observeVersionedWrite(c call, content *value, versions []origin) {
	write := &model.Write{Site: c.site(), Root: m.root, Call: c.Library}
	for _, o := range versions {
		if !m.holds(missing, o.read, "") && (write.Read == nil || !write.Read.Source.IsCached()) {
			write.Read = o.read
		}
	}
	if write.Read == nil && len(versions) > 0 {
		return
	}
	write.Earlier = m.earlierWrite(c, content, versions)
	m.judge(c, write, versions)
	m.out.Writes = append(m.out.Writes, write)
}

func (m *machine) earlierWrite(c call, content *value, versions []origin) *model.EarlierWrite {
	if len(versions) == 0 {
		return nil
	}
	read := versions[0].read
	fromList := read.Call.Op == kube.List || read.Call.Op == kube.Browse
	for _, g := range m.sometimes {
		past := g.write
		if past == nil || !slices.EqualFunc(past.versions, versions, func(a, b origin) bool { return a.version == b.version }) {
			continue
		}
		same := slices.Equal(past.object.places, c.object().places)
		// One version stands for all items of a list, so only a copy is surely the same item.
		if fromList && (!same || c.object().places[0].object.copy == nil) {
			continue
		}
		separable := past.call.Status || !slices.ContainsFunc(past.changes, func(path string) bool { return kube.Overlap(path, kube.Status) })
		for pending := range marksOf[*change](content) {
			if pending.time < past.time && kube.Under(pending.path, kube.Status) == past.call.Status {
				separable = false
			}
		}
		second := c.object().places[0].object
		copied := second.shared == nil && (second.copy == nil || second.copy.time < past.time || second.copy.of.object.shared == nil)
		first := past.object.places[0].object.copy
		fromSecond := first != nil && (first.of == c.object().places[0] || second.copy != nil && second.copy.of == first.of && second.copy.time > past.time)
		return &model.EarlierWrite{
			Site: past.site, Call: past.call, Locked: past.locked,
			Separable: separable || same, SameVariable: same, FromSecond: fromSecond, Copied: copied,
		}
	}
	return nil
}

// observeHandOver treats an object given to an unknown function as being saved.
func (m *machine) observeHandOver(site func() *model.Site, arg *value) {
	if content := m.contents(arg); content != nil {
		m.observeSave(site, content)
		m.observeOrders(site, arg)
	}
}

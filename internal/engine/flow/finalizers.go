package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// finalizerCall adds, removes or looks for a finalizer, and returns the answer.
func (m *machine) finalizerCall(c call) *value {
	op, name := c.Library.Op, c.arg(1).text
	list := c.object()
	if op != kube.Contains {
		list = m.loadAll(c.object(), kube.Finalizers, false)
	}
	var absent []guard
	for _, o := range slices.Concat(list.origins, list.derived) {
		if isFinalizer(o) {
			absent = append(absent, guard{kind: finalizerAbsent, read: o.read, detail: name})
		}
	}
	if op == kube.Contains || op == kube.HasFinalizer {
		answer := m.derive(c.site, c.args)
		answer.test = &test{whenZero: absent}
		return answer
	}
	m.observeSharedChange(c.site, c.object())
	for _, p := range c.object().places {
		if _, isLive := m.content(p).live(); isLive && op == kube.AddFinalizer && m.observing() {
			m.observeFinalizerAdd(c.site, p, &added{name: name, checked: c.Used}, false)
		}
		if op == kube.AddFinalizer {
			m.noteChange(c.site, p.at(kube.Finalizers), certain)
		} else {
			m.noteChange(c.site, p.at(kube.Finalizers).child(kube.Inside), certain)
		}
	}
	return &value{truth: isOpaque, test: &test{whenNonZero: absent}}
}

// noteInspection records that hand-written or unknown code looks at finalizers.
// What it concludes is not known, so it counts as a presence test.
func (m *machine) noteInspection(operands []*value) {
	for _, v := range operands {
		for _, o := range v.taints() {
			if isFinalizer(o) {
				m.sometimes = union(m.sometimes, []guard{{kind: finalizersInspected, read: o.read}}, maxMarks)
			}
		}
	}
}

func (m *machine) testsPresence(read *model.Read, name string) bool {
	return m.holds(finalizerAbsent, read, name) || m.holds(finalizersInspected, read, "") || m.holds(opaqueTest, read, "")
}

func (m *machine) observeFinalizerAdd(site func() *model.Site, owner *place, add *added, raw bool) {
	object := m.content(owner)
	o, _ := object.live()
	if m.holds(missing, o.read, "") {
		return
	}
	add.decisions = m.known
	add.FinalizerAdd = &model.FinalizerAdd{
		Site: site(), Root: m.root, Read: o.read, Raw: raw,
		TestsPresence: m.testsPresence(o.read, add.name),
		TestsDeletion: m.holds(notDeleting, o.read, "") || m.holds(opaqueTest, o.read, "") || m.ambiguous > 0,
	}
	add.checked = add.checked || m.holds(statusTested, o.read, "")
	m.out.FinalizerAdds = append(m.out.FinalizerAdds, add.FinalizerAdd)
	m.put(owner, object.marked(add))
	if !add.TestsDeletion {
		m.sometimes = union(m.sometimes, []guard{{kind: unguardedAdd, read: o.read, add: add.FinalizerAdd}}, maxMarks)
	}
}

// observeWork notes a call that a refused finalizer keeps from running on an object that is being deleted.
func (m *machine) observeWork(c call, creates bool) {
	if !m.observing() {
		return
	}
	for _, g := range m.sometimes {
		switch {
		case g.kind != unguardedAdd:
		case creates && g.add.Creates == nil:
			g.add.Creates = c.site()
		case g.add.Works == nil:
			g.add.Works = c.site()
		}
	}
}

// observeFinalizerSave looks at a write of an object with unsaved finalizers.
func (m *machine) observeFinalizerSave(c call, object *value) {
	savesMore, maySaveMore, adds := false, false, 0
	for pending := range marksOf[*change](object) {
		isAdd := pending.doubt == certain && pending.path == kube.Finalizers
		savesMore = savesMore || !isAdd && pending.doubt != unlikely && !kube.Under(pending.path, kube.Status)
		maySaveMore = maySaveMore || pending.doubt == unlikely
		if isAdd {
			adds++
		}
	}
	for add := range marksOf[*added](object) {
		if add.written {
			continue
		}
		add.written = true
		add.TestsDeletion = add.TestsDeletion || m.holds(notDeleting, add.Read, "")
		if !savesMore && !slices.Contains(m.sometimes, guard{kind: changedByAlias, read: add.Read}) {
			add.Write, add.SavesOthers, add.MaySaveMore = c.site(), adds > 1, maySaveMore
			add.Always = !add.checked && !add.TestsPresence && !m.known.decidedSince(add.decisions)
		}
	}
}

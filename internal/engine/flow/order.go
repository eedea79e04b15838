package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// disorder marks a list that a loop fills in the order of a map.
func (m *machine) disorder(fr *frame, instr *ir.Instr) {
	order := &unordered{site: fr.here()}
	if len(instr.Args) == 2 {
		var ok bool
		if order, ok = firstMark[*unordered](m.contents(fr.get(instr.Args[1]))); !ok {
			return
		}
	}
	for _, p := range fr.get(instr.Args[0]).places {
		m.put(p, m.content(p).marked(order))
	}
}

func (m *machine) mapKeys(c call) *value {
	keys := m.newList(m.lookup(c.object(), false, false).marked(&unordered{c.site()}))
	keys.truth, keys.derived = isOpaque, m.inputs(c.object())
	return keys
}

// filling is a call, made once for each key of a map, with what it is given every time.
type filling struct {
	order *unordered
	kept  []*value
}

// fillIn starts a filling, and returns the function that ends it.
func (m *machine) fillIn(order *unordered, kept []*value) func() {
	outer := m.filling
	m.filling = &filling{order, kept}
	return func() { m.filling = outer }
}

// noteFill marks list, if it is what p held with more appended, and p outlives the call.
func (m *machine) noteFill(p *place, list *value) {
	if m.filling == nil || len(list.places) != 1 || list.places[0].object.grownFrom == nil {
		return
	}
	outlives := slices.ContainsFunc(m.filling.kept, func(v *value) bool {
		return m.walk(v, 1, func(v *value, _ []string) bool {
			return slices.ContainsFunc(v.places, func(kept *place) bool { return kept.object == p.object })
		})
	})
	if held := m.load(p, true); outlives && held != nil && slices.Equal(held.places, list.places[0].object.grownFrom.places) {
		m.put(list.places[0], m.content(list.places[0]).marked(m.filling.order))
	}
}

func (m *machine) sort(c call) {
	m.observeSharedChange(c.site, c.object())
	for _, p := range c.object().places {
		if content := m.content(p); content != nil {
			content = content.clone()
			dropMarks(content, func(*unordered) bool { return true })
			m.put(p, content)
			m.noteChange(c.site, p, possible)
		}
	}
}

const podSpecDepth = 6

// observeOrders looks for lists in map order in the pod specs within object.
func (m *machine) observeOrders(site func() *model.Site, object *value) {
	if kube.RunsOnce(object.typeName()) {
		return
	}
	m.walk(object, podSpecDepth, func(v *value, steps []string) bool {
		if last := len(steps) - 1; last >= 0 && kube.IsPodList(steps[last]) && len(v.places) > 0 {
			m.observeOrder(site, v, kube.Display(steps[last]))
		}
		return false
	})
}

func (m *machine) observeOrder(site func() *model.Site, list *value, name string) {
	if !m.observing() {
		return
	}
	for order := range marksOf[*unordered](m.contents(list)) {
		if !slices.Contains(m.orders, order) {
			m.orders = append(m.orders, order)
			m.out.MapOrders = append(m.out.MapOrders, &model.MapOrder{Site: order.site, List: name, Used: site()})
		}
	}
}

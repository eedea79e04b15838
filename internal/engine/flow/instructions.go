package flow

import (
	"slices"
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// deferred is a persistent stack of deferred calls.
type deferred struct {
	call   call
	length int
	prior  *deferred
}

func (d *deferred) len() int {
	if d == nil {
		return 0
	}
	return d.length
}

// execute runs an instruction that does not branch, and reports whether the path goes on.
func (m *machine) execute(fr *frame, instr *ir.Instr) bool {
	switch instr.Op {
	case ir.Stop:
		return false
	case ir.Call:
		if callee := instr.Callee; len(callee.Kept) > 0 && m.observing() {
			defer m.fillIn(&unordered{fr.siteAt(callee.Range)}, fr.all(callee.Kept))()
		}
		results, ok := m.dispatch(m.prepare(fr, instr))
		if ok {
			m.deliver(fr, results)
		}
		return ok
	case ir.Go:
		c := m.prepare(fr, instr)
		c.via = &adapter{finish: m.joinGoroutine, detached: true}
		m.perhaps(func() bool { _, ok := m.dispatch(c); return ok })
	case ir.Defer:
		m.defers = &deferred{call: m.prepare(fr, instr), length: m.defers.len() + 1, prior: m.defers}
	case ir.RunDefers:
		for m.defers != nil {
			c := m.defers.call
			c.fr, m.defers = fr, m.defers.prior
			if _, ok := m.dispatch(c); !ok {
				return false
			}
		}
	case ir.Store:
		v := m.settled(fr.get(instr.Args[1]))
		if instr.Slot != "" && m.wiring {
			m.wire(instr.Slot, v)
		}
		m.store(fr.here, fr.get(instr.Args[0]), "", v)
	case ir.MapStore:
		m.storeElement(fr.here, fr.get(instr.Args[0]), fr.get(instr.Args[1]), fr.get(instr.Args[2]))
	case ir.Delete:
		m.deleteElement(fr.here, fr.all(instr.Args))
	case ir.Disorder:
		m.disorder(fr, instr)
	case ir.Send:
		m.escape(fr.all(instr.Args))
	default:
		if instr.Op == ir.Load && fr.get(instr.Args[0]) == zero {
			return false // the body of a loop over nil
		}
		m.set(fr, instr.Dst, m.evaluate(fr, instr))
	}
	return true
}

// deliver puts the results of the call being run into its register.
func (m *machine) deliver(fr *frame, results []*value) {
	switch instr := fr.instr(); len(results) {
	case 0:
	case 1:
		m.set(fr, instr.Dst, m.follow(results[0], instr.Refers))
	default:
		m.set(fr, instr.Dst, tuple(results))
	}
}

func tuple(values []*value) *value {
	t := &value{fields: make([]field, len(values))}
	for i, v := range values {
		t.fields[i] = field{strconv.Itoa(i), v}
	}
	return t
}

func (m *machine) evaluate(fr *frame, instr *ir.Instr) *value {
	var x *value
	if len(instr.Args) > 0 {
		x = m.narrowed(fr.get(instr.Args[0]))
	}
	switch instr.Op {
	case ir.Copy:
		if instr.Flag {
			return x.with(partial)
		}
		return x
	case ir.Box:
		return box(x, instr.Name)
	case ir.Assert:
		return m.assert(x, instr)
	case ir.Inject:
		if x.is(cachedClient | cacheReader | directClient) {
			return x
		}
		return x.with(cachedClient)
	case ir.Alloc:
		p := m.newPlace(nil)
		p.object.typeName = instr.Name
		m.put(p, zero)
		return pointerTo(p)
	case ir.Container:
		return m.newList(nil)
	case ir.FieldAddr:
		return addressOf(x, instr.Name)
	case ir.Field:
		return m.follow(x.child(instr.Name), instr.Refers)
	case ir.Load:
		return m.wired(instr.Slot, x, m.loadAll(x, "", instr.Refers))
	case ir.Lookup:
		return m.lookup(x, instr.Refers, instr.Flag)
	case ir.Append, ir.Extend:
		return m.appendTo(x, fr.all(instr.Args[1:]), instr.Op == ir.Extend)
	case ir.Key:
		return m.rangeKey(fr, x)
	case ir.Len:
		m.observeMapUse(fr.here, x, model.Counted)
		return m.length(x)
	case ir.Zero, ir.NonZero:
		return m.isNonZero(x, instr.Op == ir.Zero, instr.Flag)
	case ir.Compare:
		return m.compare(fr, x, fr.get(instr.Args[1]), instr.Flag)
	case ir.Tuple:
		return tuple(fr.all(instr.Args))
	case ir.Extract:
		if int(instr.Index) < len(x.fields) {
			return m.follow(x.fields[instr.Index].value, instr.Refers)
		}
	case ir.Closure:
		return &value{truth: isNonZero, funcs: []*closure{{id: instr.Name, bindings: fr.all(instr.Args)}}}
	case ir.Derive:
		return m.follow(m.derive(fr.here, fr.all(instr.Args)), instr.Refers)
	}
	return m.follow(opaque(), instr.Refers)
}

func addressOf(pointer *value, path string) *value {
	address := &value{truth: isNonZero, places: make([]*place, len(pointer.places))}
	for i, p := range pointer.places {
		address.places[i] = p.at(path)
	}
	return address
}

func box(x *value, typeName string) *value {
	if typeName == "" {
		return x
	}
	boxed := x.clone()
	boxed.types = []string{typeName}
	if len(x.places) == 0 {
		boxed.truth, boxed.test = isNonZero, nil
	} else if x.truth != isNonZero {
		boxed.test = &test{of: x}
	}
	return boxed
}

func (m *machine) assert(x *value, instr *ir.Instr) *value {
	if m.trial != nil && x.is(conflict) && kube.IsStatusError(instr.Name) {
		m.trial.tested = true
	}
	if instr.Flag || instr.Name == "" {
		return m.follow(x, instr.Refers)
	}
	if actual := x.typeName(); actual != "" && actual != instr.Name && x.truth == isNonZero {
		return zero
	}
	asserted := m.follow(x, instr.Refers).clone()
	asserted.types = []string{instr.Name}
	return asserted
}

func (m *machine) lookup(container *value, refers, isStruct bool) *value {
	element := m.loadAll(container, "", refers).clone()
	element.truth, element.test, element.text = isOpaque, nil, ""
	element.derived = joinTaints(element.taints(), container.taints())
	dropMarks(element, func(*keyCopy) bool { return true })
	if !refers && !isStruct {
		element.origins = nil // a string has flowed out of the map, and is no part of it
	}
	return element
}

func (m *machine) appendTo(list *value, added []*value, spread bool) *value {
	elements := m.contents(list)
	for _, v := range added {
		if spread {
			v = m.contents(v)
		}
		elements = join(elements, v)
	}
	result := m.newList(elements)
	result.derived, result.places[0].object.grownFrom = list.taints(), list
	if spread {
		result.truth = isOpaque
		return result
	}
	for _, o := range list.origins {
		if o.path == kube.Finalizers && !list.is(partial) && !slices.ContainsFunc(added[0].taints(), isFinalizer) {
			return result.marked(&appended{read: o.read, name: added[0].text})
		}
	}
	return result
}

func isFinalizer(o origin) bool { return kube.Under(o.path, kube.Finalizers) }

func (m *machine) length(list *value) *value {
	if m.truthOf(list) == isZero {
		return zero
	}
	if m.trial != nil && m.truthOf(list) == isNonZero && m.mentionsConflict(list) {
		return definite(true)
	}
	return &value{truth: isOpaque, derived: list.taints(), test: &test{of: list, loose: true}}
}

// isNonZero returns the bool x != 0, or x == 0 if negated. With mayFail, only a
// zero x settles the answer.
func (m *machine) isNonZero(x *value, negated, mayFail bool) *value {
	switch t := m.truthOf(x); {
	case t == isZero, t == isNonZero && !mayFail:
		return definite((t == isNonZero) != negated)
	case mayFail:
		return opaque()
	}
	return &value{truth: isOpaque, derived: x.taints(), test: &test{of: x, negated: negated}}
}

func (m *machine) compare(fr *frame, x, y *value, negated bool) *value {
	if m.trial != nil && (x.is(conflict) || y.is(conflict)) {
		return definite(negated) // a Conflict is no sentinel
	}
	if x.truth == isNonZero && y.truth == isNonZero && x.text != "" && y.text != "" {
		return definite((x.text == y.text) != negated)
	}
	m.noteInspection([]*value{x, y})
	return m.derive(fr.here, []*value{x, y})
}

package flow

import (
	"slices"
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// execute runs an instruction that does not branch, and reports whether the path goes on.
func (m *machine) execute(fr *frame, instr *ir.Instr) bool {
	switch instr.Op {
	case ir.Stop:
		return false
	case ir.Call:
		if callee := instr.Callee; len(callee.Kept) > 0 && m.observing() {
			defer m.repeat(Repetition{Loop: fr.at(callee.Range).Site(), Kept: fr.all(callee.Kept)})()
		}
		c := m.prepare(fr, instr)
		if m.skipsRound(c, instr) {
			m.deliver(fr, c.ending(opaque()))
			return true
		}
		results, ok := m.dispatch(c)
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
		return m.runDefers(fr, nil)
	case ir.Store:
		v := m.settled(fr.get(instr.Args[1]))
		if instr.Slot != "" && m.observing() {
			m.emit(&Wiring{fr.here(), instr.Slot, v})
		}
		m.store(fr.here(), fr.get(instr.Args[0]), "", v)
	case ir.MapStore, ir.MapCopy:
		args := fr.all(instr.Args)
		m.storeElement(StoringElement{Point: fr.here(), Map: args[0], Key: args[1], Element: args[2], ForMostKeys: instr.Op == ir.MapCopy})
	case ir.Delete:
		args := append(fr.all(instr.Args), zero) // clear names no key
		m.storeElement(StoringElement{Point: fr.here(), Map: args[0], Key: args[1], Element: zero, Deletes: true})
	case ir.Fill, ir.FillText:
		if args := append(fr.all(instr.Args), nil); m.observing() {
			event := &Filling{Point: fr.here(), List: args[0], Over: args[1], IsText: instr.Op == ir.FillText}
			if m.emit(event); event.IsText {
				m.set(fr, instr.Dst, event.List)
			}
		}
	case ir.Send:
		m.escape(fr.all(instr.Args))
	default:
		if instr.Op == ir.Load && fr.get(instr.Args[0]) == zero {
			return false // the body of a loop over nil
		}
		if isThroughPointer := instr.Op == ir.Load || instr.Op == ir.FieldAddr; isThroughPointer && m.isOnPath() && m.isNil(fr.get(instr.Args[0])) {
			return false
		}
		result := m.evaluate(fr, instr)
		if m.isOnPath() {
			result = m.refine(fr, instr, result)
		}
		m.set(fr, instr.Dst, result)
	}
	return true
}

// deliver puts the results of the call being run into its register.
func (m *machine) deliver(fr *frame, results []*Value) {
	switch instr := fr.instr(); len(results) {
	case 0:
	case 1:
		m.set(fr, instr.Dst, m.follow(results[0], instr.Refers))
	default:
		m.set(fr, instr.Dst, tuple(results))
	}
}

func tuple(values []*Value) *Value {
	t := &Value{fields: make([]field, len(values))}
	for i, v := range values {
		t.fields[i] = field{strconv.Itoa(i), v}
	}
	return t
}

func (m *machine) evaluate(fr *frame, instr *ir.Instr) *Value {
	var x *Value
	if len(instr.Args) > 0 {
		x = fr.get(instr.Args[0])
	}
	switch instr.Op {
	case ir.Copy, ir.ElementAddr: // one place stands for all elements
		return x
	case ir.Concat:
		args := fr.all(instr.Args)
		return m.follow(withTextMarks(m.derive(fr.here(), args), args), instr.Refers)
	case ir.Cut:
		return x.with(cutList)
	case ir.Box:
		return box(x, instr.Name)
	case ir.Assert, ir.Upgrade:
		return m.assert(x, instr, fr.fn.InDependency)
	case ir.Asserted, ir.Implements, ir.MayImplement:
		return m.asserted(x, instr)
	case ir.Inject:
		if x.is(anyClient) {
			return x
		}
		return x.with(cachedClient)
	case ir.Alloc:
		p := m.newPlace(nil)
		p.object.typeName = instr.Name
		m.noteWritten(p)
		m.put(p, zero)
		return pointerTo(p)
	case ir.MakeList, ir.MakeMap:
		list := m.newList(nil)
		list.places[0].object.typeName = instr.Name
		m.noteWritten(list.places[0])
		return list
	case ir.FieldAddr:
		return addressOf(x, instr.Name)
	case ir.Field:
		return asMapIf(instr.IsAPIMap, m.follow(x.Child(instr.Name), instr.Refers))
	case ir.Load:
		loaded := m.wired(instr.Slot, x, m.loadAll(x, "", instr.Refers))
		if instr.IsOnlyClient && m.Links.LacksMain && !loaded.is(anyClient) {
			return loaded.with(ownIdentity)
		}
		return m.heldIn(x, asMapIf(instr.IsAPIMap, loaded))
	case ir.HasKey:
		return m.hasKey(x)
	case ir.Lookup, ir.LookupStruct:
		if instr.IsByKey && m.observing() {
			m.emit(&LookingUp{fr.here(), x, fr.get(instr.Args[1])})
		}
		element := m.lookup(x, instr.Refers, instr.Op == ir.LookupStruct)
		if instr.IsByKey && isUntainted(x) {
			element.flags |= ofKey
		}
		return element
	case ir.Append, ir.Extend:
		return m.appendTo(x, fr.all(instr.Args[1:]), instr.Op == ir.Extend)
	case ir.Key:
		return m.rangeKey(fr.here(), x)
	case ir.Len, ir.TextLen:
		return m.length(fr.here(), x)
	case ir.Zero, ir.NonZero:
		return m.isNonZero(x, instr.Op == ir.Zero)
	case ir.Increment:
		return m.increment(fr.here(), x)
	case ir.Compare:
		return m.order(fr.here(), x, fr.get(instr.Args[1]), instr)
	case ir.Equal, ir.Differ:
		return m.compare(fr.here(), x, fr.get(instr.Args[1]), instr.Op == ir.Differ)
	case ir.Tuple:
		return tuple(fr.all(instr.Args))
	case ir.Extract:
		if int(instr.Index) < len(x.fields) {
			return m.follow(x.fields[instr.Index].value, instr.Refers)
		}
	case ir.Closure:
		return &Value{truth: NonZero, funcs: []*closure{{id: instr.Name, bindings: fr.all(instr.Args)}}}
	case ir.Derive, ir.Arithmetic:
		return m.follow(m.derive(fr.here(), fr.all(instr.Args)), instr.Refers)
	}
	return m.follow(opaque(), instr.Refers)
}

func addressOf(pointer *Value, path string) *Value {
	address := &Value{truth: NonZero, flags: pointer.flags & blurred, places: make([]*Place, len(pointer.places))}
	for i, p := range pointer.places {
		address.places[i] = p.At(path)
	}
	return address
}

func box(x *Value, typeName string) *Value {
	if typeName == "" {
		return x
	}
	boxed := x.clone()
	boxed.types, boxed.flags = []string{typeName}, x.flags&^(wiredTypes|otherTypes)|allTypes
	if len(x.places) == 0 {
		boxed.truth, boxed.test = NonZero, nil
	} else if x.truth != NonZero {
		boxed.test = &test{of: x}
	}
	return boxed
}

func (m *machine) assert(x *Value, instr *ir.Instr, inDependency bool) *Value {
	if m.trial != nil && x.is(conflict) && kube.IsStatusError(instr.Name) {
		m.trial.guess()
	}
	if instr.Op == ir.Upgrade || instr.Name == "" {
		return m.follow(x, instr.Refers)
	}
	if actual := x.TypeName(); actual != "" && actual != instr.Name && (x.truth == NonZero || x.is(allTypes)) {
		return zero
	}
	asserted := m.follow(x, instr.Refers).clone()
	asserted.types = []string{instr.Name}
	if inDependency && !slices.Contains(x.PossibleTypes(), instr.Name) {
		asserted.flags |= unproven
	}
	isOther := func(p *Place) bool {
		return p.parent == nil && p.object.typeName != instr.Name && slices.Contains(x.types, p.object.typeName)
	}
	if fitting := slices.DeleteFunc(slices.Clone(asserted.places), isOther); len(fitting) > 0 {
		asserted.places = fitting
	}
	return asserted
}

// asserted returns the "ok" of the type assertion that gave x.
func (m *machine) asserted(x *Value, instr *ir.Instr) *Value {
	truth := m.truthOf(x)
	if truth == Zero {
		return zero
	}
	areAllKnown := x.is(wiredTypes) && !x.is(otherTypes) || truth == NonZero && len(x.places) <= len(x.types)
	if instr.Op != ir.Asserted && len(x.types) > 0 && areAllKnown {
		answerFor := func(typeName string) model.Answer { return m.Program.Implements(typeName, instr.Callee.Interface) }
		answer := answerFor(x.types[0])
		if (answer == model.No || answer == model.Yes && instr.Op == ir.Implements) && !slices.ContainsFunc(x.types, func(typeName string) bool { return answerFor(typeName) != answer }) {
			return definite(answer == model.Yes)
		}
	}
	return opaque()
}

func (m *machine) lookup(container *Value, refers, isStruct bool) *Value {
	element := m.loadAll(container, "", refers)
	element = Unmarked(element, func(mark Mark) bool { return mark.traits()&ofContainer != 0 }).clone()
	element.forgetTruth()
	element.derived, element.flags = joinTaints(element.Taints(), container.Taints()), element.flags|element.naming()
	element.test = m.keyTest(container)
	if !refers && !isStruct {
		element.origins = nil // a string has flowed out of the map, and is no part of it
	}
	return element
}

func (m *machine) appendTo(list *Value, added []*Value, spread bool) *Value {
	elements := m.contents(list)
	for _, v := range added {
		if spread {
			v = m.contents(v)
		}
		elements = m.join(elements, v)
	}
	result, growth := m.newList(elements), &Growth{Places: list.places, Origins: list.origins, IsCut: list.is(cutList)}
	result.derived, result.places[0].object.growth = list.Taints(), growth
	if spread {
		result.truth = Opaque
	} else {
		growth.Added = added[0]
		m.noteFilled(result)
	}
	return result
}

// rangeKey returns the key of one turn of a loop over a map.
func (m *machine) rangeKey(at Point, container *Value) *Value {
	key := m.derive(at, []*Value{container})
	if !m.observing() {
		return key
	}
	event := &Ranging{at, container, key}
	m.emit(event)
	return event.Key
}

func (m *machine) length(at Point, list *Value) *Value {
	if m.observing() {
		m.emit(&Counting{at, list})
	}
	if m.truthOf(list) == Zero {
		return zero
	}
	if t := m.trial; t != nil && !m.isOnPath() && m.truthOf(list) == NonZero && (m.mentionsConflict(list) || t.hasFilled(list)) {
		return definite(true).with(counter)
	}
	return &Value{truth: Opaque, derived: list.Taints(), test: &test{of: list, loose: true}}
}

// increment returns x + 1. A trial takes that for a count of failures, which a later branch may turn into an error.
func (m *machine) increment(at Point, x *Value) *Value {
	sum := m.derive(at, []*Value{x})
	if m.trial != nil && !m.isOnPath() {
		sum.truth, sum.flags = NonZero, counter
	}
	return sum
}

// isNonZero returns the bool x != 0, or x == 0 if negated.
func (m *machine) isNonZero(x *Value, negated bool) *Value {
	if t := m.truthOf(x); t.isDefinite() {
		return definite((t == NonZero) != negated)
	}
	return &Value{truth: Opaque, derived: x.Taints(), test: &test{of: x, negated: negated}}
}

func (m *machine) compare(at Point, x, y *Value, negated bool) *Value {
	if m.trial != nil && (x.is(conflict) || y.is(conflict)) {
		return definite(negated) // a Conflict is no sentinel
	}
	if a, b := x.constant(), y.constant(); a != nil && b != nil {
		return definite((a.Key() == b.Key()) != negated)
	}
	if m.observing() && len(x.marks)+len(y.marks) > 0 {
		m.emit(&Comparing{at, x, y})
	}
	m.noteInspection([]*Value{x, y})
	answer := m.derive(at, []*Value{x, y})
	if x.source != nil && y.text != "" {
		answer.test = &test{equals: subjectOf(x, y.text), negated: negated}
	} else if t := comparedKey(x, y, negated); t != nil {
		answer.test = t
	} else if observed := observedGenerationIn(x, y); observed != nil {
		answer.test = &test{observed: observed, negated: negated}
	}
	return answer
}

// order returns the bool x < y, or whichever the instruction asks for.
func (m *machine) order(at Point, x, y *Value, instr *ir.Instr) *Value {
	orders, a, b := term.Order(instr.Index), x.constant(), y.constant()
	asksIfPositive := b != nil && (orders == term.Greater && b == term.Zero || orders == term.Greater|term.Equal && b.Key() == term.One.Key())
	switch {
	case a != nil && b != nil:
		return definite(term.Ordering(a, b)&orders != 0)
	case asksIfPositive && x.is(counter) && m.truthOf(x) == NonZero:
		return definite(true)
	case asksIfPositive && instr.IsDuration && !m.isOnPath():
		return m.isNonZero(x, false) // a delay is not negative
	}
	return m.derive(at, []*Value{x, y})
}

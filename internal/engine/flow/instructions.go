package flow

import (
	"slices"
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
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
			m.deliver(fr, c.ending(value.Unknown()))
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
			m.emit(&Wiring{Point: fr.here(), Slot: instr.Slot, Places: fr.get(instr.Args[0]).Places, Value: v})
		}
		m.store(fr.here(), fr.get(instr.Args[0]), "", v)
	case ir.MapStore, ir.MapCopy:
		args := fr.all(instr.Args)
		m.storeElement(StoringElement{Point: fr.here(), Map: args[0], Key: args[1], Element: args[2], ForMostKeys: instr.Op == ir.MapCopy})
	case ir.Delete:
		args := append(fr.all(instr.Args), value.ZeroConstant) // clear names no key
		m.storeElement(StoringElement{Point: fr.here(), Map: args[0], Key: args[1], Element: value.ZeroConstant, Deletes: true})
	case ir.Fill, ir.FillText:
		if args := append(fr.all(instr.Args), nil); m.observing() {
			event := &Filling{Point: fr.here(), List: args[0], Over: args[1], IsText: instr.Op == ir.FillText}
			m.emit(event)
			if event.IsText {
				m.set(fr, instr.Dst, event.List)
			}
		}
	case ir.Send:
		m.escape(fr.all(instr.Args[1:]))
		m.send(fr.get(instr.Args[0]), fr.get(instr.Args[1]))
	case ir.Select:
		m.forgetQueue(fr.get(instr.Args[0]))
	default:
		if instr.Op == ir.Load && fr.get(instr.Args[0]) == value.ZeroConstant && m.absent == nil {
			return false // the body of a loop over nil
		}
		isFollowing := instr.Op == ir.Load || instr.Op == ir.FieldAddr || instr.Op == ir.ElementAddr
		if isFollowing && !m.observeFollowing(fr, instr) {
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
func (m *machine) deliver(fr *frame, results []*value.Value) {
	switch instr := fr.instr(); len(results) {
	case 0:
	case 1:
		m.set(fr, instr.Dst, m.follow(results[0], instr.Refers))
	default:
		m.set(fr, instr.Dst, tuple(results))
	}
}

func tuple(values []*value.Value) *value.Value {
	t := &value.Value{Fields: make([]value.Field, len(values))}
	for i, v := range values {
		t.Fields[i] = value.Field{Step: strconv.Itoa(i), Value: v}
	}
	return t
}

func (m *machine) evaluate(fr *frame, instr *ir.Instr) *value.Value {
	var x *value.Value
	if len(instr.Args) > 0 {
		x = fr.get(instr.Args[0])
	}
	switch instr.Op {
	case ir.Copy, ir.ElementAddr: // one place stands for all elements
		return x
	case ir.Concat:
		args := fr.all(instr.Args)
		// One turn of a loop stands for all, so what that adds up is no constant.
		if text := concatenated(args); text != nil && !fr.fn.Blocks[fr.block].InLoop {
			return text
		}
		return m.follow(withTextMarks(m.derive(fr.here(), args), args), instr.Refers)
	case ir.Cut:
		return x.With(value.CutList)
	case ir.Box:
		return box(x, instr.Name)
	case ir.Assert, ir.Upgrade:
		return m.assert(x, instr, fr.fn.InDependency)
	case ir.Asserted, ir.Implements, ir.MayImplement:
		return m.asserted(x, instr)
	case ir.Inject:
		if x.Is(value.AnyClient) {
			return x
		}
		return x.With(value.CachedClient)
	case ir.Alloc:
		p := m.newPlace(nil)
		p.Object.TypeName = instr.Name
		m.noteWritten(p)
		m.put(p, value.ZeroConstant)
		return value.PointerTo(p)
	case ir.MakeList, ir.MakeMap:
		list := m.newList(nil)
		list.Places[0].Object.TypeName = instr.Name
		m.noteWritten(list.Places[0])
		return list
	case ir.FieldAddr:
		return addressOf(x, instr.Name)
	case ir.Field:
		return asMapIf(instr.IsAPIMap, m.follow(x.Child(instr.Name), instr.Refers))
	case ir.Load:
		loaded := m.wired(instr.Slot, x, m.loadAll(x, "", instr.Refers))
		if instr.IsOnlyClient && m.Links.LacksMain && !loaded.Is(value.AnyClient) {
			return loaded.With(value.OwnIdentity)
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
			element.Flags |= value.OfKey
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
		if int(instr.Index) < len(x.Fields) {
			return m.follow(x.Fields[instr.Index].Value, instr.Refers)
		}
	case ir.Closure:
		made := &value.Value{Truth: value.NonZero, Funcs: []*value.Closure{{ID: instr.Name, Bindings: fr.all(instr.Args)}}}
		if m.SetUpOnly {
			m.noteClosure(fr.here(), made)
		}
		return made
	case ir.Element:
		return m.follow(m.withSpreadMarks(value.Unknown(), fr.all(instr.Args)), instr.Refers)
	case ir.Arithmetic:
		if isStep := (instr.Name == "+" || instr.Name == "-") && len(instr.Args) == 2 && instr.Args[1] < 0; isStep && len(x.Origins) > 0 && m.observing() {
			return m.increment(fr.here(), x)
		}
		return m.derive(fr.here(), fr.all(instr.Args))
	case ir.Derive:
		return m.follow(m.derive(fr.here(), fr.all(instr.Args)), instr.Refers)
	}
	return m.follow(value.Unknown(), instr.Refers)
}

func addressOf(pointer *value.Value, path string) *value.Value {
	address := &value.Value{Truth: value.NonZero, Flags: pointer.Flags & value.Blurred, Places: make([]*value.Place, len(pointer.Places))}
	for i, p := range pointer.Places {
		address.Places[i] = p.At(path)
	}
	return address
}

func box(x *value.Value, typeName string) *value.Value {
	if typeName == "" {
		return x
	}
	boxed := x.Clone()
	boxed.Types, boxed.Flags = []string{typeName}, x.Flags&^(value.WiredTypes|value.OtherTypes)|value.AllTypes
	if typeName == kube.NoDeepCopy && x.Truth == value.NonZero {
		boxed.Flags |= value.NoCopy
	}
	if len(x.Places) == 0 && !knowledge.GathersErrors(typeName) {
		boxed.Truth, boxed.Test = value.NonZero, nil
	} else if x.Truth != value.NonZero {
		boxed.Test = &value.Test{Of: x}
	}
	return boxed
}

func (m *machine) assert(x *value.Value, instr *ir.Instr, inDependency bool) *value.Value {
	if m.trial != nil && x.Is(value.Conflict) && kube.IsStatusError(instr.Name) {
		m.trial.guess()
	}
	if instr.Op == ir.Upgrade || instr.Name == "" {
		return m.follow(x, instr.Refers)
	}
	if actual := x.TypeName(); actual != "" && actual != instr.Name && (x.Truth == value.NonZero || x.Is(value.AllTypes)) {
		return value.ZeroConstant
	}
	asserted := m.follow(x, instr.Refers).Clone()
	asserted.Types = []string{instr.Name}
	if inDependency && !slices.Contains(x.PossibleTypes(), instr.Name) {
		asserted.Flags |= value.Unproven
	}
	isOther := func(p *value.Place) bool {
		return p.Parent == nil && p.Object.TypeName != instr.Name && slices.Contains(x.Types, p.Object.TypeName)
	}
	if fitting := slices.DeleteFunc(slices.Clone(asserted.Places), isOther); len(fitting) > 0 {
		asserted.Places = fitting
	}
	return asserted
}

// asserted returns the "ok" of the type assertion that gave x.
func (m *machine) asserted(x *value.Value, instr *ir.Instr) *value.Value {
	truth := m.truthOf(x)
	if truth == value.Zero {
		return value.ZeroConstant
	}
	areAllKnown := x.Is(value.WiredTypes) && !x.Is(value.OtherTypes) || truth == value.NonZero && len(x.Places) <= len(x.Types)
	if instr.Op != ir.Asserted && len(x.Types) > 0 && areAllKnown {
		answerFor := func(typeName string) model.Answer { return m.Program.Implements(typeName, instr.Callee.Interface) }
		answer := answerFor(x.Types[0])
		if (answer == model.No || answer == model.Yes && instr.Op == ir.Implements) && !slices.ContainsFunc(x.Types, func(typeName string) bool { return answerFor(typeName) != answer }) {
			return value.Definite(answer == model.Yes)
		}
	}
	return value.Unknown()
}

func (m *machine) lookup(container *value.Value, refers, isStruct bool) *value.Value {
	element := m.loadAll(container, "", refers)
	element = value.Unmarked(element, func(mark value.Mark) bool { return value.IsOfContainer(mark) }).Clone()
	element.ForgetTruth()
	element.Derived, element.Flags = value.JoinTaints(element.Taints(), container.Taints()), element.Flags|namingOf(element)
	element.Test = m.keyTest(container)
	if !refers && !isStruct {
		element.Origins = nil // a string has flowed out of the map, and is no part of it
	}
	return element
}

func (m *machine) appendTo(list *value.Value, added []*value.Value, spread bool) *value.Value {
	elements := m.contents(list)
	for _, v := range added {
		if spread {
			v = m.contents(v)
		}
		elements = m.Join(elements, v)
	}
	result, growth := m.newList(elements), &value.Growth{Places: list.Places, Origins: list.Origins, IsCut: list.Is(value.CutList)}
	result.Derived, result.Places[0].Object.Growth = list.Taints(), growth
	if spread {
		result.Truth = value.Opaque
	} else {
		growth.Added = added[0]
		m.noteFilled(result)
	}
	return result
}

// rangeKey returns the key of one turn of a loop over a map.
func (m *machine) rangeKey(at Point, container *value.Value) *value.Value {
	key := m.derive(at, []*value.Value{container})
	if !m.observing() {
		return key
	}
	event := &Ranging{at, container, key}
	m.emit(event)
	return event.Key
}

func (m *machine) length(at Point, list *value.Value) *value.Value {
	if m.observing() {
		m.emit(&Counting{at, list})
	}
	if m.truthOf(list) == value.Zero {
		return value.ZeroConstant
	}
	if t := m.trial; t != nil && !m.isOnPath() && m.truthOf(list) == value.NonZero && (m.mentionsConflict(list) || t.hasFilled(list)) {
		return value.Definite(true).With(value.Counter)
	}
	return &value.Value{Truth: value.Opaque, Derived: list.Taints(), Test: &value.Test{Of: list, IsLoose: true}}
}

// increment returns x + 1. A trial takes that for a count of failures, which a later branch may turn into an error.
func (m *machine) increment(at Point, x *value.Value) *value.Value {
	sum := m.derive(at, []*value.Value{x})
	if m.observing() && len(x.Origins) > 0 {
		event := &Stepping{Point: at, Number: x, Sum: sum}
		m.emit(event)
		sum = event.Sum
	}
	if m.trial != nil && !m.isOnPath() {
		sum.Truth, sum.Flags = value.NonZero, value.Counter
	}
	return sum
}

// isNonZero returns the bool x != 0, or x == 0 if negated.
func (m *machine) isNonZero(x *value.Value, negated bool) *value.Value {
	if t := m.truthOf(x); t.IsDefinite() {
		return value.Definite((t == value.NonZero) != negated)
	}
	return &value.Value{Truth: value.Opaque, Derived: x.Taints(), Test: &value.Test{Of: x, IsNegated: negated}}
}

func (m *machine) compare(at Point, x, y *value.Value, negated bool) *value.Value {
	if m.trial != nil && (x.Is(value.Conflict) || y.Is(value.Conflict)) {
		return value.Definite(negated) // a Conflict is no sentinel
	}
	if a, b := x.Constant(), y.Constant(); a != nil && b != nil {
		return value.Definite((a.Key() == b.Key()) != negated)
	}
	m.noteInspection([]*value.Value{x, y})
	answer := m.derive(at, []*value.Value{x, y})
	if x.Source != nil && y.Text != "" {
		answer.Test = &value.Test{Equals: subjectOf(x, y.Text), IsNegated: negated}
	} else if t := comparedKey(x, y, negated); t != nil {
		answer.Test = m.withStamp(t, x, y, negated)
	} else if observed := observedGenerationIn(x, y); observed != nil {
		answer.Test = &value.Test{Observed: observed, IsNegated: negated}
	}
	if negated {
		return m.announce(at, x, y, term.Less|term.Greater, answer)
	}
	return m.announce(at, x, y, term.Equal, answer)
}

// announce shows a comparison to the observers, and returns the answer that they leave.
func (m *machine) announce(at Point, x, y *value.Value, holdsIf term.Order, answer *value.Value) *value.Value {
	if !m.observing() || len(x.Marks)+len(y.Marks)+len(x.Origins)+len(y.Origins) == 0 {
		return answer
	}
	event := &Comparing{Point: at, X: x, Y: y, HoldsIfEqual: holdsIf&term.Equal != 0, IsOrdering: holdsIf != term.Equal && holdsIf != term.Less|term.Greater, Answer: answer}
	m.emit(event)
	return event.Answer
}

// order returns the bool x < y, or whichever the instruction asks for.
func (m *machine) order(at Point, x, y *value.Value, instr *ir.Instr) *value.Value {
	orders, a, b := term.Order(instr.Index), x.Constant(), y.Constant()
	asksIfPositive := b != nil && (orders == term.Greater && b == term.Zero || orders == term.Greater|term.Equal && b.Key() == term.One.Key())
	switch {
	case a != nil && b != nil:
		return value.Definite(term.Ordering(a, b)&orders != 0)
	case asksIfPositive && x.Is(value.Counter) && m.truthOf(x) == value.NonZero:
		return value.Definite(true)
	case asksIfPositive && instr.IsDuration && !m.isOnPath():
		return m.isNonZero(x, false) // a delay is not negative
	}
	return m.announce(at, x, y, orders, m.derive(at, []*value.Value{x, y}))
}

package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// This file is about where a NotFound can lead. The merging run fills a read's object whatever its error is,
// and keeps a fact for as long as no branch has ruled the NotFound out. One path can take the NotFound as given.

// noteMayBeMissing starts that fact.
func (m *machine) noteMayBeMissing(read *model.Read) {
	if m.observing() && !read.Call.ReadsMany() && read.Call.Op != knowledge.Upsert {
		m.perhapsHolds(fact.Claim{Kind: mayBeMissing, Read: read})
	}
}

// finding returns what follows from a read not having ended in NotFound.
func (m *machine) finding(read *model.Read) fact.Implication {
	if f := m.facts[fact.Claim{Kind: mayBeMissing, Read: read}]; f != nil {
		return fact.Implication{Losses: fact.Set{f}}
	}
	return fact.Implication{}
}

func isMayBeMissing(f *fact.Fact) bool { return f.Kind == mayBeMissing }

// MayBeMissing reports whether a path on which a read has found nothing can lead here.
func (at Point) MayBeMissing(read *model.Read) bool {
	f := at.m.facts[fact.Claim{Kind: mayBeMissing, Read: read}]
	return f != nil && at.m.sometimes.Has(f)
}

// findsNothing reports whether the run's one path takes it as given that a read gives NotFound.
func (m *machine) findsNothing(c call) bool {
	isIt := func(p Premise) bool { return p.absent != nil && p.absent.IsSameWay(c.site()) }
	return m.isOnPath() && m.observing() && slices.ContainsFunc(m.Course.Premises, isIt)
}

// notFound makes such a read. It leaves its target as it is.
func (m *machine) notFound(c call) []*value.Value {
	typeName := c.Type
	if c.Library.Op == knowledge.Get {
		typeName = c.object().TypeName()
	}
	read := m.newRead(c.site(), c.Library, c.Library.Source, typeName)
	m.name(c, read)
	m.absent, m.empty = read, c.object()
	err := &value.Value{Truth: value.NonZero, Term: term.Set(), Exact: &value.Exact{IsOfServer: true}}
	m.condition.Assume(hasReason(err.Term, "NewNotFound"), true, Given)
	results := c.ending(err)
	if c.Library.Op == knowledge.Fetch {
		results[0] = value.ZeroConstant
		// A clientset hands out an empty object.
		if c.Library.Source == knowledge.Uncached {
			results[0] = value.PointerTo(m.newPlace(value.ZeroConstant))
		}
		m.empty = results[0]
	}
	return results
}

// asksAboutEmpty reports whether a call is given that read's object. Its answer follows from that being empty, so a branch on it is a guess.
func (m *machine) asksAboutEmpty(c call) bool {
	return m.absent != nil && len(m.empty.Places) == 1 && slices.ContainsFunc(c.args, func(arg *value.Value) bool {
		return len(arg.Places) == 1 && arg.Places[0].Whole() == m.empty.Places[0].Whole()
	})
}

// loseNotFound gives that read up once its error may have gone through an unknown call, which can make anything of it.
func (m *machine) loseNotFound(c call) {
	if m.absent == nil || !c.Used {
		return
	}
	isInCallback := slices.ContainsFunc(m.absent.Site.Path(), c.site().IsSameWay)
	if isInCallback || c.TakesError && slices.ContainsFunc(c.args, m.isSomeError) {
		m.absent = nil
	}
}

// FoundNothing reports whether the run's one path has made the read of a NotFound premise, and has followed its error.
func (at Point) FoundNothing() bool { return at.m.absent != nil }

// observeFollowing looks at an instruction that goes through a pointer, or into a list, and reports whether the path goes on.
func (m *machine) observeFollowing(fr *frame, instr *ir.Instr) bool {
	through, isIndex := fr.get(instr.Args[0]), instr.Op == ir.ElementAddr
	switch {
	case m.isOnPath() && m.absent != nil && m.observing():
		if m.isNil(through) {
			m.panicAt(fr, isIndex)
		}
	case m.isOnPath():
		return isIndex || !m.isNil(through)
	case !m.observing(), through.Truth == value.NonZero, isIndex && instr.Args[1] >= 0: // a loop has no turn for an empty list
	default:
		if read, isWhole, hasNoError := m.emptiedBy(through); read != nil && fr.nextPosition().Line > 0 {
			m.emit(&Following{Point: fr.at(fr.nextPosition()), Read: read, IsIndex: isIndex, IsWhole: isWhole, HasNoError: hasNoError}, through)
		}
	}
	return true
}

// panicAt tells of the first panic after such a read. The path goes on, so that the guide sees the statement to its end.
func (m *machine) panicAt(fr *frame, isIndex bool) {
	if !m.hasPanicked {
		m.hasPanicked = true
		m.emit(&Following{Point: fr.at(fr.nextPosition()), Read: m.absent, IsIndex: isIndex})
	}
}

// nextPosition returns that of the instruction being run, or else of the next in its block that has one.
func (fr *frame) nextPosition() ir.Pos {
	for _, instr := range fr.fn.Blocks[fr.block].Instrs[fr.index:] {
		if instr.Pos.Line > 0 && instr.Op != ir.If && instr.Op != ir.IfError {
			return instr.Pos
		}
	}
	return ir.Pos{}
}

// emptiedBy returns a read whose NotFound would leave v nil here, or nil. isWhole is set if v is the object, and
// not a part of it, and hasNoError if a function has then returned it without passing the NotFound on.
func (m *machine) emptiedBy(v *value.Value) (read *model.Read, isWhole, hasNoError bool) {
	here := m.top.here()
	switch {
	case len(v.Origins) == 1 && v.Truth == value.Opaque && !v.Is(value.HandedOut):
		if here.MayBeMissing(v.Origins[0].Read) {
			return v.Origins[0].Read, false, false
		}
	case v.Test == nil || m.truthOf(v) == value.NonZero:
	case v.Test.Merge != nil:
		return m.emptiedOnSomePath(v.Test.Merge, v.Test.Index)
	case len(v.Places) == 1 && v.Places[0].Informer() != nil && v.Places[0].Parent == nil && here.MayBeMissing(v.Places[0].Informer()):
		return v.Places[0].Informer(), true, false
	}
	return nil, false, false
}

func (m *machine) emptiedOnSomePath(merge *value.Merge, index int) (read *model.Read, isWhole, hasNoError bool) {
	var typeName string
	if result := merge.Results[index]; len(result.Places) > 0 {
		typeName = typeOf(m.content(result.Places[0]))
	}
	for _, p := range merge.Paths {
		if p.Values[index].Truth != value.Zero || !m.allows(merge, p) {
			continue
		}
		for _, f := range p.Always {
			if f.Kind == missing && f.Read.Type == typeName && typeName != "" && m.top.here().MayBeMissing(f.Read) {
				return f.Read, true, p.Values[len(p.Values)-1].Truth != value.NonZero
			}
		}
	}
	return nil, false, false
}

// noteBlindDelete lets the error of a Delete be followed as that of a read is, while the primary may be in deletion.
func (m *machine) noteBlindDelete(c call, err *value.Value) {
	if !m.observing() || m.rootFunc.Does&ir.TouchesFinalizers == 0 || m.primary() == nil || c.at().PrimaryStays() != model.No {
		return
	}
	request := &model.Read{Site: c.site(), Call: c.Library, Type: c.Resource}
	if !c.Library.Typed {
		request.Type = c.object().TypeName()
	}
	request.First = request
	m.perhapsHolds(fact.Claim{Kind: blindDelete, Read: request})
	m.noteMayBeMissing(request)
	err.Test = &value.Test{WhenZero: m.finding(request), ErrorOf: request}
}

// BlindDeletes returns the requests, on some path to this point, to delete an object that was not read.
// MayBeMissing says whether a NotFound of theirs can lead here. They are only tracked in a root that touches finalizers.
func (at Point) BlindDeletes() []*model.Read {
	var requests []*model.Read
	for _, f := range at.m.sometimes {
		if f.Kind == blindDelete {
			requests = append(requests, f.Read)
		}
	}
	return requests
}

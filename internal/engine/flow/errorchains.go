package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/format"
)

// This file says, for one path, which error is inside which, and so what a test of one answers.

func (m *machine) refineError(c call, results []*value.Value) {
	err, last := c.object(), len(results)-1
	switch op := c.Library.Op; {
	case op == knowledge.Reduce:
		// Its result is its argument, or what is inside that.
	case op == knowledge.NewError:
		results[0] = madeAround(results[0], nil)
	case op == knowledge.Errorf:
		results[0] = madeAround(results[0], wrappedBy(c))
	case op == knowledge.Wrap || op == knowledge.Aggregate || op == knowledge.Terminal:
		results[0] = m.wrapping(c, results[0])
	case op == knowledge.ErrorIs && !results[0].Truth.IsDefinite() && mayHaveSentinel(err):
		// The only other error in it may be the trial's Conflict, which is no sentinel.
		answer := m.errorIs(err, c.arg(1))
		if answer != term.One && m.trial != nil && m.mentionsConflict(err) {
			answer = term.Zero
		}
		results[0] = results[0].WithTerm(answer)
	case results[last].Truth.IsDefinite() || m.trial != nil && m.mentionsConflict(err):
		// The trial knows its Conflict better.
	case op == knowledge.IgnoreOtherError:
		results[0] = err
		if !m.decide(err, true) || m.decide(&value.Value{Truth: value.Opaque, Term: m.reasonIs(err, c.Name())}, true) {
			results[0] = value.ZeroConstant
		}
	case op == knowledge.IsConflict || op == knowledge.IsNotFound || op == knowledge.IsOtherError:
		results[0] = results[0].WithTerm(m.reasonIs(err, c.Name()))
	case op == knowledge.ErrorIs:
		results[0] = results[0].WithTerm(m.errorIs(err, c.arg(1)))
	case op == knowledge.ErrorAs:
		results[last] = results[last].WithTerm(m.errorAs(c, err))
	}
}

func madeAround(err *value.Value, inner []*value.Value) *value.Value {
	made := err.WithExact(func(e *value.Exact) { *e = value.Exact{IsMade: true, Wraps: inner} })
	made.Truth, made.Test, made.Term = value.NonZero, nil, term.Set()
	return made
}

// wrappedBy returns the operands of the %w verbs in a call of Errorf.
func wrappedBy(c call) []*value.Value {
	var inner []*value.Value
	for _, verb := range format.Verbs(c.arg(0).Text) {
		if verb.Letter == 'w' && verb.Operand >= 0 {
			inner = append(inner, c.arg(verb.Operand+1))
		}
	}
	return inner
}

// wrapping returns the result of a call such as errors.Join, which is nil if all that it is given is.
func (m *machine) wrapping(c call, merged *value.Value) *value.Value {
	var inner []*value.Value
	for i, arg := range c.args {
		if arg.Text != "" && i > 0 {
			break // the rest is a message
		}
		members, areKnown := []*value.Value{arg}, true
		if arg.Exactly().Size != nil {
			members, areKnown = m.elementsOf(arg)
		}
		if !areKnown {
			return merged
		}
		for _, member := range members {
			if m.decide(member, true) {
				inner = append(inner, member)
			}
		}
	}
	if len(inner) == 0 {
		return value.ZeroConstant
	}
	return madeAround(merged, inner)
}

// chain returns an error and those inside it. unseen is the first of them that may hold any other, or nil.
func (m *machine) chain(err *value.Value) (members []*value.Value, unseen *value.Value) {
	members = []*value.Value{err}
	for i := 0; i < len(members); i++ {
		member := members[i]
		members = append(members, member.Exactly().Wraps...)
		isWhole := member.Exactly().IsMade || m.constantOf(member).IsConstant() || m.hasPlainType(member)
		if !isWhole && unseen == nil {
			unseen = member
		}
	}
	return members, unseen
}

// hasPlainType reports whether an error is of one of the user's types that neither wraps nor stands for another.
func (m *machine) hasPlainType(err *value.Value) bool {
	hasMethod := func(key string) bool {
		_, ok := m.Program.Method(err.TypeName(), key, false)
		return ok
	}
	return hasMethod("Error()_") && !slices.ContainsFunc([]string{"Unwrap()_", "Is(_)_", "As(_)_", "Status()_"}, hasMethod)
}

// cannotBe reports whether an error is known not to be the other value, a sentinel. The server sends none of the user's.
func (m *machine) cannotBe(err, other *value.Value) bool {
	if other.Term == nil {
		return false
	}
	name, isSentinel := other.Term.AsSentinel()
	isUsers := isSentinel && m.isUsersPackage(program.PackageOf(name))
	return isSentinel && (err.Exactly().IsMade || m.hasPlainType(err)) || isUsers && err.Exactly().IsOfServer
}

func (m *machine) isUsersPackage(path string) bool { return m.Program.Own(path+".init") != nil }

// hasReason returns the term for whether an API error has the reason that the named function is about. It has only one.
func hasReason(err *term.Term, function string) *term.Term {
	return term.Compare(err.Property("reason"), term.Text(knowledge.ReasonIn(function)), term.Equal)
}

func (m *machine) reasonIs(err *value.Value, function string) *term.Term {
	_, unseen := m.chain(err)
	if unseen == nil {
		return term.Zero
	}
	return hasReason(m.termOf(unseen), function)
}

func (m *machine) errorIs(err, target *value.Value) *term.Term {
	members, unseen := m.chain(err)
	wanted := m.constantOf(target)
	switch {
	case slices.ContainsFunc(members, func(member *value.Value) bool { return m.constantOf(member).Key() == wanted.Key() }):
		return term.One
	case unseen == nil || m.cannotBe(unseen, target):
		return term.Zero
	}
	return m.termOf(unseen).Has(wanted)
}

func (m *machine) errorAs(c call, err *value.Value) *term.Term {
	members, unseen := m.chain(err)
	i := slices.IndexFunc(members, func(member *value.Value) bool { return c.Type != "" && member.TypeName() == c.Type })
	switch {
	case i >= 0 && c.Results == 1:
		m.store(c.at(), c.arg(1), "", members[i])
		return term.One
	case i >= 0:
		return term.One
	case c.Type == "":
		return m.resultOf("as", []*value.Value{err}, true)
	case unseen == nil:
		return term.Zero
	}
	return m.termOf(unseen).Property("as " + c.Type)
}

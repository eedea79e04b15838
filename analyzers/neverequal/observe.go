package neverequal

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/varying"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var survey = &engine.Survey{New: func() flow.Observer { return &observer{} }}

type observer struct {
	varying.Tracker

	comparisons []*comparison
	// upsert is that of the CreateOrUpdate which is about to return, or nil.
	upsert *comparison
}

// comparison is one that always finds a difference.
type comparison struct {
	site *model.Site
	read *model.Read
	// field is the one that the server fills in, unless it is of pointers.
	field                    string
	isOfPointers, isByUpsert bool
	differs, agrees          *side

	// These depend on the difference: a write or an event, a Delete, a varying key in the template, and a status write.
	action, deletion, stamp, statusWrite *model.Site
	// skipped is a write that only the other side leads to.
	skipped *model.Site
	// passing and settled hold the constants that the status is given because of the difference, and otherwise.
	passing, settled []statusConstant
}

// side is a note on the paths that have taken one side of a branch on the answer.
type side struct {
	value.Marker

	of *comparison
}

// answer is on a bool or a text that says whether there is a difference.
type answer struct {
	value.Marker

	of *comparison
	// isSetIfEqual is set if it is zero for a difference.
	isSetIfEqual bool
}

// outcome is on the result of a CreateOrUpdate.
type outcome struct {
	value.Marker

	of *comparison
}

type statusConstant struct{ path, text string }

func (o *observer) Observe(event flow.Event) {
	switch e := event.(type) {
	case *flow.Called:
		o.observeResult(e)
	case *flow.Comparing:
		o.observeOperator(e)
	case *flow.Writing:
		o.observeUpsert(e)
	}
	if len(o.comparisons) > 0 && !event.At().IsOnOnePath() {
		o.observeEffect(event)
	}
}

func (o *observer) add(at flow.Point, c *comparison) *comparison {
	c.site, c.differs, c.agrees = at.Site(), &side{of: c}, &side{of: c}
	o.comparisons = append(o.comparisons, c)
	return c
}

func (o *observer) observeResult(e *flow.Called) {
	op, first := e.Library.Op, e.Library.Object
	if op == knowledge.Upsert && o.upsert != nil {
		e.Results[0], o.upsert = e.Results[0].Marked(&outcome{of: o.upsert}), nil
	}
	if op != knowledge.Equal && op != knowledge.Diff || !e.Arg(first+2).IsZeroConstant() || len(e.Results) == 0 {
		return
	}
	for i := range 2 {
		live, built, isLive := liveOperand(e.Point, e.Arg(first+i), e.Arg(first+1-i))
		if !isLive {
			continue
		}
		if field := leftToServer(e.Point, live, built, live.Origins[0], e.Library.Lopsided && i == 1); field != "" && !runsOnce(e.Point, live.Origins[0].Read) {
			c := o.add(e.Point, &comparison{read: live.Origins[0].Read, field: field})
			e.Results[0] = e.Results[0].Marked(&answer{of: c, isSetIfEqual: op == knowledge.Equal})
			return
		}
	}
}

// runsOnce reports whether a comparison is only made on creation, during deletion, or for a new hash or generation.
func runsOnce(at flow.Point, read *model.Read) bool {
	guards := []flow.Guard{flow.Missing(read), flow.StampDiffers(read)}
	if at.Primary() != nil {
		guards = append(guards, flow.Deleting(at.Primary()))
	}
	holds := func(g flow.Guard) bool {
		answer, _ := at.Holds(g)
		return answer == model.Yes
	}
	isObserved := func(input *value.Value) bool {
		return len(input.Origins) == 1 && input.Origins[0].Read.IsPrimary && strings.HasSuffix(input.Origins[0].Path, kube.ObservedGeneration)
	}
	isForNewSpec := func(d flow.Decider) bool { return slices.ContainsFunc(d.Inputs, isObserved) }
	return !at.IsOnOnePath() && (slices.ContainsFunc(guards, holds) || slices.ContainsFunc(at.Deciders(), isForNewSpec))
}

// observeUpsert looks at the comparison that CreateOrUpdate makes of what it has read and what its function has left.
func (o *observer) observeUpsert(e *flow.Writing) {
	origin, isLive := e.Content.Live()
	if e.Library.Op != knowledge.Upsert || !isLive || !e.Used {
		return
	}
	asRead := value.Unknown()
	asRead.Origins = []value.Origin{origin}
	if field := leftToServer(e.Point, asRead, e.Content, origin, false); field != "" && !runsOnce(e.Point, origin.Read) {
		o.upsert = o.add(e.Point, &comparison{read: origin.Read, field: field, isByUpsert: true})
	}
}

// observeOperator looks at == and != on two pointers, and on the result of a CreateOrUpdate.
func (o *observer) observeOperator(e *flow.Comparing) {
	if e.IsOrdering {
		return
	}
	for _, pair := range [][2]*value.Value{{e.X, e.Y}, {e.Y, e.X}} {
		result, isResult := value.FirstMark[*outcome](pair[0])
		switch text := pair[1].ConstantText(); {
		case isResult && (text == "unchanged" || text == "updated"):
			e.Answer = e.Answer.Marked(&answer{of: result.of, isSetIfEqual: e.HoldsIfEqual == (text == "unchanged")})
			return
		case areOtherPointers(pair[0], pair[1]) && e.Truth(e.X) != value.Zero && e.Truth(e.Y) != value.Zero && !runsOnce(e.Point, pair[0].Origins[0].Read):
			c := o.add(e.Point, &comparison{read: pair[0].Origins[0].Read, isOfPointers: true})
			e.Answer = e.Answer.Marked(&answer{of: c, isSetIfEqual: e.HoldsIfEqual})
			return
		}
	}
}

package why

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// witness describes each way on which one root reaches the line.
type witness struct {
	Question
	// ways holds the lines about each. The first two say which it is.
	ways [][]string
}

func (w *witness) Observe(event flow.Event) {
	at := event.At()
	if !at.HasPosition() || !w.covers(at.Site()) {
		return
	}
	var facts []string
	switch e := event.(type) {
	case *flow.Entering:
		facts = w.objects(at, e.Args...)
	case *flow.Calling:
		facts = w.objects(at, e.Args...)
	case *flow.Mutating:
		facts = w.objects(at, e.Pointer)
	case *flow.Ranging:
		facts = w.objects(at, e.Map)
	case *flow.Writing:
		facts = w.write(e)
	}
	w.add(at, facts)
}

func (w *witness) add(at flow.Point, facts []string) {
	root, through := at.Root(), "directly"
	if path := at.Site().Path(); len(path) > 1 {
		var calls []string
		for i, call := range path[:len(path)-1] {
			calls = append(calls, fmt.Sprintf("%s (%s)", path[i+1].Func, w.spell(call)))
		}
		through = "through " + strings.Join(calls, ", ")
	}
	way := []string{fmt.Sprintf("from %s, a %s (%s)", root.Site.Func, root.Role, w.spell(root.Site)), "  reached:  " + through}
	i := slices.IndexFunc(w.ways, func(other []string) bool { return other[1] == way[1] })
	if i < 0 {
		i, w.ways = len(w.ways), append(w.ways, way)
	}
	for _, fact := range facts {
		if !slices.Contains(w.ways[i], fact) {
			w.ways[i] = append(w.ways[i], fact)
		}
	}
}

// objects says where the live objects that the values are, or lie in, came from.
func (w *witness) objects(at flow.Point, values ...*value.Value) []string {
	var facts []string
	for _, v := range values {
		origins := slices.Clone(v.Origins)
		for _, p := range v.Places {
			if owner := at.Owner(p); owner != nil {
				origins = append(origins, at.Content(owner).Origins...)
			}
		}
		for _, o := range origins {
			facts = append(facts, "  object:   "+w.origin(o), "  guards:   "+guards(at, o.Read))
		}
	}
	return facts
}

func (w *witness) origin(o value.Origin) string {
	source := map[knowledge.Source]string{
		knowledge.Cached: "read from the cache", knowledge.Informer: "copied from an informer's cache",
		knowledge.Uncached: "read from the API server", knowledge.UnknownSource: "read by a client that may have a cache",
	}[o.Read.Source]
	if o.Shared {
		source = "an informer's own memory, handed out"
	}
	return fmt.Sprintf("%s, %s at %s", rule.Object(o.Read), source, w.spell(o.Read.Site))
}

func guards(at flow.Point, read *model.Read) string {
	var answers []string
	ask := func(name string, guard flow.Guard) {
		answer, cause := at.Holds(guard)
		if test := at.Test(guard); answer == model.Yes && test != nil {
			cause = "tested at " + test.Short()
		}
		if cause != "" {
			cause = " (" + cause + ")"
		}
		answers = append(answers, name+": "+answer.String()+cause)
	}
	ask("not being deleted", flow.NotDeleting(read))
	ask("lacks a finalizer", flow.LacksFinalizer(read, ""))
	ask("was not found", flow.Missing(read))
	return strings.Join(answers, "; ")
}

func (w *witness) write(e *flow.Writing) []string {
	var facts []string
	if _, isLive := e.Content.Live(); !isLive && e.Content.Is(value.Open) {
		facts = append(facts, "  object:   of unknown origin")
	} else if !isLive {
		facts = append(facts, "  object:   built in memory")
	}
	for change := range value.MarksOf[*flow.Change](e.Content) {
		if change.Certainty == flow.Certain {
			facts = append(facts, fmt.Sprintf("  changed:  %s at %s", kube.Display(change.Path), w.spell(change.Site)))
		}
	}
	if e.Judged != nil {
		facts = append(facts, "  Conflict: "+w.fate(e.Judged))
	}
	return facts
}

func (w *witness) fate(write *model.Write) string {
	switch retry, fate := write.Retry, write.Fate; {
	case retry != nil && retry.Loop != nil:
		return "retried at " + w.spell(retry.Loop)
	case retry != nil:
		return "retried by a loop"
	case fate.End == nil || fate.Outcome == model.Handled:
		return fate.Outcome.String()
	default:
		return fmt.Sprintf("%s; the error ends at %s", fate.Outcome, w.spell(fate.End))
	}
}

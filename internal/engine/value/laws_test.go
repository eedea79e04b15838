package value

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
)

// world makes random values over a few places and reads.
type world struct {
	*Joiner
	*rand.Rand
	places  []*Place
	live    []*Value
	reached []string
}

func newWorld(seed uint64, places, most int) *world {
	w := &world{Rand: rand.New(rand.NewPCG(seed, 0))}
	w.Joiner = &Joiner{
		Steps: new(int), Targets: Limit{most, "targets"}, Marks: Limit{most, "marks"},
		Terms:   func(_, _ *Value) *term.Term { return nil },
		Reached: func(cause string) { w.reached = append(w.reached, cause) },
	}
	for i := range places {
		object := Unknown()
		object.Origins = []Origin{NewVersion(&model.Read{Site: &model.Site{Pos: model.Pos{Line: i + 1}}})}
		w.places, w.live = append(w.places, NewPlace(i+1, ZeroConstant)), append(w.live, object)
	}
	return w
}

func (w *world) value(depth int) *Value {
	text := &Value{Truth: NonZero, Text: fmt.Sprint(w.IntN(2))}
	v := []*Value{ZeroConstant, Unknown(), text, PointerTo(w.places[w.IntN(3)]), w.live[w.IntN(3)]}[w.IntN(5)]
	for i := w.IntN(3); depth > 0 && i > 0; i-- {
		v = v.WithChild([]string{"A", "B"}[w.IntN(2)], w.value(depth-1))
	}
	return v
}

// meaning spells all that can be seen of a value, in an order that does not depend on how it was made.
func meaning(v *Value, depth int) string {
	words := strings.Fields(v.String())
	slices.Sort(words)
	text := fmt.Sprint(v.Truth&Zero, v.Truth&NonZero, v.Truth&Opaque, v.Flags, words)
	if depth > 0 {
		text += "{" + meaning(v.Child("A"), depth-1) + meaning(v.Child("B"), depth-1) + "}"
	}
	return text
}

func TestJoinIsALattice(t *testing.T) {
	for seed := range uint64(2000) {
		w := newWorld(seed, 3, 64)
		a, b, c := w.value(2), w.value(2), w.value(2)
		before := meaning(a, 2)
		for law, sides := range map[string][2]*Value{
			"commutative": {w.Join(a, b), w.Join(b, a)},
			"idempotent":  {w.Join(a, a.Clone()), a},
			"unit":        {w.Join(nil, a), a},
		} {
			if left, right := meaning(sides[0], 2), meaning(sides[1], 2); left != right {
				t.Fatalf("seed %d: not %s:\n%s\n%s", seed, law, left, right)
			}
		}
		if left, right := meaning(w.Join(w.Join(a, b), c), 0), meaning(w.Join(a, w.Join(b, c)), 0); left != right {
			t.Fatalf("seed %d: not associative:\n%s\n%s", seed, left, right)
		}
		a.WithChild("A", b)
		if meaning(a, 2) != before {
			t.Fatalf("seed %d: a value has changed", seed)
		}
	}
}

func TestALimitBlursAndIsRecorded(t *testing.T) {
	w := newWorld(1, 3, 2)
	two := w.Join(PointerTo(w.places[0]), PointerTo(w.places[1]))
	if two.Is(Blurred) || len(w.reached) > 0 {
		t.Fatalf("%v is within the limit, but has reached %q", two, w.reached)
	}
	if three := w.Join(two, PointerTo(w.places[2])); !three.Is(Blurred) || !slices.Equal(w.reached, []string{"targets"}) {
		t.Fatalf("%v is past the limit, and has reached %q", three, w.reached)
	}
}

func TestHeapsNeverChange(t *testing.T) {
	w := newWorld(1, 100, 64)
	type snapshot struct {
		heap *Heap
		held map[*Place]*Value
	}
	var snapshots []snapshot
	var heap *Heap
	held := map[*Place]*Value{}
	for range 300 {
		p, v := w.places[w.IntN(len(w.places))], w.value(0)
		heap, held[p] = heap.Set(p.Object, v), v
		snapshots = append(snapshots, snapshot{heap, maps.Clone(held)})
	}
	for i, s := range snapshots {
		other := snapshots[w.IntN(len(snapshots))].heap
		joined := w.JoinHeaps(s.heap, other)
		for p, v := range s.held {
			if s.heap.Get(p.Object) != v {
				t.Fatalf("heap %d has lost what it held", i)
			}
			if got, want := meaning(joined.Get(p.Object), 0), meaning(w.Join(v, other.Get(p.Object)), 0); got != want {
				t.Fatalf("a join with heap %d holds %s, want %s", i, got, want)
			}
		}
	}
}

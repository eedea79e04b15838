package flow

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// world makes random values over a few places and reads.
type world struct {
	*machine
	*rand.Rand
	places []*Place
	live   []*Value
}

func newWorld(seed uint64) *world {
	w := &world{machine: newMachine(Options{}), Rand: rand.New(rand.NewPCG(seed, 0))}
	for i := range 3 {
		site := &model.Site{Pos: model.Pos{Line: i + 1}}
		w.places, w.live = append(w.places, w.newPlace(nil)), append(w.live, liveObject(w.newRead(site, knowledge.Call{}, knowledge.Cached, "")))
	}
	return w
}

func (w *world) value(depth int) *Value {
	v := []*Value{zero, opaque(), {truth: NonZero, text: fmt.Sprint(w.IntN(2))}, pointerTo(w.places[w.IntN(3)]), w.live[w.IntN(3)]}[w.IntN(5)]
	for i := w.IntN(3); depth > 0 && i > 0; i-- {
		v = v.withChild([]string{"A", "B"}[w.IntN(2)], w.value(depth-1))
	}
	return v
}

// meaning spells all that can be seen of a value, in an order that does not depend on how it was made.
func meaning(v *Value, depth int) string {
	words := strings.Fields(v.String())
	slices.Sort(words)
	text := fmt.Sprint(v.truth&Zero, v.truth&NonZero, v.truth&Opaque, v.flags, words)
	if depth > 0 {
		text += "{" + meaning(v.Child("A"), depth-1) + meaning(v.Child("B"), depth-1) + "}"
	}
	return text
}

func TestJoinIsALattice(t *testing.T) {
	for seed := range uint64(2000) {
		w := newWorld(seed)
		a, b, c := w.value(2), w.value(2), w.value(2)
		for law, sides := range map[string][2]*Value{
			"commutative": {w.join(a, b), w.join(b, a)},
			"idempotent":  {w.join(a, a.clone()), a},
			"unit":        {w.join(nil, a), a},
		} {
			if left, right := meaning(sides[0], 2), meaning(sides[1], 2); left != right {
				t.Fatalf("seed %d: not %s:\n%s\n%s", seed, law, left, right)
			}
		}
		if left, right := meaning(w.join(w.join(a, b), c), 0), meaning(w.join(a, w.join(b, c)), 0); left != right {
			t.Fatalf("seed %d: not associative:\n%s\n%s", seed, left, right)
		}
	}
}

func TestHeapsNeverChange(t *testing.T) {
	w := newWorld(1)
	for range 100 {
		w.places = append(w.places, w.newPlace(zero))
	}
	type snapshot struct {
		heap *heap
		held map[*Place]*Value
	}
	var snapshots []snapshot
	held := map[*Place]*Value{}
	for range 300 {
		p, v := w.places[w.IntN(len(w.places))], w.value(0)
		w.put(p, v)
		held[p] = v
		snapshots = append(snapshots, snapshot{w.heap, maps.Clone(held)})
	}
	for i, s := range snapshots {
		other := snapshots[w.IntN(len(snapshots))].heap
		joined := w.joinHeaps(s.heap, other)
		for p, v := range s.held {
			if s.heap.get(p.object) != v {
				t.Fatalf("heap %d has lost what it held", i)
			}
			if got, want := meaning(joined.get(p.object), 0), meaning(w.join(v, other.get(p.object)), 0); got != want {
				t.Fatalf("a join with heap %d holds %s, want %s", i, got, want)
			}
		}
	}
}

func TestFactSets(t *testing.T) {
	w := newWorld(2)
	draw := func() (set factSet) {
		for range w.IntN(8) {
			set = set.union(w.factsOf(claim{detail: fmt.Sprint(w.IntN(10))}))
		}
		return set
	}
	for range 1000 {
		a, b := draw(), draw()
		for _, f := range w.facts {
			inA, inB := slices.Contains(a, f), slices.Contains(b, f)
			if a.union(b).has(f) != (inA || inB) || a.intersect(b).has(f) != (inA && inB) || a.minus(b).has(f) != (inA && !inB) {
				t.Fatalf("%v and %v disagree about %v", a, b, f)
			}
		}
	}
}

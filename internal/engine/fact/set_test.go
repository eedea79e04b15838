package fact

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSetsAgreeWithMembership(t *testing.T) {
	random, table := rand.New(rand.NewPCG(2, 0)), Table{}
	draw := func(set Set) Set {
		for range random.IntN(8) {
			set = set.Union(table.SetOf(Claim{Detail: fmt.Sprint(random.IntN(10))}))
		}
		return set
	}
	for i := range 1000 {
		a := draw(nil)
		b := draw(nil)
		if i%2 == 0 {
			b = draw(a) // sets that share memory take a shortcut
		}
		for _, f := range table {
			inA, inB := slices.Contains(a, f), slices.Contains(b, f)
			got := [3]bool{a.Union(b).Has(f), a.Intersect(b).Has(f), a.Minus(b).Has(f)}
			if want := [3]bool{inA || inB, inA && inB, inA && !inB}; got != want {
				t.Fatalf("the union, intersection and difference of %v and %v have %v: %v, want %v", a, b, f, got, want)
			}
		}
	}
}

func TestEqualClaimsShareAFact(t *testing.T) {
	type note struct{ Tag }
	table, first, second := Table{}, &note{}, &note{}
	made := table.Of(Claim{Note: first})
	if table.Of(Claim{Note: first}) != made {
		t.Error("one claim has two facts")
	}
	if table.Of(Claim{Note: second}) == made {
		t.Error("two notes have one fact")
	}
}

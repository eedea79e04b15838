// Package model is what the passes learn about a package's reconcilers, and all
// that the rules see of them. A site that runs in several contexts is observed
// once in each.
package model

import (
	"cmp"
	"iter"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Model holds the observations for one package.
type Model struct {
	Writes        []*Write
	Comparisons   []*Comparison
	Replacements  []*Replacement
	KeyUses       []*KeyUse
	KeySaves      []*KeySave
	FinalizerAdds []*FinalizerAdd
	Erasures      []*Erasure
	Patches       []*Patch
	Upserts       []*Upsert
	SharedChanges []*SharedChange
	MapOrders     []*MapOrder
	Returns       []*Return

	// Cuts are the places where a limit stopped the analysis.
	Cuts []Cut
	// UncachedTypes are the types in a visible DisableFor.
	UncachedTypes []string
}

// Pos is a position that means the same in every process.
type Pos struct {
	File   string
	Offset int
	Line   int
	Column int
}

// Compare orders positions by file, then offset.
func (p Pos) Compare(other Pos) int {
	return cmp.Or(cmp.Compare(p.File, other.File), cmp.Compare(p.Offset, other.Offset))
}

// Short spells the position for a message.
func (p Pos) Short() string { return filepath.Base(p.File) + ":" + strconv.Itoa(p.Line) }

// Site is a position together with the calls that led to it.
type Site struct {
	Pos
	Package string
	Func    string // the enclosing declaration, as "package.Type.Method"
	Caller  *Site
}

// Chain yields the site and then its callers, innermost first.
func (s *Site) Chain() iter.Seq[*Site] {
	return func(yield func(*Site) bool) {
		for link := s; link != nil && yield(link); link = link.Caller {
		}
	}
}

// In returns the innermost link of the chain that lies in the package, or nil.
func (s *Site) In(pkg string) *Site {
	for link := range s.Chain() {
		if link.Package == pkg {
			return link
		}
	}
	return nil
}

// Path returns the chain, outermost first.
func (s *Site) Path() []*Site {
	path := slices.Collect(s.Chain())
	slices.Reverse(path)
	return path
}

// Role says who calls a function at which the analysis starts.
type Role uint8

// The roles of a function.
const (
	Library      Role = iota // callers unknown
	Reconcile                // controller-runtime
	KeyHandler               // a work queue, which retries on error
	Worker                   // takes items from a work queue itself
	WatchHandler             // an informer, which never retries
)

// Root is a function at which the analysis started.
type Root struct {
	Site *Site
	Role Role
	// TakesObject is set if unseen callers hand it an object.
	TakesObject bool
}

// Cut records that a limit stopped the analysis of a root.
type Cut struct {
	Root  *Root
	Limit string
}

// Read is a call that brings an object from the cluster.
type Read struct {
	Site   *Site
	Call   kube.Call
	Source kube.Source
	Type   string // "" if unknown
	// First is the earliest read into the same variable.
	First  *Read
	Serial int
}

// SameObject reports whether two reads are taken to be of one object.
func (r *Read) SameObject(other *Read) bool {
	return r.First == other.First || r.Type != "" && r.Type == other.Type
}

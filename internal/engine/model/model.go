// Package model holds the terms in which the engine and the rules speak: places
// in the code, roots, reads and writes, and answers that may be unknown.
package model

import (
	"cmp"
	"iter"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// Answer is the answer to a question about the code. A finding needs Yes or No.
type Answer uint8

// The answers.
const (
	Unknown Answer = iota
	Yes
	No
)

func (a Answer) String() string { return [...]string{"unknown", "yes", "no"}[a] }

// Doubt is something that the analysis could not establish.
type Doubt struct {
	Site  *Site
	Cause string
}

// Reflection is a call that hands a live object, or a part of one, to package reflect. What is read or set through that is not seen.
type Reflection struct {
	Site *Site
	Read *Read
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
	// Ambiguous is set for a call that has several possible callees, so that it may never lead to this one.
	Ambiguous bool
	// Also holds further calls that would have run the same, and took this call's result.
	Also []*Site
}

// Chain yields the site and then its callers, innermost first.
func (s *Site) Chain() iter.Seq[*Site] {
	return func(yield func(*Site) bool) {
		for link := s; link != nil && yield(link); link = link.Caller {
		}
	}
}

// IsSameWay reports whether two sites are one position, reached through the same calls.
func (s *Site) IsSameWay(other *Site) bool {
	for s != nil && other != nil && s.Pos == other.Pos {
		s, other = s.Caller, other.Caller
	}
	return s == nil && other == nil
}

// Moved returns the site as it is below another call, if it is below the first. Otherwise it returns s, which may be nil.
func (s *Site) Moved(from, to *Site) *Site {
	if s == nil {
		return nil
	}
	if s == from {
		return to
	}
	caller := s.Caller.Moved(from, to)
	if caller == s.Caller {
		return s
	}
	return &Site{Pos: s.Pos, Package: s.Package, Func: s.Func, Ambiguous: s.Ambiguous, Caller: caller}
}

// Path returns the chain, outermost first.
func (s *Site) Path() []*Site {
	path := slices.Collect(s.Chain())
	slices.Reverse(path)
	return path
}

// CountShared returns how many links two paths start with alike.
func CountShared(a, b []*Site) int {
	shared := 0
	for shared < min(len(a), len(b)) && a[shared].Pos == b[shared].Pos {
		shared++
	}
	return shared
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
	QuietHandler             // a work queue, which retries on error and does not log a Conflict
	Runnable                 // the manager, which stops on error
)

func (r Role) String() string {
	return [...]string{
		"function with unseen callers", "reconciler", "work queue handler", "work queue worker", "watch handler", "change handler", "runnable",
	}[r]
}

// Reconciles reports whether a work queue is behind the function.
func (r Role) Reconciles() bool { return r != Library && r != WatchHandler && r != Runnable }

// Root is a function at which the analysis started.
type Root struct {
	ID string
	// IsUnused is set if nothing names it, and no library is known to call it.
	IsUnused bool
	// IsUncalled is set for a method that nothing names either, but that a library could call.
	IsUncalled bool
	// IsUnreached is set for a method that only the user's interfaces can lead to, although no other root was seen to.
	IsUnreached bool
	Site        *Site
	Role        Role
	// TakesObject is set if unseen callers hand it an object.
	TakesObject bool
}

// Read is a call that brings an object from the cluster.
type Read struct {
	Site   *Site
	Call   knowledge.Call
	Source knowledge.Source
	Type   string // "" if unknown
	// IsWorkload is set if that type rolls pods from a template.
	IsWorkload bool
	// First is the earliest read into the same variable.
	First  *Read
	Serial int
	// Name is the object's name, if that is a constant. NamedBy is another
	// object's read, if the name comes from its spec, labels or annotations.
	Name    string
	NamedBy *Read
	// Repeats is the read of an object of the same type whose own name this one uses.
	Repeats *Read
	// Spelling is how the function with the read builds the name.
	Spelling Spelling
	// Shares is set if the object's maps and lists are the cache's own.
	Shares bool
	// MayBeCopy is set if one of the user's own types may stand behind the lister, and so copy the object.
	MayBeCopy bool
	// IsPrimary is set for the object that the pass is for.
	IsPrimary bool
	// IsAssumed is set if there is no call: it only stands for the version of an object that an unseen caller passes.
	IsAssumed bool
	// IsInLoop is set if a loop may make it again, and IsAmbiguous if the merged paths give it different variables to fill.
	IsInLoop, IsAmbiguous bool
}

// Spelling is a name as it is built within one declaration, such as Pattern "%-primary" from Parts "canary.Name".
type Spelling struct{ Pattern, Parts string }

// IsNamedAs says whether two reads use one name, as far as the spellings show.
func (r *Read) IsNamedAs(other *Read) Answer {
	switch {
	case r.Repeats == other || other.Repeats == r:
		return Yes
	case r.Spelling.Parts == "" || r.Spelling.Parts != other.Spelling.Parts || r.Site.Func != other.Site.Func:
		return Unknown
	case r.Spelling == other.Spelling:
		return Yes
	}
	return No
}

// SameObject says whether two reads are of one object.
func (r *Read) SameObject(other *Read) Answer {
	switch {
	case r.First == other.First:
		return Yes
	case !r.MayShareType(other), r.Name != other.Name && r.Name != "" && other.Name != "", r.IsNamedAs(other) == No:
		return No
	case r.NamedBy != nil && r.NamedBy.First == other.First, other.NamedBy != nil && other.NamedBy.First == r.First:
		return No
	}
	return Unknown
}

// MayShareType reports whether two reads can be of one kind of object.
func (r *Read) MayShareType(other *Read) bool {
	return r.Type == "" || other.Type == "" || r.Type == other.Type
}

// MayBe reports whether two reads can be of one object.
func (r *Read) MayBe(other *Read) bool { return r.SameObject(other) != No }

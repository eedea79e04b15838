package knowledge

import (
	"cmp"
	"go/types"
	"slices"
	"strings"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// row describes some functions or methods. Names are separated by spaces, and
// one that ends in * is a prefix.
//
// A full name wins over a prefix. Among prefixes the longer import path wins, and then the longer prefix.
type row struct {
	// in holds import paths. One that ends in /... covers those below it, and none at all covers every package.
	in []string
	// members are both functions and methods.
	funcs, methods, members string
	// when, if set, narrows the row to some of them.
	when func(method) bool
	call Call
}

func in(paths ...string) []string { return paths }

var tables = [][]row{machinery, controllerRuntime, clientGo, standardLibrary, frameworks, errorLibraries, loggers, utilities}

// entry is one name of a row, in one of its packages.
type entry struct {
	*row
	pkg, name            string
	below                bool
	forFuncs, forMethods bool
}

// lookupTable holds the entries with a full name, by that name, and the others in order of precedence.
type lookupTable struct {
	named    map[string][]entry
	prefixed []entry
}

var lookup = sync.OnceValue(func() lookupTable {
	table := lookupTable{named: map[string][]entry{}}
	for _, rows := range tables {
		for i := range rows {
			for _, e := range rows[i].entries() {
				var isPrefix bool
				e.name, isPrefix = strings.CutSuffix(e.name, "*")
				if isPrefix {
					table.prefixed = append(table.prefixed, e)
				} else {
					table.named[e.name] = append(table.named[e.name], e)
				}
			}
		}
	}
	slices.SortStableFunc(table.prefixed, func(a, b entry) int { return cmp.Or(len(b.pkg)-len(a.pkg), len(b.name)-len(a.name)) })
	return table
})

func (r *row) entries() []entry {
	var entries []entry
	paths := r.in
	if paths == nil {
		paths = in("/...")
	}
	for _, path := range paths {
		pkg, below := strings.CutSuffix(path, "/...")
		add := func(names string, forFuncs, forMethods bool) {
			for name := range strings.FieldsSeq(names) {
				entries = append(entries, entry{r, pkg, name, below, forFuncs, forMethods})
			}
		}
		add(r.funcs, true, false)
		add(r.methods, false, true)
		add(r.members, true, true)
	}
	return entries
}

// covers reports whether the entry is about m, which is declared in pkg. Its Func is nil if only the name is known.
func (e entry) covers(pkg string, m method) bool {
	if pkg != e.pkg && (!e.below || e.pkg != "" && !kube.Within(pkg, e.pkg)) {
		return false
	}
	isOfKind := e.forMethods && m.receiver != nil || e.forFuncs && m.receiver == nil
	return isOfKind && (e.when == nil || m.Func != nil && e.when(m))
}

// findEntry returns the entry that decides for a function, or nil.
func findEntry(pkg, name string, m method) *entry {
	table := lookup()
	for i, e := range table.named[name] {
		if e.covers(pkg, m) {
			return &table.named[name][i]
		}
	}
	for i, e := range table.prefixed {
		if strings.HasPrefix(name, e.name) && e.covers(pkg, m) {
			return &table.prefixed[i]
		}
	}
	return nil
}

func find(pkg, name string, m method) Call {
	if e := findEntry(pkg, name, m); e != nil {
		return e.call
	}
	return Call{}
}

// Classify looks a function up in the tables. For a method, receiver is the
// static type that it is called on.
func Classify(fn *types.Func, receiver types.Type, helpers Helpers) Call {
	fn = fn.Origin()
	if fn.Pkg() == nil {
		return Call{Op: Pure} // error.Error
	}
	path := fn.Pkg().Path()
	if call, ok := helpers.classify(path, fn.Name()); ok {
		return call
	}
	m := method{Func: fn, receiver: receiver}
	return m.refine(find(path, fn.Name(), m))
}

// Forwarded returns the entry for a package-level variable that only forwards
// to a library function, as ctrl.CreateOrUpdate does.
func Forwarded(v types.Object) (Call, bool) {
	call := find(v.Pkg().Path(), v.Name(), method{})
	return call, v.Pkg().Path() == kube.RuntimeModule || call.Op == AddToScheme
}

// IsTabled reports whether the rows say all that matters of a package, so that its bodies are never read.
func IsTabled(pkg string) bool {
	return kube.IsKubernetes(pkg) || slices.ContainsFunc(lookup().prefixed, func(e entry) bool { return e.name == "" && e.covers(pkg, method{}) })
}

// ReadsContent reports whether a library function with the given full name turns
// all of a struct into text or bytes, as the first step of a digest does.
func ReadsContent(function string) bool {
	return strings.HasPrefix(function, "fmt.") || hasAnyPrefix(kube.ShortName(function), "Marshal", "String", "Encode")
}

func hasAnyPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

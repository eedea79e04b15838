// Package program puts summaries together: it finds a function by its name, a
// method by its receiver, and what each function does through those that it calls.
package program

import (
	"strings"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Func is a function with what follows from the rest of the program.
type Func struct {
	*ir.Func
	// Role and Given start as the summary's. The link stage sets them for a function that set-up code registers.
	Role  model.Role
	Given knowledge.Source
	// Does holds its effects, and those of all that it calls or mentions.
	Does ir.Effects
	// Called is set if some function calls it by name, and CalledNearby if one of its own package does.
	Called, CalledNearby bool
	// Exposed is set if an exported function other than a root leads to it.
	Exposed      bool
	InDependency bool
	// isNamed is set if some function calls it by name, or takes it as a value.
	isNamed bool

	uses, users []*Func
}

// Uses returns the functions that it calls or mentions.
func (fn *Func) Uses() []*Func { return fn.uses }

// IsUnused reports whether nothing names the function, and neither Go nor a known library calls it.
// An exported method may still be called through a library's interface.
func (fn *Func) IsUnused() bool {
	name := fn.ID[strings.LastIndex(fn.ID, ".")+1:]
	isEntry := name == "main" || name == "init" || strings.HasPrefix(name, "init#") || fn.Role != model.Library
	return len(fn.users) == 0 && !isEntry && !strings.Contains(name, "$") && (!fn.Exported || !strings.HasPrefix(fn.ID, "("))
}

// HasNoUsers reports whether none of the user's functions can call it.
func (fn *Func) HasNoUsers() bool { return len(fn.users) == 0 }

// IsOnlyBehindInterface reports whether it is a method that the user's code can call through an interface, and in no other way.
func (fn *Func) IsOnlyBehindInterface() bool {
	return len(fn.users) > 0 && !fn.isNamed && fn.Role == model.Library
}

// Dependencies returns the summaries of another module's package, or nil if they cannot be had.
type Dependencies func(path string) *ir.Package

// Program is the user's packages, and those of other modules once they are asked for.
// Its methods may be called at the same time.
type Program struct {
	*index
	// Funcs holds the user's functions, imports first.
	Funcs []*Func
	// Workloads are those that the packages were summarised with.
	Workloads kube.Workloads

	declaring    map[string][]string // method key to the user's types that have it
	implementers sync.Map            // *ir.Signature, the first of an interface, to []string
	binaries     map[string][]string
	unstructured map[string]bool
	assigned     func() map[string]bool
	dependencies Dependencies
	opened       sync.Map // import path to func() *index

	mu          sync.Mutex
	openedFuncs []*Func
}

// index finds the functions and methods of some packages.
type index struct {
	funcs   map[string]*Func
	methods map[string]map[string]ir.Method // by type and key
}

// New puts packages together. imports holds those of each of the user's packages, by path, or is
// nil if all are built into one binary. dependencies may be nil.
func New(packages []*ir.Package, imports map[string][]string, dependencies Dependencies) *Program {
	p := &Program{declaring: map[string][]string{}, dependencies: dependencies, binaries: binariesOf(imports)}
	p.unstructured = map[string]bool{}
	p.assigned = sync.OnceValue(p.findAssigned)
	p.index, p.Funcs = newIndex(packages)
	for _, pkg := range packages {
		for _, name := range pkg.Unstructured {
			p.unstructured[strings.TrimSuffix(name, "List")] = true
		}
		for _, t := range pkg.Types {
			for _, method := range t.Methods {
				p.declaring[method.Key] = append(p.declaring[method.Key], t.Name)
			}
		}
	}
	p.connect(p.index, p.Funcs)
	return p
}

func newIndex(packages []*ir.Package) (*index, []*Func) {
	x := &index{funcs: map[string]*Func{}, methods: map[string]map[string]ir.Method{}}
	var all []*Func
	for _, pkg := range packages {
		for _, summary := range pkg.Funcs {
			fn := &Func{Func: summary, Role: summary.Role, Given: summary.Given, Does: summary.Effects}
			x.funcs[fn.ID], all = fn, append(all, fn)
		}
		for _, t := range pkg.Types {
			x.methods[t.Name] = make(map[string]ir.Method, len(t.Methods))
			for _, method := range t.Methods {
				x.methods[t.Name][method.Key] = method
			}
		}
	}
	return x, all
}

// IsUnstructured reports whether the named type, or its list, is Unstructured or embeds that.
func (p *Program) IsUnstructured(typeName string) bool {
	return kube.IsUnstructured(typeName) || p.unstructured[typeName]
}

// ReadsDependencies reports whether Find can give more than Own.
func (p *Program) ReadsDependencies() bool { return p.dependencies != nil }

// Own returns the user's function with an ID, or nil.
func (p *Program) Own(id string) *Func { return p.funcs[id] }

// Find is Own, but also summarises the package of another module's function.
func (p *Program) Find(id string) *Func {
	if fn := p.funcs[id]; fn != nil {
		return fn
	}
	return p.open(id).funcs[id]
}

// Method returns an entry of a type's method set. It looks in other modules if asked to.
func (p *Program) Method(typeName, key string, anywhere bool) (ir.Method, bool) {
	methods, ok := p.methods[typeName]
	if !ok && anywhere {
		methods = p.open(typeName).methods[typeName]
	}
	method, ok := methods[key]
	return method, ok
}

// MethodNamed returns the function behind a method of one of the user's types, or nil.
func (p *Program) MethodNamed(typeName, name string) *Func {
	for key, method := range p.methods[typeName] {
		if strings.HasPrefix(key, name+"(") {
			return p.funcs[method.Func]
		}
	}
	return nil
}

var nothing = &index{}

// open returns the package of another module that declares a function or a type.
func (p *Program) open(id string) *index {
	if p.dependencies == nil {
		return nothing
	}
	path := PackageOf(id)
	load, ok := p.opened.Load(path)
	if !ok {
		load, _ = p.opened.LoadOrStore(path, sync.OnceValue(func() *index {
			pkg := p.dependencies(path)
			if pkg == nil {
				return nothing
			}
			x, funcs := newIndex([]*ir.Package{pkg})
			for _, fn := range funcs {
				fn.InDependency = true
			}
			p.connect(x, funcs)
			p.mu.Lock()
			defer p.mu.Unlock()
			p.openedFuncs = append(p.openedFuncs, funcs...)
			return x
		}))
	}
	return load.(func() *index)()
}

// PackageOf returns the import path in the ID of a function, or in the name of a type.
func PackageOf(id string) string {
	id = strings.TrimLeft(id, "(*")
	if end := strings.IndexAny(id, ")["); end >= 0 {
		id = id[:end]
	}
	return id[:max(strings.LastIndex(id, "."), 0)]
}

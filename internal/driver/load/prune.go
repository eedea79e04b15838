package load

import (
	"bytes"
	"fmt"
	"go/ast"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// pruner works out which declarations of the dependencies the user's code can
// reach. It goes by names alone, so it keeps a little more than is needed.
type pruner struct {
	// selectors holds every name that follows a dot or stands in an interface.
	// A method of any other name can be neither called nor required.
	selectors map[string]bool
	// waiting holds the methods of kept types whose name is not yet a selector.
	waiting map[string][]kept
	queue   []kept
	// unread holds the names wanted from packages that have no outline yet.
	unread map[*node][]string
}

type kept struct {
	pkg *node
	*declaration
}

// dependency is the outline of a package that is not the user's.
type dependency struct {
	files   []*outlinedFile
	named   map[string]*declaration
	methods map[string][]*declaration // by receiver
}

// prune outlines the dependencies that the user's code names, and marks what to keep of them.
func prune(nodes []*node, everything bool) {
	p := &pruner{selectors: map[string]bool{}, waiting: map[string][]kept{}, unread: map[*node][]string{}}
	// The compiler itself calls or requires these.
	for _, name := range append([]string{"Error", "String"}, knowledge.InspectedMethods...) {
		p.selectors[name] = true
	}
	for _, n := range nodes {
		for _, file := range n.syntax {
			p.seed(n, file)
		}
		if everything && !n.own {
			p.unread[n] = nil
		}
	}
	for len(p.unread) > 0 {
		wave := p.unread
		p.unread = map[*node][]string{}
		inParallel(slices.Collect(maps.Keys(wave)), (*node).readOutline)
		for n, names := range wave {
			for _, name := range names {
				p.want(n, name)
			}
			if everything {
				p.keepAll(n)
			}
		}
		for len(p.queue) > 0 {
			next := p.queue[len(p.queue)-1]
			p.queue = p.queue[:len(p.queue)-1]
			p.follow(next)
		}
	}
}

func (n *node) readOutline() {
	d := &dependency{named: map[string]*declaration{}, methods: map[string][]*declaration{}}
	for _, name := range n.files() {
		src, err := os.ReadFile(name)
		if err != nil {
			n.problems = append(n.problems, err)
		}
		file := outline(src)
		file.name = name
		n.chooseBodies(file, src)
		d.files = append(d.files, file)
		for _, decl := range file.declarations {
			if decl.receiver != "" {
				d.methods[decl.receiver] = append(d.methods[decl.receiver], decl)
				continue
			}
			for _, declared := range decl.names {
				d.named[declared] = decl
			}
		}
	}
	delete(d.named, "_")
	delete(d.named, "init")
	n.dependency = d
}

// seed wants what one of the user's files names.
func (p *pruner) seed(n *node, file *ast.File) {
	imported := map[string]*node{}
	var dotted []*node
	for _, spec := range file.Imports {
		target := n.imported(strings.Trim(spec.Path.Value, "\"`"))
		switch {
		case target == nil:
		case spec.Name == nil:
			imported[target.Name] = target
		case spec.Name.Name == ".":
			dotted = append(dotted, target)
		default:
			imported[spec.Name.Name] = target
		}
	}
	for syntax := range ast.Preorder(file) {
		switch syntax := syntax.(type) {
		case *ast.SelectorExpr:
			p.selectors[syntax.Sel.Name] = true
			if qualifier, ok := syntax.X.(*ast.Ident); ok && imported[qualifier.Name] != nil {
				p.want(imported[qualifier.Name], syntax.Sel.Name)
			}
		case *ast.InterfaceType:
			for _, method := range syntax.Methods.List {
				for _, name := range method.Names {
					p.selectors[name.Name] = true
				}
			}
		case *ast.Ident:
			for _, target := range dotted {
				p.want(target, syntax.Name)
			}
		}
	}
}

func (p *pruner) want(n *node, name string) {
	switch {
	case n.own:
	case n.dependency == nil:
		p.unread[n] = append(p.unread[n], name)
	default:
		p.keep(n, n.dependency.named[name])
	}
}

func (p *pruner) keep(n *node, decl *declaration) {
	if decl != nil && !decl.kept {
		decl.kept = true
		p.queue = append(p.queue, kept{n, decl})
	}
}

func (p *pruner) keepAll(n *node) {
	for _, file := range n.dependency.files {
		for _, decl := range file.declarations {
			p.keep(n, decl)
		}
	}
}

func (p *pruner) selector(name []byte) {
	if p.selectors[string(name)] {
		return
	}
	p.selectors[string(name)] = true
	for _, method := range p.waiting[string(name)] {
		p.keep(method.pkg, method.declaration)
	}
	delete(p.waiting, string(name))
}

// follow wants everything that a kept declaration names.
func (p *pruner) follow(k kept) {
	if k.receiver == "" {
		for _, name := range k.names {
			for _, method := range k.pkg.dependency.methods[name] {
				if p.selectors[method.names[0]] {
					p.keep(k.pkg, method)
				} else {
					p.waiting[method.names[0]] = append(p.waiting[method.names[0]], kept{k.pkg, method})
				}
			}
		}
	}
	p.followText(k, k.text)
	p.followText(k, k.body)
}

func (p *pruner) followText(k kept, text []byte) {
	hasInterface := bytes.Contains(text, []byte("interface"))
	var previous, qualifier []byte
	for l := (lexer{src: text}); l.next() != nil; previous = l.token {
		switch {
		case l.is('(') && hasInterface && len(previous) > 0:
			p.selector(previous)
		case l.is('.'):
			qualifier = previous
		case !l.isName():
		case len(previous) == 1 && previous[0] == '.' && nameBytes[qualifier[0]]:
			if !p.wantImported(k, string(qualifier), l.token) {
				p.selector(l.token)
			}
		default:
			// After ")." this is a selector, and after "..." it is a type.
			if len(previous) == 1 && previous[0] == '.' {
				p.selector(l.token)
			}
			p.keep(k.pkg, k.pkg.dependency.named[string(l.token)])
			p.wantImported(k, ".", l.token)
		}
	}
}

// wantImported wants name from the imports that the declaration's file calls qualifier.
func (p *pruner) wantImported(k kept, qualifier string, name []byte) (found bool) {
	for _, spec := range k.file.imports {
		if spec.name != qualifier && (spec.name != "" || qualifier == ".") {
			continue
		}
		target := k.pkg.imported(spec.path)
		if spec.path == "C" && qualifier == "C" {
			spec.kept = true
		} else if target != nil && (spec.name != "" || target.Name == qualifier) {
			spec.kept, found = true, true
			p.want(target, string(name))
		}
	}
	return found
}

// source returns what was kept of a file, or nil if that is nothing.
func (f *outlinedFile) source(pkg string) []byte {
	text := []byte("package " + pkg + "\n")
	for _, spec := range f.imports {
		if spec.kept {
			text = fmt.Appendf(text, "import %s %q\n", spec.name, spec.path)
		}
	}
	header := len(text)
	for _, decl := range f.declarations {
		if decl.kept {
			text = append(append(text, decl.text...), '\n')
		}
	}
	if len(text) == header {
		return nil
	}
	return text
}

package project

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Index searches all of a module's Go files, whatever their build tags. It
// reads them at the first search, and does not notice later changes.
type Index struct {
	*Module
	overlay map[string][]byte
	texts   func() []text
	// nested holds the files of the modules below this one.
	nested func() []text
	images func() []image
	graph  func() graph

	mu      sync.Mutex
	found   map[string][]string
	parsed  map[string]*ast.File
	hasNode sync.Map // by nodeQuestion, to bool
}

type text struct {
	name    string
	content []byte
}

// NewIndex returns an index that has read nothing yet. overlay holds the changes
// that are yet to be written, with nil for a file that is to go.
func (m *Module) NewIndex(overlay map[string][]byte) *Index {
	x := &Index{
		Module: m, overlay: overlay, texts: sync.OnceValue(m.readSources), nested: sync.OnceValue(m.readNested), images: sync.OnceValue(m.readImages),
		found: map[string][]string{}, parsed: map[string]*ast.File{},
	}
	x.graph = sync.OnceValue(x.readGraph)
	return x
}

// Walk visits the files and folders that the go command takes to be the module's.
func (m *Module) Walk(visit func(name string, entry fs.DirEntry)) { m.walk(visit, func(*Module) {}) }

func (m *Module) walk(visit func(name string, entry fs.DirEntry), visitNested func(*Module)) {
	// A folder that cannot be read holds nothing that builds.
	_ = filepath.WalkDir(m.Root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == m.Root {
			return nil
		}
		base := entry.Name()
		isHidden := strings.HasPrefix(base, ".") || strings.HasPrefix(base, "_")
		if entry.IsDir() && (isHidden || base == "testdata" || base == "vendor" || base == "node_modules") {
			return filepath.SkipDir
		}
		if entry.IsDir() && exists(filepath.Join(name, "go.mod")) {
			visitNested(&Module{Root: name})
			return filepath.SkipDir
		}
		if !isHidden {
			visit(name, entry)
		}
		return nil
	})
}

func (m *Module) readSources() []text {
	var texts []text
	m.Walk(func(name string, entry fs.DirEntry) {
		if !entry.IsDir() && strings.HasSuffix(name, ".go") {
			if content, err := os.ReadFile(name); err == nil {
				texts = append(texts, text{name, content})
			}
		}
	})
	return texts
}

func (m *Module) readNested() (texts []text) {
	m.walk(func(string, fs.DirEntry) {}, func(nested *Module) { texts = slices.Concat(texts, nested.readSources(), nested.readNested()) })
	return texts
}

// ContainingAnywhere is Containing for the modules below this one too, which may import its internal packages.
func (x *Index) ContainingAnywhere(piece string) []string {
	names := slices.Clone(x.Containing(piece))
	for _, t := range x.nested() {
		if bytes.Contains(t.content, []byte(piece)) {
			names = append(names, t.name)
		}
	}
	return names
}

// GoFiles returns the text of the Go files in a folder, as it will be after the overlay's changes.
func (x *Index) GoFiles(dir string) map[string][]byte {
	files := map[string][]byte{}
	entries, _ := os.ReadDir(dir) // a folder that cannot be read has none
	for _, entry := range entries {
		if name := filepath.Join(dir, entry.Name()); strings.HasSuffix(name, ".go") && !strings.HasPrefix(entry.Name(), ".") {
			files[name], _ = os.ReadFile(name)
		}
	}
	for name, content := range x.overlay {
		if filepath.Dir(name) == dir {
			files[name] = content
		}
	}
	maps.DeleteFunc(files, func(_ string, content []byte) bool { return content == nil })
	return files
}

// Containing returns the files in which a piece of text occurs.
func (x *Index) Containing(piece string) []string { return x.search(piece, regexp.QuoteMeta(piece)) }

// Holding yields the files in which one of some pieces of text occurs, as they will be after the overlay's changes.
func (x *Index) Holding(pieces ...string) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for _, t := range x.texts() {
			if changed, ok := x.overlay[t.name]; ok {
				t.content = changed
			}
			if slices.ContainsFunc(pieces, func(piece string) bool { return bytes.Contains(t.content, []byte(piece)) }) && !yield(t.name, t.content) {
				return
			}
		}
	}
}

// Selecting returns the files in which a name follows a dot.
func (x *Index) Selecting(name string) []string { return x.search(name, `\.\s*`+name+`\b`) }

// search returns the files that match a pattern, all of whose matches contain piece.
func (x *Index) search(piece, pattern string) []string {
	x.mu.Lock()
	defer x.mu.Unlock()
	names, ok := x.found[pattern]
	if !ok {
		compiled := regexp.MustCompile(pattern)
		for _, t := range x.texts() {
			if bytes.Contains(t.content, []byte(piece)) && compiled.Match(t.content) {
				names = append(names, t.name)
			}
		}
		x.found[pattern] = names
	}
	return names
}

// Syntax returns as much of a file as parses.
func (x *Index) Syntax(name string) *ast.File {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.parsed[name] == nil {
		file, _ := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if file == nil {
			file = &ast.File{Name: &ast.Ident{}}
		}
		x.parsed[name] = file
	}
	return x.parsed[name]
}

type nodeQuestion struct{ file, name string }

// HasNode reports whether a file has a node that matches. The answer is kept under the name of the question.
func (x *Index) HasNode(file, question string, match func(ast.Node) bool) bool {
	key := nodeQuestion{file, question}
	if known, ok := x.hasNode.Load(key); ok {
		return known.(bool)
	}
	found := false
	ast.Inspect(x.Syntax(file), func(node ast.Node) bool {
		found = found || node != nil && match(node)
		return !found
	})
	x.hasNode.Store(key, found)
	return found
}

// Declared returns the names that a file declares at package level.
func Declared(file *ast.File) []string {
	var names []string
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				names = append(names, decl.Name.Name)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					names = append(names, spec.Name.Name)
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						names = append(names, name.Name)
					}
				}
			}
		}
	}
	return names
}

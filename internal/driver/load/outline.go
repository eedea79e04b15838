package load

import (
	"bytes"
)

// declaration is a top-level declaration of a dependency, without its function body.
type declaration struct {
	file *outlinedFile
	text []byte
	// names are those it declares; for a method, only the method's.
	names []string
	// receiver is the name of a method's type.
	receiver string
	kept     bool
	// start is its offset in the file.
	start int
	// body is a function's. It is nil unless the body may be read.
	body []byte
}

// outlinedFile is a dependency's file, split into declarations but not parsed.
type outlinedFile struct {
	name         string
	imports      []*importSpec
	declarations []*declaration
}

type importSpec struct {
	name, path string
	kept       bool
}

// outline splits valid Go source into declarations. It is several times faster
// than go/parser, because all it does in a function body is count braces.
func outline(src []byte) *outlinedFile {
	file := &outlinedFile{}
	l := &lexer{src: bytes.TrimPrefix(src, []byte("\ufeff"))}
	for l.next() != nil {
		start := l.start
		d := &declaration{file: file, start: start + len(src) - len(l.src)}
		switch string(l.token) {
		case "import":
			file.imports = append(file.imports, l.importSpecs()...)
			continue
		case "func":
			l.function(d, start)
		case "const", "var", "type":
			d.names = l.specNames()
			d.text = l.src[start:l.start]
		default:
			l.skipStatement()
			continue
		}
		d.text = bytes.Clone(d.text)
		file.declarations = append(file.declarations, d)
	}
	return file
}

func (l *lexer) importSpecs() []*importSpec {
	var specs []*importSpec
	name := ""
	for depth := 0; l.next() != nil && (depth > 0 || !l.is(';')); {
		switch {
		case l.is('('):
			depth++
		case l.is(')'):
			depth--
		case l.is('"') || l.is('`'):
			specs = append(specs, &importSpec{name: name, path: string(l.token[1 : len(l.token)-1])})
			name = ""
		case !l.is(';'):
			name = string(l.token)
		}
	}
	return specs
}

// specNames reads to the end of a const, var or type declaration.
func (l *lexer) specNames() []string {
	var names []string
	depth, listDepth := 0, 0
	expecting, listing := true, true
	for first := true; l.next() != nil && (depth > 0 || !l.is(';')); first = false {
		switch {
		case first && l.is('('):
			depth, listDepth = 1, 1
		case depth == listDepth && l.is(';'):
			expecting, listing = true, true
		case expecting && l.isName():
			names, expecting = append(names, string(l.token)), false
		case listing && l.is(','):
			expecting = true
		default:
			listing = false
			depth += l.nesting()
		}
	}
	return names
}

func (l *lexer) function(d *declaration, start int) {
	l.next()
	if l.is('(') {
		for depth := 1; depth > 0 && l.next() != nil; depth += l.nesting() {
			if depth == 1 && l.isName() {
				d.receiver = string(l.token)
			}
		}
		l.next()
	}
	d.names = []string{string(l.token)}
	afterTypeKeyword := false
	for depth := 0; l.next() != nil && (depth > 0 || !l.is(';')); depth += l.nesting() {
		if depth == 0 && l.is('{') && !afterTypeKeyword {
			d.text = l.src[start:l.start]
			open := l.start
			l.skipBlock()
			d.body = l.src[open:l.pos]
			return
		}
		afterTypeKeyword = string(l.token) == "struct" || string(l.token) == "interface"
	}
	d.text = l.src[start:l.start]
}

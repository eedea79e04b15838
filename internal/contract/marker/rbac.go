package marker

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// RBACPrefix starts a marker that grants something.
const RBACPrefix = "kubebuilder:rbac:"

// RBAC is one such marker.
type RBAC struct {
	Pos                      token.Position
	Groups, Resources, Verbs []string
	// Text is what follows the prefix. IsLocal is set if it names a namespace, and HasNames if it names objects.
	Text              string
	IsLocal, HasNames bool
	// Idle is why controller-gen takes no notice of it, or NotIdle.
	Idle Idleness
	// Err is set if it cannot be parsed.
	Err error
}

// Idleness says where a marker stands that has no effect.
type Idleness string

// Those places.
const (
	NotIdle       Idleness = ""
	InDoc         Idleness = "in a doc comment"
	InDeclaration Idleness = "inside a declaration"
	InTest        Idleness = "in a test file"
)

// ReadRBAC returns the markers of a Go file, as far as that parses.
func ReadRBAC(name string, content []byte) []RBAC {
	if !bytes.Contains(content, []byte(RBACPrefix)) {
		return nil
	}
	positions := token.NewFileSet()
	file, _ := parser.ParseFile(positions, name, content, parser.ParseComments|parser.SkipObjectResolution)
	var found []RBAC
	for _, group := range file.Comments {
		for _, comment := range group.List {
			text, ok := strings.CutPrefix(Text(comment), RBACPrefix)
			if !ok {
				continue
			}
			arguments, err := Arguments(text)
			m := RBAC{
				Pos: positions.PositionFor(comment.Pos(), false), Idle: idleness(name, file, group), Err: err,
				Groups: arguments["groups"], Resources: arguments["resources"], Verbs: arguments["verbs"],
				Text: text, IsLocal: len(arguments["namespace"]) > 0, HasNames: len(arguments["resourceNames"]) > 0,
			}
			for i, group := range m.Groups {
				if group == "core" {
					m.Groups[i] = ""
				}
			}
			found = append(found, m)
		}
	}
	return found
}

func idleness(name string, file *ast.File, group *ast.CommentGroup) Idleness {
	if strings.HasSuffix(name, "_test.go") {
		return InTest
	}
	i := slices.IndexFunc(file.Decls, func(decl ast.Decl) bool { return decl.End() > group.Pos() })
	if i < 0 {
		return NotIdle
	}
	if file.Decls[i].Pos() < group.Pos() {
		return InDeclaration
	}
	if DocOf(file.Decls[i]) == group {
		return InDoc
	}
	return NotIdle
}

// DocOf returns a declaration's doc comment, or nil.
func DocOf(decl ast.Decl) *ast.CommentGroup {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		return decl.Doc
	case *ast.GenDecl:
		return decl.Doc
	}
	return nil
}

// Spell returns the marker that grants some verbs on a resource.
func Spell(group, resource string, verbs []string) string {
	return fmt.Sprintf("// +%sgroups=%s,resources=%s,verbs=%s", RBACPrefix, cmp.Or(group, `""`), resource, strings.Join(verbs, ";"))
}

// Others spells the marker's arguments besides its groups, its resources and its verbs, each after a comma.
func (m RBAC) Others() string {
	arguments, _ := Arguments(m.Text) // its error is in m
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		if name == "groups" || name == "resources" || name == "verbs" {
			continue
		}
		values := slices.Clone(arguments[name])
		for i, value := range values {
			if strings.ContainsAny(value, ",;:}") {
				values[i] = strconv.Quote(value)
			}
		}
		text.WriteString("," + name + "=" + strings.Join(values, ";"))
	}
	return text.String()
}

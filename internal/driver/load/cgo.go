package load

import (
	"errors"
	"go/types"
	"slices"
	"strings"
	"unicode"
)

// The loader runs no C compiler. So a type such as "type N C.n" has a name and nothing
// else, and the type checker takes most uses of it for mistakes.

func (n *node) findTypesFromC() {
	for _, imported := range n.imports {
		n.fromC = append(n.fromC, imported.fromC...)
	}
	if len(n.CgoFiles) == 0 && len(n.fromC) == 0 || n.Standard {
		return
	}
	for _, name := range n.types.Scope().Names() {
		if declared, ok := n.types.Scope().Lookup(name).(*types.TypeName); ok && declared.Type().Underlying() == types.Typ[types.Invalid] {
			n.fromC = append(n.fromC, n.Name+"."+name)
		}
	}
	slices.Sort(n.fromC)
	n.fromC = slices.Compact(n.fromC)
}

// isAboutC reports whether a type error names such a type.
func (n *node) isAboutC(err error) bool {
	problem, _ := errors.AsType[types.Error](err)
	words := strings.FieldsFunc(problem.Msg, func(r rune) bool { return r != '.' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains(n.fromC, word) || slices.Contains(n.fromC, n.Name+"."+word)
	})
}

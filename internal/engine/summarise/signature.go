package summarise

import (
	"fmt"
	"go/types"
	"hash/fnv"
	"io"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
)

// methodKey identifies a method by its name and the number of its parameters and results.
func methodKey(fn *types.Func) string {
	sig := fn.Signature()
	return fn.Id() + "(" + strings.Repeat("_", sig.Params().Len()) + ")" + strings.Repeat("_", sig.Results().Len())
}

func signatureOf(fn *types.Func) ir.Signature {
	digest := fnv.New64a()
	if !spell(digest, fn.Signature()) {
		return ir.Signature{Key: methodKey(fn)}
	}
	return ir.Signature{Key: methodKey(fn), Types: digest.Sum64()}
}

// spell writes a type so that identical types come out alike, whatever their aliases
// and parameter names. It reports false for one that has a type parameter, or did not resolve.
func spell(w io.Writer, t types.Type) bool {
	var parts []types.Type
	var word string
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return false
	case *types.Basic:
		if t.Kind() == types.Invalid {
			return false
		}
		word = types.Typ[t.Kind()].Name()
	case *types.Named:
		word = t.Origin().String()
		for argument := range t.TypeArgs().Types() {
			parts = append(parts, argument)
		}
	case *types.Signature:
		word, parts = fmt.Sprint("func", t.Variadic()), []types.Type{t.Params(), t.Results()}
	case *types.Tuple:
		for variable := range t.Variables() {
			parts = append(parts, variable.Type())
		}
	case *types.Map:
		word, parts = "map", []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		word, parts = fmt.Sprintf("%T", t), []types.Type{t.Elem()}
	default:
		word = fmt.Sprintf("%T", t)
	}
	_, _ = fmt.Fprint(w, word, len(parts), " ") // a digest takes all that it is given
	for _, part := range parts {
		if !spell(w, part) {
			return false
		}
	}
	return true
}

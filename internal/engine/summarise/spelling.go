package summarise

import (
	"fmt"
	"go/constant"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/format"
)

// Two reads in one function are of different objects if one name is the other with a suffix.

// spellingOf returns how the name in a read's key is built.
func spellingOf(key ssa.Value) model.Spelling {
	if load, ok := key.(*ssa.UnOp); ok && structOf(key.Type()) != nil {
		key = storedField(variableOf(load.X), "Name")
		if key == nil {
			return model.Spelling{}
		}
	}
	var s speller
	pattern := s.spell(key)
	return model.Spelling{Pattern: pattern, Parts: strings.Join(s.parts, " ")}
}

type speller struct {
	parts []string
	seen  []ssa.Value
}

// spell returns the constant text in v, with a % for each other part.
func (s *speller) spell(v ssa.Value) string {
	switch v := v.(type) {
	case *ssa.Const:
		if v.Value != nil && v.Value.Kind() == constant.String {
			return constant.StringVal(v.Value)
		}
	case *ssa.MakeInterface:
		return s.spell(v.X)
	case *ssa.BinOp:
		return s.spell(v.X) + s.spell(v.Y)
	case *ssa.UnOp:
		if stored := storedIn(variableOf(v.X)); stored != nil && !slices.Contains(s.seen, ssa.Value(v)) {
			s.seen = append(s.seen, v)
			return s.spell(stored)
		}
	case *ssa.Call:
		if callee := v.Call.StaticCallee(); callee != nil && callee.String() == "fmt.Sprintf" {
			return s.spellFormat(v)
		}
	}
	s.parts = append(s.parts, pathOf(v))
	return "%"
}

func (s *speller) spellFormat(call *ssa.Call) string {
	args, _ := spreadArgs(call.Call.Args)
	text := s.spell(args[0])
	var pattern strings.Builder
	end := 0
	for _, verb := range format.Verbs(text) {
		pattern.WriteString(text[end:verb.Start])
		if verb.Operand >= 0 && verb.Operand+1 < len(args) {
			pattern.WriteString(s.spell(args[verb.Operand+1]))
		}
		end = verb.End
	}
	return pattern.String() + text[end:]
}

// pathOf spells a value so that two loads of one field come out alike.
func pathOf(v ssa.Value) string {
	switch v := variableOf(v).(type) {
	case *ssa.UnOp:
		return "*" + pathOf(v.X)
	case *ssa.FieldAddr:
		return fmt.Sprint(pathOf(v.X), ".", v.Field)
	case *ssa.Field:
		return fmt.Sprint(pathOf(v.X), ".", v.Field)
	default:
		if v.Parent() == nil {
			return v.Name()
		}
		return v.Parent().Name() + ":" + v.Name()
	}
}

// variableOf returns the variable that a closure has captured as v, or else v.
func variableOf(v ssa.Value) ssa.Value {
	free, ok := v.(*ssa.FreeVar)
	if !ok || free.Parent().Referrers() == nil {
		return v
	}
	for _, user := range *free.Parent().Referrers() {
		if closure, ok := user.(*ssa.MakeClosure); ok {
			return variableOf(closure.Bindings[slices.Index(free.Parent().FreeVars, free)])
		}
	}
	return v
}

// storedIn returns the only value that its own function stores at a local address, or nil.
func storedIn(addr ssa.Value) (stored ssa.Value) {
	if _, isFree := addr.(*ssa.FreeVar); isFree || addr.Referrers() == nil {
		return nil
	}
	for _, user := range *addr.Referrers() {
		if store, ok := user.(*ssa.Store); ok && store.Addr == addr {
			if stored != nil {
				return nil
			}
			stored = store.Val
		}
	}
	return stored
}

// storedField returns the only value that a field of a local struct is given, or nil.
func storedField(variable ssa.Value, name string) (stored ssa.Value) {
	if _, isLocal := variable.(*ssa.Alloc); !isLocal {
		return nil
	}
	for _, user := range *variable.Referrers() {
		if field, ok := user.(*ssa.FieldAddr); ok && fieldStep(variable.Type(), field.Field, nil) == name && storedIn(field) != nil {
			if stored != nil {
				return nil
			}
			stored = storedIn(field)
		}
	}
	return stored
}

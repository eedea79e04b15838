package nilmap

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// defaulterOf returns a webhook for the named type that may make the map at the end of some steps, or nil.
// It need not name the type's own field to do so: a helper may take any object, or be another module's.
func defaulterOf(p *program.Program, typeName string, steps []step) *program.Func {
	for _, fn := range p.Funcs {
		if !strings.HasSuffix(fn.ID, ").Default") && !strings.HasSuffix(fn.ID, ").Handle") {
			continue
		}
		reach := fn.Reach()
		isOfType := slices.ContainsFunc(reach, func(used *program.Func) bool { return handles(used, typeName) })
		if isOfType && slices.ContainsFunc(reach, func(used *program.Func) bool { return maySet(p, used, steps) }) {
			return fn
		}
	}
	return nil
}

// handles reports whether a function is given an object of the named type, makes one, or takes one out of an interface.
func handles(fn *program.Func, typeName string) bool {
	for instr := range fn.Instrs() {
		if (instr.Op == ir.Assert || instr.Op == ir.Alloc) && instr.Name == typeName {
			return true
		}
	}
	isReceiver := strings.HasPrefix(fn.ID, "(*"+typeName+")")
	return isReceiver || slices.ContainsFunc(fn.Objects, func(param ir.Param) bool { return param.Type == typeName })
}

// maySet reports whether a function assigns to a field that is named as one of the steps, or makes a call that can.
func maySet(p *program.Program, fn *program.Func, steps []step) bool {
	onTheWay := map[ir.Reg]bool{}
	for instr := range fn.Instrs() {
		switch {
		case instr.Op == ir.FieldAddr:
			onTheWay[instr.Dst] = slices.ContainsFunc(steps, func(s step) bool { return s.field.Name() == kube.FieldOf(instr.Name) })
		case instr.Op == ir.Store && onTheWay[instr.Args[0]]:
			return true
		case instr.Op == ir.Call && callMaySet(p, instr.Callee, steps[len(steps)-1].field.Name()):
			return true
		}
	}
	return false
}

func callMaySet(p *program.Program, callee *ir.Callee, field string) bool {
	switch callee.Library.Op {
	case knowledge.SetField, knowledge.SetKey, knowledge.Change:
		return callee.Library.Field == field || callee.Library.Field == ""
	case knowledge.Decode, knowledge.DeepCopyInto, knowledge.FromUnstructured:
		return true
	case knowledge.Unknown:
		return p.Own(callee.Func) == nil
	}
	return false
}

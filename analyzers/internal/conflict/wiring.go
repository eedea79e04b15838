package conflict

import (
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/project"
)

// areWiredTogether reports whether all code that sets a reader takes it from the manager that the client beside it
// comes from. That code is usually in main, so a host that has not loaded all of it cannot tell.
func areWiredTogether(b *fix.Builder, client structField, reader *types.Var) bool {
	owner := kube.TypeName(client.owner)
	pkg := program.PackageOf(owner)
	maySetUnseen := func(file project.Source) bool {
		return (reader.Exported() || file.Package == pkg) && b.Host.File(file.Name) == nil
	}
	if slices.ContainsFunc(b.Index.SourcesSeeing(pkg), maySetUnseen) {
		return false
	}
	isWired := false
	for _, fn := range b.Result.Program.Funcs {
		readers := storesTo(fn, owner+"."+reader.Name())
		if len(readers) == 0 {
			continue
		}
		values, clients := definitionsOf(fn), storesTo(fn, owner+"."+client.name)
		for _, store := range readers {
			if !values.hasClientBeside(store, clients) {
				return false
			}
		}
		isWired = true
	}
	return isWired
}

func storesTo(fn *program.Func, slot string) []*ir.Instr {
	var stores []*ir.Instr
	for instr := range fn.Instrs() {
		if instr.Op == ir.Store && instr.Slot == slot {
			stores = append(stores, instr)
		}
	}
	return stores
}

// definitions holds the instruction that gives each value of a function, if one does.
type definitions map[ir.Reg]*ir.Instr

func definitionsOf(fn *program.Func) definitions {
	values := definitions{}
	for instr := range fn.Instrs() {
		switch instr.Op {
		case ir.Call, ir.Load, ir.FieldAddr, ir.Field:
			values[instr.Dst] = instr
		}
	}
	return values
}

// hasClientBeside reports whether a store is of a manager's uncached reader, and the same struct gets that manager's client and no other.
func (d definitions) hasClientBeside(reader *ir.Instr, clients []*ir.Instr) bool {
	manager, ok := d.receiverOf(reader.Args[1], knowledge.DirectClient)
	if !ok {
		return false
	}
	found := false
	for _, client := range clients {
		if !d.isSame(d[client.Args[0]].Args[0], d[reader.Args[0]].Args[0]) {
			continue
		}
		other, ok := d.receiverOf(client.Args[1], knowledge.ManagerClient)
		if !ok || !d.isSame(manager, other) {
			return false
		}
		found = true
	}
	return found
}

// receiverOf returns what a method was called on, if v is the result of that operation.
func (d definitions) receiverOf(v ir.Reg, op knowledge.Op) (ir.Reg, bool) {
	call := d[v]
	if call == nil || call.Op != ir.Call || call.Callee.Library.Op != op || len(call.Args) == 0 {
		return 0, false
	}
	return call.Args[0], true
}

// isSame reports whether two values are one, or are read from the same variable or field.
func (d definitions) isSame(a, b ir.Reg) bool {
	if a == b {
		return true
	}
	x, y := d[a], d[b]
	if x == nil || y == nil || x.Op == ir.Call {
		return false
	}
	return x.Op == y.Op && x.Name == y.Name && d.isSame(x.Args[0], y.Args[0])
}

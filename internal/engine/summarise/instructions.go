package summarise

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

func (f *function) instruction(instr ssa.Instruction) {
	switch v := instr.(type) {
	case ssa.CallInstruction:
		f.call(v)
	case *ssa.Store:
		f.store(v)
	case *ssa.MapUpdate:
		store := ir.Instr{Op: ir.MapStore, Args: f.regsOf(v.Map, v.Key, v.Value)}
		if slices.ContainsFunc(f.around[v.Block()], func(around *loop) bool { return around.copiesKeys(v) }) {
			store.Op = ir.MapCopy
		}
		f.emit(store, v.Pos())
	case *ssa.Send:
		f.emit(ir.Instr{Op: ir.Send, Args: f.regsOf(v.X)}, v.Pos())
	case *ssa.RunDefers:
		f.emit(ir.Instr{Op: ir.RunDefers}, token.NoPos)
	case *ssa.Jump:
		f.emit(ir.Instr{Op: ir.Jump}, token.NoPos)
	case *ssa.If:
		branch := ir.Instr{Op: ir.If, Args: f.regsOf(v.Cond)}
		if test, ok := v.Cond.(*ssa.BinOp); ok && kube.IsError(test.X.Type()) {
			branch.Op = ir.IfError
		}
		f.emit(branch, token.NoPos)
	case *ssa.Return:
		f.emit(ir.Instr{Op: ir.Return, Args: f.regsOf(v.Results...)}, v.Pos())
	case *ssa.Panic:
		f.emit(ir.Instr{Op: ir.Stop}, token.NoPos)
	case *ssa.Phi:
		f.block.Phis = append(f.block.Phis, ir.Phi{Dst: f.reg(v), Args: f.regsOf(v.Edges...)})
	case *ssa.ChangeType, *ssa.IndexAddr, *ssa.Range: // see reg
	case ssa.Value:
		if !isVarargs(v) {
			f.define(v, f.value(v))
		}
		if sum, ok := v.(*ssa.BinOp); ok && isConcatenation(sum) {
			f.fill(ir.FillText, f.reg(sum), sum.Block(), func(around *loop) bool { return around.carries(sum, map[ssa.Value]bool{}) })
		}
	}
}

func (f *function) value(v ssa.Value) ir.Instr {
	switch v := v.(type) {
	case *ssa.Alloc:
		if pointer, ok := v.Type().Underlying().(*types.Pointer); ok {
			if _, ok := pointer.Elem().Underlying().(*types.Array); ok {
				return ir.Instr{Op: ir.Container}
			}
		}
		return ir.Instr{Op: ir.Alloc, Name: kube.TypeName(v.Type())}
	case *ssa.MakeMap, *ssa.MakeSlice:
		if name := kube.TypeName(v.Type()); kube.SelectsFields(name) {
			return ir.Instr{Op: ir.Container, Name: name}
		}
		return ir.Instr{Op: ir.Container}
	case *ssa.MakeInterface:
		return ir.Instr{Op: ir.Box, Args: f.regsOf(v.X), Name: concreteName(v.X.Type())}
	case *ssa.ChangeInterface:
		if kube.IsClient(v.X.Type()) {
			return ir.Instr{Op: ir.Inject, Args: f.regsOf(v.X)}
		}
		return ir.Instr{Op: ir.Copy, Args: f.regsOf(v.X)}
	case *ssa.TypeAssert:
		return f.assertion(v)
	case *ssa.FieldAddr:
		step := fieldStep(v.X.Type(), v.Field)
		if kube.LeadsToPod(step) {
			f.fn.Effects |= ir.TouchesPods
		} else if kube.Join(kube.Meta, step) == kube.Finalizers {
			f.fn.Effects |= ir.TouchesFinalizers
		}
		return ir.Instr{Op: ir.FieldAddr, Args: f.regsOf(v.X), Name: step}
	case *ssa.Field:
		return ir.Instr{Op: ir.Field, Args: f.regsOf(v.X), Name: fieldStep(v.X.Type(), v.Field), IsAPIMap: kube.IsAPIMap(structOf(v.X.Type()), v.Field)}
	case *ssa.Slice:
		if v.Low != nil || v.High != nil {
			return ir.Instr{Op: ir.Cut, Args: f.regsOf(v.X)}
		}
		return ir.Instr{Op: ir.Copy, Args: f.regsOf(v.X)}
	case *ssa.Lookup:
		return f.lookup(v)
	case *ssa.Next:
		return f.next(v)
	case *ssa.Extract:
		return ir.Instr{Op: ir.Extract, Args: f.regsOf(v.Tuple), Index: int32(v.Index)}
	case *ssa.MakeClosure:
		f.escaping[functionOf(v)] = true
		return ir.Instr{Op: ir.Closure, Args: f.regsOf(v.Bindings...), Name: f.reference(v.Fn.(*ssa.Function))}
	case *ssa.UnOp:
		return f.unary(v)
	case *ssa.BinOp:
		return f.binary(v)
	case *ssa.Convert:
		if kube.IsText(v.Type()) {
			return ir.Instr{Op: ir.Concat, Args: f.regsOf(v.X)}
		}
		return ir.Instr{Op: ir.Derive, Args: f.regsOf(v.X)}
	case *ssa.Select:
		for _, state := range v.States {
			if state.Send != nil {
				f.emit(ir.Instr{Op: ir.Send, Args: f.regsOf(state.Send)}, token.NoPos)
			}
		}
	}
	return ir.Instr{Op: ir.Derive}
}

// step emits an instruction whose result is used by the next one only.
func (f *function) step(instr ir.Instr, result types.Type) ir.Reg {
	instr.Dst, instr.Refers = f.temporary(), result != nil && refers(result)
	f.emit(instr, token.NoPos)
	return instr.Dst
}

func (f *function) hasKey(container ssa.Value) ir.Reg {
	return f.step(ir.Instr{Op: ir.HasKey, Args: f.regsOf(container)}, nil)
}

func (f *function) assertion(v *ssa.TypeAssert) ir.Instr {
	instr := ir.Instr{Op: ir.Assert, Args: f.regsOf(v.X), Name: kube.TypeName(v.AssertedType)}
	if types.IsInterface(v.AssertedType) {
		instr.Op = ir.Upgrade
	}
	if !v.CommaOk {
		return instr
	}
	asserted := f.step(instr, v.AssertedType)
	held := ir.Instr{Op: ir.Asserted, Args: []ir.Reg{asserted}}
	if required, isWhole := f.requiredMethods(v.AssertedType); isWhole {
		held.Op, held.Callee = ir.Implements, &ir.Callee{Interface: required}
	} else if len(required) > 0 {
		held.Op, held.Callee = ir.MayImplement, &ir.Callee{Interface: required}
	}
	return ir.Instr{Op: ir.Tuple, Args: []ir.Reg{asserted, f.step(held, nil)}}
}

func (f *function) lookup(v *ssa.Lookup) ir.Instr {
	byKey := func(t types.Type) ir.Instr {
		instr := f.element(v.X, t)
		instr.IsByKey, instr.Args = true, append(instr.Args, f.reg(v.Index))
		return instr
	}
	if tuple, ok := v.Type().(*types.Tuple); ok {
		element := f.step(byKey(tuple.At(0).Type()), tuple.At(0).Type())
		return ir.Instr{Op: ir.Tuple, Args: []ir.Reg{element, f.hasKey(v.X)}}
	}
	return byKey(v.Type())
}

func (f *function) element(container ssa.Value, t types.Type) ir.Instr {
	if _, isStruct := t.Underlying().(*types.Struct); isStruct {
		return ir.Instr{Op: ir.LookupStruct, Args: f.regsOf(container)}
	}
	return ir.Instr{Op: ir.Lookup, Args: f.regsOf(container)}
}

func (f *function) next(v *ssa.Next) ir.Instr {
	element := v.Type().(*types.Tuple).At(2).Type()
	key := ir.Instr{Op: ir.Key, Dst: f.temporary(), Args: f.regsOf(v.Iter)}
	f.emit(key, v.Iter.Pos())
	return ir.Instr{Op: ir.Tuple, Args: []ir.Reg{
		f.hasKey(v.Iter),
		key.Dst,
		f.step(f.element(v.Iter, element), element),
	}}
}

func (f *function) unary(v *ssa.UnOp) ir.Instr {
	switch v.Op {
	case token.NOT:
		return ir.Instr{Op: ir.Zero, Args: f.regsOf(v.X)}
	case token.MUL:
		if f.isSentinel(v) {
			return ir.Instr{Op: ir.Copy, Args: []ir.Reg{f.constant(ir.Const{Kind: ir.NonZeroConst})}}
		}
		load := ir.Instr{Op: ir.Load, Args: f.regsOf(v.X), Slot: slotOf(v.X, v.Type()), IsOnlyClient: f.isOnlyClient(v)}
		if field, ok := v.X.(*ssa.FieldAddr); ok {
			load.IsAPIMap = kube.IsAPIMap(structOf(field.X.Type()), field.Field)
		}
		return load
	}
	return ir.Instr{Op: ir.Derive}
}

func (f *function) binary(v *ssa.BinOp) ir.Instr {
	x, y := v.X, v.Y
	equality := v.Op == token.EQL || v.Op == token.NEQ
	if equality && isZero(x) {
		x, y = y, x
	}
	call, isCall := x.(*ssa.Call)
	neverNegative := isCall && builtinName(call.Common()) == "len" || kube.TypeName(x.Type()) == "time.Duration"
	switch load, isLoad := x.(*ssa.UnOp); {
	case isConcatenation(v):
		return ir.Instr{Op: ir.Concat, Args: f.regsOf(x, y)}
	case v.Op == token.EQL && isLoad && isRangeState(load.X) && !isZero(y):
		return ir.Instr{Op: ir.Equal, Args: []ir.Reg{f.reg(x), f.rangeState(y)}}
	case v.Op == token.EQL && isZero(y):
		return ir.Instr{Op: ir.Zero, Args: f.regsOf(x)}
	case v.Op == token.NEQ && isZero(y), v.Op == token.GTR && isZero(y) && neverNegative:
		return ir.Instr{Op: ir.NonZero, Args: f.regsOf(x)}
	case v.Op == token.GTR && isZero(y), v.Op == token.GEQ && isOne(y):
		return ir.Instr{Op: ir.Positive, Args: f.regsOf(x)}
	case v.Op == token.ADD && isOne(y) && !isRangeIndex(x):
		return ir.Instr{Op: ir.Increment, Args: f.regsOf(x)}
	case v.Op == token.EQL:
		return ir.Instr{Op: ir.Equal, Args: f.regsOf(x, y)}
	case v.Op == token.NEQ:
		return ir.Instr{Op: ir.Differ, Args: f.regsOf(x, y)}
	}
	return ir.Instr{Op: ir.Derive, Args: f.regsOf(x, y)}
}

func (f *function) store(v *ssa.Store) {
	element, indexed := v.Addr.(*ssa.IndexAddr)
	if indexed && isVarargs(element.X) {
		return
	}
	if isRangeState(v.Addr) && !isZero(v.Val) {
		f.emit(ir.Instr{Op: ir.Store, Args: []ir.Reg{f.reg(v.Addr), f.rangeState(v.Val)}}, token.NoPos)
		return
	}
	slot := slotOf(v.Addr, v.Val.Type())
	// No reconciler takes its client or its steps out of a struct of the standard library.
	if field, ok := v.Addr.(*ssa.FieldAddr); ok && isStandard(kube.TypeName(field.X.Type()), f.Types.Path()) {
		slot = ""
	}
	if target := functionOf(v.Val); target != nil && slot != "" {
		f.fn.Effects |= ir.Wires
		f.watchers[target] = f.watchers[target] || kube.HoldsWatchHandler(slot)
	}
	if kube.ListsUncachedTypes(slot) || slot != "" && isService(v.Val.Type()) {
		f.fn.Effects |= ir.Wires
	}
	f.emit(ir.Instr{Op: ir.Store, Args: f.regsOf(v.Addr, v.Val), Slot: slot}, v.Pos())
	if indexed {
		f.fill(ir.Fill, f.reg(element.X), v.Block(), func(around *loop) bool {
			// An index that an item gives puts it in the same place, whatever the order.
			return around.invariant(element.X) && around.carries(element.Index, map[ssa.Value]bool{})
		})
	}
}

func isConcatenation(v *ssa.BinOp) bool { return v.Op == token.ADD && kube.IsText(v.Type()) }

// isRangeState reports whether addr is the variable in which SSA notes how the body of a range over a function has ended.
func isRangeState(addr ssa.Value) bool {
	if variable, ok := addr.(*ssa.Alloc); ok {
		return strings.HasPrefix(variable.Comment, "jump$")
	}
	return strings.HasPrefix(addr.Name(), "jump$")
}

// rangeState returns such a state as a text, since only those are told apart.
func (f *function) rangeState(v ssa.Value) ir.Reg {
	return f.constant(ir.Const{Kind: ir.NonZeroConst, Text: v.Name()})
}

// slotOf names the field or variable at addr, if set-up code may wire it.
func slotOf(addr ssa.Value, held types.Type) string {
	switch addr := addr.(type) {
	case *ssa.Global:
		return addr.String()
	case *ssa.FieldAddr:
		switch held.Underlying().(type) {
		case *types.Interface, *types.Signature:
			return fieldName(addr)
		case *types.Pointer:
			if kube.IsWiredByPointer(kube.TypeName(held)) {
				return fieldName(addr)
			}
		case *types.Slice:
			if name := fieldName(addr); kube.ListsUncachedTypes(name) {
				return name
			}
		}
	}
	return ""
}

func fieldName(addr *ssa.FieldAddr) string {
	owner := kube.TypeName(addr.X.Type())
	if owner == "" {
		return ""
	}
	return owner + "." + fieldStep(addr.X.Type(), addr.Field)
}

func concreteName(t types.Type) string {
	if types.IsInterface(t) {
		return ""
	}
	return kube.TypeName(t)
}

// isService reports whether t is an interface whose implementation set-up code may choose.
func isService(t types.Type) bool {
	iface, ok := t.Underlying().(*types.Interface)
	return ok && iface.NumMethods() > 0 && !kube.IsError(t) && !kube.IsContext(t) && !kube.IsObject(t)
}

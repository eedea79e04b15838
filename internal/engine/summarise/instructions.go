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
		f.emit(ir.Instr{Op: ir.Send, Args: f.regsOf(v.Chan, v.X)}, v.Pos())
	case *ssa.RunDefers:
		f.emit(ir.Instr{Op: ir.RunDefers}, token.NoPos)
	case *ssa.Jump:
		f.emit(ir.Instr{Op: ir.Jump}, token.NoPos)
	case *ssa.If:
		branch := ir.Instr{Op: ir.If, Args: f.regsOf(v.Cond)}
		if test, ok := v.Cond.(*ssa.BinOp); ok && kube.IsError(test.X.Type()) {
			branch.Op = ir.IfError
		}
		start, end := f.conditions.of(v)
		branch.Index = int32(end - start)
		f.emit(branch, start)
	case *ssa.Return:
		f.emit(ir.Instr{Op: ir.Return, Args: f.regsOf(v.Results...)}, v.Pos())
	case *ssa.Panic:
		f.emit(ir.Instr{Op: ir.Stop}, token.NoPos)
	case *ssa.Phi:
		f.block.Phis = append(f.block.Phis, ir.Phi{Dst: f.reg(v), Args: f.regsOf(v.Edges...)})
	case *ssa.ChangeType, *ssa.Range: // see reg
	case *ssa.IndexAddr:
		if !isVarargs(v.X) {
			f.define(v, ir.Instr{Op: ir.ElementAddr, Args: f.regsOf(v.X, v.Index)})
		}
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
			if array, ok := pointer.Elem().Underlying().(*types.Array); ok {
				return ir.Instr{Op: ir.MakeList, Args: []ir.Reg{f.number(array.Len())}}
			}
		}
		return ir.Instr{Op: ir.Alloc, Name: kube.TypeName(v.Type())}
	case *ssa.MakeSlice:
		return ir.Instr{Op: ir.MakeList, Args: f.regsOf(v.Len)}
	case *ssa.MakeMap:
		return ir.Instr{Op: ir.MakeMap, Name: selectorTypeOf(v)}
	case *ssa.MakeChan:
		return ir.Instr{Op: ir.MakeChannel}
	case *ssa.Index:
		return ir.Instr{Op: ir.Element, Args: f.regsOf(v.X, v.Index)}
	case *ssa.MakeInterface:
		f.noteBoxed(v.X.Type())
		return ir.Instr{Op: ir.Box, Args: f.regsOf(v.X), Name: concreteName(v.X.Type())}
	case *ssa.ChangeInterface:
		if kube.IsClient(v.X.Type()) {
			return ir.Instr{Op: ir.Inject, Args: f.regsOf(v.X)}
		}
		return ir.Instr{Op: ir.Copy, Args: f.regsOf(v.X)}
	case *ssa.TypeAssert:
		return f.assertion(v)
	case *ssa.FieldAddr:
		step := fieldStep(v.X.Type(), v.Field, f.Workloads)
		if kube.LeadsToPod(step) {
			f.fn.Effects |= ir.TouchesPods
		} else if kube.Join(kube.Meta, step) == kube.Finalizers {
			f.fn.Effects |= ir.TouchesFinalizers
		}
		return ir.Instr{Op: ir.FieldAddr, Args: f.regsOf(v.X), Name: step}
	case *ssa.Field:
		return ir.Instr{Op: ir.Field, Args: f.regsOf(v.X), Name: fieldStep(v.X.Type(), v.Field, f.Workloads), IsAPIMap: kube.IsAPIMap(structOf(v.X.Type()), v.Field)}
	case *ssa.Slice:
		return f.slice(v)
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
		if _, isNumber := v.Type().Underlying().(*types.Basic); isNumber {
			return ir.Instr{Op: ir.Arithmetic, Args: f.regsOf(v.X), IsWhole: isInteger(v.Type())}
		}
		return ir.Instr{Op: ir.Derive, Args: f.regsOf(v.X)}
	case *ssa.Select:
		for _, state := range v.States {
			if state.Send != nil {
				f.emit(ir.Instr{Op: ir.Send, Args: f.regsOf(state.Chan, state.Send)}, token.NoPos)
			}
			f.emit(ir.Instr{Op: ir.Select, Args: f.regsOf(state.Chan)}, token.NoPos)
		}
	}
	return ir.Instr{Op: ir.Derive}
}

func (f *function) slice(v *ssa.Slice) ir.Instr {
	if v.Low == nil && v.High == nil {
		return ir.Instr{Op: ir.Copy, Args: f.regsOf(v.X)}
	}
	cut := ir.Instr{Op: ir.Cut, Args: []ir.Reg{f.reg(v.X), f.number(0)}}
	if v.Low != nil {
		cut.Args[1] = f.reg(v.Low)
	}
	if v.High != nil {
		cut.Args = append(cut.Args, f.reg(v.High))
	}
	return cut
}

// step emits an instruction whose result is used by the next one only.
func (f *function) step(instr ir.Instr, result types.Type) ir.Reg {
	instr.Dst, instr.Refers = f.temporary(), result != nil && refers(result)
	f.emit(instr, token.NoPos)
	return instr.Dst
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
	held := ir.Instr{Op: ir.Asserted, Args: []ir.Reg{asserted, f.reg(v.X)}, Name: instr.Name}
	if instr.Op == ir.Upgrade {
		held.Name = ""
	}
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
		isThere := f.step(ir.Instr{Op: ir.HasKey, Args: f.regsOf(v.X, v.Index), IsByKey: true}, nil)
		return ir.Instr{Op: ir.Tuple, Args: []ir.Reg{element, isThere}}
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
		f.step(ir.Instr{Op: ir.HasKey, Args: f.regsOf(v.Iter)}, nil),
		key.Dst,
		f.step(f.element(v.Iter, element), element),
	}}
}

func (f *function) store(v *ssa.Store) {
	element, indexed := v.Addr.(*ssa.IndexAddr)
	if indexed && isVarargs(element.X) {
		return
	}
	if isRangeState(v.Addr) && !isZero(v.Val) {
		f.emit(ir.Instr{Op: ir.Store, Args: []ir.Reg{f.reg(v.Addr), f.rangeState(v.Val)}, Name: nameAt(v.Addr)}, token.NoPos)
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
	f.emit(ir.Instr{Op: ir.Store, Args: f.regsOf(v.Addr, v.Val), Slot: slot, Name: nameAt(v.Addr)}, v.Pos())
	if indexed {
		f.fill(ir.Fill, f.reg(element.X), v.Block(), func(around *loop) bool {
			// An index that an item gives puts it in the same place, whatever the order.
			return around.invariant(element.X) && around.carries(element.Index, map[ssa.Value]bool{})
		})
	}
}

// isRangeState reports whether addr is the variable in which SSA notes how the body of a range over a function has ended.
func isRangeState(addr ssa.Value) bool {
	if variable, ok := addr.(*ssa.Alloc); ok {
		return strings.HasPrefix(variable.Comment, "jump$")
	}
	return strings.HasPrefix(addr.Name(), "jump$")
}

// rangeState returns such a state as a text, since only those are told apart.
func (f *function) rangeState(v ssa.Value) ir.Reg {
	return f.constant(ir.Const{Kind: ir.TextConst, Text: v.Name()})
}

// selectorTypeOf returns the type of a map that is a field selector, or is converted to one. For any other it returns "".
func selectorTypeOf(made *ssa.MakeMap) string {
	names := []string{kube.TypeName(made.Type())}
	for _, user := range *made.Referrers() {
		if conversion, ok := user.(*ssa.ChangeType); ok {
			names = append(names, kube.TypeName(conversion.Type()))
		}
	}
	if i := slices.IndexFunc(names, kube.SelectsFields); i >= 0 {
		return names[i]
	}
	return ""
}

// nameAt returns the name of the field or the variable at addr, or "" for what some pointer leads to.
func nameAt(addr ssa.Value) string {
	switch addr := addr.(type) {
	case *ssa.FieldAddr:
		return fieldStep(addr.X.Type(), addr.Field, nil)
	case *ssa.IndexAddr:
		return ir.Elements
	case *ssa.Alloc:
		return addr.Comment
	case *ssa.FreeVar, *ssa.Global:
		return addr.Name()
	}
	return ""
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
	return owner + "." + fieldStep(addr.X.Type(), addr.Field, nil)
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

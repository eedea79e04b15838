package summarise

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

func (f *function) call(call ssa.CallInstruction) {
	common := call.Common()
	args, spread := spreadArgs(common.Args)
	if name := builtinName(common); name != "" {
		if v := call.Value(); v != nil {
			f.builtin(v, name, args, spread)
		}
		return
	}
	callee := f.callee(common)
	callee.Spread, callee.Results = spread, common.Signature().Results().Len()
	if callee.Results > 0 {
		f.describeResult(callee, common.Signature())
	}
	if common.IsInvoke() {
		args = append([]ssa.Value{common.Value}, args...)
	}
	callee.TakesClient = slices.ContainsFunc(args, func(arg ssa.Value) bool { return f.isClient(arg.Type()) })
	callee.TakesError = slices.ContainsFunc(args, func(arg ssa.Value) bool { return kube.IsError(arg.Type()) })
	if slices.ContainsFunc(args, isNoDeepCopy) {
		f.fn.Effects |= ir.ReadsShared
	}
	callee.TakesContext = slices.ContainsFunc(args, func(arg ssa.Value) bool { return kube.IsContext(arg.Type()) })
	f.describeLibraryCall(callee, common, args)
	f.describeRange(callee, call.Block(), args)

	instr := ir.Instr{Op: ir.Call, Args: f.regsOf(args...), Callee: callee}
	switch v := call.(type) {
	case *ssa.Call:
		instr.Dst, instr.Refers = f.reg(v), refers(v.Type())
		callee.Used = len(*v.Referrers()) > 0
		if callee.Library.Op == knowledge.Diff && slices.ContainsFunc(*v.Referrers(), testsText) {
			callee.Library.Op = knowledge.Equal
		}
	case *ssa.Go:
		instr.Op = ir.Go
	case *ssa.Defer:
		instr.Op = ir.Defer
	}
	f.emit(instr, common.Pos())
	if callee.Library.Op == knowledge.WriteText {
		f.fill(ir.Fill, instr.Args[0], call.Block(), func(around *loop) bool { return around.invariant(args[0]) })
	}
}

func (f *function) describeResult(callee *ir.Callee, sig *types.Signature) {
	first := sig.Results().At(0).Type()
	callee.ReturnsBool, callee.ReturnsText = types.Identical(first, types.Typ[types.Bool]), kube.IsText(first)
	callee.ReturnsData = !callee.ReturnsBool && !kube.IsError(first)
	callee.GivesReconciler = callee.ReturnsData && f.isReconciler(first)
	callee.GivesClient = callee.ReturnsData && f.isClient(first)
	callee.MakesError = kube.IsError(first) && !callee.Receiver && sig.Params().Len() > 0 && kube.IsText(sig.Params().At(0).Type())
}

func isNoDeepCopy(arg ssa.Value) bool {
	option, ok := arg.(*ssa.MakeInterface)
	return ok && kube.TypeName(option.X.Type()) == kube.NoDeepCopy
}

// testsText reports whether an instruction asks if a string is empty.
func testsText(user ssa.Instruction) bool {
	switch user := user.(type) {
	case *ssa.BinOp:
		return user.Op != token.ADD
	case *ssa.Call:
		return builtinName(user.Common()) == "len"
	}
	return false
}

func (f *function) callee(common *ssa.CallCommon) *ir.Callee {
	if common.IsInvoke() {
		receiver := common.Value.Type()
		return &ir.Callee{
			Method: methodKey(common.Method), Interface: f.implementable(receiver), Receiver: true,
			Library: f.lookUp(common.Method, receiver),
		}
	}
	if static, ok := common.Value.(*ssa.Function); ok {
		return &ir.Callee{Func: f.reference(static), Library: f.classify(static), Receiver: static.Signature.Recv() != nil}
	}
	if load, ok := common.Value.(*ssa.UnOp); ok {
		if global, ok := load.X.(*ssa.Global); ok && global.Object() != nil {
			if library, ok := knowledge.Forwarded(global.Object()); ok {
				return &ir.Callee{Func: global.String(), Library: library}
			}
		}
	}
	return &ir.Callee{Dynamic: true, Value: f.reg(common.Value)}
}

func (l *lowerer) classify(fn *ssa.Function) knowledge.Call {
	object, ok := fn.Object().(*types.Func)
	if !ok || isWrapper(fn) {
		return knowledge.Call{}
	}
	var receiver types.Type
	if variable := object.Signature().Recv(); variable != nil {
		receiver = variable.Type()
	}
	return l.lookUp(object, receiver)
}

func (l *lowerer) lookUp(fn *types.Func, receiver types.Type) knowledge.Call {
	call, ok := l.rows[calledOn{fn, receiver}]
	if !ok {
		call = knowledge.Classify(fn, receiver, l.Helpers)
		l.rows[calledOn{fn, receiver}] = call
	}
	return call
}

func (f *function) describeLibraryCall(callee *ir.Callee, common *ssa.CallCommon, args []ssa.Value) {
	if callee.Library.Reads() {
		f.fn.Effects |= ir.Reads
	}
	if callee.Library.Verb != "" && callee.Library.Op != knowledge.Watch {
		f.fn.Effects |= ir.Requests
		if common.IsInvoke() {
			callee.Resource = kube.ResourceOf(common.Value.Type())
		}
	}
	if callee.Library.Op == knowledge.RemoveFinalizer || kube.Join(kube.Meta, callee.Library.Field) == kube.Finalizers {
		f.fn.Effects |= ir.TouchesFinalizers
	}
	if callee.Library.Source == knowledge.Informer {
		f.fn.Effects |= ir.ReadsShared
		if common.IsInvoke() && !f.IsDependency {
			callee.Lister, _ = f.requiredMethods(common.Value.Type())
		}
	}
	if key := callee.Library.Key; callee.Library.Reads() && key > 0 && key < len(args) {
		callee.Spelling = spellingOf(args[key])
	}
	switch callee.Library.Op {
	case knowledge.Fetch, knowledge.Browse, knowledge.PatchByName:
		result := common.Signature().Results().At(0).Type()
		if list, ok := result.(*types.Slice); ok {
			result = list.Elem()
		}
		callee.Type = strings.TrimSuffix(concreteName(result), "List")
	case knowledge.GetInformer:
		callee.Type = kube.InformedType(args[0].Type())
	case knowledge.ErrorAs:
		target := common.Signature().Results().At(0).Type()
		if boxed, ok := args[len(args)-1].(*ssa.MakeInterface); ok && len(args) == 2 {
			if pointer, ok := boxed.X.Type().(*types.Pointer); ok {
				target = pointer.Elem()
			}
		}
		callee.Type = kube.TypeName(target)
		if !kube.IsStatusError(callee.Type) {
			callee.Type = concreteName(target)
		}
	case knowledge.Update, knowledge.Patch, knowledge.SaveChanges, knowledge.Create, knowledge.Upsert:
		f.fn.Effects |= ir.Writes
	case knowledge.DeepCopy, knowledge.DeepCopyInto:
		f.fn.Effects |= ir.Copies
	case knowledge.FillPodList:
		f.fn.Effects |= ir.TouchesPods
	case knowledge.MapKeys:
		f.fn.Effects |= ir.OrdersByMap
	case knowledge.IsConflict, knowledge.RequeueConflict:
		f.fn.Effects |= ir.TestsConflicts
	case knowledge.IsOtherError:
		if callee.Name() == "IsForbidden" {
			f.fn.Effects |= ir.TestsRefusals
		}
	case knowledge.Enqueue:
		f.fn.Effects |= ir.Enqueues
	case knowledge.Dequeue:
		f.fn.Role, f.fn.Effects = model.Worker, f.fn.Effects|ir.Dequeues
	case knowledge.NewManager:
		f.fn.Effects |= ir.MakesManager | ir.SetsUp
	case knowledge.NewBuilder, knowledge.NewController:
		f.fn.Effects |= ir.SetsUp
	case knowledge.ManagerClient, knowledge.ManagerCache, knowledge.DirectClient, knowledge.NewClient, knowledge.FromConfig:
		f.fn.Effects |= ir.Wires
	}
	if callee.Library.Op.Class() == knowledge.SetUp && callee.Library.Op != knowledge.ManagerScheme {
		f.fn.Effects |= ir.Wires
	}
}

// isClient reports whether t is controller-runtime's client, or its reading half.
func (l *lowerer) isClient(t types.Type) bool {
	isClient, ok := l.clients[t]
	if !ok {
		isClient = types.IsInterface(t) && kube.IsReader(t)
		l.clients[t] = isClient
	}
	return isClient
}

func (l *lowerer) isReconciler(t types.Type) bool {
	isReconciler, ok := l.reconcilers[t]
	if !ok {
		method := kube.MethodOf(t, "Reconcile")
		isReconciler = method != nil && kube.IsReconcile(method)
		l.reconcilers[t] = isReconciler
	}
	return isReconciler
}

// describeRange notes what a callee could fill in the order of a map.
func (f *function) describeRange(callee *ir.Callee, block *ssa.BasicBlock, args []ssa.Value) {
	for _, around := range f.around[block] {
		next := around.mapRange()
		if next == nil || callee.Library.Op != knowledge.Unknown && callee.Library.Op != knowledge.FillPodList || around.picksOneKey(block, next) {
			continue
		}
		callee.Range, callee.Kept = f.position(next.Iter.Pos()), nil
		for _, arg := range args {
			if _, isPointer := arg.Type().Underlying().(*types.Pointer); isPointer && around.invariant(arg) {
				callee.Kept = append(callee.Kept, f.reg(arg))
				f.fn.Effects |= ir.OrdersByMap
			}
		}
	}
}

func (f *function) builtin(v *ssa.Call, name string, args []ssa.Value, spread int) {
	instr := ir.Instr{Op: ir.Derive, Dst: f.reg(v), Args: f.regsOf(args...)}
	switch name {
	case "len":
		instr.Op = ir.Len
		if basic, ok := args[0].Type().Underlying().(*types.Basic); ok && basic.Info()&types.IsString != 0 {
			instr.Op = ir.TextLen
		}
	case "min", "max":
		instr.Op, instr.Name = ir.Arithmetic, name
	case "recover":
		instr.Op = ir.Recover
	case "delete", "clear":
		instr.Op = ir.Delete
	case "ssa:wrapnilchk":
		instr.Op = ir.Copy
	case "append":
		instr.Op = ir.Extend
		if spread > 0 {
			instr.Op = ir.Append
		}
	case "copy":
		element := f.step(ir.Instr{Op: ir.Load, Args: instr.Args[1:]}, nil)
		f.emit(ir.Instr{Op: ir.Store, Args: []ir.Reg{instr.Args[0], element}, Name: ir.Elements}, v.Pos())
	}
	f.emit(instr, v.Pos())
	if name == "append" {
		f.fill(ir.Fill, instr.Dst, v.Block(), func(around *loop) bool { return around.carries(args[0], map[ssa.Value]bool{}) })
	}
}

func builtinName(common *ssa.CallCommon) string {
	if builtin, ok := common.Value.(*ssa.Builtin); ok {
		return builtin.Name()
	}
	return ""
}

// isVarargs reports whether v is the list that SSA builds for a variadic call.
func isVarargs(v ssa.Value) bool {
	if slice, ok := v.(*ssa.Slice); ok {
		v = slice.X
	}
	array, ok := v.(*ssa.Alloc)
	return ok && array.Comment == "varargs"
}

// spreadArgs replaces a variadic list by its elements, and counts them.
func spreadArgs(args []ssa.Value) (all []ssa.Value, spread int) {
	last := len(args) - 1
	if last < 0 {
		return nil, 0
	}
	slice, ok := args[last].(*ssa.Slice)
	if !ok || !isVarargs(slice) {
		return args, 0
	}
	all = append(all, args[:last]...)
	for _, user := range *slice.X.Referrers() {
		element, ok := user.(*ssa.IndexAddr)
		if !ok {
			continue
		}
		for _, user := range *element.Referrers() {
			if store, ok := user.(*ssa.Store); ok {
				all = append(all, store.Val)
			}
		}
	}
	return all, len(all) - last
}

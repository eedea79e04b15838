package summarise

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// function is the state for lowering one function.
type function struct {
	*lowerer
	layout
	fn         *ir.Func
	regs       map[ssa.Value]ir.Reg
	consts     map[ir.Const]ir.Reg
	block      *ir.Block
	hidden     bool // it is synthetic, and has no positions of its own
	conditions conditions
}

func (l *lowerer) function(fn *ssa.Function) *ir.Func {
	results := fn.Signature.Results()
	f := &function{
		lowerer: l, layout: newLayout(fn), hidden: isWrapper(fn) || isInitialiser(fn),
		regs: map[ssa.Value]ir.Reg{}, consts: map[ir.Const]ir.Reg{},
		fn: &ir.Func{
			ID: l.ids[fn], Name: l.declaredName(fn), Package: l.Types.Path(),
			Exported: fn.Object() != nil && fn.Object().Exported(),
			Params:   len(fn.Params), Free: len(fn.FreeVars),
			Initialises:  isInitialiser(fn),
			ReturnsError: results.Len() > 0 && kube.IsError(results.At(results.Len()-1).Type()),
			ReturnsValue: results.Len() > 0 && !kube.IsError(results.At(0).Type()),
		},
	}
	if results.Len() == 2 && kube.IsResult(results.At(0).Type()) && f.fn.ReturnsError {
		f.fn.ReturnsStep = refers(results.At(0).Type())
		f.fn.ReturnsResult = !f.fn.ReturnsStep
	}
	if !f.hidden {
		f.fn.File, f.fn.Pos = l.Fset.PositionFor(fn.Pos(), false).Filename, l.position(fn.Pos())
	}
	if !f.hidden && !l.IsDependency {
		f.conditions = conditionsIn(fn)
	}
	for _, param := range fn.Params {
		f.reg(param)
	}
	for _, free := range fn.FreeVars {
		f.reg(free)
	}
	f.fn.Blocks = make([]ir.Block, len(f.order))
	for i, block := range f.order {
		f.block = &f.fn.Blocks[i]
		f.edges(block)
		for _, instr := range block.Instrs {
			f.conditions.pass(instr)
			f.instruction(instr)
		}
	}
	return f.fn
}

func (f *function) edges(block *ssa.BasicBlock) {
	for _, pred := range block.Preds {
		f.block.Preds = append(f.block.Preds, f.index[pred])
	}
	for _, successor := range block.Succs {
		f.block.Succs = append(f.block.Succs, f.index[successor])
	}
	for _, around := range f.around[block] {
		f.block.InLoop = true
		if around.header != block {
			continue
		}
		f.block.Header = true
		f.block.Waits = slices.ContainsFunc(block.Instrs, func(instr ssa.Instruction) bool {
			choice, ok := instr.(*ssa.Select)
			return ok && choice.Blocking
		})
		for member := range around.blocks {
			f.block.LoopEnd = max(f.block.LoopEnd, f.index[member])
		}
		for _, successor := range block.Succs {
			if !around.blocks[successor] {
				f.block.Exits = append(f.block.Exits, f.index[successor])
			}
		}
	}
}

func (f *function) temporary() ir.Reg {
	f.fn.Regs++
	return ir.Reg(f.fn.Regs - 1)
}

// reg returns the register of a value. Conversions share that of their operand.
func (f *function) reg(v ssa.Value) ir.Reg {
	if converted, ok := v.(*ssa.ChangeType); ok && kube.IsReconcileFunc(v.Type()) {
		f.reconcileFuncs[functionOf(converted)] = true
	}
	switch v := v.(type) {
	case *ssa.Const:
		return f.constant(constantOf(v))
	case *ssa.Function:
		f.escaping[v] = true
		return f.constant(ir.Const{Kind: ir.FuncConst, Text: f.reference(v), Library: f.classify(v)})
	case *ssa.Global:
		return f.constant(ir.Const{Kind: ir.GlobalConst, Text: v.String()})
	case *ssa.ChangeType:
		if fn := functionOf(v); fn != nil && kube.IsWatchCallback(kube.TypeName(v.Type())) {
			f.watchers[fn] = true
		}
		return f.reg(v.X)
	case *ssa.Range:
		return f.reg(v.X)
	}
	reg, ok := f.regs[v]
	if !ok {
		reg = f.temporary()
		f.regs[v] = reg
	}
	return reg
}

func (f *function) regsOf(values ...ssa.Value) []ir.Reg {
	regs := make([]ir.Reg, len(values))
	for i, v := range values {
		regs[i] = f.reg(v)
	}
	return regs
}

func (f *function) constant(c ir.Const) ir.Reg {
	reg, ok := f.consts[c]
	if !ok {
		reg = ^ir.Reg(len(f.fn.Consts))
		f.consts[c] = reg
		f.fn.Consts = append(f.fn.Consts, c)
	}
	return reg
}

func constantOf(c *ssa.Const) ir.Const {
	if isZero(c) {
		return ir.Const{Kind: ir.ZeroConst}
	}
	switch c.Value.Kind() {
	case constant.String:
		return ir.Const{Kind: ir.TextConst, Text: constant.StringVal(c.Value)}
	case constant.Int, constant.Float:
		number, _ := constant.Float64Val(c.Value)
		return ir.Const{Kind: ir.NumberConst, Number: number}
	}
	return ir.Const{Kind: ir.NumberConst, Number: 1}
}

func (f *function) number(n int64) ir.Reg {
	return f.constant(constantOf(ssa.NewConst(constant.MakeInt64(n), types.Typ[types.Int])))
}

func isZero(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	if !ok || c.Value == nil {
		return ok
	}
	switch c.Value.Kind() {
	case constant.Bool:
		return !constant.BoolVal(c.Value)
	case constant.String:
		return constant.StringVal(c.Value) == ""
	default:
		return constant.Sign(c.Value) == 0
	}
}

func isOne(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.Value != nil && c.Value.Kind() == constant.Int && c.Value.ExactString() == "1"
}

func (f *function) emit(instr ir.Instr, pos token.Pos) {
	if !f.hidden && pos.IsValid() {
		instr.Pos = f.position(pos)
	}
	f.block.Instrs = append(f.block.Instrs, instr)
}

// define emits the instruction that computes v.
func (f *function) define(v ssa.Value, instr ir.Instr) {
	instr.Dst, instr.Refers = f.reg(v), refers(v.Type())
	f.emit(instr, reportedAt(v))
}

// fill notes that a list or a text, which block adds to, takes on the order of the loops
// around it. kept says whether a loop keeps it between turns.
func (f *function) fill(op ir.Opcode, grown ir.Reg, block *ssa.BasicBlock, kept func(*loop) bool) {
	for _, around := range slices.Backward(f.around[block]) {
		if !kept(around) {
			continue
		}
		if next := around.mapRange(); next != nil && !around.picksOneKey(block, next) {
			f.fn.Effects |= ir.OrdersByMap
			f.emit(ir.Instr{Op: op, Dst: grown, Args: []ir.Reg{grown}}, next.Iter.Pos())
		} else if source := around.sliceRange(); source != nil && !around.picksOneName(block) {
			f.emit(ir.Instr{Op: op, Dst: grown, Args: []ir.Reg{grown, f.reg(source)}}, token.NoPos)
		}
	}
}

func fieldStep(owner types.Type, index int, workloads kube.Workloads) string {
	fields := structOf(owner)
	if fields == nil {
		return "?"
	}
	return workloads.Step(kube.TypeName(owner), fields.Field(index).Name())
}

// reportedAt returns the position of a value that a finding can be at: one that follows a pointer, takes a fixed
// element or compares two pointers. The others get none, since working it out takes time.
func reportedAt(v ssa.Value) token.Pos {
	switch v := v.(type) {
	case *ssa.FieldAddr:
		switch v.X.(type) {
		case *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Alloc:
			return token.NoPos
		}
		return v.Pos()
	case *ssa.IndexAddr:
		if _, isFixed := v.Index.(*ssa.Const); isFixed {
			return v.Pos()
		}
	case *ssa.UnOp:
		if _, isLoaded := v.X.(*ssa.UnOp); isLoaded {
			return v.Pos()
		}
	case *ssa.BinOp:
		if _, isPointer := v.X.Type().Underlying().(*types.Pointer); isPointer {
			return v.Pos()
		}
	}
	return token.NoPos
}

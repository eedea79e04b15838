package summarise

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

var orderings = map[token.Token]term.Order{
	token.LSS: term.Less, token.LEQ: term.Less | term.Equal, token.GTR: term.Greater, token.GEQ: term.Greater | term.Equal,
}

func (f *function) unary(v *ssa.UnOp) ir.Instr {
	switch v.Op {
	case token.NOT:
		return ir.Instr{Op: ir.Zero, Args: f.regsOf(v.X)}
	case token.MUL:
		return f.load(v)
	case token.ARROW:
		receive := ir.Instr{Op: ir.Receive, Args: f.regsOf(v.X), Index: 1}
		if v.CommaOk {
			receive.Index = 2
		}
		return receive
	case token.SUB:
		return ir.Instr{Op: ir.Arithmetic, Name: "*", Args: []ir.Reg{f.reg(v.X), f.number(-1)}}
	}
	return ir.Instr{Op: ir.Arithmetic, Name: "^", Args: []ir.Reg{f.reg(v.X), f.number(-1)}}
}

func (f *function) load(v *ssa.UnOp) ir.Instr {
	if f.isSentinel(v) {
		return ir.Instr{Op: ir.Copy, Args: []ir.Reg{f.constant(ir.Const{Kind: ir.SentinelConst, Text: v.X.String()})}}
	}
	load := ir.Instr{Op: ir.Load, Args: f.regsOf(v.X), Name: nameAt(v.X), Slot: slotOf(v.X, v.Type()), IsOnlyClient: f.isOnlyClient(v)}
	if field, ok := v.X.(*ssa.FieldAddr); ok {
		load.IsAPIMap = kube.IsAPIMap(structOf(field.X.Type()), field.Field)
	}
	return load
}

func (f *function) binary(v *ssa.BinOp) ir.Instr {
	switch {
	case isConcatenation(v):
		return ir.Instr{Op: ir.Concat, Args: f.regsOf(v.X, v.Y)}
	case v.Op == token.EQL || v.Op == token.NEQ:
		return f.equality(v)
	case orderings[v.Op] != 0:
		return f.ordering(v)
	case v.Op == token.ADD && isOne(v.Y) && !isRangeIndex(v.X):
		return ir.Instr{Op: ir.Increment, Args: f.regsOf(v.X)}
	}
	return ir.Instr{Op: ir.Arithmetic, Name: v.Op.String(), Args: f.regsOf(v.X, v.Y), IsWhole: isInteger(v.Type())}
}

func (f *function) equality(v *ssa.BinOp) ir.Instr {
	x, y := v.X, v.Y
	if isZero(x) {
		x, y = y, x
	}
	load, isLoad := x.(*ssa.UnOp)
	switch {
	case isZero(y) && v.Op == token.EQL:
		return ir.Instr{Op: ir.Zero, Args: f.regsOf(x)}
	case isZero(y):
		return ir.Instr{Op: ir.NonZero, Args: f.regsOf(x)}
	case v.Op == token.NEQ:
		return ir.Instr{Op: ir.Differ, Args: f.regsOf(x, y)}
	case isLoad && isRangeState(load.X):
		return ir.Instr{Op: ir.Equal, Args: []ir.Reg{f.reg(x), f.rangeState(y)}}
	}
	return ir.Instr{Op: ir.Equal, Args: f.regsOf(x, y)}
}

func (f *function) ordering(v *ssa.BinOp) ir.Instr {
	call, isCall := v.X.(*ssa.Call)
	isLength := isCall && builtinName(call.Common()) == "len"
	if isLength && v.Op == token.GTR && isZero(v.Y) {
		return ir.Instr{Op: ir.NonZero, Args: f.regsOf(v.X)}
	}
	return ir.Instr{Op: ir.Compare, Args: f.regsOf(v.X, v.Y), Index: int32(orderings[v.Op]), IsDuration: kube.TypeName(v.X.Type()) == "time.Duration"}
}

func isConcatenation(v *ssa.BinOp) bool { return v.Op == token.ADD && kube.IsText(v.Type()) }

func isInteger(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}

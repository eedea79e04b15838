package ir

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

var opcodeNames = map[Opcode]string{
	Derive: "derive", Copy: "copy", Cut: "cut", Box: "box", Assert: "assert", Upgrade: "upgrade", Asserted: "asserted",
	Implements: "implements", MayImplement: "mayimplement", Inject: "inject", Alloc: "alloc", MakeList: "makelist", MakeMap: "makemap",
	MakeChannel: "makechannel", ElementAddr: "elementaddress", Element: "element", TextLen: "len", Recover: "recover", Receive: "receive",
	FieldAddr: "address", Field: "field",
	Load: "load", Store: "store", Lookup: "lookup", LookupStruct: "lookup", Key: "key", MapStore: "mapstore", Delete: "delete",
	Append: "append", Extend: "extend", Fill: "fill", Len: "len", Zero: "zero", NonZero: "nonzero", Equal: "equal",
	HasKey: "haskey", Concat: "concat", FillText: "filltext", MapCopy: "mapcopy", Increment: "increment", Arithmetic: "arithmetic", Compare: "compare",
	Differ: "differ", Tuple: "tuple", Extract: "extract", Closure: "closure", Send: "send", Select: "select", Call: "call", Go: "go",
	Defer: "defer", RunDefers: "rundefers", Jump: "jump", If: "if", IfError: "iferror", Return: "return", Stop: "stop",
}

func (op Opcode) String() string { return opcodeNames[op] }

// Defines reports whether the instruction has a result.
func (i *Instr) Defines() bool {
	switch i.Op {
	case Store, MapStore, MapCopy, Delete, Fill, Send, Select, Go, Defer, RunDefers, Jump, If, IfError, Return, Stop:
		return false
	}
	return i.Op != Call || i.Callee.Results > 0
}

// String lists the function's blocks.
func (f *Func) String() string {
	lines := []string{fmt.Sprintf("func %s: %s, %d parameters, %d free", f.ID, f.Role, f.Params, f.Free)}
	for i, block := range f.Blocks {
		lines = append(lines, fmt.Sprintf("%d: from %v, to %v", i, block.Preds, block.Succs))
		for _, phi := range block.Phis {
			lines = append(lines, fmt.Sprintf("\t%s = phi %s", f.operand(phi.Dst), f.operands(phi.Args)))
		}
		for _, instr := range block.Instrs {
			lines = append(lines, "\t"+f.instruction(&instr))
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

func (f *Func) instruction(instr *Instr) string {
	words := []string{instr.Op.String(), instr.Name}
	if instr.Defines() {
		words = append([]string{f.operand(instr.Dst), "="}, words...)
	}
	if instr.Op == Extract {
		words = append(words, fmt.Sprint("#", instr.Index))
	}
	if callee := instr.Callee; callee != nil {
		words = append(words, cmp.Or(callee.Func, callee.Method))
		if callee.Dynamic {
			words = append(words, f.operand(callee.Value))
		}
		if callee.Library.Op != "" {
			words = append(words, "["+string(callee.Library.Op)+"]")
		}
	}
	text := strings.Join(strings.Fields(strings.Join(words, " ")), " ") + " " + f.operands(instr.Args)
	if instr.Pos.Line > 0 {
		text = fmt.Sprintf("%s  ; line %d", text, instr.Pos.Line)
	}
	return strings.TrimSpace(text)
}

func (f *Func) operands(regs []Reg) string {
	var words []string
	for _, r := range regs {
		words = append(words, f.operand(r))
	}
	return strings.Join(words, " ")
}

func (f *Func) operand(r Reg) string {
	if r >= 0 {
		return fmt.Sprint("r", r)
	}
	switch c := f.Consts[^r]; c.Kind {
	case ZeroConst:
		return "zero"
	case NumberConst:
		return fmt.Sprint(c.Number)
	case TextConst:
		return strconv.Quote(c.Text)
	default:
		return c.Text
	}
}

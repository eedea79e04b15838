// Package ir is the summary of a function that crosses package boundaries: its
// SSA form, reduced to what moves objects, errors and conditions, and free of
// go/types so that it can be stored as a fact.
package ir

import (
	"iter"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// Reg names a value in a function. Parameters come first, then free variables.
// A negative Reg r is the constant at index ^r.
type Reg int32

// Opcode is the operation of an instruction.
type Opcode uint8

// The opcodes.
const (
	Derive       Opcode = iota // an opaque value computed from Args
	Copy                       // Args[0]
	Concat                     // text made from the texts in Args
	Cut                        // a part of the list Args[0], from Args[1] up to Args[2], if there is that
	Box                        // Args[0] as an interface that holds the type Name
	Assert                     // Args[0] as the type Name
	Upgrade                    // Args[0] as another interface
	Asserted                   // whether the Assert of Args[1] as the type Name, which gave Args[0], held
	Implements                 // whether Args[0] has the methods in Callee.Interface
	MayImplement               // likewise, where the interface has further methods
	Inject                     // Args[0], a client.Client, as a narrower interface
	Alloc                      // a new variable
	MakeList                   // a new array or slice of the length Args[0]
	MakeMap                    // a new map. Name is its type, if its keys select fields
	MakeChannel                // a new channel
	FieldAddr                  // the address of step Name in *Args[0]
	ElementAddr                // the address of element Args[1] of the list Args[0]
	Field                      // step Name of the struct Args[0]
	Element                    // element Args[1] of the array or the text Args[0]
	Load                       // *Args[0]. Name is that of the field or the variable, or Elements
	Store                      // *Args[0] = Args[1]. Name is as for Load
	Lookup                     // an element of the map Args[0]
	LookupStruct               // likewise, where the elements are structs
	HasKey                     // whether a lookup in the map Args[0], or a loop over it, finds an element
	Key                        // a key of the map Args[0], in a loop over it
	MapStore                   // Args[0][Args[1]] = Args[2]
	MapCopy                    // likewise, in a loop that does so for all but a few fixed keys of another map
	Delete                     // removes elements from Args[0]
	Append                     // Args[0] with the rest of Args added
	Extend                     // Args[0] with the elements of Args[1] added
	Fill                       // Args[0] grows in a loop over a map, or over the list Args[1]
	FillText                   // the text Args[0], which grows in a loop over a map, or over the list Args[1]
	Len                        // len(Args[0])
	TextLen                    // likewise, of a text
	Zero                       // whether Args[0] is the zero value
	NonZero                    // the opposite
	Increment                  // Args[0] + 1
	Arithmetic                 // the operator Name on the numbers in Args, or a conversion if that is ""
	Compare                    // whether Args[0] stands to Args[1] in one of the term.Order in Index
	Equal                      // Args[0] == Args[1]
	Differ                     // Args[0] != Args[1]
	Recover                    // recover()
	Receive                    // what comes from the channel Args[0], as Index results
	Tuple                      // Args as the results of one operation
	Extract                    // result Index of Args[0]
	Closure                    // the function Name, bound to Args
	Send                       // Args[1] goes into the channel Args[0]
	Select                     // a select statement may take something from the channel Args[0], or put something in
	Call
	Go
	Defer
	RunDefers
	Jump
	If      // on Args[0]. Pos is the start of that condition in the source, and Index is its length
	IfError // likewise, where that compares an error
	Return
	Stop // the path ends
)

// Elements is the Name of a Load or a Store of an element of a list.
const Elements = "[]"

// Instr is one instruction.
type Instr struct {
	Op Opcode
	// Refers is set if the result is a pointer, map, slice or interface.
	Refers bool
	// IsOnlyClient is set for a Load of the one field of a reconciler that holds a client.
	IsOnlyClient bool
	// IsAPIMap is set for a Load or a Field of a map in an API type.
	IsAPIMap bool
	// IsByKey is set for a Lookup or a HasKey that is not a loop's. Args[1] is then the key.
	IsByKey bool
	// IsWhole is set for Arithmetic on integers, and IsDuration for a Compare of durations.
	IsWhole, IsDuration bool
	Dst                 Reg
	Index               int32
	Args                []Reg
	Name                string
	// Slot is the field or variable that a Load or Store uses, if it can hold a
	// client or a function.
	Slot   string
	Pos    Pos
	Callee *Callee
}

// Pos is a position in the function's file. Line is 0 in synthetic code.
type Pos struct{ Offset, Line, Column int32 }

// Callee says what a call calls. A receiver is the first argument.
type Callee struct {
	// Func is the ID of a static callee.
	Func string
	// Method is the key of an interface's method. Interface holds all of its
	// methods, if the project's own types may stand behind it.
	Method    string
	Interface []Signature
	// Lister holds the methods of a lister's interface, whoever declares it.
	Lister []Signature
	// Dynamic is set if Value is the function that is called.
	Dynamic bool
	Value   Reg
	Library knowledge.Call
	// Spread counts the trailing arguments that make up a variadic parameter.
	Spread  int
	Results int
	// Type is that of the object read, or of the target of errors.As.
	Type string
	// Resource is the type that a clientset's method is about.
	Resource string
	// Receiver is set if the first argument is a receiver.
	Receiver bool
	// ReturnsBool and ReturnsData describe the first result. An error is neither.
	ReturnsBool, ReturnsData, ReturnsText bool
	// MakesError is set for a function that turns a text into an error.
	MakesError bool
	// Spelling is that of the name in a read.
	Spelling model.Spelling
	// GivesReconciler is set if the first result has a Reconcile method.
	GivesReconciler bool
	// GivesClient is set if the first result is a controller-runtime client or reader.
	GivesClient bool
	// TakesClient is set if an argument can read or write objects. With a context, the callee may have a client of its own.
	TakesClient, TakesContext, TakesError bool
	// Range is the range over a map around the call, if any, and Kept holds the
	// arguments that are the same in each of its turns.
	Range Pos
	Kept  []Reg
	// Used is set if the caller looks at the result.
	Used bool
}

// Name returns that of the function or the method, without its package or its type.
func (c *Callee) Name() string {
	if c.Method != "" {
		name, _, _ := strings.Cut(c.Method, "(")
		return name
	}
	return c.Func[strings.LastIndex(c.Func, ".")+1:]
}

// ConstKind is the kind of a constant.
type ConstKind uint8

// The kinds of constant.
const (
	ZeroConst   ConstKind = iota
	NumberConst           // true is 1
	TextConst
	// SentinelConst is the error in a package-level variable that is never nil.
	SentinelConst
	FuncConst
	GlobalConst
)

// Const is a constant operand.
type Const struct {
	Kind    ConstKind
	Text    string // a string's value, or the ID of a function or variable
	Number  float64
	Library knowledge.Call
}

// Phi merges values. Args follows the order of the block's Preds.
type Phi struct {
	Dst  Reg
	Args []Reg
}

// Block is a basic block. Blocks are ordered so that every edge goes forward,
// but for those back to a loop's header.
type Block struct {
	Preds  []int
	Succs  []int
	Phis   []Phi
	Instrs []Instr
	InLoop bool
	// Header is set for the first block of a loop, whose last block is LoopEnd.
	// Exits are the header's successors outside the loop.
	Header  bool
	LoopEnd int
	Exits   []int
	// Waits is set for a header that has a select statement.
	Waits bool
}

// Effects is a set of things that a function does.
type Effects uint16

// The effects that decide where the analysis starts and what it may skip.
const (
	Reads       Effects = 1 << iota
	ReadsShared         // from an informer's own memory
	Writes
	TouchesPods // a workload's spec, or a field of a pod spec
	Enqueues
	Dequeues
	OrdersByMap
	TestsConflicts
	Wires    // makes a client or a controller, or stores a function or an interface in a field
	Requests // needs something of the cluster
	MakesManager
	SetsUp // makes a manager or a controller
	TouchesFinalizers
	TestsRefusals // asks whether an error is a 403
	Copies        // makes a deep copy
)

// Func is the summary of one function.
type Func struct {
	ID      string
	Name    string // of the enclosing declaration
	Package string
	File    string
	Pos     Pos
	Params  int
	Free    int
	Regs    int
	Consts  []Const
	Blocks  []Block

	Role model.Role
	// Given is where the objects come from that its caller passes, if that is known.
	Given knowledge.Source
	// Objects and Events are the parameters that can hold an object, and a watch event.
	Objects       []Param
	Events        []int
	TakesObject   bool
	ReturnsResult bool // (reconcile.Result, error)
	ReturnsStep   bool // (*reconcile.Result, error)
	ReturnsError  bool
	ReturnsValue  bool // something other than an error
	// Exported is set if another package can call it.
	Exported bool
	// Initialises is set for the code that sets the package's variables.
	Initialises bool
	// Effects leaves out those of the functions that it calls.
	Effects Effects
}

// Param is a parameter, with its named type unless that is an interface.
type Param struct {
	Index int
	Type  string
}

// Instrs yields all of the function's instructions.
func (f *Func) Instrs() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) {
		for _, block := range f.Blocks {
			for i := range block.Instrs {
				if !yield(&block.Instrs[i]) {
					return
				}
			}
		}
	}
}

// Site returns a position of the function, as reached through a call.
func (f *Func) Site(pos Pos, caller *model.Site) *model.Site {
	return &model.Site{
		Pos:     model.Pos{File: f.File, Offset: int(pos.Offset), Line: int(pos.Line), Column: int(pos.Column)},
		Package: f.Package, Func: f.Name, Caller: caller,
	}
}

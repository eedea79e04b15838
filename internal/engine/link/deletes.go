package link

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// informerMark is on a client-go informer.
type informerMark struct {
	value.TimelessMarker
	typeName string
}

// observeInformer notes the informers that tell the user's code of deletions.
func (l *linker) observeInformer(e *flow.Called) {
	switch e.Library.Op {
	case knowledge.GetInformer:
		give(e, &informerMark{typeName: e.Resource})
	case knowledge.AddHandler:
		if informer, ok := value.FirstMark[*informerMark](e.Arg(0)); ok && l.handlesDeletes(e.Point, e.Object()) {
			l.DeleteHandlers = append(l.DeleteHandlers, model.DeleteHandler{Site: e.Site(), Type: informer.typeName})
		}
	}
}

func (l *linker) handlesDeletes(at flow.Point, handler *value.Value) bool {
	if inner := fieldOf(at, handler, "Handler"); len(inner.Types) > 0 {
		handler = inner // behind a filter
	}
	return len(fieldOf(at, handler, "DeleteFunc").FuncIDs()) > 0 || l.program.MethodNamed(handler.TypeName(), "OnDelete") != nil
}

// dropsDeletes reports whether one of a call's arguments is a predicate that says no to every deletion.
func (l *linker) dropsDeletes(e *flow.Called) bool {
	return slices.ContainsFunc(e.Args, func(predicate *value.Value) bool {
		decider := l.program.MethodNamed(predicate.TypeName(), "Delete")
		if ids := fieldOf(e.Point, predicate, "DeleteFunc").FuncIDs(); len(ids) == 1 {
			decider = l.program.Own(program.WithoutWrapper(ids[0]))
		}
		return decider != nil && len(decider.Events) == 1 && onlyReturnsZero(decider)
	})
}

// fieldOf returns a field of a struct, or of what a pointer leads to.
func fieldOf(at flow.Point, v *value.Value, name string) *value.Value {
	if content := at.Contents(v); content != nil && !v.HasFields() {
		v = content
	}
	return v.Child(name)
}

func onlyReturnsZero(fn *program.Func) bool {
	for instr := range fn.Instrs() {
		if instr.Op == ir.Return && (len(instr.Args) != 1 || instr.Args[0] >= 0 || fn.Consts[^instr.Args[0]].Kind != ir.ZeroConst) {
			return false
		}
	}
	return true
}

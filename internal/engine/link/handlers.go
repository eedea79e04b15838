package link

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
)

// entry is how a library calls a function: in which role, and with objects from where.
type entry struct {
	role  model.Role
	given knowledge.Source
}

var entries = map[knowledge.Handler]entry{
	knowledge.OnEvent:       {model.WatchHandler, knowledge.Informer},
	knowledge.OnChange:      {model.QuietHandler, knowledge.Informer},
	knowledge.OnChangedCopy: {model.QuietHandler, knowledge.Cached},
	knowledge.OnObject:      {model.Reconcile, knowledge.Cached},
	knowledge.OnSync:        {role: model.KeyHandler},
	knowledge.OnStart:       {role: model.Runnable},
}

// observeHandler notes the user's functions that a call registers with a library.
func (l *linker) observeHandler(e *flow.Called) {
	handler := e.Arg(e.Library.Callback)
	var funcs []*program.Func
	for _, id := range handler.FuncIDs() {
		funcs = append(funcs, l.program.Own(program.WithoutWrapper(id)))
	}
	for _, typeName := range handler.Types {
		funcs = append(funcs, l.program.MethodNamed(typeName, e.Library.Field))
	}
	for _, fn := range funcs {
		if fn != nil {
			l.handlers[fn] = entries[e.Library.Handler]
		}
	}
	if e.GivesReconciler {
		e.Results[0] = handler // an adapter passes its results on
	}
}

// assignRoles comes last, because a role changes how the interpreter treats a call.
func (l *linker) assignRoles() {
	for fn, entry := range l.handlers {
		if fn.Role != model.Reconcile && fn.Role != model.Worker {
			fn.Role = entry.role
		}
		fn.Given = entry.given
	}
}

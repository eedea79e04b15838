package flow

import (
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// Set-up code makes closures that it never calls. A library does: a command's Run, a handler in its wrapper.

// captureSlot names the slot of one of a function's free variables.
func captureSlot(id string, index int) string { return id + "#" + strconv.Itoa(index) }

// noteClosure is told of each closure that set-up code makes.
func (m *machine) noteClosure(at Point, made *value.Value) {
	closure := made.Funcs[0]
	fn := m.Program.Own(closure.ID)
	if fn == nil {
		return
	}
	if fn.Does&ir.SetsUp != 0 && fn.Func.Role == m.rootFunc.Func.Role {
		m.unstarted = append(m.unstarted, call{Callee: &ir.Callee{Dynamic: true}, fr: at.fr, pos: at.pos, function: made, via: &adapter{}})
	}
	// A method value has its receiver, and no variable.
	if fn.File == "" {
		return
	}
	for i, variable := range closure.Bindings {
		if held := m.contents(variable); held != nil && (len(held.Funcs) > 0 || held.Is(value.AnyClient|value.Provenance)) {
			m.emit(&Wiring{Point: at, Slot: captureSlot(fn.ID, i), Value: held})
		}
	}
}

// startClosures runs those that set something up, and that the root has not come to, with what they have captured.
func (m *machine) startClosures() {
	for i := 0; i < len(m.unstarted); i++ {
		c := m.unstarted[i]
		if fn := m.Program.Own(c.function.Funcs[0].ID); !m.trace.Visited[fn] {
			m.perhaps(func() bool { _, ok := m.dispatch(c); return ok })
		}
	}
}

// captured makes up a free variable of a function whose closure the run has not seen being made.
func (m *machine) captured(fn *program.Func, index int) *value.Value {
	name := captureSlot(fn.ID, index)
	if m.Links.slot(name) == nil {
		return m.unseen(value.Unknown())
	}
	return value.PointerTo(m.newPlace(m.Links.slot(name).addTo(value.Unknown())))
}

package generate

import "fmt"

// part is one of the widget's two endpoints, with changes that it saves. Each change takes a number, to have a value of its own.
// None touches an input, and execute's list of fields must have those of the widget.
type part struct {
	write   string
	changes []string
	// ofCopy changes a field that the others leave alone, so that a copy's write does not replace their changes.
	ofCopy string
}

var (
	status = &part{
		write:   "r.Status().Update(ctx, %s)",
		changes: []string{`w.Status.Phase = "phase%d"`, "w.Status.Ready = %d"},
		ofCopy:  "%s.Status.ObservedGeneration = %d",
	}
	spec = &part{
		write:   "r.Update(ctx, %s)",
		changes: []string{`w.Spec.Env = map[string]string{"N": "%d"}`, `w.Spec.Template.Spec.Hostname = "host%d"`},
		ofCopy:  `%s.Spec.Template.Spec.NodeName = "node%d"`,
	}
)

// handler makes a call, and treats its error.
type handler func(call string, in scope) string

// plain is a step that makes no request, and assigns no variable.
func plain(code string) step {
	return step{deepest: inMethod, write: func(scope) string { return code }}
}

// sequence makes one step of two.
func sequence(first, second step) step {
	return step{deepest: min(first.deepest, second.deepest), write: func(in scope) string {
		return lines(first.write(in), second.write(in))
	}}
}

func (f *file) change(p *part) step { return plain(fmt.Sprintf(pick(f, p.changes...), f.number())) }

func (f *file) write(p *part, handle handler) step {
	return step{deepest: inMethod, write: func(in scope) string {
		f.isOverwritten = true
		return handle(fmt.Sprintf(p.write, "w"), in)
	}}
}

func (f *file) changeAndWrite(p *part, handle handler) step {
	return sequence(f.change(p), f.write(p, handle))
}

// writeCopy changes and writes a deep copy, and sometimes hands the new version back.
func (f *file) writeCopy(p *part) step {
	return step{deepest: inMethod, write: func(in scope) string {
		name := f.fresh("copied")
		code := lines(name+" := w.DeepCopy()", fmt.Sprintf(p.ofCopy, name, f.number()), f.handled(fmt.Sprintf(p.write, name), in))
		if f.chance(15) {
			code = lines(code, "w.ResourceVersion = "+name+".ResourceVersion")
		}
		return code
	}}
}

func (f *file) readAgain() step {
	return step{deepest: inMethod, write: func(in scope) string {
		f.isOverwritten, f.isReadAgain = true, true
		return returned("r.Get(ctx, req.NamespacedName, w)", in)
	}}
}

// stop ends the pass, with or without a requeue, if the condition holds.
func (f *file) stop(c condition) step {
	code := pick(f, "return ctrl.Result{}, nil", "return ctrl.Result{}, nil", requeue)
	return step{write: func(scope) string { return code }}.under(c)
}

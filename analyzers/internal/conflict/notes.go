package conflict

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// A dropped Conflict is noted in the pass's context, and returned when the pass
// ends. A return at the write could skip an unlock or hide another error, and
// would often need a new signature.

// note makes the pass return the Conflict of a write whose error is dropped, and keeps it from its complaints.
func (p Pass) note(write *model.Write) error {
	p.Alters("a pass that went on after this Conflict, and succeeded, is now repeated")
	ctx, err := p.contextAt(write.Site)
	if err != nil {
		return err
	}
	// Where the write's failure is logged at once, the test around that line can take the note too.
	var others []*model.Site
	for _, site := range write.Fate.Complaints {
		found, err := complaintAt(p.Builder, site)
		if err != nil {
			return err
		}
		if found.guard == "" && found.followsEachFailure(write) && !found.failsThePass() {
			found.putUnder("Noted", ctx+", ")
		} else {
			others = append(others, site)
		}
	}
	needsCount, err := guardAll(p.Builder, others)
	if err != nil {
		return err
	}
	p.collectNotes()
	if isNotedAtComplaint := len(others) < len(write.Fate.Complaints); !isNotedAtComplaint {
		if err := takeNote(p.Builder, write.Site, ctx); err != nil {
			return err
		}
	}
	if needsCount {
		return count(p.Builder, write.Site)
	}
	return nil
}

// takeNote passes the results of the write at site through Note.
func takeNote(b *fix.Builder, site *model.Site, ctx string) error {
	at, call, err := wrappable(b, site)
	if err != nil || isSurrounded(at, call, knowledge.NoteConflict) {
		return err
	}
	if results, isTuple := at.Info.TypeOf(call).(*types.Tuple); isTuple {
		at.Wrap(call, fmt.Sprintf("%s[%s](%s)(", at.Helper("NoteTyped", call.Pos()), at.Spell(results.At(0).Type(), call.Pos()), ctx), ")")
	} else {
		at.Wrap(call, fmt.Sprintf("%s(%s, ", at.Helper("Note", call.Pos()), ctx), ")")
	}
	return nil
}

// followsEachFailure reports whether the complaint is the first thing that happens whenever the write fails.
func (c *complaint) followsEachFailure(write *model.Write) bool {
	call, ok := c.LinkIn(c.stmts[0], write.Site).(*ast.CallExpr)
	if !ok || c.Pos(call.Lparen) != write.Site.Pos {
		return false
	}
	step, ok := c.Checked(call)
	return ok && step.Failure != nil && len(step.Failure.List) > 0 && step.Failure.List[0] == c.stmts[0] &&
		c.testsForNil(step.Last().(*ast.IfStmt).Cond)
}

func (p Pass) collectNotes() {
	isReconcile := len(fix.Results(p.fn)) == 2
	if isReconcile && p.Config.Conflicts != config.Allow {
		p.begin(p.retryStatement())
	}
	if p.deferred("ReturnNoted") != nil {
		return
	}
	names := resultNames[1:]
	if isReconcile {
		names = resultNames
	}
	at, ctx := p.fn.Body.Lbrace+1, p.context().Name()
	text := fmt.Sprintf("%[1]s = %[2]s(%[1]s)\ndefer %[3]s(%[1]s, &%[4]s)",
		ctx, p.Helper("WithNotes", at), p.Helper("ReturnNoted", at), p.NameOf(p.fn.Type.Results, len(names)-1, names))
	if retry := p.deferred(retryHelpers...); retry != nil {
		p.InsertAfter(retry, text)
	} else {
		p.begin(text)
	}
}

// context returns the pass's named context parameter, or nil.
func (p Pass) context() *types.Var { return contextOf(p.Builder, p.fn) }

func contextOf(b *fix.Builder, fn source.Function) *types.Var {
	for _, param := range b.Parameters(fn) {
		if param != nil && param.Name() != "_" && kube.IsContext(param.Type()) {
			return param
		}
	}
	return nil
}

// contextAt returns the name of a context at site that comes from the pass's.
func (p Pass) contextAt(site *model.Site) (string, error) {
	at, node, err := p.Locate(site)
	if err != nil {
		return "", err
	}
	for _, around := range at.Around(node.Pos()) {
		if fn := at.Function(around); fn.Node == around && contextOf(at, fn) != nil {
			name := contextOf(at, fn).Name()
			if v, ok := at.Lookup(name, node.Pos()).(*types.Var); ok && p.supplies(at, v, site) {
				return name, nil
			}
		}
	}
	return "", fmt.Errorf("the context of %s does not reach %s; pass it down, or return the error", p.site.Func, site.Short())
}

// supplies reports whether the context in v, on the way to site, can only come from the pass's.
func (p Pass) supplies(at *fix.Builder, v *types.Var, site *model.Site) bool {
	param := contextSource(at, v, nil)
	if param == nil || param == p.context() {
		return param != nil
	}
	// The call that led into the function of param must have passed such a context.
	owner := at.Function(at.At(at.Pos(param.Pos())))
	for link := range site.Chain() {
		if link.File != at.Name || at.Function(at.At(link.Pos)).Node != owner.Node || link.Caller == nil {
			continue
		}
		caller, call, err := p.Call(link.Caller)
		if err != nil {
			return false
		}
		passed := contextIn(caller, call)
		return passed != nil && p.supplies(caller, passed, link.Caller)
	}
	return false
}

// contextSource returns the parameter that every value of the context in v derives from, or nil.
func contextSource(b *fix.Builder, v *types.Var, seen []*types.Var) *types.Var {
	var param *types.Var
	assignments := b.Assignments(v)
	if v.Kind() == types.ParamVar {
		param = v
	} else if v.Kind() != types.LocalVar {
		return nil
	} else if definition, ok := b.At(b.Pos(v.Pos())).(*ast.AssignStmt); ok {
		assignments = append(assignments, definition)
	} else {
		return nil
	}
	seen = append(seen, v)
	for _, assign := range assignments {
		from := contextIn(b, assign.Rhs[0])
		if from == nil || len(assign.Rhs) > 1 {
			return nil
		}
		if !slices.Contains(seen, from) {
			from = contextSource(b, from, seen)
			if from == nil || param != nil && from != param {
				return nil
			}
			param = from
		}
	}
	return param
}

// contextIn returns the variable that expr is, or derives a context from or passes as its only context.
func contextIn(b *fix.Builder, expr ast.Expr) *types.Var {
	call, ok := ast.Unparen(expr).(*ast.CallExpr)
	if !ok {
		return b.Variable(expr)
	}
	contexts := slices.DeleteFunc(slices.Clone(call.Args), func(arg ast.Expr) bool { return !kube.IsContext(b.Info.TypeOf(arg)) })
	if len(contexts) != 1 {
		return nil
	}
	return contextIn(b, contexts[0])
}

package conflict

import (
	"errors"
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

// note makes the pass return the Conflict of a write whose error is dropped.
func (p Pass) note(write *model.Write) error {
	at, call, err := p.Call(write.Site)
	if err != nil {
		return err
	}
	switch at.Parent(call).(type) {
	case *ast.DeferStmt, *ast.GoStmt:
		return errors.New("the write is the deferred call itself; put it in a function literal, and run again")
	}
	ctx, err := p.contextAt(write.Site)
	if err != nil {
		return err
	}
	switch results, isTuple := at.Info.TypeOf(call).(*types.Tuple); {
	case isNoted(at, call):
	case isTuple:
		saved := at.Spell(results.At(0).Type(), call.Pos())
		at.Wrap(call, fmt.Sprintf("%s[%s](%s)(", at.Helper("NoteTyped", call.Pos()), saved, ctx), ")")
	default:
		at.Wrap(call, fmt.Sprintf("%s(%s, ", at.Helper("Note", call.Pos()), ctx), ")")
	}
	p.collectNotes()
	return nil
}

func isNoted(b *fix.Builder, call *ast.CallExpr) bool {
	for _, node := range b.Around(call.Pos()) {
		if outer, ok := node.(*ast.CallExpr); ok && source.Contains(b.Unwrapped(call), outer) {
			if typed, ok := outer.Fun.(*ast.CallExpr); ok {
				outer = typed
			}
			if b.Library(outer).Op == knowledge.NoteConflict {
				return true
			}
		}
	}
	return false
}

// noteInsteadOfLogging keeps a Conflict out of the error log for as long as the pass is retried.
func (p Pass) noteInsteadOfLogging(log *model.Site) error {
	at, stmt, logged, err := loggedError(p.Builder, log)
	if err != nil {
		return err
	}
	ctx, err := p.contextAt(log)
	if err != nil {
		return err
	}
	at.InsertBefore(stmt, fmt.Sprintf("if !%s(%s, %s) {", at.Helper("Noted", stmt.Pos()), ctx, logged.Name))
	at.InsertAfter(stmt, "}")
	p.collectNotes()
	p.Title("Retry the pass after a Conflict without logging it, with " + p.HelperName("Noted"))
	return nil
}

// loggedError returns a statement that only logs, and the local error that it logs.
func loggedError(b *fix.Builder, log *model.Site) (*fix.Builder, ast.Stmt, *ast.Ident, error) {
	at, call, err := b.Call(log)
	if err != nil {
		return nil, nil, nil, err
	}
	if stmt, _ := at.Statement(call); stmt != nil && at.IsLogging(stmt) {
		for node := range ast.Preorder(stmt) {
			id, ok := node.(*ast.Ident)
			if ok && at.Variable(id) != nil && at.Variable(id).Kind() != types.ParamVar && kube.IsError(at.Info.TypeOf(id)) && at.OnFailureOf(id, stmt) != nil {
				return at, stmt, id, nil
			}
		}
	}
	return nil, nil, nil, fmt.Errorf("the log call at %s serves other errors too; test IsConflict before it", log.Short())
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
	if retry := p.deferred("RetryPass"); retry != nil {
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
			if from = contextSource(b, from, seen); from == nil || param != nil && from != param {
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

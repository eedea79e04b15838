package conflict

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// Pass is a function that a work queue calls again if it returns an error.
type Pass struct {
	*fix.Builder
	fn   source.Function
	site *model.Site
}

// Reconcile returns the pass of a root. It fails if other code calls that
// function, since a caller would take a quiet requeue for success.
func Reconcile(b *fix.Builder, root *model.Root) (Pass, error) {
	at, node, err := b.Locate(root.Site)
	if err != nil {
		return Pass{}, err
	}
	p := Pass{at, at.Function(node), root.Site}
	if err := p.checkRequest(); err != nil {
		return p, err
	}
	if b.Result.Link.HasUnseenWrapper(root.ID) {
		at.Unsafe("the wrapper that this reconciler is given to does not deal with Conflicts itself")
	}
	decl, ok := p.fn.Node.(*ast.FuncDecl)
	if !ok {
		if !isRegistration(at, at.Parent(p.fn.Node)) {
			return p, errNested("other code")
		}
		return p, nil
	}
	for _, mention := range at.Mentions(decl) {
		switch {
		case passesResultOn(mention), mention.At != nil && isRegistration(mention.At, mention.Around[0]):
		case mention.Certain || mention.Imports && mention.At != nil:
			return p, errNested(mention.Where())
		default:
			at.Unsafe(fmt.Sprintf("%s, if it calls this %s, only passes the results on", mention.Where(), decl.Name.Name))
		}
	}
	return p, nil
}

func errNested(caller string) error {
	return fmt.Errorf("%s calls this reconciler, and would take a quiet requeue for success; defer RetryPass in the outermost Reconcile", caller)
}

func (p Pass) checkRequest() error {
	sig := p.signature()
	if sig.Params().Len() != 2 || !kube.IsContext(sig.Params().At(0).Type()) {
		return errors.New("controller-runtime cannot call this function; defer RetryPass in the Reconcile that does")
	}
	switch request := sig.Params().At(1).Type(); {
	case kube.TakesRequest(sig):
	case kube.IsObject(request) && len(p.Index.Selecting("AsReconciler")) > 0:
	case kube.IsObject(request) || types.Comparable(request):
		p.Unsafe("only controller-runtime calls " + p.site.Func)
	default:
		return errors.New("this function takes no request; defer RetryPass in the Reconcile that calls it")
	}
	return nil
}

func (p Pass) signature() *types.Signature {
	if decl, ok := p.fn.Node.(*ast.FuncDecl); ok {
		return p.Info.Defs[decl.Name].(*types.Func).Signature()
	}
	return p.Info.TypeOf(p.fn.Node.(*ast.FuncLit)).(*types.Signature)
}

// isRegistration reports whether node is the conversion reconcile.Func(...).
func isRegistration(b *fix.Builder, node ast.Node) bool {
	call, ok := node.(*ast.CallExpr)
	return ok && b.Info.Types[call.Fun].IsType() && kube.IsReconcileFunc(b.Info.TypeOf(call))
}

// passesResultOn reports whether a mention is "return x.Reconcile(...)" in another Reconcile.
func passesResultOn(m fix.Mention) bool {
	if m.Call == nil {
		return false
	}
	if _, ok := m.Around[1].(*ast.ReturnStmt); !ok {
		return false
	}
	for _, node := range m.Around {
		switch fn := node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.FuncDecl:
			return fn.Name.Name == "Reconcile" && !watchesResults(m, fn)
		}
	}
	return false
}

func watchesResults(m fix.Mention, fn *ast.FuncDecl) bool {
	if m.At == nil {
		return len(fn.Type.Results.List[0].Names) > 0
	}
	return m.At.WatchesResults(m.At.Function(fn))
}

// The names that parameters and results get if they have none.
var (
	requestNames = [][]string{nil, {"req", "request"}}
	resultNames  = [][]string{{"result", "res", "reconcileResult"}, {"reconcileErr", "passErr"}}
)

// Retry defers the call that turns a returned Conflict into a quiet requeue.
func (p Pass) Retry() {
	p.Title("Retry the pass after a Conflict, with " + p.HelperName(p.retryHelper()))
	p.begin(p.retryStatement())
}

var retryHelpers = []string{"RetryPass", "RequeuePass"}

// retryHelper picks the helper that brings the next pass when the error did.
func (p Pass) retryHelper() string {
	if hasDefaultLimiter(p.Builder) {
		return "RetryPass"
	}
	return "RequeuePass"
}

// retryStatement returns the defer statement, or "" if the function has one.
func (p Pass) retryStatement() string {
	if p.deferred(retryHelpers...) != nil {
		return ""
	}
	at := p.fn.Body.Lbrace + 1
	request := p.NameOf(p.fn.Type.Params, 1, requestNames)
	if kube.IsObject(p.signature().Params().At(1).Type()) {
		request = p.Qualified(kube.ClientPackage, "client", "ObjectKeyFromObject", at) + "(" + request + ")"
	}
	// Several instances of one reconciler each count their own Conflicts.
	reconciler := strconv.Quote(p.site.Func)
	if receiver := p.signature().Recv(); receiver != nil && receiver.Name() != "" && receiver.Name() != "_" {
		if _, isPointer := receiver.Type().(*types.Pointer); isPointer {
			reconciler = receiver.Name()
		}
	}
	result, err := p.NameOf(p.fn.Type.Results, 0, resultNames), p.NameOf(p.fn.Type.Results, 1, resultNames)
	helper := p.retryHelper()
	if helper == "RetryPass" {
		result += ".RequeueAfter"
	}
	return fmt.Sprintf("defer %s(%s, %s, &%s, &%s)", p.Helper(helper, at), reconciler, request, result, err)
}

// begin puts statements first in the function, so that what they defer runs last.
func (p Pass) begin(text string) {
	if text == "" {
		return
	}
	// A blank line follows, if none does yet. It is an edit of its own, as fixes share it.
	p.InsertFirst(p.fn.Body, text)
	if first := p.LeadStart(p.fn.Body.List[0]); p.Line(first) == p.Line(p.fn.Body.Lbrace)+1 {
		p.Insert(p.Tokens.LineStart(p.Line(first)), "\n")
	}
}

// deferred returns the function's defer statement of one of the helpers, or nil.
func (p Pass) deferred(helpers ...string) *ast.DeferStmt {
	for _, stmt := range p.fn.Body.List {
		if deferred, ok := stmt.(*ast.DeferStmt); ok && slices.Contains(helpers, p.Callee(deferred.Call)) && p.Library(deferred.Call).Op != knowledge.Unknown {
			return deferred
		}
	}
	return nil
}

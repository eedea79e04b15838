package fix

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

	"github.com/reconcilelint/reconcilelint/internal/kube"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

var errNoObject = errors.New("the object that owns the keys is not in scope")

// Holder returns a pointer to the object that expr is a part of, as code at
// expr can spell it.
func (b *Builder) Holder(expr ast.Expr, part kube.Part) (string, error) {
	at := expr.Pos()
	for expr != nil {
		t := b.Info.TypeOf(expr)
		name := kube.TypeName(t)
		if part.Template && kube.IsSupportedWorkload(name) || !part.Template && t != nil && kube.IsObject(t) && name != kube.MetaPackage+".ObjectMeta" {
			if !source.IsPlain(expr) || !b.MeansTheSame(expr, at) {
				break
			}
			if _, isStruct := t.Underlying().(*types.Struct); isStruct {
				return "&" + b.Text(expr), nil
			}
			return b.Text(expr), nil
		}
		expr = b.outer(expr)
	}
	return "", errNoObject
}

// outer returns the expression that expr selects from or is an alias of, or nil.
func (b *Builder) outer(expr ast.Expr) ast.Expr {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.SelectorExpr:
		return expr.X
	case *ast.StarExpr:
		return expr.X
	case *ast.UnaryExpr:
		return expr.X
	case *ast.CallExpr:
		receiver, _, isMethod := b.Method(expr)
		if !isMethod && len(expr.Args) == 1 {
			return expr.Args[0] // a getter written as a function
		}
		return receiver
	case *ast.Ident:
		return b.Definition(b.Variable(expr))
	}
	return nil
}

// Owner names the record of the keys that a replacement sets. Each function has
// its own, and so has each further site in it that sets the same map.
func (b *Builder) Owner(r *model.Replacement) string {
	if r.Rivals > 0 {
		return strconv.Quote(r.Site.Func + "#" + strconv.Itoa(r.Rivals+1))
	}
	return strconv.Quote(r.Site.Func)
}

// keysFunction names the helper that gives the Keys of a map.
func keysFunction(part kube.Part) string {
	name := kube.ShortName(part.Path)
	if part.Template {
		return "Template" + name
	}
	return name
}

// Merge wraps desired so that assigning it over live keeps foreign keys. With
// record unset it only serves a comparison, and leaves the object alone.
func (b *Builder) Merge(site *model.Site, part kube.Part, owner string, live, desired ast.Expr, record bool) error {
	at := desired.Pos()
	if merge := b.Config.Merge; merge.Name != "" && part.IsMap() && source.IsPlain(live) {
		current := b.Text(live)
		if !b.IsMap(live) {
			current = b.Operand(live) + ".Get" + kube.ShortName(part.Path) + "()"
		}
		b.Wrap(desired, b.Configured(merge, at)+"("+current+", ", ")")
		b.Title("Keep foreign keys with " + merge.Name)
		return nil
	}
	holder, err := b.Holder(live, part)
	if err != nil {
		return b.mergeAtCaller(site, part, owner, live, desired, record)
	}
	function, method := "WithForeignKeys", "With"
	if record {
		function, method = "MergeTemplate", "Merge"
	}
	switch {
	case part.IsMap():
		function = keysFunction(part)
		b.Wrap(desired, b.Helper(function, at)+"("+holder+", "+owner+")."+method+"(", ")")
	case !part.Template:
		return errors.New("the whole of the metadata is replaced")
	default:
		b.Wrap(desired, b.Helper(function, at)+"("+holder+", "+owner+", ", ")")
	}
	b.Title("Keep foreign keys with " + b.HelperName(function))
	return nil
}

// mergeAtCaller moves the edit to the call, if both operands come from parameters.
func (b *Builder) mergeAtCaller(site *model.Site, part kube.Part, owner string, live, desired ast.Expr, record bool) error {
	if site.Caller == nil || site.Caller.File != b.Name {
		return errNoObject
	}
	call, ok := b.At(site.Caller.Pos).(*ast.CallExpr)
	liveArg, desiredArg := b.parameter(live), b.parameter(desired)
	if !ok || min(liveArg, desiredArg) < 0 || max(liveArg, desiredArg) >= len(call.Args) || liveArg == desiredArg {
		return errNoObject
	}
	passed := call.Args[desiredArg]
	if !b.IsMap(passed) {
		if !part.Template || !kube.EnclosesTemplateMeta(kube.TypeName(b.Info.TypeOf(passed))) {
			return errNoObject
		}
		part = kube.Part{Template: true, Labels: part.Key(), Annotations: part.Key()}
	}
	return b.Merge(site.Caller, part, owner, call.Args[liveArg], passed, record)
}

// parameter returns the index of the parameter that expr is a part of, or -1.
func (b *Builder) parameter(expr ast.Expr) int {
	fn := b.Function(expr)
	for ; expr != nil; expr = b.outer(expr) {
		index := 0
		for _, field := range fn.Type.Params.List {
			for _, name := range field.Names {
				if v := b.Variable(expr); v != nil && v == b.Info.Defs[name] && len(b.Assignments(v)) == 0 {
					return index
				}
				index++
			}
		}
	}
	return -1
}

// RelaxComparison makes a comparison ignore foreign keys.
func (b *Builder) RelaxComparison(c *model.Comparison) error {
	call, err := b.Call(c.Site)
	if err != nil {
		return err
	}
	if len(call.Args) != 2 {
		return errors.New("the comparison's operands are not written out")
	}
	live, desired := call.Args[c.LiveArg], call.Args[1-c.LiveArg]
	owner := strconv.Quote(c.Site.Func)
	if c.Next != nil {
		owner = b.Owner(c.Next)
		b.Link(c.Next.Site)
	}
	holder, err := b.Holder(live, c.Part)
	switch subset := b.Config.Subset; {
	case !b.IsMap(live) || !b.IsMap(desired):
		if c.Part.IsMap() || !kube.EnclosesTemplateMeta(kube.TypeName(b.Info.TypeOf(desired))) {
			return b.mergeAtCaller(c.Site, c.Part, owner, live, desired, false)
		}
		return b.Merge(c.Site, c.Part, owner, live, desired, false)
	case subset.Name != "":
		b.Replace(call.Fun, b.Configured(subset, call.Pos()))
		b.orderArguments(call, desired)
		b.Title("Allow foreign keys with " + subset.Name)
	case err != nil:
		return b.mergeAtCaller(c.Site, c.Part, owner, live, desired, false)
	default:
		function := keysFunction(c.Part)
		b.Replace(call.Fun, b.Helper(function, call.Pos())+"("+holder+", "+owner+").Match")
		b.orderArguments(call, live)
		b.Title("Allow foreign keys with " + b.HelperName(function))
	}
	return nil
}

// orderArguments swaps a call's two arguments, with their comments, unless first leads.
func (b *Builder) orderArguments(call *ast.CallExpr, first ast.Expr) {
	if call.Args[0] == first {
		return
	}
	var ends [2]token.Pos
	for i, arg := range call.Args {
		ends[i] = b.LineEnd(arg)
	}
	for i, arg := range call.Args {
		b.Splice(arg.Pos(), ends[i], b.Between(call.Args[1-i].Pos(), ends[1-i]))
	}
}

// MergeReplacement makes an assignment, a setter or DeepCopyInto keep foreign keys.
func (b *Builder) MergeReplacement(r *model.Replacement) error {
	node, err := b.Locate(r.Site)
	if err != nil {
		return err
	}
	if r.Compared != nil {
		b.Link(r.Compared.Site)
	}
	if assign, ok := node.(*ast.AssignStmt); ok && len(assign.Lhs) == len(assign.Rhs) {
		for i, lhs := range assign.Lhs {
			if b.Offset(lhs.Pos()) <= r.Site.Offset && r.Site.Offset < b.Offset(lhs.End()) {
				return b.Merge(r.Site, r.Part, b.Owner(r), lhs, assign.Rhs[i], true)
			}
		}
	}
	call, isCall := node.(*ast.CallExpr)
	receiver, method, isMethod := b.Method(node)
	if !isCall || !isMethod || len(call.Args) != 1 {
		return errors.New("the new value is one of several results of a call")
	}
	if method != "DeepCopyInto" {
		return b.Merge(r.Site, r.Part, b.Owner(r), receiver, call.Args[0], true)
	}
	if err := b.Merge(r.Site, r.Part, b.Owner(r), call.Args[0], receiver, true); err != nil {
		return err
	}
	if _, err := b.Holder(call.Args[0], r.Part); err == nil && !b.IsPointer(receiver) {
		b.Insert(receiver.Pos(), "&")
	}
	return nil
}

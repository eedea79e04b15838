package foreign

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/keys"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// constants spells the helper package's name for each map.
var constants = map[string]string{
	"template.labels": "PodLabels", "template.annotations": "PodAnnotations",
	"labels": "ObjectLabels", "annotations": "ObjectAnnotations",
}

// operands returns a comparison's call, its live operand and the other one.
func operands(b *fix.Builder, c *keys.Comparison) (at *fix.Builder, call *ast.CallExpr, live, other ast.Expr, err error) {
	if at, call, err = b.Call(c.Site); err != nil {
		return nil, nil, nil, nil, err
	}
	if selector, ok := call.Fun.(*ast.SelectorExpr); len(call.Args) < 2 || ok && at.Info.Types[selector.X].IsType() {
		return nil, nil, nil, nil, fmt.Errorf("the operands of the comparison at %s are not written out; give each a name, and run again", c.Site.Short())
	}
	return at, call, call.Args[c.LiveArg], call.Args[1-c.LiveArg], nil
}

// hideForeignKeys shows a comparison only what the map would hold if nobody else wrote.
// It keeps the comparison itself, and so its view of nil, empty and equal values.
func (g *Group) hideForeignKeys(b *fix.Builder, c *keys.Comparison, merged mapSet) error {
	at, _, live, other, err := operands(b, c)
	if err != nil {
		return err
	}
	if c.Mutual && (merged.overlaps(c.Part) || !isStringMap(at, other)) {
		return fmt.Errorf("%s compares the annotations with a map that is made from them; merge the keys by hand", c.Site.Short())
	}
	if !merged.overlaps(c.Part) && isStringMap(at, live) {
		at.Wrap(live, at.Helper("WithoutRecord", live.Pos())+"(", ")")
		if c.Mutual {
			at.Wrap(other, at.Helper("WithoutRecord", other.Pos())+"(", ")")
		}
		return nil
	}
	if c.RecordLost {
		return fmt.Errorf("the object's annotations are replaced before the comparison at %s; compare first, and run again", c.Site.Short())
	}
	for site := c.Site; ; site = site.Caller {
		if holder := holderOf(at, live, c.Read.Type); holder != nil && at.Holds(holder, live.Pos()) == nil {
			return wrapOwn(at, c.Part, holder, live)
		}
		// A function that only gets the map is fixed where it is called.
		index := parameterOf(at, live)
		if index < 0 || site.Caller == nil || changesMap(at, at.RootVariable(live)) {
			return fmt.Errorf("the object is not in scope at the comparison at %s; pass it in, and run again", c.Site.Short())
		}
		params := len(at.Parameters(at.Function(live)))
		var call *ast.CallExpr
		if at, call, err = b.Call(site.Caller); err != nil {
			return err
		}
		if len(call.Args) != params || !at.Library(call).DefersToBody() {
			return fmt.Errorf("the arguments at %s are not written out; give each a name, and run again", site.Caller.Short())
		}
		live = call.Args[index]
		if !isStringMap(at, live) && changesParts(g, site.Caller) {
			return fmt.Errorf("the call at %s both compares and changes the template; pass it the workload, and run again", site.Caller.Short())
		}
	}
}

func wrapOwn(b *fix.Builder, part kube.Part, holder, live ast.Expr) error {
	switch at := live.Pos(); {
	case part.IsMap() && isStringMap(b, live):
		b.Wrap(live, fmt.Sprintf("%s(%s, %s, ", b.Helper("Own", at), b.Address(holder), b.Helper(constants[part.RecordName()], at)), ")")
	case part.Template && enclosesPodMeta(b, live):
		b.Wrap(live, fmt.Sprintf("%s(%s, ", b.Helper("OwnTemplate", at), b.Address(holder)), ")")
	default:
		return fmt.Errorf("%s compares more than a map or a pod template; compare the maps by themselves, and run again", b.Pos(at).Short())
	}
	return nil
}

func isStringMap(b *fix.Builder, expr ast.Expr) bool {
	text := types.Typ[types.String]
	return types.Identical(b.Info.TypeOf(expr).Underlying(), types.NewMap(text, text))
}

func enclosesPodMeta(b *fix.Builder, expr ast.Expr) bool {
	return kube.EnclosesTemplateMeta(kube.TypeName(b.Info.TypeOf(expr)))
}

// changesMap reports whether a parameter is used for more than being read, so that a copy would not do.
func changesMap(b *fix.Builder, param *types.Var) bool {
	return param == nil || slices.ContainsFunc(b.Uses(param), func(use *ast.Ident) bool {
		stmt, _ := b.Statement(use)
		switch stmt := stmt.(type) {
		case *ast.AssignStmt:
			return slices.ContainsFunc(stmt.Lhs, func(lhs ast.Expr) bool { return b.RootVariable(lhs) == param })
		case *ast.ExprStmt:
			return !b.IsLogging(stmt)
		case *ast.ReturnStmt:
			return slices.ContainsFunc(stmt.Results, func(result ast.Expr) bool { return b.Variable(result) == param })
		}
		return false
	})
}

// changesParts reports whether an edit of the group is made within a call.
func changesParts(g *Group, call *model.Site) bool {
	return slices.ContainsFunc(g.saves, func(save *keys.Save) bool {
		return slices.ContainsFunc(save.Edits, func(edit *keys.Edit) bool {
			return slices.ContainsFunc(edit.Site.Path(), func(link *model.Site) bool { return link.Pos == call.Pos })
		})
	})
}

// Relax is the fix for a comparison of a map that nothing replaces. No record is ever
// written then, so only the keys that are known to be foreign can be left out.
func (g *Group) Relax(b *fix.Builder, c *keys.Comparison) error {
	if !c.Acted {
		return errors.New("no change of the workload follows in sight; if this decides one, compare only the keys that you set")
	}
	at, call, live, desired, err := operands(b, c)
	if err != nil {
		return err
	}
	if b.Attempt(func() error { return useSubset(at, call, live, desired) }) == nil {
		return nil
	}
	helper := "WithoutWellKnown"
	if !isStringMap(at, live) {
		helper = "TemplateWithoutWellKnown"
	}
	fits := isStringMap(at, live) || enclosesPodMeta(at, live)
	if !fits || !at.IsStable(desired) || !types.Identical(at.Info.TypeOf(live), at.Info.TypeOf(desired)) {
		return errors.New("the desired value would be computed twice; give it a name, and run again")
	}
	at.Wrap(live, at.Helper(helper, live.Pos())+"(", ", "+at.Text(desired)+")")
	b.Title("Leave well-known foreign keys out of the comparison, with " + b.HelperName(helper))
	b.Unsafe("the foreign-keys setting lists every other key that others add")
	return nil
}

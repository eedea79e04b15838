package foreign

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/keys"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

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
func (e *editor) hideForeignKeys(b *fix.Builder, c *keys.Comparison) error {
	at, _, live, other, err := operands(b, c)
	if err != nil {
		return err
	}
	isMerged := e.merged.overlaps(c.Part)
	if c.Mutual && (isMerged || !isStringMap(at, other)) {
		return fmt.Errorf("%s compares the annotations with a map that is made from them; merge the keys by hand", c.Site.Short())
	}
	if (c.Mutual || c.OtherIsLive) && isStringMap(at, other) {
		at.Wrap(other, at.Helper("WithoutRecord", other.Pos())+"(", ")")
	}
	if !isMerged && isStringMap(at, live) {
		at.Wrap(live, at.Helper("WithoutRecord", live.Pos())+"(", ")")
		return nil
	}
	for site := c.Site; ; site = site.Caller {
		if holder := holderOf(at, live, c.Read.Type); holder != nil && at.Holds(holder, live.Pos()) == nil {
			return e.wrapOwn(at, c, holder, live)
		}
		// A function that only gets the map or the template is fixed where it is called.
		if site.Caller == nil {
			return errOutOfScope(c)
		}
		if at, live, err = argumentAt(b, c, site.Caller); err != nil {
			return err
		}
	}
}

func errOutOfScope(c *keys.Comparison) error {
	return fmt.Errorf("the object is not in scope at the comparison at %s; pass it in, and run again", c.Site.Short())
}

// argumentAt returns the live argument of a call that leads to a comparison, if a copy of it would do as well.
func argumentAt(b *fix.Builder, c *keys.Comparison, site *model.Site) (*fix.Builder, ast.Expr, error) {
	at, call, err := b.Call(site)
	if err != nil {
		return nil, nil, err
	}
	given := c.Calls[site.Pos]
	if given == nil || !at.Library(call).DefersToBody() {
		return nil, nil, errOutOfScope(c)
	}
	var args []ast.Expr
	signature, _ := at.Info.TypeOf(call.Fun).Underlying().(*types.Signature)
	for _, fromEnd := range given.Args {
		if signature.Variadic() || fromEnd > len(call.Args) {
			return nil, nil, fmt.Errorf("the arguments at %s are not written out; give each a name, and run again", site.Short())
		}
		// The other operand may well be a part of another live object.
		arg := call.Args[len(call.Args)-fromEnd]
		if len(given.Args) == 1 || holderOf(at, arg, c.Read.Type) != nil && fits(at, c.Part, arg) {
			args = append(args, arg)
		}
	}
	if len(args) != 1 {
		return nil, nil, errOutOfScope(c)
	}
	if given.Changes || mayReturnArgument(signature) {
		return nil, nil, fmt.Errorf("the call at %s both compares and changes the keys; pass it the workload, and run again", site.Short())
	}
	return at, args[0], nil
}

// fits reports whether an expression is a part's map by its name, or something around pod template metadata.
func fits(b *fix.Builder, part kube.Part, expr ast.Expr) bool {
	return enclosesPodMeta(b, expr) || isStringMap(b, expr) && strings.Contains(b.Text(expr), kube.ShortName(part.Path))
}

func mayReturnArgument(signature *types.Signature) bool {
	for result := range signature.Results().Variables() {
		if _, isBasic := result.Type().Underlying().(*types.Basic); !isBasic && !kube.IsError(result.Type()) {
			return true
		}
	}
	return false
}

func (e *editor) wrapOwn(b *fix.Builder, c *keys.Comparison, holder, live ast.Expr) error {
	at, object := live.Pos(), b.Address(holder)
	if c.RecordLost {
		i := slices.IndexFunc(e.windows, func(w window) bool {
			return w.File == b.File && w.snapshot != "" && w.Function(w.first).Node == b.Function(live).Node && w.holds(c.Site)
		})
		if i < 0 {
			return fmt.Errorf("the object's annotations are replaced before the comparison at %s; compare first, and run again", c.Site.Short())
		}
		object = e.windows[i].snapshot + ".AsRead()"
	}
	switch {
	case c.Part.IsMap() && isStringMap(b, live):
		b.Wrap(live, fmt.Sprintf("%s(%s, %s, ", b.Helper("Own", at), object, e.mapName(b, c.Part.RecordName(), at)), ")")
	case c.Part.Template && enclosesPodMeta(b, live):
		closing := ")"
		for _, name := range []string{podAnnotations, podLabels} {
			if e.named.has(name) {
				closing = ", " + e.mapName(b, name, at) + closing
			}
		}
		b.Wrap(live, fmt.Sprintf("%s(%s, ", b.Helper("OwnTemplate", at), object), closing)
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
	return kube.EnclosesTemplateMeta(b.Info.TypeOf(expr))
}

// changesParts reports whether an edit of the group is made within a call.
func changesParts(g *Group, call *model.Site) bool {
	return slices.ContainsFunc(g.saves, func(save *keys.Save) bool {
		return slices.ContainsFunc(save.Edits, func(edit *keys.Edit) bool { return passesThrough(edit.Site, call) })
	})
}

// Relax is the fix for a comparison of a map that nothing replaces. No record is ever
// written then, so only the keys that are known to be foreign can be left out.
func (g *Group) Relax(b *fix.Builder, c *keys.Comparison) error {
	if len(c.Actions) == 0 {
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

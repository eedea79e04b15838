package foreign

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/keys"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/project"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// suspect is code by which a key of the operator's may stay out of the record: a
// patch or an apply. It would look foreign, and never go.
type suspect struct {
	file *source.File
	call *ast.CallExpr
}

// suspects holds those of each folder, which all groups share.
type suspects map[string][]suspect

func (s suspects) in(b *fix.Builder, dir string) []suspect {
	found, ok := s[dir]
	if ok {
		return found
	}
	for _, name := range slices.Sorted(maps.Keys(b.Index.GoFiles(dir))) {
		file := b.Host.File(name)
		if file == nil || project.IsTest(name) {
			continue
		}
		at := b.In(file)
		for _, call := range fix.Calls(file.Syntax) {
			if at.Callee(call) == "Patch" || at.Callee(call) == "Apply" {
				found = append(found, suspect{file, call})
			}
		}
	}
	s[dir] = found
	return found
}

// folders returns those through which the group's replacements are reached.
func (g *Group) folders() []string {
	var dirs []string
	for _, r := range g.replacements {
		for link := range r.Site.Chain() {
			dirs = append(dirs, filepath.Dir(link.File))
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// checkBypasses refuses a suspect in a file that has the group's code, and doubts one elsewhere.
func (g *Group) checkBypasses(b *fix.Builder) error {
	var all []suspect
	for _, dir := range g.folders() {
		all = append(all, g.all.suspects.in(b, dir)...)
	}
	for _, s := range all {
		at, where := b.In(s.file), s.file.Pos(s.call.Pos()).Short()
		isOwn := slices.ContainsFunc(g.replacements, func(r *keys.Replacement) bool {
			return slices.ContainsFunc(r.Site.Path(), func(link *model.Site) bool { return link.File == s.file.Name })
		})
		if !g.sendsItsOwnPatch(at, s.call) {
			continue
		}
		switch sets, isKnown := setsKeys(at, s.call); {
		case sets && isOwn:
			return fmt.Errorf("the patch at %s sets keys that would look foreign afterwards; make that change with MergeFrom, and run again", where)
		case sets || !isKnown:
			b.Unsafe("the patch at " + where + " sets no label or annotation of the same object")
		}
	}
	return nil
}

// sendsItsOwnPatch reports whether a call patches or applies the group's type other than by MergeFrom.
func (g *Group) sendsItsOwnPatch(b *fix.Builder, call *ast.CallExpr) bool {
	method, ok := typeutil.Callee(b.Info, call).(*types.Func)
	if !ok || method.Signature().Results().Len() == 0 || !kube.IsKubernetes(method.Pkg().Path()) || b.Library(call).Status {
		return false
	}
	named := []string{kube.TypeName(method.Signature().Results().At(0).Type())}
	for _, arg := range call.Args {
		if made, ok := definition(b, arg).(*ast.CallExpr); ok && b.Library(made).Op == knowledge.MergeFrom {
			return false
		}
		named = append(named, kube.TypeName(b.Info.TypeOf(arg)))
	}
	return slices.ContainsFunc(named, func(name string) bool {
		return name != "" && (name == g.typeName || kube.ShortName(name) == kube.ShortName(g.typeName)+"ApplyConfiguration")
	})
}

func definition(b *fix.Builder, expr ast.Expr) ast.Expr {
	if defined := b.Definition(b.Variable(expr)); defined != nil {
		return defined
	}
	return expr
}

var (
	patchText = regexp.MustCompile(`^\s*[{[]`)
	namesKeys = regexp.MustCompile(`\b(labels|annotations)\b`)
)

// setsKeys reports whether a patch is a whole object, or its function has a text that names the maps.
func setsKeys(b *fix.Builder, patch *ast.CallExpr) (sets, isKnown bool) {
	isWhole := func(arg ast.Expr) bool {
		named, ok := arg.(*ast.SelectorExpr)
		return ok && (named.Sel.Name == "Apply" || named.Sel.Name == "Merge")
	}
	if b.Callee(patch) == "Apply" || slices.ContainsFunc(patch.Args, isWhole) {
		return true, true
	}
	for node := range ast.Preorder(b.Declaration(patch)) {
		if text, ok := textOf(b, node); ok && (patchText.MatchString(text) || namesKeys.FindString(text) == text && text != "") {
			sets, isKnown = sets || namesKeys.MatchString(text), true
		}
	}
	return sets, isKnown
}

func textOf(b *fix.Builder, node ast.Node) (string, bool) {
	expr, _ := node.(ast.Expr)
	if value := b.Info.Types[expr].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value), true
	}
	return "", false
}

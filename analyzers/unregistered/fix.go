package unregistered

import (
	"fmt"
	"go/ast"
	"go/types"
	"path"
	"regexp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// register adds the type's package to the scheme, after a statement that adds another.
func register(b *fix.Builder, c *contract.Contract, u use) error {
	pkg := program.PackageOf(u.needed)
	if !kube.IsKubernetes(pkg) && !c.APIs.Package(pkg).HasAddToScheme() || c.APIs.Registers([]string{pkg}, u.needed) != model.Yes {
		return fmt.Errorf("its package has no AddToScheme that adds %s; register the type there", kube.ShortName(u.needed))
	}
	for _, r := range slices.Backward(b.Result.Link.Registrations) {
		if len(u.managers) > 1 || r.Scheme != u.managers[0].Scheme {
			continue
		}
		site := r.Site
		if r.Package == "" { // single types, which an API package's own function adds
			site = site.Caller
			if site == nil || site.Package == r.Site.Package {
				continue
			}
		}
		at, call, err := b.Call(site)
		if err != nil || len(call.Args) != 1 || !isScheme(at, call.Args[0]) || !isUnconditional(b, site) {
			continue
		}
		stmt, _ := at.Statement(call)
		if _, returns := stmt.(*ast.ReturnStmt); returns || !source.IsPlain(call.Args[0]) || at.Holds(call.Args[0], stmt.End()) != nil {
			continue
		}
		name := nonLetters.ReplaceAllString(path.Base(path.Dir(pkg)), "") + path.Base(pkg)
		at.InsertAfter(stmt, fmt.Sprintf("%s(%s(%s))", at.Qualified(kube.Machinery+"/pkg/util/runtime", "utilruntime", "Must", stmt.End()),
			at.Qualified(pkg, name, "AddToScheme", stmt.End()), at.Text(call.Args[0])))
		b.Title("Add " + name + " to the manager's scheme")
		b.Alters("the requests for these types, which failed, are now made")
		return nil
	}
	return fmt.Errorf("no statement shows where the scheme is filled; call AddToScheme of %s on it before the manager starts", pkg)
}

func isScheme(b *fix.Builder, expr ast.Expr) bool {
	return types.TypeString(b.Info.TypeOf(expr), nil) == "*"+kube.Machinery+"/pkg/runtime.Scheme"
}

var nonLetters = regexp.MustCompile(`[^a-z0-9]`)

// isUnconditional reports whether each call on the way to a site stands directly in the body of its function.
func isUnconditional(b *fix.Builder, site *model.Site) bool {
	for link := range site.Chain() {
		if link.Line == 0 {
			continue // Go itself calls init
		}
		at, node, err := b.Locate(link)
		if err != nil {
			return false
		}
		if stmt, _ := at.Statement(node); stmt == nil || at.Parent(stmt) != at.Function(node).Body {
			return false
		}
	}
	return true
}

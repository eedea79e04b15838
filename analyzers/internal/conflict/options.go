package conflict

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/project"
)

// Both questions here are put to the text of all the code that is built with the fixed file, which every host has.
// Their "no" is cheap: the fix then takes a form that does not depend on the answer.

// hasDefaultLimiter reports whether all controllers' options are written out in the module, and none has a RateLimiter.
func hasDefaultLimiter(b *fix.Builder) bool {
	isMadeElsewhere := func(c *model.Controller) bool { return isInDependency(b, c.Site) }
	return !slices.ContainsFunc(b.Result.Link.Controllers, isMadeElsewhere) &&
		!anyNode(b, "RateLimiter", names("RateLimiter")) &&
		!anyNode(b, "NewQueue", names("NewQueue")) &&
		!anyNode(b, "ControllerManagedBy", passesOptionsOn(".WithOptions")) &&
		!anyNode(b, "controller.New", passesOptionsOn("controller.New"))
}

// cachesEverything reports whether the module gives no cache a field selector, or options that could hold one.
func cachesEverything(b *fix.Builder) bool {
	isMadeElsewhere := func(m *model.Manager) bool { return isInDependency(b, m.Site) }
	return !slices.ContainsFunc(b.Result.Link.Managers, isMadeElsewhere) &&
		!slices.ContainsFunc([]string{"ByObject", "DefaultFieldSelector", "FieldSelector", "NewCache"}, func(name string) bool {
			return anyNode(b, name, names(name))
		})
}

// isInDependency reports whether set-up code of the fixed file's binary runs in another module.
func isInDependency(b *fix.Builder, site *model.Site) bool {
	return !b.Index.Owns(site.Package) && b.Index.LinksTogether(site.Path()[0].File, b.Name)
}

// anyNode reports whether a file that has the given text and imports controller-runtime, other than test support, has a node that matches.
// Each text has one such test.
func anyNode(b *fix.Builder, text string, match func(ast.Node) bool) bool {
	isRuntime := func(path string) bool { return kube.Within(path, kube.RuntimeModule) }
	for _, name := range b.Index.Containing(text) {
		if b.Index.ServesTests(name) || !b.Index.LinksTogether(name, b.Name) || !project.Imports(b.Index.Syntax(name), isRuntime) {
			continue
		}
		if b.Index.HasNode(name, text, match) {
			return true
		}
	}
	return false
}

func names(name string) func(ast.Node) bool {
	return func(node ast.Node) bool {
		id, ok := node.(*ast.Ident)
		return ok && id.Name == name
	}
}

// passesOptionsOn matches a call, by the end of its name, whose options are not written out and so may come from another module.
func passesOptionsOn(function string) func(ast.Node) bool {
	return func(node ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		if !ok || len(call.Args) == 0 || !strings.HasSuffix(types.ExprString(call.Fun), function) {
			return false
		}
		_, isLiteral := call.Args[len(call.Args)-1].(*ast.CompositeLit)
		return !isLiteral
	}
}

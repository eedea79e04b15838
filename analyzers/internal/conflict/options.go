package conflict

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config/project"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Both questions here are put to the whole module's text, which every host has. Their
// "no" is cheap: the fix then takes a form that does not depend on the answer.

// hasDefaultLimiter reports whether all controllers' options are written out in the module, and none has a RateLimiter.
func hasDefaultLimiter(b *fix.Builder) bool {
	isMadeElsewhere := func(c *model.Controller) bool { return !b.Index.Owns(c.Site.Package) }
	return !slices.ContainsFunc(b.Result.Link.Controllers, isMadeElsewhere) &&
		!anyNode(b.Index, "RateLimiter", names("RateLimiter")) &&
		!anyNode(b.Index, "NewQueue", names("NewQueue")) &&
		!anyNode(b.Index, "ControllerManagedBy", passesOptionsOn(".WithOptions")) &&
		!anyNode(b.Index, "controller.New", passesOptionsOn("controller.New"))
}

// cachesEverything reports whether the module gives no cache a field selector, or options that could hold one.
func cachesEverything(b *fix.Builder) bool {
	isMadeElsewhere := func(m *model.Manager) bool { return !b.Index.Owns(m.Site.Package) }
	return !slices.ContainsFunc(b.Result.Link.Managers, isMadeElsewhere) &&
		!slices.ContainsFunc([]string{"ByObject", "DefaultFieldSelector", "FieldSelector", "NewCache"}, func(name string) bool {
			return anyNode(b.Index, name, names(name))
		})
}

// anyNode reports whether a file that has the given text and imports controller-runtime, other than test support, has a node that matches.
func anyNode(index *project.Index, text string, match func(ast.Node) bool) bool {
	for _, name := range index.Containing(text) {
		if index.ServesTests(name) || !project.Imports(index.Syntax(name), func(path string) bool { return kube.Within(path, kube.RuntimeModule) }) {
			continue
		}
		for node := range ast.Preorder(index.Syntax(name)) {
			if match(node) {
				return true
			}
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

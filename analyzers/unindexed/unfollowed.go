package unindexed

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// indexerPrefix starts the name that controller-runtime gives to a field's index in an informer.
const indexerPrefix = "field:"

// unfollowed finds the code that may register an index, although the link stage has not seen it do so.
type unfollowed struct {
	pass *rule.Pass
	// These are costly, and only asked for once an index seems to be missing.
	own, foreign func() []indexer
}

// indexer is some code that may register an index.
type indexer struct {
	// where names it for a message. field is "" if unknown.
	pkg, where, field string
}

func newUnfollowed(pass *rule.Pass) *unfollowed {
	u := &unfollowed{pass: pass}
	u.own, u.foreign = sync.OnceValue(u.findOwn), sync.OnceValue(u.findForeign)
	return u
}

// mayIndex returns the reason why a package's binary may have an index for a field all the same, or "".
func (u *unfollowed) mayIndex(pkg, field string) string {
	if limits := u.pass.Result.Link.LimitsOf(pkg); len(limits) > 0 {
		return "the set-up code reached " + limits[0].Cause
	}
	fits := func(found indexer) bool { return found.field == "" || found.field == field }
	for _, found := range u.own() {
		if fits(found) && u.pass.Result.Program.LinksTogether(pkg, found.pkg) {
			return fmt.Sprintf("the code at %s may register the index for %s", found.where, field)
		}
	}
	for _, found := range u.foreign() {
		if fits(found) {
			return fmt.Sprintf("%s may register the index for %s", found.where, field)
		}
	}
	return ""
}

// findOwn goes by typed syntax, since generated and excluded code has no summaries.
func (u *unfollowed) findOwn() []indexer {
	followed := map[model.Pos]bool{}
	for _, index := range u.pass.Result.Link.Indexes {
		followed[index.Site.Pos] = true
	}
	var found []indexer
	for _, name := range slices.Sorted(maps.Keys(u.pass.Files)) {
		file := u.pass.Files[name]
		for node := range ast.Preorder(file.Syntax) {
			if field, ok := indexedBy(file, node, followed); ok {
				found = append(found, indexer{file.Package.Path(), file.Pos(node.Pos()).Short(), field})
			}
		}
	}
	return found
}

// indexedBy reports whether a node is a use of IndexField that was not followed, or names an informer's index.
func indexedBy(file *source.File, node ast.Node, followed map[model.Pos]bool) (field string, ok bool) {
	switch node := node.(type) {
	case *ast.BasicLit:
		return indexerFor(constantText(file, node))
	case *ast.SelectorExpr:
		selection := file.Info.Selections[node]
		if selection == nil {
			return "", false
		}
		method, isMethod := selection.Obj().(*types.Func)
		if !isMethod || method.Name() != "IndexField" {
			return "", false
		}
		const fieldArg = 2 // after the context and the object
		call, isCall := file.Parent(node).(*ast.CallExpr)
		if !isCall || call.Fun != node || len(call.Args) <= fieldArg {
			return "", true
		}
		return constantText(file, call.Args[fieldArg]), !followed[file.Pos(call.Lparen)]
	}
	return "", false
}

func constantText(file *source.File, expr ast.Expr) string {
	if value := file.Info.Types[expr].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return ""
}

// indexerFor reports whether a constant is the name of a field's index in an informer, or a part or a format of one.
func indexerFor(text string) (field string, ok bool) {
	field, ok = strings.CutPrefix(text, indexerPrefix)
	if strings.Contains(field, "%") {
		field = ""
	}
	return field, ok && !strings.HasPrefix(field, " ") // a message is no name
}

// findForeign looks at every package of another module that can call IndexField, since a manager
// reaches those through further packages, interfaces and function values.
func (u *unfollowed) findForeign() []indexer {
	var found []indexer
	for _, pkg := range u.pass.Importers(kube.ClientPackage) {
		if kube.IsKubernetes(pkg) {
			continue
		}
		funcs := u.pass.Result.Program.FuncsOf(pkg)
		// The loader also leaves out the bodies that the user's code cannot reach.
		isGivenManager := slices.ContainsFunc(u.pass.Result.Link.Managers, func(m *model.Manager) bool { return slices.Contains(m.HandedTo, pkg) })
		if len(funcs) == 0 && isGivenManager {
			found = append(found, indexer{pkg: pkg, where: pkg + ", which cannot be read,"})
		}
		for _, fn := range funcs {
			for instr := range fn.Instrs() {
				if instr.Callee != nil && instr.Callee.Library.Op == knowledge.IndexField {
					found = append(found, indexer{pkg, pkg, constantOf(fn.Func, instr.Args[instr.Callee.Library.Key])})
				}
			}
		}
	}
	return found
}

// constantOf returns the text that an operand is, or "" if it is no constant.
func constantOf(fn *ir.Func, operand ir.Reg) string {
	if operand < 0 && fn.Consts[^operand].Kind == ir.TextConst {
		return fn.Consts[^operand].Text
	}
	return ""
}

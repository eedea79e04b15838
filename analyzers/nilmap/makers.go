package nilmap

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/project"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// whoMakes says whether the field that some steps lead to can stay nil, although the module's code may give it a value.
// It goes by typed syntax, since a defaulter is on no reconciler's way.
// The step at own is the last one within the module's types.
func whoMakes(pass *rule.Pass, c *contract.Contract, steps []step, own int) answer {
	api := program.PackageOf(steps[own].owner)
	files := maps.Clone(pass.Files)
	if files == nil {
		files = map[string]*source.File{}
	}
	for _, user := range c.Index.SourcesSeeing(api) {
		files[user.Name] = pass.File(user.Name)
	}
	result, hasAPI := answer{mayBeNil: model.Yes}, false
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file := files[name]
		if file == nil {
			result = answer{model.Unknown, c.Relative(name) + " is not loaded, and may make that map"}
			continue
		}
		hasAPI = hasAPI || file.Package.Path() == api
		if !project.IsTest(name) && !ast.IsGenerated(file.Syntax) && makes(file, steps, own) {
			return answer{model.No, "some code in the module makes that map"}
		}
	}
	if !hasAPI {
		return answer{model.Unknown, "the package of its type is not loaded, and may make that map"}
	}
	return result
}

func makes(file *source.File, steps []step, own int) bool {
	last := steps[len(steps)-1].field
	for node := range ast.Preorder(file.Syntax) {
		var way []step
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if node.Sel.Name == last.Name() && (file.IsTarget(node) && !isInLocalCopy(file, node) || isAddressed(file, node)) {
				way = selected(file, node)
			} else if node.Sel.Name == "Set"+last.Name() && !isGivenItsOwn(file, node) {
				way = append(selected(file, node), steps[len(steps)-1])
			}
		case *ast.KeyValueExpr:
			if key, ok := node.Key.(*ast.Ident); ok && key.Name == last.Name() {
				way = builtBy(file, node)
			}
		}
		// A longer way must agree as far as it goes, or else it is into another kind that shares the type.
		shared := min(len(way), len(steps))
		isSame := func(a, b step) bool { return a.owner == b.owner && a.field.Name() == b.field.Name() }
		if shared >= len(steps)-own && slices.EqualFunc(way[len(way)-shared:], steps[len(steps)-shared:], isSame) && !isDeepCopy(file.Declaration(node)) {
			return true
		}
	}
	return false
}

// isInLocalCopy reports whether a field is in a struct variable of which nothing but single fields is used afterwards.
func isInLocalCopy(file *source.File, field *ast.SelectorExpr) bool {
	var holder ast.Expr = field
	for selector, ok := holder.(*ast.SelectorExpr); ok; selector, ok = holder.(*ast.SelectorExpr) {
		if selection := file.Info.Selections[selector]; selection == nil || selection.Indirect() {
			return false
		}
		holder = selector.X
	}
	v := file.Variable(holder)
	if v == nil || v.Kind() != types.LocalVar {
		return false
	}
	return !slices.ContainsFunc(file.Uses(v), func(use *ast.Ident) bool {
		var part ast.Expr = use
		for selector, ok := file.Parent(part).(*ast.SelectorExpr); ok; selector, ok = file.Parent(part).(*ast.SelectorExpr) {
			part = selector
		}
		_, isMap := file.Info.TypeOf(part).Underlying().(*types.Map)
		_, isBasic := file.Info.TypeOf(part).Underlying().(*types.Basic)
		return use.Pos() > field.End() && !isMap && !isBasic
	})
}

// isAddressed reports whether a pointer to the field is taken, through which it can be set.
func isAddressed(file *source.File, field *ast.SelectorExpr) bool {
	address, ok := file.Parent(field).(*ast.UnaryExpr)
	return ok && address.Op == token.AND
}

func isDeepCopy(decl ast.Decl) bool {
	fn, ok := decl.(*ast.FuncDecl)
	return ok && strings.HasPrefix(fn.Name.Name, "DeepCopy")
}

// isGivenItsOwn reports whether a setter is given a variable that only ever holds what a getter returned.
func isGivenItsOwn(file *source.File, setter *ast.SelectorExpr) bool {
	call, ok := file.Parent(setter).(*ast.CallExpr)
	if !ok || len(call.Args) != 1 || file.Variable(call.Args[0]) == nil {
		return false
	}
	_, getter, _ := file.Method(file.Definition(file.Variable(call.Args[0])))
	return getter == "G"+setter.Sel.Name[1:]
}

// selected returns the fields that an expression goes through, embedded ones included.
func selected(file *source.File, expr ast.Expr) []step {
	selector, ok := ast.Unparen(expr).(*ast.SelectorExpr)
	if !ok || file.Info.Selections[selector] == nil {
		return nil
	}
	selection := file.Info.Selections[selector]
	steps, t, indexes := selected(file, selector.X), selection.Recv(), selection.Index()
	if selection.Kind() != types.FieldVal {
		indexes = indexes[:len(indexes)-1]
	}
	for _, i := range indexes {
		if pointer, ok := t.Underlying().(*types.Pointer); ok {
			t = pointer.Elem()
		}
		fields, ok := t.Underlying().(*types.Struct)
		if !ok {
			return nil
		}
		steps, t = append(steps, step{owner: kube.TypeName(t), field: fields.Field(i)}), fields.Field(i).Type()
	}
	return steps
}

// builtBy returns the fields that lead to an element of nested literals.
func builtBy(file *source.File, element *ast.KeyValueExpr) []step {
	literal, isLiteral := file.Parent(element).(*ast.CompositeLit)
	key, isName := element.Key.(*ast.Ident)
	if !isLiteral || !isName {
		return nil
	}
	field, _ := file.Info.Uses[key].(*types.Var)
	if field == nil || !field.IsField() {
		return nil
	}
	around, own := file.Parent(literal), step{owner: kube.TypeName(file.Info.TypeOf(literal)), field: field}
	if address, ok := around.(*ast.UnaryExpr); ok {
		around = file.Parent(address)
	}
	switch around := around.(type) {
	case *ast.KeyValueExpr:
		return append(builtBy(file, around), own)
	case *ast.AssignStmt:
		return append(selected(file, around.Lhs[0]), own)
	}
	return []step{own}
}

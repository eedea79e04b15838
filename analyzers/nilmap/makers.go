package nilmap

import (
	"bytes"
	"go/ast"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// isMadeAnywhere says whether the module's code, tests apart, gives a value to the field that some steps lead to.
// It goes by the source, since a defaulter is on no reconciler's way.
func isMadeAnywhere(pass *rule.Pass, c *contract.Contract, steps []step) model.Answer {
	name, isMade := steps[len(steps)-1].field.Name(), model.No
	setting := regexp.MustCompile(`\b` + name + `(:|\s*=[^=])|\.Set` + name + `\(`)
	owner := regexp.MustCompile(`\b` + kube.ShortName(steps[0].owner) + `\b`)
	for path, text := range c.Index.Holding(name) {
		if strings.HasSuffix(path, "_test.go") || !setting.Match(text) {
			continue
		}
		if file := pass.File(path); file != nil && !ast.IsGenerated(file.Syntax) && makes(file, steps) {
			return model.Yes
		} else if file == nil && mayMake(text, c.Index.ImportPath(filepath.Dir(c.Relative(path))), steps, owner) {
			isMade = model.Unknown
		}
	}
	return isMade
}

// mayMake is makes for a file, in the package pkg, whose types are not known. owner finds the name of the first step's struct.
func mayMake(text []byte, pkg string, steps []step, owner *regexp.Regexp) bool {
	if api := program.PackageOf(steps[0].owner); pkg != api && !bytes.Contains(text, []byte(strconv.Quote(api))) {
		return false
	}
	if bytes.Contains(text, []byte("DO NOT EDIT.")) || bytes.Contains(text, []byte(`"github.com/onsi/`)) || bytes.Contains(text, []byte(`"testing"`)) {
		return false
	}
	return steps[0].field.Name() != kube.Meta || owner.Match(text)
}

func makes(file *source.File, steps []step) bool {
	last := steps[len(steps)-1].field
	for node := range ast.Preorder(file.Syntax) {
		var way []step
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if node.Sel.Name == last.Name() && file.IsTarget(node) {
				way = selected(file, node)
			} else if node.Sel.Name == "Set"+last.Name() && !isGivenItsOwn(file, node) {
				way = append(selected(file, node), steps[len(steps)-1])
			}
		case *ast.KeyValueExpr:
			if key, ok := node.Key.(*ast.Ident); ok && key.Name == last.Name() {
				way = builtBy(file, node)
			}
		}
		isSame := func(a, b step) bool { return a.owner == b.owner && a.field.Name() == b.field.Name() }
		if len(way) >= len(steps) && slices.EqualFunc(way[len(way)-len(steps):], steps, isSame) && !isDeepCopy(file.Declaration(node)) {
			return true
		}
	}
	return false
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

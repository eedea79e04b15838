package report

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// The engine lets a field have any value. Code often has a last branch for one that the API server refuses.

// refusedValueAbove returns a field for whose invalid values alone a site runs, or "".
func (r *run) refusedValueAbove(s *model.Site) string {
	for link := range s.Chain() {
		file, c := r.File(link.File), r.contractOf(link)
		if file == nil || c == nil {
			continue
		}
		excluded := exclusionsAround(file, file.Tokens.Pos(link.Offset))
		for _, first := range excluded {
			allowed := enumOf(c, file, first.field)
			isLeft := func(value string) bool {
				return !slices.ContainsFunc(excluded, func(e exclusion) bool { return e.value == value && file.Text(e.field) == file.Text(first.field) })
			}
			if allowed != nil && !slices.ContainsFunc(allowed, isLeft) {
				return file.Text(first.field)
			}
		}
	}
	return ""
}

// exclusion says that a field does not hold some text.
type exclusion struct {
	field *ast.SelectorExpr
	value string
}

// exclusionsAround returns what the default clauses and the else branches around a position have ruled out.
func exclusionsAround(file *source.File, pos token.Pos) []exclusion {
	var found []exclusion
	add := func(tested, compared ast.Expr) {
		field, isField := ast.Unparen(tested).(*ast.SelectorExpr)
		if value := file.Info.Types[compared].Value; isField && value != nil && value.Kind() == constant.String {
			found = append(found, exclusion{field, constant.StringVal(value)})
		}
	}
	addFailed := func(condition ast.Expr) {
		if test, ok := ast.Unparen(condition).(*ast.BinaryExpr); ok && test.Op == token.EQL {
			add(test.X, test.Y)
		}
	}
	for _, node := range file.Around(pos) {
		switch node := node.(type) {
		case *ast.IfStmt:
			if node.Else != nil && pos >= node.Else.Pos() {
				addFailed(node.Cond)
			}
		case *ast.CaseClause:
			choice, isSwitch := file.Parent(file.Parent(node)).(*ast.SwitchStmt)
			if !isSwitch || node.List != nil || source.FallsThrough(choice) {
				continue
			}
			for _, clause := range choice.Body.List {
				for _, compared := range clause.(*ast.CaseClause).List {
					if choice.Tag == nil {
						addFailed(compared)
					} else {
						add(choice.Tag, compared)
					}
				}
			}
		}
	}
	return found
}

// enumOf returns all the values that a field in an object's spec can have, or nil if they are not listed.
func enumOf(c *contract.Contract, file *source.File, selector *ast.SelectorExpr) []string {
	var allowed []string
	for step := selector; step != nil; step, _ = ast.Unparen(step.X).(*ast.SelectorExpr) {
		selection := file.Info.Selections[step]
		if selection == nil || selection.Kind() != types.FieldVal || len(selection.Index()) > 1 {
			return nil
		}
		field := c.APIs.Field(selection.Recv(), selection.Index()[0])
		if step == selector {
			allowed = field.Enum()
		}
		if allowed == nil {
			return nil
		}
		// Nothing is validated below a struct that is left out. A pointer that has been followed is there.
		if field.MayBeAbsent() && !file.IsPointer(step) {
			allowed = append(allowed, "")
		}
		if step.Sel.Name == "Spec" && file.HasMethod(step.X, "DeepCopyObject") {
			return allowed
		}
	}
	return nil
}

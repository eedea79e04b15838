package main

// These seeds let a map's order into a workload.

import (
	"go/ast"
	"go/types"
	"strings"
)

// envFromMap gives a workload's container variables from a map.
func envFromMap(f *function, add plant) {
	const fill = `var seedEnv []seedcorev1.EnvVar; for name, value := range map[string]string{"A": "1", "B": "2"} { ` +
		`seedEnv = append(seedEnv, seedcorev1.EnvVar{Name: name, Value: value}) }; `
	for literal := range all[*ast.CompositeLit](f.decl.Body) {
		named := f.named(literal)
		isContainer := named != nil && named.String() == "k8s.io/api/core/v1.Container"
		if !isContainer || !f.under(2, (*function).buildsWorkload) {
			continue
		}
		for _, element := range literal.Elts {
			if field, ok := element.(*ast.KeyValueExpr); ok && f.text(field.Key) == "Env" {
				stmt, _ := f.statement(literal)
				add(stmt, f.before(stmt, fill), f.before(field.Value, "append("), f.after(field.Value, ", seedEnv...)"))
				return
			}
		}
	}
}

// removeSort removes the sort of what came from a map, in code that helps to build a workload.
func removeSort(f *function, add plant) {
	if !f.under(3, (*function).buildsWorkload) || strings.Contains(f.text(f.decl), "hash") {
		return
	}
	for call := range f.calls("Sorted") {
		if sorted, ok := call.Fun.(*ast.SelectorExpr); ok && callName(last(call.Args)) == "Keys" {
			add(f.decl, f.replace(sorted.Sel, "Collect"))
			return
		}
	}
	for call := range f.calls("Strings", "Slice", "SliceStable", "Sort", "SortFunc", "SortStableFunc") {
		if len(call.Args) > 0 && f.isFilledFromMap(call.Args[0]) {
			add(f.decl, f.replace(call, ""))
			return
		}
	}
}

// isFilledFromMap reports whether an earlier loop over a map appends to list.
func (f *function) isFilledFromMap(list ast.Expr) bool {
	for loop := range all[*ast.RangeStmt](f.decl.Body) {
		_, overMap := f.underlying(loop.X).(*types.Map)
		if overMap && loop.End() <= list.Pos() && strings.Contains(f.text(loop), "append("+f.text(list)) {
			return true
		}
	}
	return false
}

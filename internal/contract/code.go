package contract

import (
	"go/ast"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/project"
)

// A module may build its roles or its CRDs as Go values, and ship no manifest of them. Those values
// are not read. They are looked for in all of its files, since an installer is seldom in the operator's binary.

// rolesInCode returns a file that builds a role's rules, or "".
func rolesInCode(index *project.Index) string {
	return firstBuilding(index, "PolicyRule", kube.APIModule+"/rbac/v1", kube.ClientGoModule+"/applyconfigurations/rbac/v1")
}

// subresourcesInCode returns a file that gives a CRD a status subresource, or "".
func subresourcesInCode(index *project.Index) string {
	const api = "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	return firstBuilding(index, "CustomResourceSubresourceStatus", api, api+"/v1", api+"/v1beta1")
}

// firstBuilding returns a file, tests apart, that makes a value of a type which some packages declare, or "".
func firstBuilding(index *project.Index, typeName string, packages ...string) string {
	for _, name := range index.Selecting(typeName) {
		file := index.Syntax(name)
		isDeclaring := func(path string) bool { return slices.Contains(packages, path) }
		if project.Imports(file, isDeclaring) && builds(file, typeName) && !index.ServesTests(name) {
			return name
		}
	}
	return ""
}

// builds reports whether a file has a literal of an imported type or of a list of it, or calls its constructor.
func builds(file *ast.File, typeName string) bool {
	for node := range ast.Preorder(file) {
		var made ast.Expr
		switch node := node.(type) {
		case *ast.CompositeLit:
			made = node.Type
		case *ast.CallExpr:
			made = node.Fun
		}
		if list, ok := made.(*ast.ArrayType); ok {
			made = list.Elt
		}
		if selector, ok := made.(*ast.SelectorExpr); ok && selector.Sel.Name == typeName {
			return true
		}
	}
	return false
}

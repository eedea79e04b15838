package contract

import (
	"go/ast"
	"go/types"
	"iter"
	"path"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/contract/apis"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// The server lets nobody create or bind a role with a right that they do not hold themselves.
// This file reads the roles that a binary builds as Go values, to see which those are.

const rbacPackage = kube.APIModule + "/rbac/v1"

// BuiltRoles is what the literals in some files say.
type BuiltRoles struct {
	// Rules has "*" and a Doubt for each list that is not constant.
	Rules []manifest.Rule
	// Bound holds the names of the roles that bindings refer to, with "" for one that is not constant.
	Bound []string
}

// RolesBuiltWith returns those of the files that are in one binary with another.
func (c *Contract) RolesBuiltWith(file string) BuiltRoles {
	var built BuiltRoles
	for _, name := range c.Index.Containing(rbacPackage) {
		if c.Index.ServesTests(name) || !c.Index.LinksTogether(name, file) {
			continue
		}
		syntax := c.Index.Syntax(name)
		reader := literalReader{c.APIs.Package(c.Index.ImportPath(path.Dir(c.Relative(name)))), syntax}
		for literal := range literalsOf(syntax, "PolicyRule") {
			built.Rules = append(built.Rules, reader.rule(name, literal))
		}
		for literal := range literalsOf(syntax, "RoleRef") {
			role, _ := reader.Text(syntax, fieldOf(literal, "Name"))
			built.Bound = append(built.Bound, role)
		}
	}
	return built
}

// literalsOf yields those of an imported type, also where a list of that leaves the type out.
func literalsOf(file *ast.File, typeName string) iter.Seq[*ast.CompositeLit] {
	isType := func(expr ast.Expr) bool {
		selector, ok := expr.(*ast.SelectorExpr)
		return ok && selector.Sel.Name == typeName
	}
	var found []*ast.CompositeLit
	for node := range ast.Preorder(file) {
		literal, ok := node.(*ast.CompositeLit)
		if !ok {
			continue
		}
		if isType(literal.Type) {
			found = append(found, literal)
		}
		if list, isList := literal.Type.(*ast.ArrayType); !isList || !isType(list.Elt) {
			continue
		}
		for _, element := range literal.Elts {
			if inner, ok := element.(*ast.CompositeLit); ok && inner.Type == nil {
				found = append(found, inner)
			}
		}
	}
	return slices.Values(found)
}

// fieldOf returns the value that a literal gives to a field, or nil.
func fieldOf(literal *ast.CompositeLit, name string) ast.Expr {
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok && types.ExprString(pair.Key) == name {
			return pair.Value
		}
	}
	return nil
}

type literalReader struct {
	*apis.Package
	file *ast.File
}

func (r literalReader) rule(file string, literal *ast.CompositeLit) manifest.Rule {
	rule := manifest.Rule{File: file}
	list := func(field string) []string {
		texts, areKnown := r.Texts(r.file, fieldOf(literal, field))
		if !areKnown {
			rule.Doubt = "has a rule that is not constant"
			return []string{"*"}
		}
		return texts
	}
	if fieldOf(literal, "NonResourceURLs") != nil {
		rule.Doubt = "has a rule for URLs"
		return rule
	}
	rule.Groups, rule.Resources, rule.Verbs = list("APIGroups"), list("Resources"), list("Verbs")
	return rule
}

// Package resulterror finds a Result that is ignored because an error comes with it.
package resulterror

import (
	_ "embed"
	"errors"
	"go/ast"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "resulterror", Page: page, Check: check, Kinds: []rule.Kind{{Severity: config.Warning}}}

func check(pass *rule.Pass) {
	for _, ret := range pass.Model.Returns {
		pass.Report(rule.Finding{
			Site:     ret.Site,
			Message:  "a requeue is returned with an error that is not nil; controller-runtime ignores the Result, logs a warning and backs off",
			Evidence: []rule.Evidence{{Site: ret.Exit, Message: "both leave Reconcile here"}},
			Fix:      func(b *fix.Builder) error { return emptyResult(b, ret.Site) },
		})
	}
}

// emptyResult keeps the error, which is what already happens.
func emptyResult(b *fix.Builder, site *model.Site) error {
	node, err := b.Locate(site)
	if err != nil {
		return err
	}
	ret, ok := node.(*ast.ReturnStmt)
	if !ok || len(ret.Results) != 2 {
		return errors.New("the Result is not an operand of the return statement")
	}
	b.Title("Return an empty Result with the error")
	if literal, ok := ret.Results[0].(*ast.CompositeLit); ok {
		for _, element := range literal.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok && b.Text(pair.Key) == "Priority" {
				b.Splice(literal.Lbrace+1, literal.Rbrace, b.Text(pair)) // honoured beside an error
				return nil
			}
		}
		b.Splice(literal.Lbrace+1, literal.Rbrace, "")
		return nil
	}
	result := fix.Results(b.Function(ret))[0]
	if !b.MeansTheSame(result, ret.Pos()) {
		return errors.New("the Result type's name is hidden here")
	}
	b.Replace(ret.Results[0], b.Text(result)+"{}")
	return nil
}

// Package nilmap finds keys that are stored in an object's nil map.
package nilmap

import (
	_ "embed"
	"fmt"
	"go/ast"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "nilmap", Page: page, RestsOnMain: true, Survey: survey, Check: check, Kinds: []rule.Kind{
	{Name: "unset", Severity: config.Error},
	{Name: "user", Severity: config.Warning},
}}

func check(pass *rule.Pass) {
	observers := engine.Observers[*observer](pass.Result)
	maps := newUserMaps(pass, observers)
	for _, o := range observers {
		for _, stores := range byMap(pass, o.stores) {
			judge(pass, maps, stores)
		}
	}
}

// byMap groups the stores that may be the first into their map.
func byMap(pass *rule.Pass, stores []*store) [][]*store {
	var groups [][]*store
	for _, s := range stores {
		isSameMap := func(other *store) bool {
			if s.read != nil || other.read != nil {
				return s.read == other.read && s.path == other.path
			}
			return s.isLeftNil == other.isLeftNil && s.site.Func == other.site.Func && s.site.Caller == other.site.Caller && nameAt(pass, s.site) == nameAt(pass, other.site)
		}
		if s.isSafe || slices.ContainsFunc(s.follows, isSameMap) {
			continue
		}
		if i := slices.IndexFunc(groups, func(group []*store) bool { return isSameMap(group[0]) }); i >= 0 {
			groups[i] = append(groups[i], s)
		} else {
			groups = append(groups, []*store{s})
		}
	}
	return groups
}

func judge(pass *rule.Pass, maps *userMaps, stores []*store) {
	first := stores[0]
	finding := rule.Finding{Kind: "unset", Site: first.site, Fix: func(b *fix.Builder) error { return makeMaps(b, stores) }}
	switch name := nameAt(pass, first.site); {
	case first.isLeftNil == model.Unknown:
		pass.Silent(first.site, "the map is made on some paths, which may be all that lead here")
		return
	case first.isLeftNil == model.Yes && first.read == nil:
		finding.Message = name + " can be nil here, because the code that builds the object leaves it out; this store then panics"
	case first.isLeftNil == model.Yes:
		finding.Message = fmt.Sprintf("%s is nil when %s (%s) does not exist yet; this store then panics", name, rule.Object(first.read), pass.Where(first.read.Site, first.site))
		finding.Evidence = []rule.Evidence{{Site: first.read.Site, Message: "the object stays as it was built if this finds none"}}
	default:
		switch mayBeNil, reason := maps.mayBeLeftOut(first); mayBeNil {
		case model.No:
			pass.Silent(first.site, reason)
			return
		case model.Unknown:
			pass.Unknown(first.site, reason)
			return
		}
		finding.Kind, finding.Evidence = "user", []rule.Evidence{rule.ReadEvidence(first.read)}
		finding.Message = fmt.Sprintf("%s is nil if %s (%s) was written without %s; this store then panics",
			name, rule.Object(first.read), pass.Where(first.read.Site, first.site), kube.Display(first.path))
	}
	for _, further := range stores[1:] {
		if further.site.Pos != first.site.Pos {
			finding.Evidence = append(finding.Evidence, rule.Evidence{Site: further.site, Message: "and again here"})
		}
	}
	pass.Report(finding)
}

// nameAt spells the map of the store at a site.
func nameAt(pass *rule.Pass, site *model.Site) string {
	if file := pass.File(site.File); file != nil {
		if target := mapAt(file, site.Pos); target != nil {
			return file.Text(target)
		}
	}
	return "the map"
}

// mapAt returns the map of an index assignment or of a call of maps.Copy, or nil.
func mapAt(file *source.File, pos model.Pos) ast.Expr {
	for _, node := range file.Around(file.Tokens.Pos(pos.Offset)) {
		switch node := node.(type) {
		case *ast.IndexExpr:
			return node.X
		case *ast.CallExpr:
			if len(node.Args) > 0 {
				return node.Args[0]
			}
		case *ast.AssignStmt:
			if index, ok := node.Lhs[0].(*ast.IndexExpr); ok && len(node.Lhs) == 1 {
				return index.X
			}
			return nil
		case ast.Stmt:
			return nil
		}
	}
	return nil
}

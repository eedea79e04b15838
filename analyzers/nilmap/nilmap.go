// Package nilmap finds keys that are stored in an object's nil map.
package nilmap

import (
	_ "embed"
	"fmt"
	"go/ast"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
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
		// A store that an earlier one covers can only panic if that is safe, which one path shows by itself.
		isCovered := slices.ContainsFunc(s.follows, func(earlier *store) bool { return isSameMap(earlier) && (earlier.isSafe || !pass.Result.IsOfOnePath()) })
		if s.isSafe || isCovered {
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

// judge reports the first of the stores into one map that a path comes to while that is nil.
func judge(pass *rule.Pass, maps *userMaps, stores []*store) {
	if first := stores[0]; !first.isLeftNil {
		switch mayBeNil, reason := maps.mayBeLeftOut(first); mayBeNil {
		case model.No:
			pass.Silent(first.site, reason)
			return
		case model.Unknown:
			pass.Unknown(first.site, reason)
			return
		}
	}
	var candidates, standing []rule.Finding
	var unsafe []*store
	for _, s := range stores {
		candidates = append(candidates, findingOf(pass, s))
	}
	for i, stands := range pass.Confirm(candidates) {
		if stands {
			standing, unsafe = append(standing, candidates[i]), append(unsafe, stores[i])
		}
	}
	for i, finding := range standing {
		finding.Fix = func(b *fix.Builder) error { return makeMaps(b, unsafe) }
		for _, further := range unsafe[i+1:] {
			if further.site.Pos != finding.Site.Pos {
				finding.Evidence = append(finding.Evidence, rule.Evidence{Site: further.site, Message: "and again here"})
			}
		}
		pass.Report(finding)
		// One path may be steered to any of them.
		if !pass.Result.IsOfOnePath() {
			return
		}
	}
}

func findingOf(pass *rule.Pass, s *store) rule.Finding {
	name := nameAt(pass, s.site)
	finding := rule.Finding{Kind: "unset", Site: s.site, Path: &rule.Path{IsRequired: true, IsLongShot: s.isMadeOnSome}}
	stored := rule.Evidence{Site: s.site, Message: "a key is stored in " + name + ", which nothing on this path has made; that panics"}
	if s.read == nil {
		finding.Message = name + " can be nil here, because the code that builds the object leaves it out; this store then panics"
		finding.Path.Steps = []rule.Evidence{stored}
		return finding
	}
	object := fmt.Sprintf("%s (%s)", rule.Object(s.read), pass.Where(s.read.Site, s.site))
	finding.Path.Premises = []flow.Premise{flow.Unless(flow.FilledMap(s.read, s.path))}
	if s.isLeftNil {
		finding.Message = fmt.Sprintf("%s is nil when %s does not exist yet; this store then panics", name, object)
		finding.Evidence = []rule.Evidence{{Site: s.read.Site, Message: "the object stays as it was built if this finds none"}}
		finding.Path.Steps = []rule.Evidence{{Site: s.read.Site, Message: rule.Object(s.read) + " is not found, and stays as it was built"}, stored}
		finding.Path.Premises = append(finding.Path.Premises, flow.Unless(flow.Found(s.read)))
		return finding
	}
	finding.Kind, finding.Evidence = "user", []rule.Evidence{rule.ReadEvidence(s.read)}
	finding.Message = fmt.Sprintf("%s is nil if %s was written without %s; this store then panics", name, object, kube.Display(s.path))
	finding.Path.Steps = []rule.Evidence{rule.ReadStep(s.read, "has no "+kube.Display(s.path)), stored}
	return finding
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

// Package unregistered finds types that the manager's scheme lacks.
package unregistered

import (
	"cmp"
	_ "embed"
	"fmt"
	"path"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/contract/request"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "unregistered", Page: page, RestsOnMain: true, Needs: &rule.Needs{}, Survey: request.Survey, Check: check, Kinds: []rule.Kind{{Severity: config.Error}}}

// use is a place where a manager's scheme is asked for a type.
type use struct {
	site *model.Site
	// object is the type that the code names, and needed is that or its list.
	object, needed string
	// managers holds those that it may be of.
	managers []*model.Manager
}

func check(pass *rule.Pass) {
	if pass.Files == nil {
		return // a scheme is filled all over the program
	}
	schemes := &schemes{pass: pass, answers: map[question]verdict{}}
	var lacking []use
	for _, u := range usesOf(pass.Result) {
		u.site = cmp.Or(pass.Supplier(u.site, u.object), u.site)
		if pass.Contract(u.site) == nil {
			continue
		}
		answers, cause := map[model.Answer]bool{}, "only some of the managers that it may be of have the type"
		for _, manager := range u.managers {
			found := schemes.has(question{manager, u.needed, pass.Contract(u.site)})
			answers[found.Answer] = true
			cause = cmp.Or(found.cause, cause)
		}
		switch {
		case len(answers) > 1 || answers[model.Unknown]:
			pass.Unknown(u.site, cause)
		case answers[model.Yes]:
			pass.Silent(u.site, "the scheme is given "+kube.ShortName(u.needed))
		default:
			lacking = append(lacking, u)
		}
	}
	slices.SortStableFunc(lacking, func(a, b use) int { return a.site.Compare(b.site.Pos) })
	reported := map[question]bool{}
	for _, u := range lacking {
		if lack := (question{manager: u.managers[0], typeName: u.object}); !reported[lack] {
			reported[lack] = true
			report(pass, u)
		}
	}
}

func report(pass *rule.Pass, u use) {
	manager, pkg := u.managers[0], program.PackageOf(u.needed)
	pass.Report(rule.Finding{
		Site: u.site, SharedAs: fmt.Sprint("register ", pkg, manager.Site.Pos),
		Message: fmt.Sprintf("the scheme of the manager (%s) lacks %s.%s, so this fails with \"no kind is registered\"",
			pass.Where(manager.Site, u.site), path.Base(path.Dir(pkg))+"/"+path.Base(pkg), kube.ShortName(u.needed)),
		Evidence: []rule.Evidence{{Site: manager.Site, Message: "the manager is made here"}, {Site: manager.Scheme.Site, Message: "its scheme starts empty here"}},
		Fix:      func(b *fix.Builder) error { return register(b, pass.Contract(u.site), u) },
	})
}

func usesOf(result *engine.Result) []use {
	var uses []use
	add := func(site *model.Site, typeName string, managers []*model.Manager, suffixes ...string) {
		running := result.Link.RunningManagersOf(site.Path()[0].Package)
		if managers != nil {
			running = slices.DeleteFunc(running, func(m *model.Manager) bool { return !slices.Contains(managers, m) })
		}
		for _, suffix := range suffixes {
			if typeName != "" && !kube.IsUntyped(typeName) && len(running) > 0 {
				uses = append(uses, use{site, typeName, typeName + suffix, running})
			}
		}
	}
	for _, r := range request.All(result) {
		switch op := r.Call.Op; {
		case r.Root.IsUnused || r.IsEvent() || op == knowledge.Apply || r.Call.Verb == knowledge.Unspecified:
		case r.IsReference() && op == knowledge.Change:
			// The call is given a scheme, which is taken for the manager's only in a reconciler that has one.
			if r.Root.Role == model.Reconcile && !r.HasOtherScheme {
				add(r.Site, r.Type, nil, "")
			}
		case r.Managers == nil:
		case r.Cached == model.Yes && r.Subresource == "":
			add(r.Site, r.Type, r.Managers, "", "List")
		case op == knowledge.List:
			add(r.Site, r.Type, r.Managers, "List")
		default:
			add(r.Site, r.Type, r.Managers, "")
		}
	}
	for _, controller := range result.Link.Controllers {
		for _, watch := range controller.Watches {
			if watch.IsOwn && controller.Manager != nil {
				add(watch.Site, watch.Type, []*model.Manager{controller.Manager}, "")
			} else if watch.IsOwn {
				add(watch.Site, watch.Type, nil, "")
			}
		}
	}
	return uses
}

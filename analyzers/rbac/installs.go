package rbac

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/audit"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/contract/request"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

var needs = &rule.Needs{ConcernsClientGo: true, Module: func(c *contract.Contract) string {
	if c.RolesInCode() == "" && len(c.Installs()) == 0 {
		return audit.NoGrants
	}
	return ""
}}

// recordVerdicts tells each contract which of its installs are judged. One is if any binary's is.
func (j *judge) recordVerdicts() {
	for _, b := range j.Binaries {
		if j.pass.Home(b.Site) == nil && !slices.ContainsFunc(j.Resolved, j.isInSight(b)) {
			continue
		}
		for _, s := range b.Standings {
			verdict := verdictOf(b.Contract, s)
			if s.Cause == "" {
				verdict.Cause, verdict.Rules = "", append(verdict.Rules, s.Rules...)
			}
		}
		if cause := b.Contract.RolesInCode(); cause != "" && len(b.Judged()) == 0 && !slices.ContainsFunc(b.Contract.Verdicts, isNamed(cause)) {
			b.Contract.Verdicts = append(b.Contract.Verdicts, &contract.Verdict{Name: cause, Sort: "code", Cause: "it builds roles in Go, which are not read"})
		}
	}
}

// isInSight returns a test of whether a need is the binary's, and is in the packages that were named.
func (j *judge) isInSight(b *audit.Binary) func(request.Need) bool {
	return func(need request.Need) bool {
		return j.pass.Home(need.Site) != nil && slices.Contains(j.BinariesOf(need), b)
	}
}

func isNamed(name string) func(*contract.Verdict) bool {
	return func(v *contract.Verdict) bool { return v.Name == name }
}

func verdictOf(c *contract.Contract, s *audit.Standing) *contract.Verdict {
	i := slices.IndexFunc(c.Verdicts, isNamed(s.Name))
	if i < 0 {
		i = len(c.Verdicts)
		c.Verdicts = append(c.Verdicts, &contract.Verdict{Name: s.Name, Sort: s.Install.Sort, Files: s.Files(), Cause: s.Cause})
	}
	return c.Verdicts[i]
}

func recordLack(pass *rule.Pass, c *contract.Contract, s *audit.Standing, right manifest.Right, site *model.Site) {
	if home := pass.Home(site); home != nil {
		verdict := verdictOf(c, s)
		verdict.Lacks = append(verdict.Lacks, contract.Lack{Right: right, At: home.Pos})
	}
}

// reportFlood makes one finding of all the installs of a binary that lack most of its rights.
func reportFlood(pass *rule.Pass, b *audit.Binary) {
	finding := rule.Finding{Kind: "install", Site: b.Site}
	var parts []string
	for _, s := range b.Judged() {
		if s.Flood == nil {
			continue
		}
		var files []string
		for _, file := range s.Files() {
			files = append(files, b.Contract.Relative(file))
		}
		for _, right := range s.Flood {
			recordLack(pass, b.Contract, s, right, b.Site)
		}
		parts = append(parts, fmt.Sprintf("%d rights are missing from %s (%s): %s", len(s.Flood), s.Name, strings.Join(files, ", "), spell(s.Flood)))
		finding.Evidence = append(finding.Evidence, toEdit(s, s.Flood[0]))
	}
	if parts == nil {
		return
	}
	finding.Message = strings.Join(parts, "; ") + "; an operator that works cannot lack so many, so its roles may be kept elsewhere"
	finding.Fix = func(*fix.Builder) error {
		return errors.New("if the roles are elsewhere, name them in the manifests setting; reconcilelint rbac prints all that is needed")
	}
	pass.Report(finding)
}

// reportUnbound reports the installs whose workload does not get the role that is shipped for it.
func reportUnbound(pass *rule.Pass, b *audit.Binary) {
	var parts []string
	for _, s := range b.Standings {
		if s.Unbound != "" {
			parts = append(parts, fmt.Sprintf("%s runs the operator as %s, and does not bind its role to that account", s.Name, s.Unbound))
			recordLack(pass, b.Contract, s, manifest.Right{Resource: "(a binding)", Verb: s.Unbound}, b.Site)
		}
	}
	if parts != nil {
		pass.Report(rule.Finding{
			Kind: "install", Site: b.Site, Message: strings.Join(parts, "; ") + "; its cache cannot start",
			Fix: func(*fix.Builder) error {
				return errors.New("manifests are not rewritten; bind the role to the workload's account")
			},
		})
	}
}

// spell lists some rights by resource.
func spell(rights []manifest.Right) string {
	var targets []string
	verbs := map[string][]string{}
	for _, right := range rights {
		if verbs[right.Target()] == nil {
			targets = append(targets, right.Target())
		}
		verbs[right.Target()] = append(verbs[right.Target()], right.Verb)
	}
	for i, target := range targets {
		targets[i] = strings.Join(verbs[target], ", ") + " on " + target
	}
	return strings.Join(targets, ", or ")
}

// toEdit points at the rule of an install that should have a right.
func toEdit(s *audit.Standing, right manifest.Right) rule.Evidence {
	file, line := s.RuleToEdit(right)
	return rule.Evidence{Site: &model.Site{Pos: model.Pos{File: file, Line: line, Column: 1}}, Message: "the rule to edit in " + s.Name}
}

package report

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// checkAll runs the rules. Only their searches for paths go on at the same time, since nothing else here is safe for that.
func (r *run) checkAll() []*Finding {
	var checks []*confirmer
	var searching sync.WaitGroup
	for _, checked := range r.Rules {
		if checked.Check == nil {
			continue
		}
		c := &confirmer{run: r, checked: checked, verdicts: map[claim]*verdict{}}
		checks = append(checks, c)
		searching.Go(func() {
			r.turn.Lock()
			defer r.turn.Unlock()
			c.guarded(func() { c.standing = c.confirmed() })
		})
	}
	searching.Wait()
	slices.SortStableFunc(r.Remarks, func(a, b Remark) int { return cmp.Compare(a.About, b.About) })

	var all []*Finding
	for _, c := range checks {
		c.guarded(func() { all = append(all, c.finished()...) })
		if c.fault != "" {
			r.failed[c.checked.Name] = true
			r.Faults = append(r.Faults, Fault{"the rule " + c.checked.Name, c.fault})
		}
	}
	return all
}

// guarded runs one stage of a rule, unless an earlier one has failed. If it panics, only that rule's findings are lost.
func (c *confirmer) guarded(stage func()) {
	if fault := c.Engine.Faults[c.checked.Survey]; fault != nil {
		c.fault = fault.Error()
	}
	if c.fault != "" {
		return
	}
	defer func() {
		if cause := recover(); cause != nil {
			c.fault = fmt.Sprintf("%v\n%s", cause, debug.Stack())
		}
	}()
	stage()
}

// finished returns the findings that stand, with their fixes.
func (c *confirmer) finished() []*Finding {
	var findings []*Finding
	shown, silenced := c.sift(c.checked, c.standing)
	for _, b := range c.bugs(c.checked, shown) {
		if finding := c.finish(b); finding != nil {
			findings = append(findings, finding)
		}
	}
	// Nothing is to be explained about these, and only the command lists them.
	if c.IsCommand && c.Asks == nil {
		for _, b := range c.bugs(c.checked, silenced) {
			c.keepSilenced(b)
		}
	}
	return findings
}

func (c *confirmer) keepSilenced(b *bug) {
	if finding := c.describe(c.checked, b, c.verdicts[claimOf(b.gravest)]); finding != nil {
		finding.Excuse = c.excuseOf(c.checked.Name, b.gravest)
		c.Silenced = append(c.Silenced, finding)
	}
}

func (r *run) newPass(result *engine.Result) *rule.Pass {
	return &rule.Pass{Result: result, Config: r.Config, File: r.File, Home: r.home, Files: r.Files, Importers: r.Importers, Contract: r.contractOf}
}

// confirmed runs the rule, and returns those of its findings that stand.
func (c *confirmer) confirmed() []rule.Finding {
	var candidates, standing []rule.Finding
	name, pass := c.checked.Name, c.newPass(c.Engine)
	pass.Report, pass.Confirm = func(f rule.Finding) { candidates = append(candidates, f) }, c.confirm
	pass.Silent = func(s *model.Site, reason string) { c.remark(name, s, model.No, reason) }
	pass.Unknown = func(s *model.Site, cause string) {
		c.remark(name, s, model.Unknown, cause)
		if c.checked.IsOn(c.Config, "") {
			c.doubt(name, s, cause)
		}
	}
	c.checked.Check(pass)
	for i, stands := range c.confirm(candidates) {
		if stands {
			standing = append(standing, candidates[i])
		}
	}
	return standing
}

// finish makes a bug a finding with its fix. It returns nil for one that was not asked for.
func (c *confirmer) finish(b *bug) *Finding {
	finding := c.describe(c.checked, b, c.verdicts[claimOf(b.gravest)])
	if finding == nil {
		return nil
	}
	cured := b.gravestAtSite(c.checked)
	if len(*b.siblings) > 1 && cured.SharedAs == "" {
		cured.SharedAs = fmt.Sprint(c.checked.Name, cured.Site.Pos, b.home.Pos)
	}
	finding.Fix, finding.NoFix = c.fixFor(cured, finding.File)
	return finding
}

// describe is finish without the fix. v is nil if no path was looked for.
func (r *run) describe(checked *rule.Rule, b *bug, v *verdict) *Finding {
	found, isConfirmed := b.gravest, v != nil && v.Answer == model.Yes
	// A candidate with no message has only asked whether there is a path.
	if isConfirmed && v.way.Message != "" && slices.ContainsFunc(b.ways, func(way rule.Finding) bool { return way.Site == v.way.Site }) {
		found = v.way
	}
	if !checked.IsOn(r.Config, found.Kind) {
		r.remark(checked.Name, found.Site, model.No, "it is turned off")
		return nil
	}
	shown, calls := r.shownAt(b, found), r.callsTo(checked, b.home, b.ways)
	isNamed := func(file string) bool { return r.owners[file].Named }
	isAskedFor := isNamed(shown.File) || isNamed(b.home.File) || slices.ContainsFunc(calls, func(call *Finding) bool { return isNamed(call.Pos.File) })
	if r.File(shown.File) == nil || r.File(b.home.File) == nil || !isAskedFor {
		return nil
	}
	finding := r.findingAt(checked, found, shown)
	finding.Calls, finding.IsOneOfSeveral = calls, len(*b.siblings) > 1
	if shown != b.home {
		finding.InHelper = r.findingAt(checked, found, b.home)
	}
	if call := faultyCall(found); call != nil && r.File(call.File) != nil {
		finding.Caller = r.findingAt(checked, found, call)
	}
	if isConfirmed {
		finding.Trace = r.traceOf(v)
	}
	found.Evidence = slices.Concat(found.Evidence, b.further)
	r.explain(finding, found, shown)
	for _, call := range r.callsTo(checked, b.home, slices.DeleteFunc(slices.Clone(b.ways), isAmbiguous)) {
		finding.relate(&model.Site{Pos: call.Pos}, OtherWay)
	}
	r.remarkFinding(found.Site, shown, finding)
	return finding
}

// findingAt returns a way as it is shown at one of its links, whose file the host has.
func (r *run) findingAt(checked *rule.Rule, way rule.Finding, link *model.Site) *Finding {
	file := r.File(link.File)
	finding := r.newFinding(checked.Name, way.Kind, checked.SeverityOf(way), file, file.At(link.Pos), way.Message)
	finding.Func, finding.Rank = link.Func, checked.Rank(way)
	return finding
}

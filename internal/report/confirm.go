package report

import (
	"cmp"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/confirm"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/scope"
)

// The search for one finding's path, over all its ways, is bounded. A finding that stands without a path gets less.
var (
	requiredBudget = confirm.Budget{Patience: 120, Steps: 600_000}
	longShotBudget = confirm.Budget{Patience: 120, Steps: 80_000}
	optionalBudget = confirm.Budget{Patience: 8, Steps: 20_000}
)

// Once one rule's searches below a root have spent wastedSteps in vain, the two smaller budgets shrink by thrift.
// Past spentSteps in all, a finding that stands without a path gets none. Otherwise one huge function would cost the square of its size.
const (
	wastedSteps = 160_000
	thrift      = 4
	spentSteps  = 300_000
)

// searches is what those of one rule share below a root.
type searches struct {
	confirm.Leads
	// spent counts their steps, and wasted those of the ones that have reached no answer.
	spent, wasted int
}

// claim identifies what one path has to confirm: a kind of finding at a site, for one caller.
type claim struct {
	site, caller model.Pos
	kind         string
	isMilder     bool
}

func claimOf(f rule.Finding) claim { return claim{f.Site.Pos, callerOf(f), f.Kind, f.IsMilder} }

// verdict is what the search has made of a claim.
type verdict struct {
	confirm.Verdict
	// stands is set if the claim is to be reported.
	stands bool
	// way is the one that was confirmed, as the rule reports it on that path, and steps are those that the path was steered to.
	way   rule.Finding
	steps []rule.Evidence
}

// confirmer confirms the candidates of one rule.
type confirmer struct {
	*run
	checked  *rule.Rule
	verdicts map[claim]*verdict
	standing []rule.Finding
	// fault is the rule's panic, or "".
	fault string
}

// confirm reports which of the candidates stand. It says why each of the others does not.
func (c *confirmer) confirm(candidates []rule.Finding) []bool {
	var claims []claim
	ways := map[claim][]rule.Finding{}
	for _, f := range candidates {
		key := claimOf(f)
		if c.verdicts[key] != nil || !c.needsSearch(f) {
			continue
		}
		if ways[key] == nil {
			claims = append(claims, key)
		}
		ways[key] = append(ways[key], f)
	}
	for i, v := range c.searchAll(claims, ways) {
		c.verdicts[claims[i]] = v
		if !v.stands {
			c.explainSilence(v)
		}
	}
	stands := make([]bool, len(candidates))
	for i, f := range candidates {
		v := c.verdicts[claimOf(f)]
		stands[i] = (v == nil || v.stands) && !c.needsRefusedValue(f)
	}
	return stands
}

// needsRefusedValue reports whether a candidate is in a branch that validation rules out, and if so makes it an unknown.
func (c *confirmer) needsRefusedValue(f rule.Finding) bool {
	// What main or a role lacks is reported at its first use, which stands for all the others.
	if c.checked.Needs != nil || !c.checked.IsOn(c.Config, f.Kind) {
		return false
	}
	field := c.refusedValueAbove(f.Site)
	if field == "" {
		return false
	}
	cause := "this only runs for a value of " + field + " that its validation refuses"
	c.remark(c.checked.Name, f.Site, model.Unknown, cause)
	c.doubt(c.checked.Name, f.Site, cause)
	return true
}

func (c *confirmer) needsSearch(f rule.Finding) bool {
	return f.Path != nil && c.checked.IsOn(c.Config, f.Kind) && c.home(f.Site) != nil
}

// searchAll returns the verdict of each claim. Those of one root take turns, so that each has the leads
// of the ones before it. A panic in a search is passed on to the caller.
func (c *confirmer) searchAll(claims []claim, ways map[claim][]rule.Finding) []*verdict {
	byRoot := map[string][]int{}
	for i, key := range claims {
		root := ways[key][0].Site.Path()[0].Func
		byRoot[root] = append(byRoot[root], i)
	}
	c.turn.Unlock()
	defer c.turn.Lock()
	results := make([]*verdict, len(claims))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, indexes := range byRoot {
		group.Go(func() (err error) {
			defer scope.Recover("a path", &err)
			earlier := &searches{}
			for _, i := range indexes {
				results[i] = c.search(ways[claims[i]], earlier)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		panic(err)
	}
	return results
}

// search looks for a path on each of a claim's ways, until it has one.
func (c *confirmer) search(ways []rule.Finding, earlier *searches) *verdict {
	first := ways[0]
	severity := c.Config.Severity(c.checked.Name, first.Kind, c.checked.SeverityOf(first))
	isRequired := first.Path.IsRequired || max(severity, c.checked.SeverityOf(first)) == config.Error
	left := earlier.budgetFor(ways, isRequired)
	result := &verdict{Verdict: confirm.Verdict{Answer: model.No}, way: first}
	for i, way := range ways {
		sites, _ := way.Path.Sites()
		for _, steps := range throughReusedCalls(sites) {
			// No way may use up what the next needs.
			share := left
			if i+1 < len(ways) {
				share.Steps = share.Steps * 3 / 4
			}
			found := c.searchWay(way, steps, share, &earlier.Leads)
			earlier.spent += found.Steps
			if found.Answer == model.Yes {
				return found
			}
			if found.Answer == model.Unknown {
				earlier.wasted += found.Steps
			}
			// The other ways mostly meet the same obstacle.
			left = confirm.Budget{Steps: left.Steps - found.Steps, Patience: max(left.Patience/2, confirm.LeastPatience)}
			if result.Answer == model.No && (found.Answer == model.Unknown || result.Cause == "") {
				result.Verdict, result.way = found.Verdict, way // one that is refuted must not stand for the others
			}
		}
	}
	result.stands = result.Answer == model.Unknown && !isRequired
	return result
}

func (s *searches) budgetFor(ways []rule.Finding, isRequired bool) confirm.Budget {
	isLikely := func(way rule.Finding) bool { return !way.Path.IsLongShot }
	budget := optionalBudget
	switch {
	case isRequired && slices.ContainsFunc(ways, isLikely):
		return requiredBudget
	case isRequired:
		budget = longShotBudget
	case s.spent > spentSteps:
		return confirm.Budget{}
	}
	if s.wasted > wastedSteps {
		budget.Steps /= thrift
	}
	return budget
}

func (c *confirmer) searchWay(way rule.Finding, steps []rule.Evidence, budget confirm.Budget, leads *confirm.Leads) *verdict {
	goal := confirm.Goal{Premises: way.Path.Premises, Fails: way.Path.Ending != "", Leads: leads}
	for _, step := range steps {
		goal.Sites = append(goal.Sites, step.Site)
		if way.Path.Write != nil && step.Site.Pos == way.Path.Write.Pos {
			goal.Write = step.Site
		}
	}
	v := &verdict{steps: steps}
	v.Verdict = c.Engine.Confirm(goal, budget, c.checked.Survey, func(onPath *engine.Result) bool {
		reported := c.checkPath(onPath)
		// Where the rule reports several ways, the latest is the one that the path was steered to.
		for _, again := range slices.Backward(reported) {
			isAsGrave := again.Kind == way.Kind && (way.IsMilder || !again.IsMilder)
			if again.Site.Pos == cmp.Or(way.Path.Witness, way.Site).Pos && isAsGrave && again.Path != nil {
				path := *way.Path
				_, returns := path.Sites()
				path.Then, path.Ending = slices.Concat(returns, again.Path.Then), cmp.Or(again.Path.Ending, path.Ending)
				v.way, v.way.Path = way, &path
				return true
			}
		}
		return false
	})
	v.stands = v.Answer == model.Yes
	return v
}

// checkPath returns what the rule reports on one path.
func (c *confirmer) checkPath(onPath *engine.Result) (reported []rule.Finding) {
	c.turn.Lock()
	defer c.turn.Unlock()
	pass := c.newPass(onPath)
	pass.Report = func(f rule.Finding) { reported = append(reported, f) }
	pass.Confirm = func(candidates []rule.Finding) []bool { return slices.Repeat([]bool{true}, len(candidates)) }
	pass.Silent, pass.Unknown = func(*model.Site, string) {}, func(*model.Site, string) {}
	c.checked.Check(pass)
	return reported
}

// throughReusedCalls returns the steps, and then the same by way of each call that took the result of one of theirs.
func throughReusedCalls(steps []rule.Evidence) [][]rule.Evidence {
	all := [][]rule.Evidence{steps}
	for link := range steps[len(steps)-1].Site.Chain() {
		for _, other := range link.Also {
			moved := slices.Clone(steps)
			for i := range moved {
				moved[i].Site = moved[i].Site.Moved(link, other)
			}
			all = append(all, moved)
		}
	}
	return all
}

// explainSilence records why a candidate is not reported.
func (c *confirmer) explainSilence(v *verdict) {
	name := (&Finding{Rule: c.checked.Name, Kind: v.way.Kind}).Name()
	cause := "a candidate for " + name + ", but " + v.Cause
	if obstacle := v.Obstacle; obstacle != nil && v.Answer == model.No && c.condition(*obstacle) != "" {
		cause += "; " + c.condition(*obstacle) + " at " + obstacle.Site.Short() + " decides against it"
	}
	c.remark(c.checked.Name, v.way.Site, v.Answer, cause)
	if v.Answer == model.Unknown {
		c.unconfirmed = append(c.unconfirmed, c.doubtsAt(c.checked.Name, v.way.Site, cause)...)
	}
}

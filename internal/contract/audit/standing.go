package audit

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/install"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/contract/marker"
	"github.com/reconcilelint/reconcilelint/internal/contract/request"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// Standing is that of one install with one binary.
type Standing struct {
	Install *install.Install
	Name    string
	// Cause is why the install is not judged, or "".
	Cause string
	// Rules holds what it grants to the accounts that run the binary.
	Rules []manifest.Rule
	// Unbound is the account of the workload that seems to be the binary, if the role for its primaries is not bound to that.
	Unbound string
	// Flood holds all that it lacks, if that is too much for an operator that works.
	Flood []manifest.Right

	accounts []*install.Account
	// addOns holds what other files may grant those.
	addOns    []manifest.Rule
	binary    *Binary
	workloads []manifest.Workload
	// isEverywhere is set if it lets the binary watch a primary in all namespaces.
	isEverywhere bool
	// worksByDefault is set if it lets the binary watch a primary with no option changed.
	worksByDefault bool
	// lacksSetUp is set if only some other file would have the rights for events and elections.
	lacksSetUp bool
}

func (a *Audit) standingOf(b *Binary, candidate *install.Install) *Standing {
	s := &Standing{Install: candidate, Name: b.Contract.NameOf(candidate), Cause: candidate.Aside, binary: b}
	accounts := b.accountsIn(candidate)
	if candidate.Sort == install.Markers {
		switch {
		case a.importsMarkers(b):
			accounts = candidate.Accounts
		case slices.ContainsFunc(a.Binaries, a.importsMarkers):
			s.Cause = "they are another command's"
		}
	}
	s.accounts = accounts
	for _, account := range accounts {
		s.Rules, s.workloads = append(s.Rules, account.Rules...), append(s.workloads, account.Workloads...)
	}
	s.addOns = b.addOnsTo(accounts, candidate)
	if len(accounts) == 0 && s.Cause == "" {
		s.Cause = whyNoAccount(b.Contract, candidate)
	}
	if s.Cause == "" && (a.isForAnother(b, s) || a.runsAnother(b, s)) {
		s.Cause = "it is for another command"
	}
	s.isEverywhere = slices.ContainsFunc(b.primaries(), func(primary request.Need) bool {
		return slices.ContainsFunc(s.Rules, func(rule manifest.Rule) bool { return !rule.IsLocal && surelyLists(rule, primary) })
	})
	s.worksByDefault = slices.ContainsFunc(b.primaries(), func(primary request.Need) bool {
		return slices.ContainsFunc(s.Rules, func(rule manifest.Rule) bool { return !rule.IsOptional && surelyLists(rule, primary) })
	})
	if len(s.workloads) == 0 && candidate.Aside == "" && len(candidate.Unread) == 0 {
		s.Unbound = b.unboundIn(candidate)
	}
	return s
}

func whyNoAccount(c *contract.Contract, candidate *install.Install) string {
	for _, unread := range candidate.Unread {
		if len(unread.Resources) > 0 {
			return c.Relative(unread.File) + " cannot be read"
		}
	}
	return "none of its accounts is shown to be meant for what the operator reconciles"
}

func (a *Audit) importsMarkers(b *Binary) bool {
	c := b.Contract
	return len(b.managers) == 0 || slices.ContainsFunc(c.Markers(), func(m marker.RBAC) bool {
		pkg := c.Index.ImportPath(path.Dir(c.Relative(m.Pos.Filename)))
		return m.Idle == marker.NotIdle && a.result.Program.LinksTogether(b.pkg, pkg)
	})
}

// lacksIn returns the rights that the binary surely needs and surely lacks, and counts all that it surely needs.
func (b *Binary) lacksIn(s *Standing) (missing []manifest.Right, all int) {
	isCounted := map[manifest.Right]bool{}
	for _, need := range b.needs {
		if need.IsOptional {
			continue
		}
		lacking, _ := s.Lacking(need)
		for _, verb := range need.Verbs {
			right := need.Right(verb)
			isCounted[right] = true
			if slices.Contains(lacking, verb) && !slices.Contains(missing, right) {
				missing = append(missing, right)
			}
		}
	}
	return missing, len(isCounted)
}

func isOverAThird(missing, all int) bool { return 3*missing > all }

// floodSize is the number of missing rights from which they are one finding, if they are over a third.
const floodSize = 10

// weighLacks takes back an install that lacks too much to be the binary's, unless more than its rights shows that it is.
func (a *Audit) weighLacks(b *Binary, s *Standing) {
	if s.Cause != "" {
		return
	}
	// Markers that nothing is seen to come of may be left over from a scaffold.
	isLoose := s.Install.Sort == install.Markers && b.Contract.Generated == nil && len(b.Judged()) > 1
	s.lacksSetUp = isLoose
	missing, all := b.lacksIn(s)
	if !isOverAThird(len(missing), all) {
		return
	}
	// So may those that lack what a complete install has, or they are for a role that the operator hands on.
	isComplete := func(other *Standing) bool {
		lacking, _ := b.lacksIn(other)
		return other != s && len(other.workloads) > 0 && !isOverAThird(len(lacking), all)
	}
	isLoose = isLoose || s.Install.Sort == install.Markers && slices.ContainsFunc(b.Judged(), isComplete)
	isOwn := s.Install.Sort == install.Markers && !isLoose || b.seemsToRunIn(s.workloads) && !a.fitsAnother(b, s)
	isSmall := len(missing) < floodSize
	switch {
	case !isOwn && (!isSmall || len(s.workloads) > 0):
		s.Cause = fmt.Sprintf("it lacks %d of the %d rights that are needed, and is not shown to be the operator's", len(missing), all)
	case !isSmall:
		s.Flood = missing
	}
}

// fitsAnother reports whether an install has most of what one of the other binaries needs.
func (a *Audit) fitsAnother(b *Binary, s *Standing) bool {
	return slices.ContainsFunc(a.Binaries, func(other *Binary) bool {
		missing, all := other.lacksIn(s)
		return other != b && len(other.primaries()) > 0 && !isOverAThird(len(missing), all)
	})
}

// Lacking returns the verbs of a need that the install is shown not to grant. If it is not known of some, that has a cause.
func (s *Standing) Lacking(need request.Need) (verbs []string, doubt *manifest.Rule) {
	isSetUp := need.Purpose == request.ForElection || need.Purpose == request.ForEvents
	if s.lacksSetUp && isSetUp {
		return nil, nil
	}
	if need.Instead != nil {
		direct := need
		direct.Verbs, direct.Instead = need.Instead, nil
		if verbs, doubt := s.Lacking(direct); len(verbs) == 0 && doubt == nil {
			return nil, nil
		}
	}
	for _, verb := range need.Verbs {
		switch rule := s.granting(need, verb); {
		case rule == nil:
			verbs = append(verbs, verb)
		case rule.Doubt != "":
			doubt = rule
		}
	}
	return verbs, doubt
}

// granting returns a rule that grants a verb of a need, or else one that may, or nil.
func (s *Standing) granting(need request.Need, verb string) *manifest.Rule {
	right := need.Right(verb)
	var possible *manifest.Rule
	rules := append(slices.Clip(s.rulesFor(need)), s.addOns...)
	for i, rule := range rules {
		switch {
		case rule.IsLocal && need.IsAnywhere && (s.isEverywhere || need.Purpose == request.ForWatch):
		case rule.Covers(right) && rule.Doubt == "" && rule.IsOptional && s.worksByDefault:
			optional := rule
			optional.Doubt = "has it only with other values than the default ones"
			possible = &optional
		case rule.Covers(right) && rule.Doubt == "":
			return &rules[i]
		case rule.Covers(right):
			possible = &rules[i]
		case need.IsGuessed && s.mayBePlural(rule, right):
			guessed := rule
			guessed.Doubt = "may have its plural, which is only guessed"
			possible = &guessed
		}
	}
	return possible
}

// mayBePlural reports whether a rule grants a right on another resource of its group, and no rule has the name that was guessed.
func (s *Standing) mayBePlural(rule manifest.Rule, right manifest.Right) bool {
	resource, _, _ := strings.Cut(right.Resource, "/")
	isNamed := func(other manifest.Rule) bool {
		return slices.Contains(other.Groups, right.Group) && slices.Contains(other.Resources, resource)
	}
	rule.Resources = []string{"*"}
	return rule.Covers(right) && !slices.ContainsFunc(s.Rules, isNamed)
}

// HasLocally reports whether a rule grants a right in one namespace only.
func (s *Standing) HasLocally(right manifest.Right) bool {
	return slices.ContainsFunc(s.Rules, func(rule manifest.Rule) bool { return rule.IsLocal && rule.Doubt == "" && rule.Covers(right) })
}

// RuleToEdit returns where a right would best be added: at a rule for its resource, or else for its group, in the largest role.
func (s *Standing) RuleToEdit(right manifest.Right) (file string, line int) {
	sizes := map[string]int{}
	for _, rule := range s.Rules {
		sizes[rule.Role]++
	}
	rank := func(rule manifest.Rule) []int {
		hasGroup := slices.Contains(rule.Groups, right.Group)
		isMarker := s.Install.Sort == install.Markers && strings.HasSuffix(rule.File, ".go")
		return []int{
			countIf(rule.Doubt == ""), countIf(isMarker), countIf(!rule.IsLocal),
			countIf(hasGroup && slices.Contains(rule.Resources, right.Resource)), countIf(hasGroup), sizes[rule.Role],
		}
	}
	best := slices.MaxFunc(s.Rules, func(x, y manifest.Rule) int { return slices.Compare(rank(x), rank(y)) })
	return best.File, best.Locate()
}

// TurnsElectionOn reports whether the install's settings do that, or leave a manager's own default on.
func (s *Standing) TurnsElectionOn(manager *model.Manager) bool {
	return slices.ContainsFunc(s.workloads, func(w manifest.Workload) bool {
		isOn, isSet := w.Elects()
		return isOn || !isSet && manager.ElectsByDefault
	})
}

// Files returns those that have the operator's rules, or all the install's roles if it is not judged.
func (s *Standing) Files() []string {
	var files []string
	for _, rule := range s.Rules {
		files = append(files, rule.File)
	}
	for _, o := range s.Install.Objects {
		if len(s.Rules) == 0 && (o.IsRole() || o.IsBundle()) {
			files = append(files, o.File)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(files)))
}

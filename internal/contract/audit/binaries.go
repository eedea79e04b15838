package audit

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract/install"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/contract/request"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// This file decides which of a module's commands runs some code, and which of them an install is for.

// BinariesOf returns those that may make a request.
func (a *Audit) BinariesOf(need request.Need) []*Binary {
	linked := slices.DeleteFunc(slices.Clone(a.Binaries), func(b *Binary) bool { return !a.result.Program.LinksTogether(b.pkg, need.Package) })
	if len(linked) < 2 {
		return linked
	}
	hasManager := func(b *Binary) bool {
		return slices.ContainsFunc(b.managers, func(m *model.Manager) bool { return slices.Contains(need.Managers, m) })
	}
	// Two commands often import one package, and each uses its own part of that.
	usesRoot := func(b *Binary) bool { return a.reachOf(b)[need.Root] }
	for _, runsIt := range []func(*Binary) bool{hasManager, usesRoot} {
		if slices.ContainsFunc(linked, runsIt) {
			return slices.DeleteFunc(linked, func(b *Binary) bool { return !runsIt(b) })
		}
	}
	return linked
}

// reachOf returns the IDs of the functions that a binary's main and its reconcilers lead to.
func (a *Audit) reachOf(b *Binary) map[string]bool {
	if b.reach != nil {
		return b.reach
	}
	starts := []string{b.pkg + ".main"}
	for _, controller := range a.result.Link.Controllers {
		if slices.Contains(b.managers, controller.Manager) {
			starts = slices.AppendSeq(starts, maps.Keys(controller.Wrapped))
		}
	}
	b.reach = map[string]bool{}
	for _, id := range starts {
		if fn := a.result.Program.Own(id); fn != nil {
			for _, reached := range fn.Reach() {
				b.reach[reached.ID] = true
			}
		}
	}
	return b.reach
}

// isForAnother reports whether an install lets another binary watch all its primaries, and this one not.
func (a *Audit) isForAnother(b *Binary, s *Standing) bool {
	watchesAll := func(candidate *Binary) bool {
		isRefused := func(primary request.Need) bool {
			return !primary.IsConditional && !slices.ContainsFunc(s.Rules, func(rule manifest.Rule) bool { return rule.Covers(primary.Right("list")) })
		}
		return !slices.ContainsFunc(candidate.primaries(), isRefused)
	}
	isMeant := func(other *Binary) bool {
		return other != b && len(other.accountsIn(s.Install)) > 0 && watchesAll(other) && !slices.Equal(imagesOf(s.workloads), []string{path.Base(b.pkg)})
	}
	return s.Install.Sort != install.Markers && !watchesAll(b) && slices.ContainsFunc(a.Binaries, isMeant)
}

// runsAnother reports whether an install's one workload is named as another binary. An operator that
// deploys a second command needs most of that one's rights itself, in order to grant them.
func (a *Audit) runsAnother(b *Binary, s *Standing) bool {
	if len(s.workloads) != 1 || s.Install.Sort == install.Markers || b.isSingledOutBy(s.workloads[0]) {
		return false
	}
	return slices.ContainsFunc(a.Binaries, func(other *Binary) bool {
		return other.isSingledOutBy(s.workloads[0]) && slices.Equal(other.accountsIn(s.Install), s.accounts)
	})
}

// isSingledOutBy reports whether a workload's program or image has the name of the binary's folder.
func (b *Binary) isSingledOutBy(w manifest.Workload) bool {
	name := path.Base(b.pkg)
	return w.Command == name || slices.ContainsFunc(w.Images, func(image string) bool { return image == name || strings.HasSuffix(image, "-"+name) })
}

// addOnsTo returns what loose manifests, which are no install by themselves, grant to some accounts of an install. They may be applied beside it.
func (b *Binary) addOnsTo(accounts []*install.Account, base *install.Install) []manifest.Rule {
	var rules []manifest.Rule
	for _, other := range b.Contract.Installs() {
		if other == base || other.Sort != install.Plain || other.Aside != "" || base.Sort == install.Markers {
			continue
		}
		for _, granted := range other.Accounts {
			isSame := func(own *install.Account) bool {
				return own.Name != nil && granted.Name != nil && own.Name.Is(granted.Name)
			}
			if !slices.ContainsFunc(accounts, isSame) || len(b.accountsIn(other)) > 0 {
				continue
			}
			for _, rule := range granted.Rules {
				rule.Doubt, rule.IsLocal = "grants it to the same account, and may be applied too", false
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// isStartedByCode reports whether an account has no workload but one that the binary may build, to run another of its managers.
func (b *Binary) isStartedByCode(account *install.Account) bool {
	isInCode := func(name string) bool { return len(b.Contract.Index.Containing(strconv.Quote(name))) > 0 }
	return len(b.managers) > 1 && len(account.Workloads) == 0 && slices.ContainsFunc(account.Name, isInCode)
}

// rulesFor returns those of the accounts that may make a request. Of several, those are the ones that can watch its primary.
func (s *Standing) rulesFor(need request.Need) []manifest.Rule {
	if len(s.accounts) < 2 {
		return s.Rules
	}
	var rules []manifest.Rule
	for _, account := range s.accounts {
		if grantsAny(account.Rules, need.Primaries) {
			rules = append(rules, account.Rules...)
		}
	}
	if rules == nil {
		return s.Rules
	}
	return rules
}

func grantsAny(rules []manifest.Rule, rights []manifest.Right) bool {
	return slices.ContainsFunc(rules, func(rule manifest.Rule) bool { return slices.ContainsFunc(rights, rule.Covers) })
}

// WhyMayNotRun returns why the install is not shown to run the code that has a need, or "".
// The markers are for every configuration. Any other install shows that it is meant for a controller by letting that watch.
func (s *Standing) WhyMayNotRun(need request.Need) string {
	// Where no marker stands for the other settings, the install has to.
	areLackingMarkers := func(other *Standing) bool {
		verbs, _ := other.Lacking(need)
		return other.Install.Sort == install.Markers && len(verbs) > 0
	}
	switch {
	case s.Install.Sort == install.Markers:
		return ""
	case need.IsSwitched && slices.ContainsFunc(s.binary.Judged(), areLackingMarkers):
		return "a setting decides whether this call is made"
	case !need.IsConditional:
		return ""
	}
	// If each install has some such setting, none of them tells which is the one without this code.
	isPlain := func(other *Standing) bool { return other.switchAgainst() == "" }
	if setting := s.switchAgainst(); setting != "" && slices.ContainsFunc(s.binary.Judged(), isPlain) {
		return "its " + setting + " may keep this code from running"
	}
	if !grantsAny(s.Rules, need.Primaries) {
		return "set-up code only starts this on a condition, and the install may not be meant for it"
	}
	return ""
}

// switchAgainst returns a setting that the code knows, and that turns something off or sets the install apart from another. It may return "".
func (s *Standing) switchAgainst() string {
	own := s.switches()
	for _, name := range slices.Sorted(maps.Keys(own)) {
		differs := func(other *Standing) bool { return len(other.workloads) > 0 && other.switches()[name] != own[name] }
		mayDecide := turnsOff(own[name]) || slices.ContainsFunc(s.binary.Judged(), differs)
		if mayDecide && len(s.binary.Contract.Index.Containing(name)) > 0 {
			return own[name]
		}
	}
	return ""
}

var turnsOff = regexp.MustCompile(`(?i)=(false|off|0)\b|disable`).MatchString

func (s *Standing) switches() map[string]string {
	all := map[string]string{}
	for _, w := range s.workloads {
		maps.Copy(all, w.Switches())
	}
	return all
}

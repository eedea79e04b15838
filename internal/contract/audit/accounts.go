package audit

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/reconcilelint/reconcilelint/internal/contract/install"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/contract/request"
)

// This file decides which account of an install runs a binary.

// unboundIn returns the account of an install's only workload that seems to be the binary, if the install also has a role for the binary. It may return "".
func (b *Binary) unboundIn(candidate *install.Install) string {
	var workloads []manifest.Workload
	roles := &install.Account{}
	for _, o := range candidate.Objects {
		workloads = append(workloads, o.Workloads()...)
		if o.IsRole() {
			roles.Rules = append(roles.Rules, o.Rules()...)
		}
	}
	workloads = slices.DeleteFunc(workloads, func(w manifest.Workload) bool { return !b.seemsToRunIn([]manifest.Workload{w}) })
	if len(workloads) != 1 || workloads[0].Account.IsUnknown() || strings.Contains(workloads[0].Account.String(), manifest.Chosen) {
		return ""
	}
	isBound := func(account *install.Account) bool {
		isListed := func(primary request.Need) bool { return canList(account, primary) }
		return account.Name != nil && workloads[0].Account.Is(account.Name) && slices.ContainsFunc(b.primaries(), isListed)
	}
	if slices.ContainsFunc(candidate.Accounts, isBound) {
		return ""
	}
	if missing, all := b.lacksIn(&Standing{Rules: roles.Rules}); !b.mayRunUnder(roles) || isOverAThird(len(missing), all) || candidate.MayRenameAccounts {
		return ""
	}
	return workloads[0].Account.String()
}

func surelyLists(rule manifest.Rule, primary request.Need) bool {
	return rule.Doubt == "" && rule.Covers(primary.Right("list"))
}

// accountsIn returns the account of an install that runs the binary, and those of any other workloads with its image.
func (b *Binary) accountsIn(candidate *install.Install) []*install.Account {
	fitting := slices.DeleteFunc(slices.Clone(candidate.Accounts), func(account *install.Account) bool { return !b.mayRunUnder(account) })
	if len(fitting) == 0 {
		return nil
	}
	// A dashboard may list the primaries too, and a hook may have any right.
	rank := func(account *install.Account) []int {
		missing, _ := b.lacksIn(&Standing{Rules: account.Rules})
		isNamed := slices.ContainsFunc(account.Workloads, func(w manifest.Workload) bool { return w.Command == path.Base(b.pkg) })
		return []int{min(len(account.Workloads), 1), countIf(isNamed), countIf(b.seemsToRunIn(account.Workloads)), -len(missing)}
	}
	best := slices.MaxFunc(fitting, func(x, y *install.Account) int { return slices.Compare(rank(x), rank(y)) })
	return slices.DeleteFunc(slices.Clone(candidate.Accounts), func(account *install.Account) bool {
		// With no workloads to go by, each of a binary's several managers may have an account of its own.
		mayRunAnother := len(b.managers) > 1 && len(best.Workloads) == 0
		return account != best && !account.SharesImageWith(best) && !mayRunAnother && !b.isStartedByCode(account)
	})
}

func countIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func imagesOf(workloads []manifest.Workload) []string {
	var images []string
	for _, workload := range workloads {
		images = append(images, workload.Images...)
	}
	return images
}

// mayRunUnder reports whether an account can list what the binary reconciles. One custom resource
// shows that it is meant for that, unless it may list everything, as an agent does, and another workload is meant.
// Many programs list Pods or Services, so of built-in kinds it takes all.
func (b *Binary) mayRunUnder(account *install.Account) bool {
	primaries, listed := b.primaries(), 0
	for _, primary := range primaries {
		if !canList(account, primary) {
			continue
		}
		switch {
		case b.Contract.KindOf(primary.Type).IsBuiltIn:
			listed++
		case namesGroupOf(account, primary), len(account.Workloads) == 0, b.isNamedBy(account.Workloads), !b.hasWorkloadMeantFor(primary):
			return b.isNotOutranked(account)
		}
	}
	return listed > 0 && listed == len(primaries) && b.isNotOutranked(account)
}

func canList(account *install.Account, primary request.Need) bool {
	return slices.ContainsFunc(account.Rules, func(rule manifest.Rule) bool { return surelyLists(rule, primary) })
}

func namesGroupOf(account *install.Account, primary request.Need) bool {
	return slices.ContainsFunc(account.Rules, func(rule manifest.Rule) bool { return surelyLists(rule, primary) && !slices.Contains(rule.Groups, "*") })
}

// hasWorkloadMeantFor reports whether some install runs one whose role names the group of a primary.
func (b *Binary) hasWorkloadMeantFor(primary request.Need) bool {
	isMeant := func(account *install.Account) bool {
		return len(account.Workloads) > 0 && namesGroupOf(account, primary)
	}
	return slices.ContainsFunc(b.Contract.Installs(), func(other *install.Install) bool { return slices.ContainsFunc(other.Accounts, isMeant) })
}

// isNotOutranked is false if the operator's own role may be one that is built in Go, and nothing but the primaries points to an account.
func (b *Binary) isNotOutranked(account *install.Account) bool {
	if b.Contract.RolesInCode() == "" || b.seemsToRunIn(account.Workloads) {
		return true
	}
	missing, all := b.lacksIn(&Standing{Rules: account.Rules})
	return !isOverAThird(len(missing), all) && account.Name != nil
}

var operatorImage = regexp.MustCompile(`operator|controller|manager`)

// seemsToRunIn reports whether one of some workloads has an image that is named as an operator's, or as the binary.
func (b *Binary) seemsToRunIn(workloads []manifest.Workload) bool {
	return slices.ContainsFunc(imagesOf(workloads), operatorImage.MatchString) || b.isNamedBy(workloads)
}

// isNamedBy reports whether one of some workloads has an image that is named as the module, or as the binary.
func (b *Binary) isNamedBy(workloads []manifest.Workload) bool {
	module, _, _ := module.SplitPathVersion(b.Contract.Index.Path)
	return slices.ContainsFunc(imagesOf(workloads), func(image string) bool { return image == path.Base(module) || image == path.Base(b.pkg) })
}

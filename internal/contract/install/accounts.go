package install

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
)

// Account is a service account, with all that one install grants it.
type Account struct {
	// Name is nil if the install has no bindings, so that its roles count together.
	Name  manifest.Name
	Rules []manifest.Rule
	// Workloads holds those that run under it.
	Workloads []manifest.Workload
}

// SharesImageWith reports whether two accounts run the same program.
func (a *Account) SharesImageWith(other *Account) bool {
	return slices.ContainsFunc(a.Workloads, func(own manifest.Workload) bool {
		return slices.ContainsFunc(other.Workloads, func(w manifest.Workload) bool {
			isOtherCommand := w.Command != own.Command && w.Command != "" && own.Command != ""
			return !isOtherCommand && slices.ContainsFunc(w.Images, func(image string) bool { return slices.Contains(own.Images, image) })
		})
	})
}

func accountsOf(found *Install) []*Account {
	l := &linker{}
	for _, o := range found.Objects {
		if o.IsRole() {
			l.roles = append(l.roles, o)
		}
	}
	l.grant(found.Objects)
	if len(l.accounts) == 0 && len(l.roles)+len(found.Unread) > 0 {
		pooled := &Account{}
		for _, role := range l.roles {
			pooled.Rules = append(pooled.Rules, role.Rules()...)
		}
		l.accounts = append(l.accounts, pooled)
	}
	for _, account := range l.accounts {
		account.Rules = append(account.Rules, l.forAll...)
		for _, unread := range found.Unread {
			if len(unread.Resources) > 0 {
				account.Rules = append(account.Rules, doubtful(unread.File, "cannot be read", unread.Resources, "*"))
			}
		}
		for _, o := range found.Objects {
			for _, workload := range o.Workloads() {
				if account.Name == nil || workload.Account.Is(account.Name) {
					account.Workloads = append(account.Workloads, workload)
				}
			}
		}
	}
	return l.accounts
}

// linker follows the bindings of one install.
type linker struct {
	roles    []*manifest.Object
	accounts []*Account
	// forAll holds what any account may be granted.
	forAll []manifest.Rule
}

func (l *linker) grant(objects []*manifest.Object) {
	for _, o := range objects {
		for _, permission := range o.Permissions() {
			l.give(permission.Account, permission.Rules)
		}
		if !o.IsBinding() {
			continue
		}
		binding := o.Binding()
		rules := l.rulesOf(binding.Role, o.File)
		for i := range rules {
			rules[i].IsLocal, rules[i].IsOptional = binding.IsLocal, rules[i].IsOptional || binding.IsOptional
		}
		for _, name := range binding.Accounts {
			l.give(name, rules)
		}
		if binding.IsForAll {
			l.forAll = append(l.forAll, rules...)
		}
	}
}

func (l *linker) give(name manifest.Name, rules []manifest.Rule) {
	i := slices.IndexFunc(l.accounts, func(account *Account) bool { return account.Name.Is(name) })
	if i < 0 {
		i, l.accounts = len(l.accounts), append(l.accounts, &Account{Name: name})
	}
	account := l.accounts[i]
	account.Rules = append(account.Rules, rules...)
	if len(name) > len(account.Name) {
		account.Name = name
	}
	if name.IsUnknown() || strings.Contains(name.String(), manifest.Chosen) {
		l.forAll = append(l.forAll, rules...)
	}
}

// rulesOf returns those of the role that a binding in a file names, with those that are aggregated into it.
func (l *linker) rulesOf(name manifest.Name, file string) []manifest.Rule {
	bound := slices.DeleteFunc(slices.Clone(l.roles), func(role *manifest.Object) bool { return !role.Name().MayBe(name) })
	var rules []manifest.Rule
	if !slices.ContainsFunc(bound, func(role *manifest.Object) bool { return role.Name().Is(name) }) {
		rules = rulesOfUnshipped(name[0], file)
	}
	for i := 0; i < len(bound); i++ {
		rules = append(rules, bound[i].Rules()...)
		for _, other := range l.roles {
			if bound[i].Aggregates(other) && !slices.Contains(bound, other) {
				bound = append(bound, other)
			}
		}
	}
	return rules
}

// rulesOfUnshipped returns what a role that is already in the cluster grants, or may.
func rulesOfUnshipped(name, file string) []manifest.Rule {
	known := func(group, resource string, verbs ...string) manifest.Rule {
		return manifest.Rule{File: file, Groups: []string{group}, Resources: []string{resource}, Verbs: verbs}
	}
	cause := "binds " + name + ", a role that it does not ship"
	switch {
	case name == "cluster-admin":
		return []manifest.Rule{known("*", "*", "*")}
	case name == "system:auth-delegator":
		return []manifest.Rule{known("authentication.k8s.io", "tokenreviews", "create"), known("authorization.k8s.io", "subjectaccessreviews", "create")}
	case name == "extension-apiserver-authentication-reader":
		return nil // one ConfigMap in kube-system
	case strings.HasPrefix(name, "system:openshift:scc:"), strings.Contains(name, manifest.Chosen):
		return nil // the use of a security context, or the user's own addition
	case name == "view":
		return []manifest.Rule{doubtful(file, cause, []string{"*"}, "get", "list", "watch")}
	}
	return []manifest.Rule{doubtful(file, cause, []string{"*"}, "*")}
}

func doubtful(file, cause string, resources []string, verbs ...string) manifest.Rule {
	return manifest.Rule{File: file, Groups: []string{"*"}, Resources: resources, Verbs: verbs, Doubt: cause}
}

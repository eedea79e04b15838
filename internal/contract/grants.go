package contract

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract/install"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/contract/marker"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// Markers returns all of the module's RBAC markers, whether or not they have an effect.
func (c *Contract) Markers() []marker.RBAC { return c.markers() }

func (c *Contract) readMarkers() []marker.RBAC {
	var found []marker.RBAC
	for name, text := range c.Index.Holding(marker.RBACPrefix) {
		found = append(found, marker.ReadRBAC(name, text)...)
	}
	return found
}

// HasMarkers reports whether the module has a marker that counts.
func (c *Contract) HasMarkers() bool {
	return slices.ContainsFunc(c.Markers(), func(m marker.RBAC) bool { return m.Idle == marker.NotIdle })
}

// IdleMarker returns a marker that would grant a right if it stood elsewhere.
func (c *Contract) IdleMarker(right manifest.Right) (marker.RBAC, bool) {
	for _, m := range c.Markers() {
		if m.Idle != marker.NotIdle && m.Err == nil && RuleOf(m).Covers(right) {
			return m, true
		}
	}
	return marker.RBAC{}, false
}

// RuleOf returns what a marker grants. One that cannot be read may grant anything on what it names.
func RuleOf(m marker.RBAC) manifest.Rule {
	rule := manifest.Rule{File: m.Pos.Filename, Line: m.Pos.Line, Groups: m.Groups, Resources: m.Resources, Verbs: m.Verbs, IsLocal: m.IsLocal}
	if m.Err != nil {
		rule.Groups, rule.Verbs, rule.Doubt = []string{"*"}, []string{"*"}, "has a marker that cannot be read: "+m.Err.Error()
		rule.Resources = strings.FieldsFunc(m.Text, func(r rune) bool { return strings.ContainsRune(`=,;{}" `, r) })
	}
	return rule
}

// Installs returns those that have anything to do with rights. The markers come first.
func (c *Contract) Installs() []*install.Install { return c.installs() }

func (c *Contract) findInstalls() []*install.Install {
	shipped := slices.DeleteFunc(slices.Clone(c.shipped()), func(i *install.Install) bool { return len(i.Accounts) == 0 })
	if !c.HasMarkers() {
		return shipped
	}
	account := &install.Account{}
	for _, m := range c.Markers() {
		if m.Idle == marker.NotIdle {
			account.Rules = append(account.Rules, RuleOf(m).LimitedToNames(m.HasNames)...)
		}
	}
	markers := &install.Install{Sort: install.Markers, Path: c.Index.Root, Accounts: []*install.Account{account}}
	generated, holders := c.generatedRole(shipped, account.Rules)
	for _, holder := range holders {
		account.Rules = append(account.Rules, rulesBeside(holder, generated)...)
	}
	c.Generated = generated
	return slices.Insert(shipped, 0, markers)
}

// leastLikeness is the share of their rights that markers and a role must have in common, if only that ties them.
const leastLikeness = 0.7

// generatedRole returns the role that is made from some markers, or nil, and the installs whose other roles go with them.
func (c *Contract) generatedRole(shipped []*install.Install, marked []manifest.Rule) (generated *manifest.Object, holders []*install.Install) {
	usualFolder := filepath.Join(c.Index.Root, "config", "rbac")
	best := leastLikeness
	for _, candidate := range shipped {
		for _, o := range candidate.Objects {
			if !o.IsRole() || candidate.Aside != "" {
				continue
			}
			score := manifest.Likeness(marked, o.Rules())
			if o.File == filepath.Join(usualFolder, "role.yaml") {
				score += 1 + leastLikeness
			}
			if score > best {
				generated, best = o, score
			}
		}
	}
	isBeside := func(o *manifest.Object) bool {
		return filepath.Dir(o.File) == usualFolder || generated != nil && o.File == generated.File
	}
	for _, candidate := range shipped {
		isUnreadBeside := func(u manifest.Unread) bool { return filepath.Dir(u.File) == usualFolder }
		if slices.ContainsFunc(candidate.Objects, isBeside) || slices.ContainsFunc(candidate.Unread, isUnreadBeside) {
			holders = append(holders, candidate)
		}
	}
	// What an overlay cannot read is no part of them, if another install shows what is.
	if isRead := func(i *install.Install) bool { return len(i.Unread) == 0 && len(i.Objects) > 1 }; slices.ContainsFunc(holders, isRead) {
		holders = slices.DeleteFunc(holders, func(i *install.Install) bool { return len(i.Unread) > 0 })
	}
	return generated, holders
}

// rulesBeside returns what an install grants besides a generated role, which may be nil, to the accounts that have that.
func rulesBeside(holder *install.Install, generated *manifest.Object) []manifest.Rule {
	isGenerated := func(rule manifest.Rule) bool {
		return generated != nil && rule.File == generated.File && rule.Role == generated.Name()[0]
	}
	accounts := slices.DeleteFunc(slices.Clone(holder.Accounts), func(a *install.Account) bool { return !slices.ContainsFunc(a.Rules, isGenerated) })
	if len(accounts) == 0 {
		accounts = holder.Accounts
	}
	var rules []manifest.Rule
	for _, account := range holder.Accounts {
		// Another command of the same binary, such as its webhook, may have an account of its own.
		if slices.Contains(accounts, account) || slices.ContainsFunc(accounts, account.SharesImageWith) {
			rules = append(rules, account.Rules...)
		}
	}
	return slices.DeleteFunc(rules, isGenerated)
}

// Relative spells a file's name from the module's root.
func (c *Contract) Relative(name string) string {
	if relative, err := filepath.Rel(c.Index.Root, name); err == nil {
		return filepath.ToSlash(relative)
	}
	return name
}

// NameOf names an install for a message.
func (c *Contract) NameOf(i *install.Install) string {
	switch name := c.Relative(i.Path); {
	case i.Sort == install.Markers:
		return "the markers"
	case name == ".":
		return "the " + string(i.Sort) + " at the top"
	default:
		return name
	}
}

// Verdict is what a run has made of one install.
type Verdict struct {
	Name  string
	Sort  install.Sort
	Files []string
	// Cause is why it was not judged, or "".
	Cause string
	// Rules holds what it grants to the operator, Lacks what it does not, and Doubts what it may or may not.
	Rules  []manifest.Rule
	Lacks  []Lack
	Doubts []manifest.Right
}

// Lack is a right that is missing, and where that is reported.
type Lack struct {
	manifest.Right
	At model.Pos
}

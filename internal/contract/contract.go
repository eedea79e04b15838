// Package contract is what an operator tells its cluster: the rights that it is
// granted, and the resources that its types stand for.
package contract

import (
	"path/filepath"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/contract/apis"
	"github.com/reconcilelint/reconcilelint/internal/contract/install"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/contract/marker"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/project"
)

// Input says where to look.
type Input struct {
	Index  *project.Index
	Config *config.Config
	// Dir returns the folder of a package of another module, or "" if the host does not know it.
	Dir func(path string) string
	// Registrations are those that set-up code is seen to make.
	Registrations []*model.Registration
}

// Contract is that of one module. It reads nothing until it is asked.
type Contract struct {
	Input
	APIs *apis.Reader
	// Generated is the role that is made from the markers, or nil. It is set once the installs have been asked for.
	Generated *manifest.Object
	// Verdicts is what the run has made of the installs.
	Verdicts []*Verdict
	// RolesInCode returns a Go file that builds a role's rules, or "".
	RolesInCode func() string

	markers  func() []marker.RBAC
	installs func() []*install.Install
	// manifests is nil until they are needed.
	manifests *reading
	kinds     map[string]Kind
}

// New returns the contract of a module.
func New(input Input) *Contract {
	c := &Contract{Input: input, kinds: map[string]Kind{}}
	c.markers, c.installs = sync.OnceValue(c.readMarkers), sync.OnceValue(c.findInstalls)
	c.RolesInCode = sync.OnceValue(func() string {
		if name := rolesInCode(c.Index); name != "" {
			return c.Relative(name)
		}
		return ""
	})
	c.APIs = &apis.Reader{Dir: func(path string) string {
		if dir := input.Dir(path); dir != "" || !input.Index.Owns(path) {
			return dir
		}
		return filepath.Join(input.Index.Root, filepath.FromSlash(path[len(input.Index.Path):]))
	}}
	return c
}

func (c *Contract) shipped() []*install.Install {
	if c.manifests == nil {
		c.manifests = shippedBy(c.Index.Module, c.Config)
	}
	return c.manifests.installs
}

// Unread returns the manifests that were needed, and could not be read. Those of examples are left out.
func (c *Contract) Unread() []manifest.Unread {
	if c.manifests == nil {
		return nil
	}
	var unread []manifest.Unread
	for _, found := range c.manifests.installs {
		if found.Aside == "" {
			unread = append(unread, found.Unread...)
		}
	}
	return unread
}

// Definitions returns the shipped CRDs. Those of examples and of earlier releases only count if there are no others.
func (c *Contract) Definitions() []manifest.Definition {
	var current, aside []manifest.Definition
	for _, found := range c.shipped() {
		if found.Aside == "" {
			current = append(current, found.Definitions()...)
		} else {
			aside = append(aside, found.Definitions()...)
		}
	}
	if current == nil {
		return aside
	}
	return current
}

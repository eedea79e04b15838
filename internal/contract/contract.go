// Package contract is what an operator tells its cluster: the rights that it is
// granted, and the resources that its types stand for.
package contract

import (
	"path/filepath"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/contract/apis"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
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
	// Grants returns the operator's rights.
	Grants func() *Grants

	manifests *manifest.Shipped
	kinds     map[string]Kind
}

// New returns the contract of a module.
func New(input Input) *Contract {
	c := &Contract{Input: input, kinds: map[string]Kind{}}
	c.Grants = sync.OnceValue(c.readGrants)
	c.APIs = &apis.Reader{Dir: func(path string) string {
		if dir := input.Dir(path); dir != "" || !input.Index.Owns(path) {
			return dir
		}
		return filepath.Join(input.Index.Root, filepath.FromSlash(path[len(input.Index.Path):]))
	}}
	return c
}

func (c *Contract) shipped() *manifest.Shipped {
	if c.manifests == nil {
		c.manifests = shippedBy(c.Index.Module, c.Config)
	}
	return c.manifests
}

// Unread returns the manifests that were needed, and could not be read.
func (c *Contract) Unread() []manifest.Unread {
	if c.manifests == nil {
		return nil
	}
	return c.manifests.Unread
}

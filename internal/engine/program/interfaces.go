package program

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// Implements says whether a type has an interface's methods. It knows only the user's types.
func (p *Program) Implements(typeName string, required []ir.Signature) model.Answer {
	methods, ok := p.methods[typeName]
	switch {
	case !ok:
		return model.Unknown
	case slices.ContainsFunc(required, func(s ir.Signature) bool { return !methods[s.Key].Fits(s) }):
		return model.No
	}
	return model.Yes
}

// Implementers returns the user's types that have an interface's methods, and can reach the package that requires them.
func (p *Program) Implementers(required []ir.Signature, pkg string) []string {
	if len(required) == 0 {
		return nil
	}
	if found, ok := p.implementers.Load(&required[0]); ok {
		return found.([]string)
	}
	var found []string
	for _, typeName := range p.declaring[required[0].Key] {
		if p.Implements(typeName, required) == model.Yes && p.LinksTogether(pkg, PackageOf(typeName)) {
			found = append(found, typeName)
		}
	}
	p.implementers.Store(&required[0], found)
	return found
}

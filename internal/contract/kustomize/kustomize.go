// Package kustomize builds a kustomization, as far as that decides roles, accounts and CRDs.
package kustomize

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
)

// kustomization is what is used of the file.
type kustomization struct {
	Kind                         string
	Resources, Bases, Components []string
	Generators, Transformers     []string

	NamePrefix            string      `yaml:"namePrefix"`
	NameSuffix            string      `yaml:"nameSuffix"`
	Patches               []patch     `yaml:"patches"`
	PatchesJSON6902       []patch     `yaml:"patchesJson6902"`
	PatchesStrategicMerge []string    `yaml:"patchesStrategicMerge"`
	HelmCharts            []yaml.Node `yaml:"helmCharts"`
}

// namesAccounts finds the replacements that can.
var namesAccounts = regexp.MustCompile(`(?s)\nreplacements:.*(serviceAccountName|subjects|\n\s*- path:)`)

// FileIn returns the kustomization in a folder, or "".
func FileIn(dir string) string {
	for _, name := range []string{"kustomization.yaml", "kustomization.yml", "Kustomization"} {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return filepath.Join(dir, name)
		}
	}
	return ""
}

// Built is the result of a kustomization.
type Built struct {
	manifest.Set
	// Uses holds the files and the folders that it includes or takes patches from.
	Uses []string
	// IsComponent is set if it is only meant to be included.
	IsComponent bool
}

// Builder builds kustomizations, which often share their bases.
type Builder struct {
	// Read returns what a plain manifest holds.
	Read func(name string) manifest.Set

	built map[string]Built
	// active holds the folders that are being built.
	active []string
}

// Build builds the kustomization in a folder.
func (b *Builder) Build(dir string) Built {
	if b.built == nil {
		b.built = map[string]Built{}
	}
	built, isKnown := b.built[dir]
	if !isKnown {
		b.apply(dir, &built)
		b.built[dir] = built
	}
	return built
}

// apply adds a kustomization's resources to a result, and then changes all that is there. That is how a component works too.
func (b *Builder) apply(dir string, result *Built) {
	file := FileIn(dir)
	if slices.Contains(b.active, dir) {
		result.Unread = append(result.Unread, manifest.Missing(file, "it includes itself"))
		return
	}
	b.active = append(b.active, dir)
	defer func() { b.active = b.active[:len(b.active)-1] }()
	var k kustomization
	text, err := manifest.ReadText(file)
	if err == nil {
		err = yaml.Unmarshal(text, &k)
	}
	if err != nil {
		result.Unread = append(result.Unread, manifest.Missing(file, err.Error()))
		return
	}
	for _, name := range slices.Concat(k.Resources, k.Bases) {
		b.include(file, name, result)
	}
	for _, name := range k.Components {
		if component, ok := locate(file, name, result); ok {
			b.apply(component, result)
		}
	}
	for _, p := range k.allPatches() {
		p.applyTo(file, result)
	}
	k.noteUnfollowed(file, result)
	result.MayRenameAccounts = result.MayRenameAccounts || len(k.Transformers) > 0 || namesAccounts.Match(text)
	for i, o := range result.Objects {
		result.Objects[i] = o.Renamed(k.NamePrefix, k.NameSuffix)
	}
	result.IsComponent = k.Kind == "Component"
}

// locate returns the path of something that a kustomization names. What is not there may hold anything.
func locate(file, name string, result *Built) (_ string, exists bool) {
	target, err := filepath.EvalSymlinks(filepath.Join(filepath.Dir(file), name))
	// The Operator SDK makes a bundle's base, and fills it from the roles that are read here.
	if err != nil && strings.HasSuffix(name, ".clusterserviceversion.yaml") {
		return "", false
	}
	if err != nil {
		result.Unread = append(result.Unread, manifest.Missing(file, name+" is not in the repository"))
		return "", false
	}
	result.Uses = append(result.Uses, target)
	return target, true
}

func (b *Builder) include(file, name string, result *Built) {
	target, exists := locate(file, name, result)
	if !exists {
		return
	}
	if FileIn(target) != "" {
		base := b.Build(target)
		result.Add(base.Set)
		result.Uses = append(result.Uses, base.Uses...)
		return
	}
	// A folder without one is what Flux and Argo CD take for all of its files.
	entries, err := os.ReadDir(target)
	if err != nil {
		result.Add(b.Read(target))
	}
	for _, entry := range entries {
		if extension := filepath.Ext(entry.Name()); extension == ".yaml" || extension == ".yml" {
			b.include(file, filepath.Join(name, entry.Name()), result)
		}
	}
}

// noteUnfollowed looks at the parts of a kustomization that run something.
func (k *kustomization) noteUnfollowed(file string, result *Built) {
	if len(k.HelmCharts)+len(k.Generators) > 0 {
		result.Unread = append(result.Unread, manifest.Missing(file, "its charts and generators are not run"))
	}
	for _, name := range k.Transformers {
		text, err := manifest.ReadText(filepath.Join(filepath.Dir(file), name))
		if err != nil || len(text) == 0 || bytes.Contains(text, []byte("Patch")) {
			result.Unread = append(result.Unread, manifest.Missing(file, "its transformers are not run"))
		}
	}
}

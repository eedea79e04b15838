package foreign

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/keys"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Only keys that are foreign to the whole module may stay. One that any of its reconcilers looks
// up, deletes or sets by name is handed to the helpers as the module's own, and so goes as it did.

// The maps' names in the record.
const (
	objectLabels, objectAnnotations = "labels", "annotations"
	podLabels, podAnnotations       = "template.labels", "template.annotations"
)

// constants spells the helper package's name for each map.
var constants = map[string]string{
	podLabels: "PodLabels", podAnnotations: "PodAnnotations", objectLabels: "ObjectLabels", objectAnnotations: "ObjectAnnotations",
}

// namedKeys holds, for each map, the keys that are never foreign, and the well-known ones that the module sets too.
type namedKeys struct{ owned, shared map[string][]string }

func (n namedKeys) has(name string) bool { return len(n.owned[name])+len(n.shared[name]) > 0 }

// isNeighbour reports whether a root's code is built into one binary with the group's.
func (g *Group) isNeighbour(b *fix.Builder, root *model.Root) bool {
	return slices.ContainsFunc(g.roots, func(own *model.Root) bool { return b.Index.LinksTogether(own.Site.File, root.Site.File) })
}

func (g *Group) namedKeys(b *fix.Builder, merged mapSet) namedKeys {
	named := namedKeys{map[string][]string{}, map[string][]string{}}
	add := func(to map[string][]string, name, key string) {
		to[name] = slices.Compact(slices.Sorted(slices.Values(append(to[name], key))))
	}
	for _, mention := range g.all.observed.Mentions {
		if mention.Kind == keys.Wanted {
			isWellKnown := mention.Key == kube.RestartedAt || slices.Contains(b.Config.ForeignKeys, mention.Key)
			if isWellKnown && merged[podAnnotations] && slices.Contains(g.roots, mention.Root) {
				add(named.shared, podAnnotations, mention.Key)
			}
			continue
		}
		name := mention.Part.RecordName()
		if !merged[name] || mention.Read.Type != g.typeName || !g.isNeighbour(b, mention.Root) {
			continue
		}
		// A key that is set between a snapshot and its merge gets into the record.
		if group := g.all.existing(mention.Root, mention.Read.Type); mention.Kind == keys.Set && group != nil && group.mergedAtMost()[name] {
			continue
		}
		if mention.Key == "" {
			b.Unsafe(fmt.Sprintf("the key that %s uses, which is not a constant, is never one that others set", mention.Site.Short()))
		} else {
			add(named.owned, name, mention.Key)
		}
	}
	return named
}

// checkNeighbours looks at the code outside the group that would see the keys which now stay.
func (g *Group) checkNeighbours(b *fix.Builder, changed mapSet) {
	seesThem := func(s keys.Subject) bool {
		// Pods get their template's keys.
		isOfPod := s.Read.Type == kube.Pod && !s.Part.Template && slices.ContainsFunc(s.Part.Maps(), func(single kube.Part) bool {
			return changed["template."+single.RecordName()]
		})
		isOfOther := s.Read.Type == g.typeName && changed.overlaps(s.Part) && g.all.existing(s.Root, s.Read.Type) != g
		return (isOfPod || isOfOther) && g.isNeighbour(b, s.Root)
	}
	for _, c := range g.all.observed.Comparisons {
		if c.Read.Type == kube.Pod && seesThem(c.Subject) {
			b.Unsafe(fmt.Sprintf("the pods that %s compares are not these, which now keep foreign keys", c.Site.Short()))
		}
	}
	for _, use := range g.all.observed.Uses {
		if use.Kind != keys.HandedOver && seesThem(use.Subject) && checkUse(b, use) != nil {
			b.Unsafe(fmt.Sprintf("%s, which takes in all the keys, is about other objects", inOwnCode(b, use.Site).Short()))
		}
	}
	if file := g.unloadedUser(b); file != "" {
		b.Unsafe(file + ", which is not analysed here, names no key of these pod templates")
	}
}

var templateMap = regexp.MustCompile(`\bTemplate\.(ObjectMeta\.)?(Labels|Annotations)$`)

// unloadedUser returns a file of the same binary that uses a key of some pod template, and that the host has not loaded.
func (g *Group) unloadedUser(b *fix.Builder) string {
	if !b.Result.Program.Workloads.Has(g.typeName) {
		return ""
	}
	for _, name := range b.Index.Selecting("Template") {
		isAnalysed := b.Host.File(name) != nil || slices.Contains(g.folders(), filepath.Dir(name))
		if isAnalysed || b.Index.ServesTests(name) || !b.Index.LinksTogether(name, g.roots[0].Site.File) {
			continue
		}
		for node := range ast.Preorder(b.Index.Syntax(name)) {
			if index, ok := node.(*ast.IndexExpr); ok && templateMap.MatchString(types.ExprString(index.X)) {
				return filepath.Base(name)
			}
		}
	}
	return ""
}

// mapName spells a map for the helpers, with its named keys.
func (e *editor) mapName(b *fix.Builder, name string, at token.Pos) string {
	text := b.Helper(constants[name], at)
	with := func(helper string, keys []string) {
		if len(keys) == 0 {
			return
		}
		for _, key := range keys {
			text += ", " + strconv.Quote(key)
		}
		text = b.Helper(helper, at) + "(" + text + ")"
	}
	with("Owning", e.named.owned[name])
	with("Sharing", e.named.shared[name])
	return text
}

// mapNames spells all the maps that are merged.
func (e *editor) mapNames(b *fix.Builder, at token.Pos) string {
	var names []string
	for _, name := range []string{objectLabels, objectAnnotations, podLabels, podAnnotations} {
		if e.merged[name] {
			names = append(names, e.mapName(b, name, at))
		}
	}
	return strings.Join(names, ", ")
}

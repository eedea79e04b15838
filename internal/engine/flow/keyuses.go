package flow

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// A fix that keeps foreign keys changes what every reader of the map sees. This
// file finds those readers.

// wholeObject is the part that has all of an object's maps.
var wholeObject = kube.Part{}

// keysIn returns the live maps, the parts around them and the whole objects that
// v is, points to, or has copied the keys of.
func (m *machine) keysIn(v *value) []model.Keys {
	var found []model.Keys
	add := func(keys model.Keys) {
		if !slices.Contains(found, keys) {
			found = append(found, keys)
		}
	}
	for _, held := range []*value{v, m.contents(v)} {
		if held == nil {
			continue
		}
		for _, o := range held.origins {
			if part, ok := kube.PartAt(o.path); ok || o.path == "" {
				add(model.Keys{Root: m.root, Read: o.read, Part: part})
			}
		}
		for copied := range marksOf[*keyCopy](held) {
			add(copied.Keys)
		}
	}
	return found
}

func (m *machine) observeUse(site func() *model.Site, keys model.Keys, kind model.UseKind) *model.KeyUse {
	use := &model.KeyUse{Keys: keys, Site: site(), Kind: kind}
	m.out.KeyUses = append(m.out.KeyUses, use)
	return use
}

// observeMapUse notes a use of v, if that is a live map or a copy of one.
func (m *machine) observeMapUse(site func() *model.Site, v *value, kind model.UseKind) (uses []*model.KeyUse) {
	if !m.observing() {
		return nil
	}
	for _, keys := range m.keysIn(v) {
		if keys.Part != wholeObject && keys.Part.IsMap() {
			uses = append(uses, m.observeUse(site, keys, kind))
		}
	}
	return uses
}

// observeArguments notes the keys that a call without a body is given.
func (m *machine) observeArguments(c call, kind model.UseKind) {
	if !m.observing() {
		return
	}
	if c.Library.Helper {
		kind = model.MergedByV1
	}
	for _, arg := range c.args {
		for _, keys := range m.keysIn(arg) {
			isMap := keys.Part != wholeObject && keys.Part.IsMap()
			if isMap || kind != model.Inspected || kube.ReadsContent(c.Func) {
				m.observeUse(c.site, keys, kind)
			}
		}
	}
}

// observeSent notes the live maps that a request holds in another place than their own.
func (m *machine) observeSent(c call) {
	if !m.observing() {
		return
	}
	defer func(steps int) { m.steps = steps }(m.steps)
	const requestDepth = 3
	for _, arg := range c.args[min(c.Library.Object, len(c.args)):] {
		m.walk(arg, requestDepth, func(v *value, steps []string) bool {
			for _, keys := range m.keysIn(v) {
				isHome := keys.Part.Path == strings.TrimSuffix(strings.Join(steps, "."), "."+kube.Inside)
				isOtherType := arg.typeName() != "" && keys.Read.Type != "" && arg.typeName() != keys.Read.Type
				if keys.Part != wholeObject && keys.Part.IsMap() && (!isHome || isOtherType) {
					m.observeUse(c.site, keys, model.Sent)
				}
			}
			return false
		})
	}
}

// rangeKey returns the key of one turn of a loop over a map.
func (m *machine) rangeKey(fr *frame, container *value) *value {
	key := m.derive(fr.here, []*value{container})
	for _, use := range m.observeMapUse(fr.here, container, model.Inspected) {
		key = key.marked(&rangedKey{use})
	}
	return key
}

// copiedKeys marks element, if the key that it is stored under comes from a loop over a live map.
func copiedKeys(key, element *value) *value {
	for ranged := range marksOf[*rangedKey](key) {
		ranged.Kind = model.Copied
		element = element.marked(&keyCopy{Keys: ranged.Keys, filtered: true})
	}
	return element
}

// allKeys returns an element that stands for all of a map's.
func (m *machine) allKeys(from *value) *value {
	element := m.lookup(from, false, false)
	element.derived = joinTaints(element.derived, m.inputs(from))
	for _, keys := range m.keysIn(from) {
		if _, isCopy := firstMark[*keyCopy](m.contents(from)); !isCopy && keys.Part != wholeObject && keys.Part.IsMap() {
			element = element.marked(&keyCopy{Keys: keys})
		}
	}
	if content := m.contents(from); content != nil {
		for copied := range marksOf[*keyCopy](content) {
			element = element.marked(copied)
		}
	}
	return element
}

// cloneMap returns a new map with the keys of all the call's operands.
func (m *machine) cloneMap(c call) *value {
	if !slices.ContainsFunc(c.args, func(arg *value) bool { return len(m.keysIn(arg)) > 0 }) {
		return m.pure(c)[0]
	}
	var elements *value
	var inputs []origin
	for _, arg := range c.args {
		elements, inputs = join(elements, m.allKeys(arg)), joinTaints(inputs, m.inputs(arg))
	}
	cloned := m.newList(elements)
	cloned.truth, cloned.derived = isOpaque, inputs
	return cloned
}

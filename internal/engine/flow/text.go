package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Encoded is on the JSON or YAML of an object.
type Encoded struct {
	value.Marker
	// Object points to it, and Content is what it held at the time.
	Object, Content *value.Value
	Time            value.Time
}

// textCall makes a library call that turns something into text, or back.
func (m *machine) textCall(c call) []*value.Value {
	if c.Library.Op == knowledge.Decode {
		encoded := slices.Collect(value.MarksOf[*Encoded](c.arg(0)))
		if typeName := c.object().TypeName(); len(encoded) != 1 || typeName == "" || typeName != encoded[0].Object.TypeName() {
			return m.unknown(c)
		}
		m.store(c.at(), c.object(), "", m.detach(encoded[0].Content, copies{}))
		return c.ending(value.Unknown())
	}
	results := m.pure(c)
	if c.Library.Op == knowledge.Encode {
		content := m.contents(c.object())
		if _, isLive := content.Live(); isLive {
			results[0] = results[0].Marked(&Encoded{Object: c.object(), Content: content, Time: m.tick()})
		}
	}
	return results
}

// withTextMarks returns a text with the marks of those that it is made from.
func withTextMarks(text *value.Value, from []*value.Value) *value.Value {
	for _, v := range from {
		for _, mark := range v.Marks {
			if value.IsOfText(mark) {
				text = text.Marked(mark)
			}
		}
	}
	return text
}

// fromUnstructured fills a typed object with a copy of a live unstructured one.
func (m *machine) fromUnstructured(c call) []*value.Value {
	origins := c.arg(1).Origins
	if len(origins) != 1 || origins[0].Path != kube.Content {
		return m.unknown(c)
	}
	object := value.Unknown()
	object.Origins = []value.Origin{{Read: origins[0].Read, Version: origins[0].Version}}
	m.store(c.at(), c.object(), "", object)
	return c.ending(value.Unknown())
}

package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Encoded is on the JSON or YAML of an object.
type Encoded struct {
	Marker
	// Object points to it, and Content is what it held at the time.
	Object, Content *Value
	Time            Time
}

// textCall makes a library call that turns something into text, or back.
func (m *machine) textCall(c call) []*Value {
	if c.Library.Op == knowledge.Decode {
		encoded := slices.Collect(MarksOf[*Encoded](c.arg(0)))
		if typeName := c.object().TypeName(); len(encoded) != 1 || typeName == "" || typeName != encoded[0].Object.TypeName() {
			return m.unknown(c)
		}
		m.store(c.at(), c.object(), "", m.detach(encoded[0].Content, copies{}))
		return c.ending(opaque())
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
func withTextMarks(text *Value, from []*Value) *Value {
	for _, v := range from {
		for _, mark := range v.marks {
			if mark.traits()&ofText != 0 {
				text = text.Marked(mark)
			}
		}
	}
	return text
}

// fromUnstructured fills a typed object with a copy of a live unstructured one.
func (m *machine) fromUnstructured(c call) []*Value {
	origins := c.arg(1).origins
	if len(origins) != 1 || origins[0].Path != kube.Content {
		return m.unknown(c)
	}
	object := opaque()
	object.origins = []Origin{{Read: origins[0].Read, version: origins[0].version}}
	m.store(c.at(), c.object(), "", object)
	return c.ending(opaque())
}

package flow

import (
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/format"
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

// formatted returns what Sprintf makes of plain constant texts, or nil if it is given anything else.
func formatted(args []*value.Value) *value.Value {
	pattern, operands := args[0].ConstantText(), args[1:]
	verbs := format.Verbs(pattern)
	if len(verbs) == 0 || len(verbs) != len(operands) || strings.Count(pattern, "%") != len(verbs) {
		return nil
	}
	var text strings.Builder
	end := 0
	for i, verb := range verbs {
		// A named type may spell itself in another way.
		isPlain := operands[i].IsConstantText() && len(operands[i].Types) == 0
		if spelled := pattern[verb.Start:verb.End]; !isPlain || spelled != "%s" && spelled != "%v" {
			return nil
		}
		text.WriteString(pattern[end:verb.Start] + operands[i].Text)
		end = verb.End
	}
	return constantValue(ir.Const{Kind: ir.TextConst, Text: text.String() + pattern[end:]})
}

// concatenated returns the sum of two constant texts, or nil if one is not.
func concatenated(args []*value.Value) *value.Value {
	if len(args) != 2 || !args[0].IsConstantText() || !args[1].IsConstantText() {
		return nil
	}
	return constantValue(ir.Const{Kind: ir.TextConst, Text: args[0].Text + args[1].Text})
}

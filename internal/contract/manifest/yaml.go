package manifest

import (
	"bytes"
	"cmp"
	"iter"
	"slices"

	"go.yaml.in/yaml/v3"
)

// nodes is all that one path leads to. A template may set a key twice.
type nodes []*yaml.Node

func resolved(node *yaml.Node) *yaml.Node { return cmp.Or(node.Alias, node) }

// at follows some keys.
func (n nodes) at(keys ...string) nodes {
	for _, key := range keys {
		var found nodes
		for _, mapping := range slices.Concat(n, n.values("<<").items()) {
			found = append(found, nodes{mapping}.values(key)...)
		}
		n = found
	}
	return n
}

func (n nodes) values(key string) (found nodes) {
	for _, mapping := range n {
		for pair := range slices.Chunk(mapping.Content, 2) {
			if mapping.Kind == yaml.MappingNode && pair[0].Value == key {
				found = append(found, resolved(pair[1]))
			}
		}
	}
	return found
}

// items returns the items of the lists. Anything else counts as a list of one, and null as an empty one.
func (n nodes) items() (found nodes) {
	seen := map[*yaml.Node]bool{} // aliases may name one item any number of times
	for _, node := range n {
		list := []*yaml.Node{node}
		if node.Kind == yaml.SequenceNode {
			list = node.Content
		}
		for _, item := range list {
			item = resolved(item)
			if !seen[item] && item.ShortTag() != "!!null" {
				seen[item], found = true, append(found, item)
			}
		}
	}
	return found
}

func (n nodes) texts() (texts []string) {
	for _, item := range n.items() {
		texts = append(texts, item.Value)
	}
	return texts
}

func (n nodes) text() string { return cmp.Or(n.texts()...) }

// documents yields those of a stream, each with the number of lines before it. Splitting
// them first keeps a fault in one from hiding the others.
func documents(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		start, startLine, offset, number := 0, 0, 0, 0
		for line := range bytes.Lines(text) {
			if rest, ok := bytes.CutPrefix(line, []byte("---")); ok && (len(rest) == 0 || rest[0] <= ' ') && offset > start {
				if !yield(startLine, text[start:offset]) {
					return
				}
				start, startLine = offset, number
			}
			offset, number = offset+len(line), number+1
		}
		yield(startLine, text[start:])
	}
}

// WithoutSchemas empties the lines of CRDs' schemas, which are most of the text and of no use here.
func WithoutSchemas(text []byte) []byte {
	const key = "openAPIV3Schema:"
	if !bytes.Contains(text, []byte(key)) {
		return text
	}
	var kept []byte
	schemaIndent := -1
	for line := range bytes.Lines(text) {
		content := bytes.TrimLeft(line, " ")
		indent, isAction := len(line)-len(content), bytes.HasPrefix(content, []byte("{{"))
		switch content = bytes.TrimSpace(content); {
		case schemaIndent >= 0 && !isAction && (indent > schemaIndent || len(content) == 0 || content[0] == '#'):
			line = []byte("\n")
		case string(content) == key:
			schemaIndent = indent
		case !isAction:
			schemaIndent = -1
		}
		kept = append(kept, line...)
	}
	return kept
}

package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Set is what some manifests hold.
type Set struct {
	Objects []*Object
	Unread  []Unread
	// MayRenameAccounts is set if something that is not run, such as a kustomization's replacements, can change those.
	MayRenameAccounts bool
}

// Add adds the content of another.
func (s *Set) Add(other Set) {
	s.Objects, s.Unread = append(s.Objects, other.Objects...), append(s.Unread, other.Unread...)
	s.MayRenameAccounts = s.MayRenameAccounts || other.MayRenameAccounts
}

// ReadFile reads a plain manifest. It never parses a document that cannot matter, so a fault in that does no harm.
func ReadFile(name string) Set {
	text, err := ReadText(name)
	switch {
	case errors.Is(err, ErrTooLarge) && !mentionsRights(name):
		return Set{}
	case err != nil:
		return Set{Unread: []Unread{Missing(name, err.Error())}}
	}
	return Parse(name, text, false)
}

// Parse reads the text of a file. isRendered is set if a template has made it, so that its lines are not the file's.
func Parse(file string, text []byte, isRendered bool) Set {
	p := parser{file: file, isRendered: isRendered}
	if !MayMatter(text) {
		return p.Set
	}
	for line, document := range documents(WithoutSchemas(text)) {
		isNeeded := MayGrant(document) || aboutKinds.Match(document)
		if !isNeeded && !aboutPods.Match(document) {
			continue
		}
		if err := p.readDocument(line, document); err != nil && isNeeded {
			p.Unread = append(p.Unread, Damaged(file, document, err))
		}
	}
	return p.Set
}

type parser struct {
	Set
	file       string
	isRendered bool
}

// action is that of a template which is in no chart, where YAML would take it for a mapping.
var (
	action      = regexp.MustCompile(`\{\{.*?\}\}`)
	actionStart = regexp.MustCompile(`(?m)(^|:|-|\[|,)\s*\{\{`)
	blockAction = regexp.MustCompile(`\{\{-?\s*(if|else|end|range|with|/\*)`)
)

func (p *parser) readDocument(line int, text []byte) error {
	if !p.isRendered && actionStart.Match(text) {
		text = action.ReplaceAllFunc(text, func(found []byte) []byte {
			if blockAction.Match(found) {
				return nil
			}
			return []byte(Unknown)
		})
	}
	text, lost := withoutUnknownBlocks(text)
	var document yaml.Node
	// With the lines before it, an error names the line of the file.
	if err := yaml.Unmarshal(append(bytes.Repeat([]byte("\n"), line), text...), &document); err != nil {
		return err
	}
	return errors.Join(lost, p.readObjects(document.Content))
}

var sectionStart = regexp.MustCompile(`^[\s-]*(rules|metadata|subjects|roleRef|aggregationRule|spec|kind|apiVersion|data):`)

// withoutUnknownBlocks empties each line that has only the placeholder. The error says if one stood for rules.
func withoutUnknownBlocks(text []byte) (kept []byte, err error) {
	if !bytes.Contains(text, []byte(Unknown)) {
		return text, nil
	}
	section := ""
	for line := range bytes.Lines(text) {
		if match := sectionStart.FindSubmatch(line); match != nil {
			section = string(match[1])
		}
		if string(bytes.TrimSpace(line)) == Unknown {
			line = []byte("\n")
			if section == "rules" || section == "subjects" {
				err = errors.New("some of its " + section + " come from an expression that is not followed")
			}
		}
		kept = append(kept, line...)
	}
	return kept, err
}

func (p *parser) readObjects(objects nodes) (err error) {
	for _, node := range objects.items() {
		content := nodes{node}
		if !strings.HasSuffix(content.at("kind").text(), "List") {
			err = errors.Join(err, p.readObject(node))
			continue
		}
		mayHoldItself := func(item *yaml.Node) bool {
			return item.Anchor != "" && strings.HasSuffix(nodes{item}.at("kind").text(), "List")
		}
		err = errors.Join(err, p.readObjects(slices.DeleteFunc(content.at("items").items(), mayHoldItself)))
	}
	return err
}

func (p *parser) readObject(node *yaml.Node) error {
	content := nodes{node}
	o := &Object{File: p.file, Kind: content.at("kind").text(), content: content, hasLines: !p.isRendered}
	o.pod = content.at("spec", "template", "spec")
	o.settings = settingsOf(o.pod)
	isOfRights := strings.HasPrefix(content.at("apiVersion").text(), rbacGroup)
	if isOfRights && isUnknown(o.Kind) {
		o.Kind = "ClusterRole"
		if len(content.at("roleRef")) > 0 {
			o.Kind += "Binding"
		}
	}
	switch {
	case !slices.ContainsFunc([]string{"apiVersion", "metadata", "rules", "spec"}, func(key string) bool { return len(content.at(key)) > 0 }):
		// Other data may have a field named kind too.
	case o.IsRole() || o.IsBinding() || o.IsWorkload() || o.IsBundle() || o.IsDefinition():
		p.Objects = append(p.Objects, o)
		return o.check()
	case isOfRights:
		return fmt.Errorf("line %d: %q is no kind of %s", node.Line, o.Kind, rbacGroup)
	case o.Kind == "" && len(content.at("rules"))+len(content.at("roleRef")) > 0 && len(content.at("metadata")) > 0:
		return fmt.Errorf("line %d: an object has no kind", node.Line)
	}
	return nil
}

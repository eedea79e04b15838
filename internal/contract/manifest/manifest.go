// Package manifest reads the roles and the CRDs that a repository ships, as plain YAML or as Helm templates.
package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFileSize is the most that is read of one file, or made of one template.
const maxFileSize = 32 << 20

// Shipped is what some manifests say.
type Shipped struct {
	Definitions []Definition
	// PatchesSubresources is set if a patch changes those of some CRD.
	PatchesSubresources bool
	// Unread lists what could not be read.
	Unread []Unread

	roles    []*role
	bindings []binding
	charts   map[string]*chart
}

// Unread is a file, or a part of one, that may hold a role or a CRD.
type Unread struct {
	File, Cause string
	// IsTemplate is set if the file may be sound, and only too intricate. IsDefinition is set if the part is a CRD.
	IsTemplate, IsDefinition bool
}

const rbacGroup = "rbac.authorization.k8s.io"

var (
	rbacKinds   = []string{"Role", "ClusterRole", "RoleBinding", "ClusterRoleBinding"}
	wantedKind  = regexp.MustCompile(`\bkind["']?\s*:.*\b((Cluster)?Role(Binding)?|CustomResourceDefinition|ClusterServiceVersion)\b`)
	wantedHints = [][]byte{[]byte(rbacGroup), []byte("CustomResourceDefinition"), []byte("apiGroups"), []byte("/rules"), []byte("/subresources")}
	// wantedField finds a part of a role or a binding, or a JSON patch to a role or a CRD.
	wantedField   = regexp.MustCompile(`apiGroups|roleRef|path["']?: *["']?/(rules|spec/.*subresources)`)
	namedForRoles = regexp.MustCompile(`(?i)role|rbac`)
)

var exampleFolder = regexp.MustCompile(`(^|/)(examples?|samples?|docs?|demos?|hack|contrib)/`)

// Read reads some files below a folder. Examples only count for what the others lack: roles, or CRDs.
func Read(root string, files []string) *Shipped {
	isExample := func(name string) bool {
		return exampleFolder.MatchString(filepath.ToSlash(strings.TrimPrefix(name, root)))
	}
	s := ReadAll(slices.DeleteFunc(slices.Clone(files), isExample))
	lacksRoles, lacksDefinitions := len(s.bindings) == 0, len(s.Definitions) == 0
	if !lacksRoles && !lacksDefinitions {
		return s
	}
	examples := ReadAll(slices.DeleteFunc(slices.Clone(files), func(name string) bool { return !isExample(name) }))
	if lacksDefinitions {
		s.Definitions = examples.Definitions
	}
	if lacksRoles {
		for _, r := range s.roles {
			r.isBound = true // as it would be without the examples' bindings
		}
		s.roles, s.bindings = append(s.roles, examples.roles...), examples.bindings
	}
	for _, unread := range examples.Unread {
		if unread.IsDefinition && lacksDefinitions || !unread.IsDefinition && lacksRoles {
			s.Unread = append(s.Unread, unread)
		}
	}
	return s
}

// ReadAll reads some files. It never parses a file that has neither a role nor a CRD, so a fault in that does no harm.
func ReadAll(files []string) *Shipped {
	s := &Shipped{charts: map[string]*chart{}}
	for _, name := range files {
		text, err := readText(name)
		if err != nil {
			s.Unread = append(s.Unread, Unread{File: name, Cause: err.Error()})
			continue
		}
		isWanted := slices.ContainsFunc(wantedHints, func(hint []byte) bool { return bytes.Contains(text, hint) })
		if !isWanted && !namedForRoles.MatchString(filepath.Base(name)) {
			continue
		}
		if dir := chartOf(name); dir != "" {
			s.readTemplate(source{file: name, chart: s.chart(dir)}, withoutSchemas(text))
		} else if isWanted {
			s.readPlain(name, withoutSchemas(text))
		}
	}
	return s
}

func readText(name string) ([]byte, error) {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil, nil // a dangling link, or a link to a folder
	} else if info.Size() > maxFileSize {
		return nil, errors.New("it is larger than the limit of 32 MiB")
	}
	text, err := os.ReadFile(name)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	return []byte(lineBreaks.Replace(string(text))), err
}

// lineBreaks makes all of YAML's the one that the patterns here know.
var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// source is where a document comes from. chart is nil unless it is a template.
type source struct {
	file  string
	chart *chart
	// line is the one before the document's first.
	line int
}

func (s *Shipped) readPlain(name string, text []byte) {
	for line, document := range documents(text) {
		if !isWantedDocument(document) {
			continue
		}
		from := source{file: name, line: line}
		if !bytes.Contains(document, []byte("{{")) || !bytes.Contains(document, []byte("}}")) {
			s.readDocument(from, document)
		} else if isTemplate := placeholderLine.Match(document); isTemplate || yaml.Unmarshal(document, new(yaml.Node)) != nil {
			s.readTemplate(source{file: name, chart: &chart{}}, text)
			return
		} else {
			s.readDocument(from, document)
		}
	}
}

// placeholderLine finds a template's action that YAML would take for a mapping.
var placeholderLine = regexp.MustCompile(`(?m)(^|:|-|\[|,)\s*\{\{`)

func isWantedDocument(document []byte) bool {
	return wantedKind.Match(document) || wantedField.Match(document)
}

func (s *Shipped) readTemplate(from source, text []byte) {
	if strings.HasPrefix(filepath.Base(from.file), "_") {
		return // it only defines what others include
	}
	rendered, err := from.chart.render(text)
	if err != nil {
		isDefinition := !bytes.Contains(text, wantedHints[0]) && bytes.Contains(text, wantedHints[1])
		s.Unread = append(s.Unread, Unread{File: from.file, Cause: err.Error(), IsTemplate: true, IsDefinition: isDefinition})
	}
	for _, document := range documents(rendered) {
		if isWantedDocument(document) {
			s.readDocument(from, document)
		}
	}
}

func (s *Shipped) readDocument(from source, text []byte) {
	var document yaml.Node
	// With the lines before it, an error names the line of the file.
	err := yaml.Unmarshal(append(bytes.Repeat([]byte("\n"), from.line), text...), &document)
	if err == nil {
		err = s.readObjects(from, nodes(document.Content))
	}
	if err != nil {
		isDefinition := bytes.Contains(text, wantedHints[1]) && !bytes.Contains(text, wantedHints[0])
		s.Unread = append(s.Unread, Unread{File: from.file, Cause: err.Error(), IsTemplate: from.chart != nil, IsDefinition: isDefinition})
	}
}

// readObjects goes by an object's fields, since a template may give it several kinds.
func (s *Shipped) readObjects(from source, objects nodes) (err error) {
	for _, node := range objects.items() {
		switch object := (nodes{node}); {
		case strings.HasSuffix(object.at("kind").text(), "List"):
			err = errors.Join(err, s.readObjects(from, slices.DeleteFunc(object.at("items").items(), func(item *yaml.Node) bool {
				return item.Anchor != "" && strings.HasSuffix(nodes{item}.at("kind").text(), "List") // it may hold itself
			})))
		case object.at("kind").text() == "CustomResourceDefinition":
			for _, d := range definitionsOf(from.file, object) {
				s.Definitions, s.PatchesSubresources = append(s.Definitions, d), s.PatchesSubresources || d.Kind == "" && d.HasStatus
			}
		case strings.Contains(object.at("path").text(), "/subresources"):
			s.PatchesSubresources = true
		case from.chart == nil && strings.HasPrefix(object.at("apiVersion").text(), rbacGroup) && !slices.Contains(rbacKinds, object.at("kind").text()):
			err = errors.Join(err, fmt.Errorf("line %d: %q is no kind of %s", node.Line, object.at("kind").text(), rbacGroup))
		default:
			s.readInlinePatches(from, object)
			err = errors.Join(err, s.readRBAC(from, object))
		}
	}
	return err
}

// readInlinePatches reads the patches that a kustomization holds as text.
func (s *Shipped) readInlinePatches(from source, object nodes) {
	entries := slices.Concat(object.at("patches"), object.at("patchesJson6902"), object.at("patchesStrategicMerge")).items()
	for _, patch := range slices.Concat(entries, entries.at("patch")) {
		for line, document := range documents([]byte(patch.Value)) {
			from.line = patch.Line + line
			if isWantedDocument(document) {
				s.readDocument(from, document)
			}
		}
	}
}

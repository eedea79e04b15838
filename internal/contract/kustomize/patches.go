package kustomize

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"go.yaml.in/yaml/v3"

	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
)

// patch is an entry of any of the lists of those.
type patch struct {
	Path, Patch string
	Target      *target
}

// UnmarshalYAML also takes the bare name of a file, as old versions did.
func (p *patch) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		p.Path = node.Value
		return nil
	}
	type fields patch
	return node.Decode((*fields)(p))
}

type target struct {
	Kind, Name         string
	LabelSelector      string `yaml:"labelSelector"`
	AnnotationSelector string `yaml:"annotationSelector"`
}

func (t *target) matches(o *manifest.Object) bool {
	fits := func(pattern, text string) bool {
		isMatch, _ := regexp.MatchString("^(?:"+pattern+")$", text) // one that is no pattern matches nothing
		return pattern == "" || isMatch
	}
	return fits(t.Kind, o.Kind) && slices.ContainsFunc(o.Name(), func(name string) bool { return fits(t.Name, name) })
}

// isVague reports whether it may leave out some of what it seems to match.
func (t *target) isVague() bool { return t.LabelSelector+t.AnnotationSelector != "" }

func (k *kustomization) allPatches() []patch {
	var merges []patch
	for _, entry := range k.PatchesStrategicMerge {
		if strings.Contains(entry, "\n") {
			merges = append(merges, patch{Patch: entry})
		} else {
			merges = append(merges, patch{Path: entry})
		}
	}
	return slices.Concat(merges, k.Patches, k.PatchesJSON6902)
}

// decides finds the patches that can change a right, an account or a subresource.
var decides = regexp.MustCompile(`rules|roleRef|subjects|serviceAccount|subresources|ermissions|aggregat|\$patch|["']?path["']?: *["']?/(kind|metadata/name\b)`)

func (p patch) applyTo(file string, result *Built) {
	text := []byte(p.Patch)
	var err error
	if p.Path != "" {
		var exists bool
		file, exists = locate(file, p.Path, result)
		if !exists {
			return
		}
		text, err = manifest.ReadText(file)
	}
	if err != nil {
		result.Unread = append(result.Unread, manifest.Missing(file, err.Error()))
		return
	}
	if bytes.Contains(text, []byte("subresources")) && !slices.ContainsFunc(result.Objects, (*manifest.Object).IsDefinition) {
		result.Unread = append(result.Unread, manifest.Unread{File: file, Cause: "the CRD that it patches is not there", IsDefinition: true})
	}
	isOfRights := decides.Match(text)
	if !isOfRights && !bytes.Contains(text, []byte("containers")) {
		return
	}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); err == nil; {
		var document yaml.Node
		err = decoder.Decode(&document)
		if err == nil && document.Content[0].Kind != yaml.ScalarNode {
			configure(document.Content[0], p.Target, result)
			if isOfRights {
				err = applyDocument(document.Content[0], p.Target, result)
			}
		}
	}
	if isOfRights && !errors.Is(err, io.EOF) {
		result.Unread = append(result.Unread, manifest.Missing(file, err.Error()))
	}
}

// header is what a patch of the other sort, a partial object, says of its target.
type header struct {
	Kind      string
	Metadata  struct{ Name string }
	Directive string `yaml:"$patch"`
}

// configure gives the workloads the arguments and the variables of a patch.
func configure(document *yaml.Node, to *target, result *Built) {
	var own header
	if to == nil && document.Decode(&own) != nil {
		return
	}
	to = cmp.Or(to, &target{Kind: own.Kind, Name: regexp.QuoteMeta(own.Metadata.Name)})
	result.Objects = slices.Clone(result.Objects)
	for i, o := range result.Objects {
		if o.IsWorkload() && to.matches(o) {
			result.Objects[i] = o.Configured(document)
		}
	}
}

func applyDocument(document *yaml.Node, to *target, result *Built) error {
	text, err := manifest.AsJSON(document)
	if err != nil {
		return err
	}
	var own header
	change := func(object []byte) ([]byte, error) { return applyOperations(object, text) }
	if document.Kind == yaml.MappingNode {
		if err := document.Decode(&own); err != nil {
			return err
		}
		change = func(object []byte) ([]byte, error) { return merge(object, text) }
		to = cmp.Or(to, &target{Kind: own.Kind, Name: regexp.QuoteMeta(own.Metadata.Name)})
	}
	if to == nil {
		return errors.New("a JSON patch has no target")
	}
	var objects []*manifest.Object
	for _, o := range result.Objects {
		// Where the patch may not apply, the object counts both ways.
		if !to.matches(o) || to.isVague() {
			objects = append(objects, o)
		}
		if !to.matches(o) || own.Directive == "delete" {
			continue
		}
		patched, err := o.Patched(change)
		if err != nil && !to.isVague() {
			return fmt.Errorf("a patch does not apply to the %s %s: %w", o.Kind, o.Name(), err)
		}
		if err == nil {
			objects = append(objects, patched)
		}
	}
	result.Objects = objects
	return nil
}

// merge applies a partial object. None of the lists that matter here has a key to merge by, so each is replaced.
func merge(object, partial []byte) ([]byte, error) {
	// With a target, the patch's own kind and name mean nothing.
	partial, err := jsonpatch.MergePatch(partial, []byte(`{"kind": null, "metadata": {"name": null}}`))
	if err != nil {
		return nil, err
	}
	return jsonpatch.MergePatch(object, partial)
}

// isInPartLeftOut matches a path into a schema or a container, which are not kept whole.
var isInPartLeftOut = regexp.MustCompile(`/(schema|validation|containers|initContainers|volumes|annotations)(/|$)`).MatchString

func applyOperations(object, text []byte) ([]byte, error) {
	operations, err := jsonpatch.DecodePatch(text)
	if err != nil {
		return nil, err
	}
	operations = slices.DeleteFunc(operations, func(operation jsonpatch.Operation) bool {
		path, _ := operation.Path() // it has been checked
		return isInPartLeftOut(path)
	})
	options := jsonpatch.NewApplyOptions()
	options.EnsurePathExistsOnAdd, options.AccumulatedCopySizeLimit = true, manifest.MaxSize
	return operations.ApplyWithOptions(object, options)
}

package manifest

import (
	"encoding/json"
	"slices"

	"go.yaml.in/yaml/v3"
)

// Object is one that decides something. It never changes, so installs may share it.
type Object struct {
	File, Kind string

	content nodes
	// hasLines is set if the lines of the content are those of the file.
	hasLines bool
	// isOptional is set if a chart only makes it with other values than its default ones.
	isOptional bool
	// pod outlasts a patch, which has only a part of each container.
	pod      nodes
	settings settings
	// affixes holds what each kustomization around it adds to its names, innermost first.
	affixes [][2]string
}

// IsRole reports whether it is a Role or a ClusterRole.
func (o *Object) IsRole() bool { return o.Kind == "Role" || o.Kind == "ClusterRole" }

// IsBinding reports whether it binds one of those.
func (o *Object) IsBinding() bool { return o.Kind == "RoleBinding" || o.Kind == "ClusterRoleBinding" }

// IsWorkload reports whether it keeps pods running.
func (o *Object) IsWorkload() bool {
	return o.Kind == "Deployment" || o.Kind == "StatefulSet" || o.Kind == "DaemonSet"
}

// IsBundle reports whether it is what OLM installs an operator from.
func (o *Object) IsBundle() bool { return o.Kind == "ClusterServiceVersion" }

// IsDefinition reports whether it is a CRD.
func (o *Object) IsDefinition() bool { return o.Kind == "CustomResourceDefinition" }

// Name is one that an object has or refers to, as it is written and then as each kustomization extends it.
type Name []string

// MayBe reports whether two names can be of one object.
func (n Name) MayBe(other Name) bool { return n.Is(other) || n.IsUnknown() || other.IsUnknown() }

// Is reports whether two names share a spelling.
func (n Name) Is(other Name) bool {
	return slices.ContainsFunc(n, func(spelling string) bool { return slices.Contains(other, spelling) })
}

// IsUnknown reports whether it is only settled on installing.
func (n Name) IsUnknown() bool { return n[0] == "" || isUnknown(n[0]) }

// String returns the name as it is installed, or "" for no name.
func (n Name) String() string {
	if len(n) == 0 {
		return ""
	}
	return n[len(n)-1]
}

// Name returns the object's own.
func (o *Object) Name() Name { return o.spell(o.content.at("metadata", "name").text()) }

func (o *Object) spell(written string) Name {
	name := Name{written}
	for _, affix := range o.affixes {
		name = append(name, affix[0]+name.String()+affix[1])
	}
	return name
}

// Renamed returns the object as a kustomization with a prefix and a suffix leaves it.
func (o *Object) Renamed(prefix, suffix string) *Object {
	if prefix+suffix == "" || o.IsDefinition() {
		return o
	}
	renamed := *o
	renamed.affixes = append(slices.Clip(o.affixes), [2]string{prefix, suffix})
	return &renamed
}

// AsOptional returns the object as one that a chart does not make by default.
func (o *Object) AsOptional() *Object {
	optional := *o
	optional.isOptional = true
	return &optional
}

// Patched returns the object as a function of its JSON leaves it.
func (o *Object) Patched(patch func(document []byte) ([]byte, error)) (*Object, error) {
	before, err := AsJSON(o.content[0])
	if err != nil {
		return nil, err
	}
	after, err := patch(before)
	if err != nil {
		return nil, err
	}
	var document yaml.Node
	if err := yaml.Unmarshal(after, &document); err != nil {
		return nil, err
	}
	patched := *o
	patched.content, patched.hasLines = document.Content, false
	patched.Kind = patched.content.at("kind").text()
	return &patched, patched.check()
}

// AsJSON converts some YAML.
func AsJSON(node *yaml.Node) ([]byte, error) {
	var data any
	if err := node.Decode(&data); err != nil {
		return nil, err
	}
	return json.Marshal(data)
}

// Definition is what a CRD says of one version of a kind.
type Definition struct {
	File                         string
	Group, Version, Kind, Plural string
	HasStatus                    bool
}

// Definitions returns those of a CRD.
func (o *Object) Definitions() []Definition {
	if !o.IsDefinition() {
		return nil
	}
	spec := o.content.at("spec")
	shared := Definition{
		File: o.File, Group: spec.at("group").text(), Kind: spec.at("names", "kind").text(), Plural: spec.at("names", "plural").text(),
		// In apiextensions.k8s.io/v1beta1 these could be given once, for all versions.
		Version: spec.at("version").text(), HasStatus: hasStatus(spec),
	}
	var found []Definition
	for _, version := range spec.at("versions").items() {
		own := shared
		own.Version, own.HasStatus = nodes{version}.at("name").text(), shared.HasStatus || hasStatus(nodes{version})
		found = append(found, own)
	}
	if found == nil {
		return []Definition{shared}
	}
	return found
}

func hasStatus(holder nodes) bool { return len(holder.at("subresources", "status").items()) > 0 }

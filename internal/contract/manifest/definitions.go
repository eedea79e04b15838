package manifest

// Definition is what a CRD says of one version of a kind.
type Definition struct {
	File                         string
	Group, Version, Kind, Plural string
	HasStatus                    bool
}

func definitionsOf(file string, object nodes) []Definition {
	spec := object.at("spec")
	shared := Definition{
		File: file, Group: spec.at("group").text(), Kind: spec.at("names", "kind").text(), Plural: spec.at("names", "plural").text(),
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

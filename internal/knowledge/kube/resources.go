package kube

import (
	"cmp"
	_ "embed"
	"path"
	"strings"
)

// groups holds the built-in groups that are not their folder's name followed by ".k8s.io".
var groups = map[string]string{
	"core": "", "apps": "apps", "autoscaling": "autoscaling", "batch": "batch", "extensions": "extensions", "policy": "policy",
	"rbac": "rbac.authorization.k8s.io", "flowcontrol": "flowcontrol.apiserver.k8s.io", "apiserverinternal": "internal.apiserver.k8s.io",
}

// GroupOf returns the group of one of Kubernetes's own API packages.
func GroupOf(pkg string) (string, bool) {
	if !Within(pkg, APIModule, "k8s.io/apiextensions-apiserver/pkg/apis", "k8s.io/kube-aggregator/pkg/apis") {
		return "", false
	}
	folder := path.Base(path.Dir(pkg))
	if group, ok := groups[folder]; ok {
		return group, true
	}
	return folder + ".k8s.io", true
}

// Plural returns the resource of a kind, by the rules of client-gen.
func Plural(kind string) string {
	name := strings.ToLower(kind)
	switch stem, endsInY := strings.CutSuffix(name, "y"); {
	case name == "endpoints":
		return name
	case endsInY && strings.TrimRight(stem, "aeiou") == stem:
		return stem + "ies"
	case strings.TrimRight(name, "sxz") != name, strings.HasSuffix(name, "ch"), strings.HasSuffix(name, "sh"):
		return name + "es"
	}
	return name + "s"
}

// ObjectTypeOf returns the type that one of client-go's apply configurations is for, and any other type as it is.
func ObjectTypeOf(typeName string) string {
	if rest, ok := strings.CutPrefix(typeName, ClientGoModule+"/applyconfigurations"); ok {
		return APIModule + strings.TrimSuffix(rest, "ApplyConfiguration")
	}
	return typeName
}

// IsApplyConfiguration reports whether a package holds some of client-go's apply configurations.
func IsApplyConfiguration(pkg string) bool { return Within(pkg, ClientGoModule+"/applyconfigurations") }

// servedResources lists what the API server has of its own, or has had, as "group resource...". testdata/server asks a real one.
//
//go:embed resources.txt
var servedResources string

// ResourcesOf returns those of a built-in group, without their subresources.
func ResourcesOf(group string) (_ []string, isBuiltIn bool) {
	for line := range strings.Lines(servedResources) {
		if names := strings.Fields(line); names[0] == cmp.Or(group, "core") {
			return names[1:], true
		}
	}
	return nil, false
}

package server_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/yaml"
)

const tableFile, samplesFile = "../../internal/knowledge/kube/server.json", "samples.yaml"

// row is what the table claims about a kind.
type row struct {
	Group, Kind                              string
	HasStatus, LacksGeneration, NeedsVersion bool
	StatusSaves, Immutable, Mutable          []string
}

func (r row) isFixed(path string) bool {
	return isUnderAny(path, r.Immutable...) && !isUnderAny(path, r.Mutable...)
}

func isUnderAny(path string, parents ...string) bool {
	return slices.ContainsFunc(parents, func(parent string) bool { return strings.HasPrefix(path+".", parent+".") })
}

// document is an object, or a merge patch for one.
type document = map[string]any

// sample and probe are explained in samplesFile.
type sample struct {
	Version, Awaits string
	Object          document
	Probes          map[string]probe
}

type probe struct{ From, To, OnCreate document }

// load is strict, so that a new column of the table cannot go unchecked.
func load[T any](t *testing.T, file string) (content T) {
	t.Helper()
	data, err := os.ReadFile(file)
	must(t, "reading "+file, err)
	must(t, "decoding "+file, yaml.UnmarshalStrict(data, &content))
	return content
}

func must(t *testing.T, doing string, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%s: %v", doing, err)
	}
}

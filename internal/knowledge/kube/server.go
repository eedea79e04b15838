package kube

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"sync"
)

// serverTable says what the API server does with its own kinds. It is data so that
// testdata/server, which is in another module, can ask a real server about each row.
//
//go:embed server.json
var serverTable []byte

// BuiltIn is one row of that. Its paths are as Display spells them.
type BuiltIn struct {
	Group, Kind string
	HasStatus   bool
	// LacksGeneration is set if no change raises that, and NeedsVersion if an update without one is refused.
	LacksGeneration, NeedsVersion bool
	// StatusSaves holds the metadata that the status endpoint saves too.
	StatusSaves []string
	// No update changes the fields in Immutable, but for those in Mutable.
	Immutable, Mutable []string
}

var builtIns = sync.OnceValue(func() map[string]BuiltIn {
	var rows []BuiltIn
	if err := json.Unmarshal(serverTable, &rows); err != nil {
		panic(err)
	}
	byKind := map[string]BuiltIn{}
	for _, row := range rows {
		byKind[row.Kind] = row
	}
	return byKind
})

// BuiltInOf returns the row of the named type, if it has one.
func BuiltInOf(typeName string) (BuiltIn, bool) {
	name := ShortName(typeName)
	row, hasRow := builtIns()[name]
	if !hasRow {
		return BuiltIn{}, false
	}
	group, isBuiltIn := GroupOf(strings.TrimSuffix(typeName, "."+name))
	if !isBuiltIn || group != row.Group {
		return BuiltIn{}, false
	}
	return row, true
}

// StatusSaves reports whether the status endpoint of the named type saves the part at a path.
func StatusSaves(typeName, path string) bool {
	if !Under(path, Meta) {
		return Under(path, Status)
	}
	row, _ := BuiltInOf(typeName)
	return isUnderAny(Display(path), row.StatusSaves)
}

// IsDesiredState reports whether setting path on an object of the named type
// asks for something that a later update could change.
func IsDesiredState(typeName, path string) bool {
	shown := Display(path)
	if Under(path, Meta) {
		return Under(shown, "Labels") || Under(shown, "Annotations")
	}
	row, isBuiltIn := BuiltInOf(typeName)
	if !isBuiltIn && knownSpecStep(typeName) != "" {
		row = builtIns()["StatefulSet"] // other projects' workloads follow the built-in ones
	}
	isFixed := isUnderAny(shown, row.Immutable) && !isUnderAny(shown, row.Mutable)
	return !isFixed && !isUnderAny(shown, []string{TypeMeta, Status, Content})
}

func isUnderAny(path string, parents []string) bool {
	return slices.ContainsFunc(parents, func(parent string) bool { return Under(path, parent) })
}

// IsMadeByCluster reports whether the cluster's own components give objects of the named type the map at a path.
func IsMadeByCluster(typeName, path string) bool {
	row, _ := BuiltInOf(typeName)
	switch row.Kind {
	case "Node":
		return true
	case "Namespace", "EndpointSlice", "Job", "ReplicaSet", "ControllerRevision":
		return path == OwnLabels.Path
	case "Deployment", "DaemonSet":
		return path == OwnAnnotations.Path
	}
	return false
}

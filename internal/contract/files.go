package contract

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"sync"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/contract/marker"
	"github.com/reconcilelint/reconcilelint/internal/project"
)

// readings holds the latest reading of each module's manifests, since most hosts ask once for each package.
var readings sync.Map

type reading struct {
	// state names the files, with their sizes and times.
	state   string
	shipped *manifest.Shipped
}

func shippedBy(module *project.Module, settings *config.Config) *manifest.Shipped {
	var named []string
	for _, name := range settings.Manifests {
		named = append(named, filepath.Join(cmp.Or(settings.Dir, module.Root), name))
	}
	files, err := manifest.Find(module.RepositoryRoot(), module.Root, named)
	if err != nil {
		return &manifest.Shipped{Unread: []manifest.Unread{{File: cmp.Or(named...), Cause: err.Error()}}}
	}
	state := fmt.Appendln(nil, named)
	for _, name := range files {
		if info, err := os.Stat(name); err == nil {
			state = fmt.Appendln(state, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	if last, ok := readings.Load(module.Root); ok && last.(reading).state == string(state) {
		return last.(reading).shipped
	}
	now := reading{state: string(state)}
	if named == nil {
		now.shipped = manifest.Read(module.RepositoryRoot(), files)
	} else {
		now.shipped = manifest.ReadAll(files)
	}
	readings.Store(module.Root, now)
	return now.shipped
}

var kindMarker = regexp.MustCompile(`\+(kubebuilder:(object|resource|subresource)|groupName|versionName|resourceName).*`)

// Stamp digests what a module's manifests and markers say, for the cache keys of the hosts.
func Stamp(module *project.Module, settings *config.Config) []byte {
	shipped := shippedBy(module, settings)
	said := fmt.Append(nil, shipped.Roles(), shipped.Definitions, shipped.PatchesSubresources, shipped.Unread)
	index := module.NewIndex(nil)
	said = fmt.Append(said, rolesInCode(index), subresourcesInCode(index))
	for name, text := range index.Holding("+kubebuilder:", "+groupName", "+resourceName") {
		said = fmt.Append(said, name, kindMarker.FindAllString(string(text), -1))
		for _, m := range marker.ReadRBAC(name, text) {
			said = fmt.Append(said, m.Groups, m.Resources, m.Verbs, m.Err)
			if m.Idle != marker.NotIdle {
				said = fmt.Append(said, m.Pos) // a message names it
			}
		}
	}
	digest := sha256.Sum256(said)
	return digest[:]
}

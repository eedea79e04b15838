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
	"github.com/reconcilelint/reconcilelint/internal/contract/install"
	"github.com/reconcilelint/reconcilelint/internal/contract/marker"
	"github.com/reconcilelint/reconcilelint/internal/project"
)

// readings holds the latest reading of each module's manifests, since most hosts ask once for each package.
var readings sync.Map

type reading struct {
	// state names the files, with their sizes and times.
	state    string
	installs []*install.Install
}

func shippedBy(module *project.Module, settings *config.Config) *reading {
	var named []string
	for _, name := range settings.Manifests {
		named = append(named, filepath.Join(cmp.Or(settings.Dir, module.Root), name))
	}
	search := install.Search{Repository: module.RepositoryRoot(), Module: module.Root, Named: named}
	files, err := search.Files()
	if err != nil {
		return &reading{installs: []*install.Install{install.Unreadable(named[0], err)}}
	}
	state := fmt.Appendln(nil, named)
	for _, name := range files {
		if info, err := os.Stat(name); err == nil {
			state = fmt.Appendln(state, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	if last, ok := readings.Load(module.Root); ok && last.(*reading).state == string(state) {
		return last.(*reading)
	}
	now := &reading{state: string(state), installs: search.Read(files)}
	readings.Store(module.Root, now)
	return now
}

var kindMarker = regexp.MustCompile(`\+(kubebuilder:(object|resource|subresource)|groupName|versionName|resourceName).*`)

// Stamp digests what a module's manifests and markers say, for the cache keys of the hosts.
func Stamp(module *project.Module, settings *config.Config) []byte {
	var said []byte
	for _, found := range shippedBy(module, settings).installs {
		said = fmt.Append(said, found.Path, found.Definitions(), found.Unread)
		for _, account := range found.Accounts {
			said = fmt.Append(said, *account)
		}
	}
	index := module.NewIndex(nil)
	said = fmt.Append(said, rolesInCode(index), subresourcesInCode(index))
	for name, text := range index.Holding("+kubebuilder:", "+groupName", "+resourceName") {
		said = fmt.Append(said, name, kindMarker.FindAllString(string(text), -1))
		for _, m := range marker.ReadRBAC(name, text) {
			said = fmt.Append(said, m.Groups, m.Resources, m.Verbs, m.IsLocal, m.HasNames, m.Err)
			if m.Idle != marker.NotIdle {
				said = fmt.Append(said, m.Pos) // a message names it
			}
		}
	}
	digest := sha256.Sum256(said)
	return digest[:]
}

// Package host adapts the linter to go/analysis, for golangci-lint, go vet and gopls. Those
// hosts see one package at a time, find the configuration from its folder, and cache results.
package host

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"time"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/fix/helpers"
	"github.com/reconcilelint/reconcilelint/internal/project"
	"github.com/reconcilelint/reconcilelint/internal/rules"
	"github.com/reconcilelint/reconcilelint/internal/scope"
)

// FromFiles returns settings that read the nearest configuration file each time.
func FromFiles() scope.Settings {
	return scope.Settings{Config: func(dir string) (*config.Config, error) { return config.Find(dir, rules.Names()) }}
}

// Fixed returns settings that are the same for every package.
func Fixed(settings *config.Config) scope.Settings {
	return scope.Settings{Config: func(string) (*config.Config, error) { return settings, nil }}
}

// Stamp digests what decides the results in and below dir but is in no host's cache
// key: the configuration, which helpers exist, manifests and markers. settings is nil to use the file.
func Stamp(dir string, settings *config.Config) string {
	own := stamp(dir, settings, helpers.Folders, contract.Stamp)
	if settings != nil {
		return own
	}
	// A package is checked under the file that is nearest to it, wherever the host was started.
	inputs := []byte(own)
	for _, module := range project.InWorkspace(dir) {
		folders := []string{module.Root}
		module.Walk(func(name string, entry fs.DirEntry) {
			if entry.IsDir() && config.LocateIn(name) != "" {
				folders = append(folders, name)
			}
		})
		for _, folder := range slices.DeleteFunc(folders, func(folder string) bool { return folder == dir }) {
			inputs = append(inputs, stamp(folder, nil, helpers.Folders, contract.Stamp)...)
		}
	}
	digest := sha256.Sum256(inputs)
	return hex.EncodeToString(digest[:8])
}

// PackageStamp is Stamp for the one package in dir. It is quick enough for each keystroke.
func PackageStamp(dir string) string {
	return stamp(dir, nil, func(module *project.Module, settings *config.Config) []string {
		return helpers.Candidates(module, settings, dir)
	}, recentContract)
}

// contracts holds each module's latest stamp of its contract. An editor asks for many packages at once.
var contracts = struct {
	sync.Mutex
	byRoot map[string]timedStamp
}{byRoot: map[string]timedStamp{}}

type timedStamp struct {
	digest []byte
	made   time.Time
}

func recentContract(module *project.Module, settings *config.Config) []byte {
	contracts.Lock()
	defer contracts.Unlock()
	if time.Since(contracts.byRoot[module.Root].made) > time.Second {
		contracts.byRoot[module.Root] = timedStamp{contract.Stamp(module, settings), time.Now()}
	}
	return contracts.byRoot[module.Root].digest
}

// ofModule is something that follows from a module's files and its settings.
type ofModule[T []string | []byte] func(*project.Module, *config.Config) T

func stamp(dir string, settings *config.Config, folders ofModule[[]string], contractOf ofModule[[]byte]) string {
	var problem error
	if settings == nil {
		settings, problem = config.Find(dir, rules.Names())
	}
	inputs := fmt.Append(nil, settings, problem)
	if problem == nil {
		for _, module := range project.InWorkspace(dir) {
			inputs = fmt.Append(inputs, module.Fixable(), contractOf(module, settings))
			for _, folder := range folders(module, settings) {
				inputs = fmt.Append(inputs, module.Functions(folder))
			}
		}
	}
	digest := sha256.Sum256(inputs)
	return hex.EncodeToString(digest[:8])
}

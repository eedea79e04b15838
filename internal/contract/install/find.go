package install

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

var (
	manifestName = regexp.MustCompile(`(\.(ya?ml|json|tpl|tmpl|ya?ml\.\w+)|/Kustomization)$`)
	// skippedFolder holds what is not shipped.
	skippedFolder = regexp.MustCompile(
		`^(\..*|_.*|vendor|node_modules|third_party|testdata|testing|e2e.*|.*[-_]e2e|(.*[-_]|int|integration|smoke|functional|system|load|unit)?tests?)$`,
	)
)

// Search says where to look.
type Search struct {
	Repository, Module string
	// Named holds the files and folders that the settings name. If there are none, all of the
	// repository is searched, but for the modules beside this one.
	Named []string
}

// Files returns those that may be manifests. One in a linked folder has its name by way of the link.
func (s Search) Files() ([]string, error) {
	w := &walker{Search: s, isSeen: map[string]bool{}}
	if s.Named == nil {
		w.visit(s.Repository)
	}
	for _, name := range s.Named {
		info, err := os.Stat(name)
		switch {
		case err != nil:
			return nil, err
		case info.IsDir():
			w.visit(name)
		default:
			w.files = append(w.files, name)
		}
	}
	// A folder that is there in its own right keeps its own name.
	for i := 0; i < len(w.links); i++ {
		w.visit(w.links[i])
	}
	return w.files, nil
}

type walker struct {
	Search
	files, links []string
	isSeen       map[string]bool
}

func (w *walker) visit(dir string) {
	if w.isSeen[resolved(dir)] {
		return
	}
	w.isSeen[resolved(dir)] = true
	entries, _ := os.ReadDir(dir) // a folder that cannot be read is not shipped
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		isLink := entry.Type()&fs.ModeSymlink != 0 && isFolder(name)
		switch {
		case !entry.IsDir() && !isLink:
			if manifestName.MatchString(filepath.ToSlash(name)) {
				w.files = append(w.files, name)
			}
		case w.Named == nil && !contains(name, w.Module) && (skippedFolder.MatchString(entry.Name()) || isOtherModule(name, w.Module)):
		case !isLink:
			w.visit(name)
		case contains(resolved(w.Repository), resolved(name)):
			w.links = append(w.links, name)
		}
	}
}

func resolved(name string) string {
	target, _ := filepath.EvalSymlinks(name) // one that dangles stays as it is
	return cmp.Or(target, name)
}

func contains(dir, other string) bool {
	relative, err := filepath.Rel(dir, other)
	return err == nil && filepath.IsLocal(relative)
}

// isOtherModule reports whether a folder holds another Go project, which may be older than modules.
func isOtherModule(dir, module string) bool {
	return !contains(module, dir) && (exists(filepath.Join(dir, "go.mod")) || exists(filepath.Join(dir, "Gopkg.toml")))
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

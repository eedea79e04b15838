package manifest

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

var (
	manifestName = regexp.MustCompile(`\.(ya?ml|json|tpl|tmpl|ya?ml\.\w+)$`)
	// skippedFolder holds what is not shipped.
	skippedFolder = regexp.MustCompile(
		`^(\..*|_.*|vendor|node_modules|third_party|testdata|testing|e2e.*|.*[-_]e2e|(.*[-_]|int|integration|smoke|functional|system|load|unit)?tests?)$`,
	)
)

// Find returns the files that may be manifests. named holds the files and folders that the
// settings name. If there are none, all of the repository is searched, but for the modules beside this one.
func Find(repository, module string, named []string) ([]string, error) {
	var files []string
	visit := func(root string) error {
		return filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil && named != nil:
				return err
			case err != nil: // a folder that cannot be read is not shipped
			case !entry.IsDir():
				if name == root || manifestName.MatchString(name) {
					files = append(files, name)
				}
			case named == nil && !contains(name, module) && (skippedFolder.MatchString(entry.Name()) || isOtherModule(name, module)):
				return filepath.SkipDir
			}
			return nil
		})
	}
	if named == nil {
		err := visit(repository)
		return files, err
	}
	for _, root := range named {
		root, err := filepath.EvalSymlinks(root)
		if err = cmp.Or(err, visit(root)); err != nil {
			return nil, err
		}
	}
	return files, nil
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

// chartOf returns the folder of the Helm chart that a file is a template of, or "".
func chartOf(name string) string {
	for dir := filepath.Dir(name); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if filepath.Base(dir) == "templates" && exists(filepath.Join(filepath.Dir(dir), "Chart.yaml")) {
			return filepath.Dir(dir)
		}
	}
	return ""
}

package sweep

import (
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/project"
)

// target is what one go command can load.
type target struct {
	dir      string
	patterns []string
	// isImplied is set for a module that no pattern names by itself.
	isImplied bool
}

// selection is what some patterns ask for.
type selection struct {
	targets []*target
	// trees holds the folders that are asked for with all below them, and folders those without.
	trees, folders []string
	files          []string
}

// selectionOf gives each pattern to the module that has its folder.
func selectionOf(dir string, patterns []string) (*selection, error) {
	s, home := &selection{}, project.InWorkspace(dir)
	for _, pattern := range patterns {
		folder, isTree := strings.CutSuffix(pattern, "/...")
		if i := slices.IndexFunc(home, func(m *project.Module) bool { return m.Owns(folder) }); i >= 0 && !strings.HasSuffix(folder, ".go") {
			s.note(filepath.Join(home[i].Root, folder[len(home[i].Path):]), isTree)
			s.add(dir, pattern)
			continue
		}
		isLocal := filepath.IsAbs(folder) || build.IsLocalImport(folder)
		folder = Resolve(dir, folder)
		switch info, err := os.Stat(folder); {
		case strings.HasSuffix(pattern, ".go") && err != nil:
			return nil, err
		case strings.HasSuffix(pattern, ".go") && !info.IsDir():
			s.files, folder = append(s.files, folder), filepath.Dir(folder)
			pattern = folder
		case !isLocal || err != nil:
			s.add(dir, pattern)
			continue
		default:
			s.note(folder, isTree)
		}
		switch module := project.Find(folder); {
		case module == nil && isTree && slices.ContainsFunc(project.Below(folder), (*project.Module).UsesKubernetes):
		case module == nil || slices.ContainsFunc(home, func(m *project.Module) bool { return m.Root == module.Root }):
			s.add(dir, pattern)
		case isTree:
			s.add(module.Root, filepath.Join(folder, "..."))
		default:
			s.add(module.Root, folder)
		}
	}
	return s, nil
}

// Resolve returns the absolute form of a name on the command line. Links that lead to its folder are followed, as they are for dir.
func Resolve(dir, name string) string {
	if !filepath.IsAbs(name) {
		return filepath.Join(dir, name)
	}
	if parent, err := filepath.EvalSymlinks(filepath.Dir(name)); err == nil {
		return filepath.Join(parent, filepath.Base(name))
	}
	return name
}

func (s *selection) note(folder string, isTree bool) {
	if isTree {
		s.trees = append(s.trees, folder)
	} else {
		s.folders = append(s.folders, folder)
	}
}

func (s *selection) add(dir, pattern string) {
	i := slices.IndexFunc(s.targets, func(t *target) bool { return t.dir == dir })
	if i < 0 {
		i, s.targets = len(s.targets), append(s.targets, &target{dir: dir})
	}
	s.targets[i].patterns = append(s.targets[i].patterns, pattern)
}

// isOnlyContext reports whether a file is only loaded because another in its package was named.
func (s *selection) isOnlyContext(file string) bool {
	folder := filepath.Dir(file)
	isInTree := func(tree string) bool { return kube.Within(filepath.ToSlash(folder), filepath.ToSlash(tree)) }
	return slices.ContainsFunc(s.files, func(named string) bool { return filepath.Dir(named) == folder }) &&
		!slices.Contains(s.files, file) && !slices.Contains(s.folders, folder) && !slices.ContainsFunc(s.trees, isInTree)
}

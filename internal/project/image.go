package project

import (
	"cmp"
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/moby/patternmatcher"
	"github.com/moby/patternmatcher/ignorefile"
)

// image is one stage of a Dockerfile, under one guess at its build context.
type image struct {
	context string
	sources []string
	ignored []string
}

// ShipsWith reports whether every image build that gets file also gets other.
func (x *Index) ShipsWith(file, other string) bool {
	return !slices.ContainsFunc(x.images(), func(i image) bool { return i.gets(file) && !i.gets(other) })
}

func (i image) gets(file string) bool {
	relative, err := filepath.Rel(i.context, file)
	if err != nil || !filepath.IsLocal(relative) {
		return false
	}
	if ignored, err := patternmatcher.MatchesOrParentMatches(relative, i.ignored); err == nil && ignored {
		return false
	}
	relative = filepath.ToSlash(relative)
	return slices.ContainsFunc(i.sources, func(source string) bool {
		return source == "." || doublestar.MatchUnvalidated(source, relative) || doublestar.MatchUnvalidated(source+"/**", relative)
	})
}

// readImages reads the Dockerfiles at and a little below the module's root, and at the repository's.
func (m *Module) readImages() []image {
	const names = "{*[Dd]ockerfile*,Containerfile*}"
	var images []image
	for _, root := range slices.Compact([]string{m.Root, m.RepositoryRoot()}) {
		found, _ := doublestar.Glob(os.DirFS(root), "{,*/,*/*/,*/*/*/}"+names, doublestar.WithFilesOnly()) // the pattern is valid
		for _, name := range found {
			name = filepath.Join(root, name)
			text, err := os.ReadFile(name)
			if err != nil || strings.Contains(filepath.ToSlash(name), "/vendor/") {
				continue
			}
			// The context is given on the command line, and is nearly always one of these.
			for _, context := range slices.Compact([]string{filepath.Dir(name), root}) {
				for _, sources := range stageSources(string(text)) {
					images = append(images, image{context, sources, ignorePatterns(name+".dockerignore", filepath.Join(context, ".dockerignore"))})
				}
			}
		}
	}
	return images
}

// RepositoryRoot returns the checkout around the module, or else the module's root.
func (m *Module) RepositoryRoot() string {
	for dir := m.Root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, ".git")) {
			return dir
		}
	}
	return m.Root
}

// ignorePatterns reads the first of the files that exists.
func ignorePatterns(names ...string) []string {
	for _, name := range names {
		if text, err := os.ReadFile(name); err == nil {
			patterns, _ := ignorefile.ReadAll(strings.NewReader(string(text))) // reading a string cannot fail
			return patterns
		}
	}
	return nil
}

var (
	commentLine  = regexp.MustCompile(`(?m)^\s*#.*\n`)
	continuation = regexp.MustCompile(`\\[ \t\r]*\n`)
)

// stageSources returns, for each stage, what it takes from the build context.
// BuildKit's own parser would bring its whole module into every host's build.
func stageSources(dockerfile string) [][]string {
	var stages [][]string
	named, variables := map[string]int{}, map[string]string{}
	for line := range strings.Lines(continuation.ReplaceAllString(commentLine.ReplaceAllString(dockerfile, ""), " ")) {
		words := strings.Fields(os.Expand(strings.TrimPrefix(line, "\ufeff"), func(name string) string { return cmp.Or(variables[name], "$"+name) }))
		if len(words) < 2 {
			continue
		}
		count := 1
		for count < len(words)-1 && strings.HasPrefix(words[count], "--") {
			count++
		}
		flags, operands, last := words[1:count], words[count:], len(stages)-1
		switch instruction := strings.ToUpper(words[0]); {
		case instruction == "FROM":
			var inherited []string
			if base, ok := named[strings.ToLower(operands[0])]; ok {
				inherited = slices.Clone(stages[base])
			}
			named[strings.ToLower(operands[len(operands)-1])], stages = len(stages), append(stages, inherited)
		case instruction == "ARG" || instruction == "ENV":
			for _, operand := range operands {
				if name, value, ok := strings.Cut(operand, "="); ok {
					variables[name] = strings.Trim(value, `"`)
				}
			}
		case last < 0:
		case instruction == "COPY" || instruction == "ADD":
			stages[last] = append(stages[last], copied(flags, operands)...)
		case instruction == "RUN":
			stages[last] = append(stages[last], mounted(flags)...)
		}
	}
	return stages
}

func copied(flags, operands []string) []string {
	if slices.ContainsFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, "--from=") }) {
		return nil
	}
	var listed []string
	if json.Unmarshal([]byte(strings.Join(operands, " ")), &listed) == nil && len(listed) > 0 {
		operands = listed
	}
	var sources []string
	for _, operand := range operands[:len(operands)-1] {
		sources = append(sources, inContext(operand))
	}
	return sources
}

func mounted(flags []string) []string {
	var sources []string
	for _, flag := range flags {
		options, isMount := strings.CutPrefix(flag, "--mount=")
		values := map[string]string{"type": "bind"}
		for option := range strings.SplitSeq(options, ",") {
			key, value, _ := strings.Cut(option, "=")
			values[key] = value
		}
		if isMount && values["type"] == "bind" && values["from"] == "" {
			sources = append(sources, inContext(values["source"]+values["src"]))
		}
	}
	return sources
}

func inContext(source string) string { return path.Clean("./" + strings.Trim(source, `"`)) }

package helm

import (
	"bytes"
	"errors"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
)

// The limits on one rendering of one file, and on the renderings of one file.
const (
	maxSteps    = 100_000
	maxDepth    = 100
	maxVariants = 200
)

var errTooLong = errors.New("it grows past the limit for one template")

// renderer holds the templates of a chart and its subcharts, which can all include each other.
type renderer struct {
	manifest.Set
	templates *template.Template
	files     []*file
	branches  []branch

	// The rest is about the current rendering.
	forced       forcing
	passed       []side
	steps, depth int
}

// file is a template that may make one of the objects that are read.
type file struct {
	chart *chart
	// name is that of the template, and path that of the file.
	name, path string
	text       []byte
	// outputs holds the renderings that have been read.
	outputs map[string]bool
}

var literalKind = regexp.MustCompile(`(?m)^kind: *["']?\w`)

func (r *renderer) parse(c *chart) {
	for _, name := range c.filesIn("templates") {
		f := &file{chart: c, name: path.Join(c.name, name), path: filepath.Join(c.dir, name), outputs: map[string]bool{}}
		text, err := manifest.ReadText(f.path)
		if err != nil {
			r.Add(manifest.ReadFile(f.path)) // that says what is lost
			continue
		}
		f.text = manifest.WithoutSchemas(text)
		isOutput := !strings.HasPrefix(path.Base(name), "_") && path.Base(name) != "NOTES.txt"
		mayMatter := isOutput && (manifest.MayMatter(text) || !literalKind.Match(text))
		// Whatever else cannot be parsed shows as unknown where it is included.
		switch err := r.define(f.name, string(f.text)); {
		case !mayMatter:
		case err != nil:
			r.fail(f, f.text, err)
		default:
			r.files = append(r.files, f)
		}
	}
}

// define adds a template, and those that it names.
func (r *renderer) define(name, text string) error {
	tree, trees := parse.New(name), map[string]*parse.Tree{}
	tree.Mode = parse.SkipFuncCheck // one that is missing then fails only what calls it
	if _, err := tree.Parse(text, "", "", trees); err != nil {
		return err
	}
	for _, each := range slices.Sorted(maps.Keys(trees)) {
		r.instrument(trees[each], each == name)
		if _, err := r.templates.AddParseTree(each, trees[each]); err != nil {
			return err
		}
	}
	return nil
}

// fail notes that a part of a file could not be rendered.
func (r *renderer) fail(f *file, part []byte, err error) {
	switch {
	case manifest.MayGrant(f.text) || bytes.Contains(f.text, []byte("CustomResourceDefinition")):
		r.Unread = append(r.Unread, manifest.Damaged(f.path, part, err))
	case !literalKind.Match(f.text) && namedForRoles.MatchString(f.name):
		r.Unread = append(r.Unread, manifest.Missing(f.path, err.Error()))
	}
}

var namedForRoles = regexp.MustCompile(`(?i)templates/.*(role|rbac)`)

// renderAll takes the default values first, since a template may change the values for those that follow.
func (r *renderer) renderAll() {
	passed := map[*file][]side{}
	for _, f := range r.files {
		if err := r.render(f, nil); err != nil {
			r.fail(f, f.text, err)
		}
		passed[f] = r.passed
	}
	for _, f := range r.files {
		isWorkload := literalKind.Match(f.text) && !manifest.MayGrant(f.text) && !bytes.Contains(f.text, []byte("CustomResourceDefinition"))
		if !isWorkload {
			r.renderOptions(f, passed[f])
		}
	}
}

func (r *renderer) render(f *file, forced forcing) error {
	r.forced, r.passed, r.steps, r.depth = forced, nil, 0, 0
	text, err := r.execute(f.name, f.context())
	if err != nil || f.outputs[text] {
		return err
	}
	f.outputs[text] = true
	made := manifest.Parse(f.path, []byte(text), true)
	for _, o := range made.Objects {
		if forced != nil {
			o = o.AsOptional()
		}
		r.Objects = append(r.Objects, o)
	}
	// With an option forced on and no value for it, the text may well be no YAML.
	if forced != nil && len(made.Unread) > 0 {
		return errors.New(made.Unread[0].Cause)
	}
	r.Unread = append(r.Unread, made.Unread...)
	return nil
}

func (r *renderer) execute(name string, dot any) (string, error) {
	r.depth++
	defer func() { r.depth-- }()
	if r.depth > maxDepth {
		return "", errTooLong
	}
	var out boundedText
	if err := r.templates.ExecuteTemplate(&out, name, dot); errors.Is(err, errTooLong) {
		return "", errTooLong // without each template on the way
	} else if err != nil {
		return "", err
	}
	return strings.ReplaceAll(out.String(), "<no value>", ""), nil
}

type boundedText struct{ strings.Builder }

func (b *boundedText) Write(text []byte) (int, error) {
	if b.Len()+len(text) > manifest.MaxSize {
		return 0, errTooLong
	}
	return b.Builder.Write(text)
}

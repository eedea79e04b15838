// Package marker reads the comments from which controller-gen writes roles and CRDs.
package marker

import (
	"errors"
	"fmt"
	"go/ast"
	"slices"
	"strconv"
	"strings"
)

// Text returns what follows the plus sign of a marker, or "" if the comment is none.
func Text(comment *ast.Comment) string {
	rest, isLine := strings.CutPrefix(comment.Text, "//")
	if text, ok := strings.CutPrefix(strings.TrimSpace(rest), "+"); ok && isLine {
		return text
	}
	return ""
}

// Arguments splits "a=x;y,b={z}" into lists by name. It fails where controller-gen does.
func Arguments(text string) (map[string][]string, error) {
	arguments := map[string][]string{}
	for text != "" {
		name, rest, ok := strings.Cut(text, "=")
		if !ok {
			return nil, fmt.Errorf("%q has no value", text)
		}
		values, rest, err := list(strings.TrimSpace(rest))
		if err != nil {
			return nil, err
		}
		if text, ok = strings.CutPrefix(rest, ","); !ok && rest != "" {
			return nil, fmt.Errorf("want a comma before %q", rest)
		}
		arguments[strings.TrimSpace(name)] = values
	}
	return arguments, nil
}

// list reads "a;b" or "{a,b}" from the start of text.
func list(text string) (values []string, rest string, err error) {
	separator := ";"
	text, isBraced := strings.CutPrefix(text, "{")
	if isBraced {
		separator = ","
	}
	for more := true; more; text, more = strings.CutPrefix(text, separator) {
		text = strings.TrimSpace(text)
		if text == "" || text[0] == ',' || text[0] == '}' {
			break
		}
		var value string
		if value, text, err = item(text); err != nil {
			return nil, "", err
		}
		values = append(values, value)
	}
	if rest, isClosed := strings.CutPrefix(text, "}"); isClosed == isBraced {
		return values, strings.TrimSpace(rest), nil
	}
	return nil, "", errors.New("its braces do not match")
}

// item reads one value. A bare one runs up to the next separator, so it takes in a trailing comment.
func item(text string) (value, rest string, err error) {
	if text[0] == '"' || text[0] == '`' {
		quoted, err := strconv.QuotedPrefix(text)
		if err != nil {
			return "", "", errors.New("a quote is not closed")
		}
		value, err = strconv.Unquote(quoted)
		return value, strings.TrimSpace(text[len(quoted):]), err
	}
	end := strings.IndexAny(text+",", ",;}")
	return strings.TrimSpace(text[:end]), text[end:], nil
}

// OfType returns the markers of a type: those in its doc comment, and in the comment before that.
func OfType(file *ast.File, decl *ast.GenDecl, spec *ast.TypeSpec) []string {
	start, doc := spec.Pos(), spec.Doc
	if !decl.Lparen.IsValid() {
		start, doc = decl.Pos(), decl.Doc
	}
	previousEnd := file.Name.End()
	for _, other := range file.Decls {
		if other.End() < decl.Pos() {
			previousEnd = other.End()
		}
	}
	for _, other := range decl.Specs {
		if other.End() < start {
			previousEnd = other.End()
		}
	}
	var before *ast.CommentGroup
	for _, group := range file.Comments {
		if group != doc && previousEnd < group.Pos() && group.End() < start {
			before = group
		}
	}
	return In(before, doc)
}

// In returns the markers in some comments, any of which may be nil.
func In(groups ...*ast.CommentGroup) []string {
	var texts []string
	for _, group := range groups {
		if group == nil {
			continue
		}
		for _, comment := range group.List {
			if text := Text(comment); text != "" {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

// The names of the markers that say whether a field has to be given.
var (
	Optional = []string{"optional", "kubebuilder:validation:Optional"}
	Required = []string{"required", "kubebuilder:validation:Required"}
	Default  = []string{"default", "kubebuilder:default"}
)

// Find returns what follows the "=" of the first marker that has one of some names.
func Find(markers []string, names ...string) (value string, isThere bool) {
	for _, text := range markers {
		if name, value, _ := strings.Cut(text, "="); slices.Contains(names, strings.TrimSuffix(strings.TrimSpace(name), ":")) {
			return value, true
		}
	}
	return "", false
}

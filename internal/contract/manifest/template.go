package manifest

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"
)

// templated stands for a value that is only known when a template is installed.
const templated = "TEMPLATED"

func isTemplated(text string) bool { return strings.Contains(text, templated) }

// chart is what a Helm chart's templates share.
type chart struct {
	values  nodes
	defined map[string]*parse.Tree
}

func (s *Shipped) chart(dir string) *chart {
	if s.charts[dir] != nil {
		return s.charts[dir]
	}
	c := &chart{defined: map[string]*parse.Tree{}}
	// Whatever cannot be read here shows as unknown where it is used.
	var values yaml.Node
	if text, err := readText(filepath.Join(dir, "values.yaml")); err == nil && yaml.Unmarshal(text, &values) == nil {
		c.values = values.Content
	}
	helpers, _ := doublestar.Glob(os.DirFS(dir), "templates/**/_*")
	for _, name := range helpers {
		text, _ := readText(filepath.Join(dir, name))
		if _, defined, err := parseTemplate(text); err == nil {
			maps.Copy(c.defined, defined)
		}
	}
	s.charts[dir] = c
	return c
}

func parseTemplate(text []byte) (*parse.Tree, map[string]*parse.Tree, error) {
	tree, defined := parse.New(""), map[string]*parse.Tree{}
	tree.Mode = parse.SkipFuncCheck
	_, err := tree.Parse(string(text), "", "", defined)
	return tree, defined, err
}

// renderer writes a template with every branch taken. Within a role's rules it
// fills in the chart's default values and includes; elsewhere they do not matter.
type renderer struct {
	*chart
	local     map[string]*parse.Tree
	out       []byte
	variables map[string]value
	steps     int
	err       error
}

// render returns what it could make of a template, and an error if some rules are missing from that.
func (c *chart) render(text []byte) ([]byte, error) {
	tree, local, err := parseTemplate(text)
	if err != nil {
		return nil, err
	}
	r := &renderer{chart: c, local: local, variables: map[string]value{"$": {isRoot: true}}}
	r.list(tree.Root, value{isRoot: true}, false)

	// What stands on a line of its own is a block, and not a value.
	var kept []byte
	for line := range bytes.Lines(r.out) {
		if len(bytes.TrimSpace(bytes.ReplaceAll(line, []byte(templated), nil))) > 0 {
			kept = append(kept, line...)
		} else if isTemplated(string(line)) && isInRules(kept) {
			r.err = cmp.Or(r.err, errors.New("some of its rules come from an expression that is not followed"))
		}
	}
	return kept, r.err
}

var sectionStart = regexp.MustCompile(`^(---|[\s-]*(rules|metadata|subjects|roleRef|aggregationRule|spec|kind|apiVersion|data):)`)

// isInRules reports whether text ends within a role's rules.
func isInRules(text []byte) bool {
	for len(text) > 0 {
		start := bytes.LastIndexByte(text[:len(text)-1], '\n') + 1
		if match := sectionStart.FindSubmatch(text[start:]); match != nil {
			return string(match[2]) == "rules"
		}
		text = text[:start]
	}
	return false
}

// list writes some nodes. inRules is set if they are included from within rules.
func (r *renderer) list(list *parse.ListNode, dot value, inRules bool) {
	const maxSteps = 20_000
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		r.steps++
		if r.steps > maxSteps || len(r.out) > maxFileSize {
			r.err = errors.New("it grows past the limit for one template")
			return
		}
		switch node := node.(type) {
		case *parse.TextNode:
			r.out = append(r.out, node.Text...)
		case *parse.ActionNode:
			r.action(node.Pipe, dot, inRules || isInRules(r.out))
		case *parse.TemplateNode:
			r.out = append(r.out, r.include(node.Name, r.evaluate(node.Pipe, dot), inRules || isInRules(r.out))...)
		case *parse.IfNode:
			r.branches(&node.BranchNode, dot, dot, inRules)
		case *parse.WithNode:
			r.branches(&node.BranchNode, r.evaluate(node.Pipe, dot), dot, inRules)
		case *parse.RangeNode:
			r.loop(node, dot, inRules)
		}
	}
}

func (r *renderer) branches(node *parse.BranchNode, inner, dot value, inRules bool) {
	start := len(r.out)
	r.list(node.List, inner, inRules)
	if taken := r.out[start:]; node.ElseList == nil || len(taken) == 0 || bytes.Contains(taken, []byte("\n")) {
		r.list(node.ElseList, dot, inRules)
	} else if inRules || isInRules(r.out) {
		r.out = append(r.out[:start], templated...) // two values on one line cannot both be written
	}
}

func (r *renderer) loop(node *parse.RangeNode, dot value, inRules bool) {
	over := r.evaluate(node.Pipe, dot)
	turns := []value{{}}
	if len(over.nodes) == 1 && over.nodes[0].Kind == yaml.SequenceNode || over.isEmpty() {
		turns = nil
		for _, item := range over.nodes.items() {
			turns = append(turns, value{nodes: nodes{item}, isKnown: true})
		}
	}
	// A role for each of a list of namespaces counts although the list is empty by default.
	if turns == nil && !inRules && !isInRules(r.out) {
		turns = []value{{}}
	}
	for _, item := range turns {
		for i, variable := range node.Pipe.Decl {
			if r.variables[variable.Ident[0]] = (value{}); i == len(node.Pipe.Decl)-1 {
				r.variables[variable.Ident[0]] = item
			}
		}
		r.list(node.List, item, inRules)
	}
	r.list(node.ElseList, dot, inRules)
}

func (r *renderer) action(pipe *parse.PipeNode, dot value, inRules bool) {
	if len(pipe.Decl) > 0 {
		r.evaluate(pipe, dot)
		return
	}
	text, isBlock := templated, false
	for _, command := range pipe.Cmds {
		function, _ := command.Args[0].(*parse.IdentifierNode)
		switch last := command.Args[len(command.Args)-1]; {
		case function == nil || function.Ident == "toYaml" && len(command.Args) == 2:
			if inRules {
				text = r.valueOf(last, dot).yaml()
			}
		case function.Ident == "include" && len(command.Args) == 3:
			if name, ok := command.Args[1].(*parse.StringNode); ok {
				text = r.include(name.Text, r.valueOf(last, dot), inRules)
			}
		case function.Ident == "indent" || function.Ident == "nindent":
			text, isBlock = indented(text, command), function.Ident == "nindent"
		case !slices.Contains([]string{"toYaml", "quote", "trim"}, function.Ident) || len(command.Args) > 1:
			text = templated
		}
	}
	if isBlock {
		text = "\n" + text
	}
	r.out = append(r.out, text...)
}

func indented(text string, command *parse.CommandNode) string {
	const widest = 80
	width, ok := command.Args[min(1, len(command.Args)-1)].(*parse.NumberNode)
	if !ok || len(command.Args) > 2 || width.Uint64 > widest {
		return templated
	}
	margin := strings.Repeat(" ", int(width.Uint64))
	return margin + strings.ReplaceAll(text, "\n", "\n"+margin)
}

// include returns a named template's text, if that is a part of some rules or has a role of its own.
func (r *renderer) include(name string, dot value, inRules bool) string {
	tree := cmp.Or(r.local[name], r.defined[name])
	if tree == nil || !inRules && !isWantedDocument([]byte(tree.Root.String())) {
		return templated
	}
	outer, variables := r.out, r.variables
	r.out, r.variables = nil, map[string]value{"$": dot}
	r.list(tree.Root, dot, inRules)
	text := string(r.out)
	r.out, r.variables = outer, variables
	return text
}

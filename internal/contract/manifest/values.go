package manifest

import (
	"slices"
	"strings"
	"text/template/parse"

	"go.yaml.in/yaml/v3"
)

// value is what an expression of a template gives under the chart's default values. The zero value is unknown.
type value struct {
	nodes           nodes
	isKnown, isRoot bool
}

func (v value) isEmpty() bool {
	return v.isKnown && !slices.ContainsFunc(v.nodes.items(), func(node *yaml.Node) bool { return node.Value != "" || len(node.Content) > 0 })
}

func (v value) yaml() string {
	switch {
	case !v.isKnown:
		return templated
	case v.isEmpty() && len(v.nodes) > 0 && v.nodes[0].ShortTag() == "!!str":
		return `""`
	case v.isEmpty():
		return ""
	}
	block := *v.nodes[0]
	block.Style &^= yaml.FlowStyle
	text, err := yaml.Marshal(&block)
	if err != nil {
		return templated
	}
	return strings.TrimSpace(string(text))
}

// evaluate returns the value of a pipeline that only selects one, and notes it in the variables that it declares.
func (r *renderer) evaluate(pipe *parse.PipeNode, dot value) (v value) {
	if pipe == nil {
		return value{}
	}
	if len(pipe.Cmds) == 1 && len(pipe.Cmds[0].Args) == 1 {
		v = r.valueOf(pipe.Cmds[0].Args[0], dot)
	}
	for _, variable := range pipe.Decl {
		r.variables[variable.Ident[0]] = v
		if pipe.IsAssign {
			r.variables[variable.Ident[0]] = value{} // it may also keep the old one
		}
	}
	return v
}

func (r *renderer) valueOf(node parse.Node, dot value) value {
	switch node := node.(type) {
	case *parse.DotNode:
		return dot
	case *parse.FieldNode:
		return r.field(dot, node.Ident)
	case *parse.VariableNode:
		return r.field(r.variables[node.Ident[0]], node.Ident[1:])
	case *parse.PipeNode:
		return r.evaluate(node, dot)
	}
	return value{}
}

func (r *renderer) field(v value, path []string) value {
	switch {
	case len(path) == 0:
		return v
	case v.isRoot && path[0] == "Values" && r.values != nil:
		return value{nodes: r.values.at(path[1:]...), isKnown: true}
	}
	return value{nodes: v.nodes.at(path...), isKnown: v.isKnown}
}

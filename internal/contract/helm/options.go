package helm

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
)

// A rule that a chart only has when some option is on is not missing: the code that needs it is usually behind the same option.
// So each branch of a template that can hold a part of a role is rendered too, by forcing its condition and those on the way to it.

// branch is an if, a with or a range whose sides are worth forcing.
type branch struct {
	kind parse.NodeType
	// texts holds the source of the side where its condition is false, and of the other.
	texts [2]string
}

// side is one of a branch's two.
type side struct {
	branch int
	holds  bool
}

// forcing gives some branches their sides.
type forcing map[int]bool

var (
	partOfRole = regexp.MustCompile(`apiGroups|resources|verbs|kind:|roleRef|(?m:^\s*- )|\b(include|template) "[^"]*(?i:role|rule|rbac)`)
	// wholeObject tells a loop over the user's namespaces from one over the user's further rules.
	wholeObject = regexp.MustCompile(`apiGroups|kind:|\b(include|template) `)
)

// instrument makes a tree count its steps, and pass each condition that matters through decide.
func (r *renderer) instrument(tree *parse.Tree, isFile bool) {
	r.instrumentList(tree.Root, isFile || partOfRole.MatchString(tree.Root.String()))
	countStep(tree.Root)
}

func (r *renderer) instrumentList(list *parse.ListNode, matters bool) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		var b *parse.BranchNode
		switch node := node.(type) {
		case *parse.IfNode:
			b = &node.BranchNode
		case *parse.WithNode:
			b = &node.BranchNode
		case *parse.RangeNode:
			b = &node.BranchNode
		default:
			continue
		}
		if matters && (b.NodeType == parse.NodeIf || wholeObject.MatchString(b.List.String())) {
			r.addBranch(b)
		}
		r.instrumentList(b.List, matters)
		r.instrumentList(b.ElseList, matters)
		countStep(b.List)
	}
}

func (r *renderer) addBranch(node *parse.BranchNode) {
	added := branch{kind: node.NodeType, texts: [2]string{1: node.List.String()}}
	if node.ElseList != nil {
		added.texts[0] = node.ElseList.String()
	}
	number := &parse.NumberNode{NodeType: parse.NodeNumber, IsInt: true, Int64: int64(len(r.branches)), Text: strconv.Itoa(len(r.branches))}
	node.Pipe.Cmds = append(node.Pipe.Cmds, command("_decide", number))
	r.branches = append(r.branches, added)
}

func command(function string, args ...parse.Node) *parse.CommandNode {
	return &parse.CommandNode{NodeType: parse.NodeCommand, Args: append([]parse.Node{parse.NewIdentifier(function)}, args...)}
}

func countStep(list *parse.ListNode) {
	call := &parse.PipeNode{NodeType: parse.NodePipe, Cmds: []*parse.CommandNode{command("_step")}}
	list.Nodes = slices.Insert(list.Nodes, 0, parse.Node(&parse.ActionNode{NodeType: parse.NodeAction, Pipe: call}))
}

func (r *renderer) step() (string, error) {
	r.steps++
	if r.steps > maxSteps {
		return "", errTooLong
	}
	return "", nil
}

// chosen stands for a value that the user supplies. It serves as a text, and as a map with nothing in it.
type chosen data

func (chosen) String() string { return manifest.Chosen }

// decide is given the value of a branch's condition, and returns the one to go on with.
func (r *renderer) decide(number int, value any) any {
	holds, _ := template.IsTrue(value)
	wanted, isForced := r.forced[number]
	r.passed = append(r.passed, side{number, isForced && wanted || !isForced && holds})
	switch {
	case !isForced || wanted == holds:
		return value
	case !wanted:
		return nil
	case r.branches[number].kind == parse.NodeRange:
		return []any{chosen{"": nil}}
	}
	return chosen{"": nil}
}

// renderOptions renders a file until each side of each branch that it can come to has been taken.
func (r *renderer) renderOptions(f *file, byDefault []side) {
	type variant struct {
		forced forcing
		text   string
	}
	var queue []variant
	isKnown := map[side]bool{}
	extend := func(forced forcing, passed []side) {
		for _, taken := range passed {
			isKnown[taken] = true
		}
		for _, taken := range passed {
			other, text := side{taken.branch, !taken.holds}, r.branches[taken.branch].texts[1]
			if taken.holds {
				text = r.branches[taken.branch].texts[0]
			}
			if isKnown[other] || strings.TrimSpace(text) == "" {
				continue
			}
			next := forcing{}
			maps.Copy(next, forced)
			next[other.branch] = other.holds
			isKnown[other], queue = true, append(queue, variant{next, text})
		}
	}
	extend(nil, byDefault)
	for i := 0; i < len(queue); i++ {
		err := errTooLong
		if i < maxVariants {
			err = r.render(f, queue[i].forced)
			extend(queue[i].forced, r.passed)
		}
		if err != nil && partOfRole.MatchString(queue[i].text) {
			r.fail(f, []byte(queue[i].text), fmt.Errorf("with an option turned on or off: %w", err))
		}
	}
}

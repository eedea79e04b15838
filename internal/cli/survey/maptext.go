package survey

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
)

// MapFormats holds the ways to print a map, by the value of -format.
var MapFormats = map[string]func(*Map) []string{"table": (*Map).asTable, "mermaid": (*Map).asMermaid, "json": asJSON[*Map]}

func (u *Usage) name() string { return cmp.Or(u.Kind, "(chosen at run time)") }

func (u *Usage) ownership() string {
	switch {
	case u.IsUnwatched:
		return "yes, and not watched"
	case u.IsOwned:
		return "yes"
	}
	return "-"
}

func (m *Map) asTable() []string {
	var text strings.Builder
	list := func(words []string) string { return cmp.Or(strings.Join(words, ", "), "-") }
	for i, r := range m.Reconcilers {
		if i > 0 {
			text.WriteString("\n")
		}
		fmt.Fprintf(&text, "%s (%s:%d)\n", cell(r.Name), cell(r.File), r.Line)
		rows := "  KIND\tGROUP\tWATCHES\tREADS\tWRITES\tOWNED\tFINALIZERS\n"
		for _, u := range r.Kinds {
			rows += row(u.name(), cmp.Or(u.Group, "-"), list(u.Watches), list(u.Reads), list(u.Writes), u.ownership(), list(u.Finalizers))
		}
		table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		_, _ = io.WriteString(table, rows) // a builder takes all that it is given
		_ = table.Flush()
		if !r.WatchesAreKnown {
			text.WriteString("  Not all of its watches are seen.\n")
		}
	}
	return strings.Split(strings.TrimSuffix(cmp.Or(text.String(), "No reconciler was found."), "\n"), "\n")
}

func row(cells ...string) string {
	for i := range cells {
		cells[i] = cell(cells[i])
	}
	return "  " + strings.Join(cells, "\t") + "\n"
}

// cell quotes a text that would otherwise start a line or a column.
func cell(text string) string {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}

// asMermaid draws an arrow from each kind that is watched, and one to each that is used.
func (m *Map) asMermaid() []string {
	lines, nodes := []string{"flowchart LR"}, map[[2]string]string{}
	for i, r := range m.Reconcilers {
		reconciler := fmt.Sprint("r", i)
		lines = append(lines, fmt.Sprintf("  %s([%s])", reconciler, label(r.Name)))
		for _, u := range r.Kinds {
			kind := [2]string{u.Group, u.Kind}
			if nodes[kind] == "" {
				nodes[kind] = fmt.Sprint("k", len(nodes))
				lines = append(lines, fmt.Sprintf("  %s[%s]", nodes[kind], label(u.name())))
			}
			if len(u.Watches) > 0 {
				lines = append(lines, fmt.Sprintf("  %s -.->|%s| %s", nodes[kind], label(strings.Join(u.Watches, ", ")), reconciler))
			}
			if uses := u.uses(); len(uses) > 0 {
				lines = append(lines, fmt.Sprintf("  %s -->|%s| %s", reconciler, label(uses...), nodes[kind]))
			}
		}
	}
	return lines
}

func (u *Usage) uses() []string {
	var uses []string
	for _, how := range u.Reads {
		uses = append(uses, strings.TrimPrefix(how+" read", "unknown "))
	}
	if len(u.Writes) > 0 {
		uses = append(uses, strings.Join(u.Writes, ", "))
	}
	if u.IsUnwatched {
		uses = append(uses, "owned, not watched")
	}
	for _, name := range u.Finalizers {
		uses = append(uses, "finalizer "+name)
	}
	return uses
}

var notPlain = regexp.MustCompile(`[^\pL\pN .,/()-]`)

// label quotes some lines, so that nothing in them is taken for Mermaid, Markdown or HTML.
func label(lines ...string) string {
	var escaped []string
	for _, line := range lines {
		escaped = append(escaped, notPlain.ReplaceAllStringFunc(line, func(char string) string { return fmt.Sprintf("#%d;", []rune(char)[0]) }))
	}
	return `"` + strings.Join(escaped, "<br>") + `"`
}

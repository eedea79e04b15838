package survey

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/reconcilelint/reconcilelint/internal/cli/output"
	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

// Check returns a table of resources against installs, or nil if none is judged, and whether one lacks anything.
func (r *Role) Check() (table []string, isLacking bool) {
	judged := slices.DeleteFunc(slices.Clone(r.outcome.Coverage.Installs), func(v *contract.Verdict) bool { return v.Cause != "" && len(v.Lacks) == 0 })
	if len(judged) == 0 {
		return nil, false
	}
	rows := map[string][]holding{}
	cellOf := func(right manifest.Right, column int) *holding {
		if rows[right.Target()] == nil {
			rows[right.Target()] = make([]holding, len(judged))
		}
		return &rows[right.Target()][column]
	}
	header := []string{"RESOURCE"}
	for i, verdict := range judged {
		header = append(header, verdict.Name)
		for _, lack := range r.reported(verdict) {
			cellOf(lack, i).lacks, isLacking = append(cellOf(lack, i).lacks, lack.Verb), true
		}
		for _, right := range verdict.Doubts {
			cellOf(right, i).unknown = append(cellOf(right, i).unknown, right.Verb)
		}
		for _, rule := range verdict.Rules {
			for right := range rule.Rights() {
				if rule.Doubt == "" {
					cellOf(right, i).note(right.Verb, r.uses(right))
				}
			}
		}
	}
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	writeRow := func(cells []string) {
		for i, text := range cells {
			cells[i] = output.Printable(strings.Join(strings.Fields(text), " "))
		}
		_, _ = fmt.Fprintln(columns, strings.Join(cells, "\t")) // it writes to memory
	}
	writeRow(header)
	for _, target := range slices.Sorted(maps.Keys(rows)) {
		cells := []string{target}
		for _, c := range rows[target] {
			cells = append(cells, c.String())
		}
		writeRow(cells)
	}
	_ = columns.Flush()
	return strings.Split(strings.TrimSuffix(text.String(), "\n"), "\n"), isLacking
}

// reported returns what an install lacks, but for what a directive or the settings have silenced.
func (r *Role) reported(verdict *contract.Verdict) []manifest.Right {
	var rights []manifest.Right
	for _, lack := range verdict.Lacks {
		isAt := func(f *report.Finding) bool {
			return f.Rule == "rbac" && f.Pos.File == lack.At.File && f.Pos.Line <= lack.At.Line && lack.At.Line <= f.End.Line
		}
		if slices.ContainsFunc(r.outcome.Findings, isAt) {
			rights = append(rights, lack.Right)
		}
	}
	return rights
}

// holding is one install's verbs on one resource.
type holding struct {
	lacks, unknown, spare []string
	isUsed                bool
}

func (c *holding) note(verb string, isUsed bool) {
	c.isUsed = c.isUsed || isUsed
	if !isUsed {
		c.spare = append(c.spare, verb)
	}
}

func (c holding) String() string {
	var parts []string
	for i, verbs := range [][]string{c.lacks, c.unknown, c.spare} {
		if len(verbs) > 0 {
			parts = append(parts, []string{"LACKS ", "unknown ", "spare "}[i]+strings.Join(slices.Compact(slices.SortedFunc(slices.Values(verbs), compareVerbs)), ","))
		}
	}
	switch {
	case len(parts) > 0:
		return strings.Join(parts, "; ")
	case c.isUsed:
		return "ok"
	}
	return "-"
}

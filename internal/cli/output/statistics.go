package output

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"

	"github.com/reconcilelint/reconcilelint/internal/config"
)

// Statistics prints how many findings each rule has, the most first.
func Statistics(w io.Writer, run *Run) error {
	type row struct {
		name     string
		severity config.Severity
	}
	counts, fixable := map[row]int{}, map[row]int{}
	for _, f := range run.Findings {
		r := row{f.Name(), f.Severity}
		counts[r]++
		if f.Fix != nil && f.Fix.Safe {
			fixable[r]++
		}
	}
	if len(counts) == 0 {
		return nil
	}
	text := []byte("findings\trule\tseverity\twith a safe fix\n")
	for _, r := range slices.SortedFunc(maps.Keys(counts), func(a, b row) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.name, b.name), int(b.severity-a.severity))
	}) {
		text = fmt.Appendf(text, "%d\t%s\t%s\t%d\n", counts[r], r.name, r.severity, fixable[r])
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	_, err := table.Write(text)
	return cmp.Or(err, table.Flush())
}

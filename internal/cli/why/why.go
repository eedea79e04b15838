// Package why shows what the analysis knows about one line: for users, why the
// rules spoke or kept silent there, and for contributors, the IR and the events.
package why

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/report"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// Question is about one line of a loaded project.
type Question struct {
	Project *driver.Project
	File    *source.File
	Line    int
	// Relative spells a file's name.
	Relative func(string) string
}

func (q Question) spell(s *model.Site) string {
	return fmt.Sprintf("%s:%d", q.Relative(s.File), s.Line)
}

// covers reports whether a site is on the line, or in a call that starts there.
func (q Question) covers(s *model.Site) bool {
	if s.File != q.File.Name || s.Line < q.Line {
		return false
	}
	start, _ := q.File.Span(q.File.At(s.Pos))
	return s.Line == q.Line || q.File.Line(start) == q.Line
}

// Explain returns the lines of the answer.
func (q Question) Explain() ([]string, *driver.Outcome) {
	survey := &engine.Survey{New: func() flow.Observer { return &witness{Question: q} }}
	outcome := q.Project.Analyze(driver.Options{Survey: survey, Asks: q.covers})
	lines := []string{fmt.Sprintf("%s:%d: %s", q.Relative(q.File.Name), q.Line, q.text()), ""}
	var ways [][]string
	for _, w := range engine.Observers[*witness](outcome.Engine) {
		ways = append(ways, w.ways...)
	}
	if len(ways) == 0 {
		lines = append(lines, "No root is seen to reach a call, an assignment or a return on this line.", "")
	}
	for _, way := range ways {
		lines = append(append(lines, way...), "")
	}
	return append(lines, q.verdicts(outcome.Remarks)...), outcome
}

func (q Question) text() string {
	lines := slices.Collect(strings.Lines(string(q.File.Content)))
	return strings.TrimSpace(lines[q.Line-1])
}

// verdicts says what each rule has made of the line, findings first. A rule has one verdict for each root.
func (q Question) verdicts(remarks []report.Remark) []string {
	if len(remarks) == 0 {
		return []string{"No rule is concerned with this line."}
	}
	order := map[model.Answer]int{model.Yes: 0, model.Unknown: 1, model.No: 2}
	slices.SortStableFunc(remarks, func(a, b report.Remark) int {
		return cmp.Or(order[a.Spoke]-order[b.Spoke], cmp.Compare(a.About, b.About), a.Pos.Compare(b.Pos))
	})
	type subject struct{ rule, root string }
	verdicts := map[subject]model.Answer{}
	hasSeveralRoots := slices.ContainsFunc(remarks, func(r report.Remark) bool { return r.Root != remarks[0].Root })
	var lines []string
	for _, r := range remarks {
		if gravest, ok := verdicts[subject{r.About, r.Root}]; ok && gravest != r.Spoke {
			continue
		}
		verdicts[subject{r.About, r.Root}] = r.Spoke
		if line := q.verdict(r, hasSeveralRoots); !slices.Contains(lines, line) {
			lines = append(lines, line)
			for _, step := range report.Lines(r.Trace) {
				lines = append(lines, "  "+step)
			}
		}
	}
	return lines
}

func (q Question) verdict(r report.Remark, namesRoot bool) string {
	line := r.About + map[model.Answer]string{model.Yes: " reports", model.No: " is silent", model.Unknown: " cannot tell"}[r.Spoke]
	if r.About == report.AboutLimit {
		line = "the analysis is cut short"
	}
	if at := (&model.Site{Pos: r.Pos}); !q.covers(at) {
		line += " at " + q.spell(at)
	}
	if namesRoot {
		line += " from " + r.Root
	}
	return line + ": " + r.Text
}

package report

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// Finding is a finding as users see it.
type Finding struct {
	Rule     string
	Kind     string
	Severity config.Severity
	Message  string
	File     *source.File
	Pos, End model.Pos
	// Func is the declaration around the finding, as "package.Type.Method".
	Func    string
	Related []Related
	// Fix is nil if there is none, and NoFix then says why.
	Fix   *edit.Fix
	NoFix error
}

// Related is a position that explains a finding.
type Related struct {
	model.Pos
	Message string
}

// Name returns "rule" or "rule/kind".
func (f *Finding) Name() string {
	if f.Kind == "" {
		return f.Rule
	}
	return f.Rule + "/" + f.Kind
}

// Sort puts findings in their stable order.
func Sort(findings []*Finding) {
	slices.SortStableFunc(findings, func(a, b *Finding) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Name(), b.Name()), cmp.Compare(a.Message, b.Message))
	})
}

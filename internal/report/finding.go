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
	// Rank is that of its kind among the rule's, gravest first.
	Rank int
	// Config is the configuration that it was found under.
	Config   *config.Config
	Message  string
	File     *source.File
	Pos, End model.Pos
	// Func is the declaration around the finding, as "package.Type.Method".
	Func    string
	Related []Related
	// Trace is the path on which it happens, or nil if none was found or needed.
	Trace []Step
	// Fix is nil if there is none, and NoFix then says why.
	Fix   *edit.Fix
	NoFix error
	// Excuse is the reason that a directive gives for silencing it.
	Excuse string
	// Calls holds the finding as it is at each call in another package that leads
	// to it. That is where other hosts show it, and where older baselines have it.
	Calls []*Finding
	// Caller is the finding as it is at the call that is at fault, if its site is in a function that only does as it is told.
	// Where several callers are, each is shown at that call, and InHelper is the finding as it is at the site.
	Caller, InHelper *Finding
	IsOneOfSeveral   bool
}

// Related is a position that explains a finding.
type Related struct {
	model.Pos
	Message string
}

// OtherWay is the message of a related position that is a call on another way to the finding.
const OtherWay = "also reached through this call"

// Name returns "rule" or "rule/kind".
func (f *Finding) Name() string {
	if f.Kind == "" {
		return f.Rule
	}
	return f.Rule + "/" + f.Kind
}

// AtSite returns the finding as it is at its site, where that is not where it is shown.
func (f *Finding) AtSite() *Finding { return cmp.Or(f.InHelper, f) }

// Fails reports whether the finding fails the run.
func (f *Finding) Fails() bool { return f.Severity >= f.Config.FailOn }

// IsFixable reports whether the finding has a fix that its configuration allows.
func (f *Finding) IsFixable() bool { return f.Fix != nil && (f.Fix.Safe || f.Config.UnsafeFixes) }

// Sort puts findings in their stable order.
func Sort(findings []*Finding) {
	slices.SortStableFunc(findings, func(a, b *Finding) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Name(), b.Name()), cmp.Compare(a.Message, b.Message))
	})
}

func (f *Finding) relate(s *model.Site, message string) {
	sameLine := func(p model.Pos) bool { return p.File == s.File && p.Line == s.Line }
	if !sameLine(f.Pos) && !slices.ContainsFunc(f.Related, func(r Related) bool { return sameLine(r.Pos) }) {
		f.Related = append(f.Related, Related{s.Pos, message})
	}
}

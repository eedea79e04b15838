package report

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// Coverage says how much of the named packages the analysis could judge.
type Coverage struct {
	// Reconcilers counts the controllers, each once, whatever its steps.
	Reconcilers int
	// These count the calls of Update and Patch.
	WritesJudged, WritesUnknown int
	// Unknown lists those writes, what else a rule could not judge, and where a limit was reached.
	Unknown []Remark
	// Unseen lists what the run has not looked at.
	Unseen []Gap
	// Skipped holds the functions that were left out as test support.
	Skipped []model.Pos
	// Unread holds the manifests that could not be read.
	Unread []manifest.Unread
	// Installs holds what has been made of each way to deploy the operator.
	Installs []*contract.Verdict
}

// Add adds the coverage of other packages.
func (c *Coverage) Add(other Coverage) {
	c.Reconcilers += other.Reconcilers
	c.WritesJudged += other.WritesJudged
	c.WritesUnknown += other.WritesUnknown
	c.Unknown, c.Skipped = append(c.Unknown, other.Unknown...), append(c.Skipped, other.Skipped...)
	c.Unseen = append(c.Unseen, other.Unseen...)
	for _, verdict := range other.Installs {
		isSame := func(known *contract.Verdict) bool {
			return known.Name == verdict.Name && slices.Equal(known.Files, verdict.Files)
		}
		if !slices.ContainsFunc(c.Installs, isSame) {
			c.Installs = append(c.Installs, verdict)
		}
	}
	for _, unread := range other.Unread {
		if !slices.ContainsFunc(c.Unread, func(known manifest.Unread) bool { return known.File == unread.File }) {
			c.Unread = append(c.Unread, unread)
		}
	}
}

// What a remark is about, if not a rule.
const (
	AboutWrite      = "write"
	AboutLimit      = "limit"
	AboutReflection = "reflection"
)

func (r *run) isCovered(file string) bool { return r.isReported(file) && r.owners[file].Named }

// doubt counts an unknown, at the first of its stops that was asked for.
func (r *run) doubt(about string, s *model.Site, cause string) {
	r.doubts = append(r.doubts, r.doubtsAt(about, s, cause)...)
}

// doubtsAt returns one at the nearest covered place on the way to a site, or none.
func (r *run) doubtsAt(about string, s *model.Site, cause string) []Remark {
	for _, stop := range stopsOf(s) {
		if r.isCovered(stop.File) {
			return []Remark{{About: about, Pos: stop.Pos, Text: cause}}
		}
	}
	return nil
}

func (r *run) coverage() Coverage {
	c := Coverage{Unread: r.unreadManifests(), Installs: r.installs()}
	r.census(&c)
	for _, pkg := range r.Packages {
		for _, fn := range pkg.TestSupport {
			if file := r.File(pkg.Fset.File(fn.Pos()).Name()); pkg.Named && file != nil {
				c.Skipped = append(c.Skipped, file.Pos(fn.Name.Pos()))
			}
		}
	}
	for _, limit := range r.Engine.Limits {
		r.remark(AboutLimit, limit.Site, model.Unknown, "it reached "+limit.Cause)
		r.doubt(AboutLimit, limit.Site, "it reached "+limit.Cause)
	}
	for _, reflected := range r.Engine.Reflections {
		cause := rule.Object(reflected.Read) + " goes through reflection, and what is read or set that way is not seen"
		r.remark(AboutReflection, reflected.Site, model.Unknown, cause)
		r.doubt(AboutReflection, reflected.Site, cause)
	}
	// A site that is a finding on one way has been judged, whatever the others.
	found := map[site]bool{}
	for _, s := range r.sites {
		found[site{Rule: s.Rule, Pos: s.Pos}] = true
	}
	c.Unknown = slices.DeleteFunc(r.doubts, func(d Remark) bool { return found[site{Rule: d.About, Pos: d.Pos}] })
	// A candidate is another matter: it is of another kind than the finding, or for another caller.
	c.Unknown = append(c.Unknown, r.unconfirmed...)
	for pos, judged := range r.judgements() {
		if judged.Unhandled != model.Unknown {
			c.WritesJudged++
			continue
		}
		c.WritesUnknown++
		c.Unknown = append(c.Unknown, Remark{About: AboutWrite, Pos: pos, Text: judged.Reason})
	}
	slices.SortFunc(c.Unknown, func(a, b Remark) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.About, b.About), cmp.Compare(a.Text, b.Text))
	})
	c.Unknown = slices.CompactFunc(c.Unknown, func(a, b Remark) bool { return a.Pos == b.Pos && a.About == b.About && a.Text == b.Text })
	return c
}

// judgements returns the weightiest judgement of each write that is in the named packages, or that they lead to.
func (r *run) judgements() map[model.Pos]model.Judgement {
	weight := func(j model.Judgement) int {
		if j.Root == nil {
			return 0
		}
		// What a reconciler's own run shows outweighs a run with unknown arguments.
		w := map[model.Answer]int{model.No: 1, model.Unknown: 2, model.Yes: 3}[j.Unhandled]
		if j.Root.Role != model.Library {
			w += 3
		}
		return w
	}
	writes := map[model.Pos]model.Judgement{}
	for _, fn := range r.Engine.Program.Funcs {
		if !r.isCovered(fn.File) {
			continue
		}
		for instr := range fn.Instrs() {
			if callee := instr.Callee; callee != nil && (callee.Library.Op == knowledge.Update || callee.Library.Op == knowledge.Patch) {
				writes[fn.Site(instr.Pos, nil).Pos] = model.Judgement{Reason: "no path is seen to reach it as a write"}
			}
		}
	}
	isCovered := func(stop *model.Site) bool { return r.isCovered(stop.File) }
	for _, j := range r.Engine.Judgements {
		if weight(j) > weight(writes[j.Site.Pos]) && r.isReported(j.Site.File) && slices.ContainsFunc(stopsOf(j.Site), isCovered) {
			writes[j.Site.Pos] = j
		}
	}
	return writes
}

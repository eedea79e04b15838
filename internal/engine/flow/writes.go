package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/fact"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// PastWrite is a write that has used up a version.
type PastWrite struct {
	fact.Tag
	Site    *model.Site
	Library knowledge.Call
	// Object holds the places that it was given. It is empty if it only named the object.
	Object []*value.Place
	// Changes holds those that it carried.
	Changes []*Change
	// Locked is set if it sent its version.
	Locked bool
	// MayBeDry is set if its options are not known.
	MayBeDry bool
	Time     value.Time

	versions []value.Origin
	// pointer is the argument that has the object.
	pointer *value.Value
	err     *value.Value
	// content is what it sent, and known is what had been assumed by then.
	content *value.Value
	known   *assumption
}

// writeOf returns the write that a fact of the kind spent, failed or stepped is about.
func writeOf(f *fact.Fact) *PastWrite { return f.Note.(*PastWrite) }

// EarlierWrites returns the writes that have used up versions that this one sends, latest first.
// Each lies on some path to this point, and is not known to have failed.
func (w *Writing) EarlierWrites() []*PastWrite {
	var found []*PastWrite
	for _, sent := range w.Versions {
		for _, f := range slices.Backward(sent.Version.SpentBy) {
			if past := writeOf(f); w.m.sometimes.Has(f) && !slices.Contains(found, past) && w.m.isOutlasted(past) {
				found = append(found, past)
			}
		}
	}
	return found
}

// MayBeRefreshedSince reports whether on some path the object has another version than the one that an earlier write has used up.
func (w *Writing) MayBeRefreshedSince(past *PastWrite) bool {
	return !value.AreSameVersions(past.versions, w.Versions)
}

// IsOfSameItem reports whether an earlier write may be of the same item of a list as this one. One path knows.
func (w *Writing) IsOfSameItem(past *PastWrite) bool {
	if w.IsOnOnePath() {
		return value.IsSamePointer(past.pointer, w.Object())
	}
	return slices.Equal(past.pointer.Places, w.Object().Places)
}

// FailedWrites returns the writes that have given an error on every path to this point.
func (at Point) FailedWrites() []*PastWrite {
	var found []*PastWrite
	for _, f := range at.m.always {
		if f.Kind == failed {
			found = append(found, writeOf(f))
		}
	}
	return found
}

// Patch returns the patch of a Patch, or the helper of a SaveChanges.
func (c *Call) Patch() *value.Value {
	if c.Library.Op == knowledge.SaveChanges {
		return c.Arg(0)
	}
	return c.Arg(c.Library.Object + 1)
}

// MayCreate reports whether the request makes its object if there is none.
func (c *Call) MayCreate() bool {
	op := c.Library.Op
	return (op == knowledge.Create || op == knowledge.Upsert || c.IsApply()) && !c.Library.Status
}

// IsRawPatch reports whether the request sends a patch that is written by hand, and not made from its object.
func (c *Call) IsRawPatch() bool {
	isFromObject := value.HasMark[*PatchBase](c.Patch()) || c.IsApply() || c.Patch().Text == kube.WholeMerge
	return c.Library.Op == knowledge.PatchByName || c.Library.Op == knowledge.Patch && !isFromObject
}

// MayPatchFinalizers reports whether the request is such a patch, and so may change anything but the status.
func (c *Call) MayPatchFinalizers() bool { return c.IsRawPatch() && !c.Library.Status }

// IsApply reports whether the request is a server-side apply.
func (c *Call) IsApply() bool {
	return c.Library.Op == knowledge.Apply || c.Library.Op == knowledge.Patch && c.Patch().Text == kube.ClientPackage+".Apply"
}

// WritesOf returns the writes of a read's object so far, on any path.
func (at Point) WritesOf(read *model.Read) []*model.Site { return slices.Clone(at.m.written[read]) }

func (c call) patch() *value.Value { return c.arg(c.Library.Object + 1) }

func (m *machine) write(c call) []*value.Value {
	content := m.contents(c.object())
	sending := m.newSending(c, content)
	var judged *model.Write
	if m.observing() && m.Judge != nil {
		judged = m.Judge.Judge(sending)
	}
	err := value.Unknown()
	results := c.ending(err)
	m.noteScaling(c, err)
	if content != nil && !c.Library.Typed && m.isDryRun(c) {
		m.fillWithDefaults(c.object())
	}
	if content == nil || !sending.IsStored {
		return results
	}
	versions := versionsIn(c, content)
	if m.trial != nil {
		m.noteAttempt(c, versions)
		if m.isEcho(sending) {
			return c.ending(newConflict())
		}
		m.noteLaterSave(c, c.object())
	} else {
		m.emit(&Writing{Call: sending.Call, Content: content, Versions: sending.Versions, Judged: judged}, c.object(), content)
		m.hasEnded = m.hasEnded || m.isCourseWrite(c)
	}

	m.noteStep(c)
	if c.Library.Op == knowledge.Create && len(versions) == 0 {
		if m.observing() {
			err.Test = &value.Test{WhenZero: m.establishing(stepAt(c))}
		}
		if c.Library.Typed {
			results[0] = m.deepCopy(c, c.object())
		}
		return results
	}
	if len(versions) > 0 && m.observing() {
		patch, isMerge := value.FirstMark[*PatchBase](c.patch())
		past := &PastWrite{
			Site: c.site(), Library: c.Library, Object: c.object().Places, versions: versions, Time: m.tick(),
			Locked: c.Library.Op == knowledge.Update || isMerge && patch.Locked, content: content, known: m.known,
		}
		past.MayBeDry = m.hasUnseenOptions(c)
		past.Changes = slices.Collect(value.MarksOf[*Change](content))
		m.spendUnless(c, err, past)
	}
	m.applyReply(c, content, versions, results)
	return results
}

// fillWithDefaults is the reply to a dry run, which may add to any part that the code has built.
func (m *machine) fillWithDefaults(object *value.Value) {
	for _, p := range object.Places {
		m.put(p, m.content(p).Transform(func(part *value.Value) {
			if !part.Is(value.Open) {
				part.Flags |= value.HandedOut
			}
		}))
	}
}

// typeOf returns the named type of a live object, or "".
func typeOf(object *value.Value) string {
	if origin, isLive := object.Live(); isLive {
		return origin.Read.Type
	}
	return ""
}

// spendUnless notes that a write has used up its versions, on the paths where it gave no error.
func (m *machine) spendUnless(c call, err *value.Value, write *PastWrite) {
	write.err, write.pointer = err, c.object()
	spending := fact.Set{m.spend(write)}
	m.sometimes = m.sometimes.Union(spending)
	err.Test = &value.Test{WhenNonZero: fact.Implication{Gains: m.facts.SetOf(fact.Claim{Kind: failed, Note: write}), Losses: spending}}
}

// announceFailures tells the observers of the writes that a branch has just shown to have failed.
func (m *machine) announceFailures(at Point, before state) {
	for _, f := range m.always.Minus(before.always) {
		if f.Kind == failed {
			m.emit(&WriteFailed{at, writeOf(f)})
		}
	}
}

// goneIfNotFound returns what follows if err is a write's, and is a NotFound.
func (m *machine) goneIfNotFound(err *value.Value) fact.Implication {
	var gone []fact.Claim
	for _, f := range m.implied(err, true, false).Gains {
		if f.Kind == failed && writeOf(f).err.Test == err.Test {
			gone = append(gone, fact.Claim{Kind: missing, Read: writeOf(f).versions[0].Read})
		}
	}
	return m.establishing(gone...)
}

// saveChanges is a patch helper's Patch, which works on copies and sends no version.
func (m *machine) saveChanges(c call) []*value.Value {
	m.noteLaterSave(c, c.object())
	if content := m.contents(c.object()); content != nil && m.observing() {
		m.emit(&Writing{Call: c.event(), Content: content}, c.object(), content)
		for pending := range value.MarksOf[*Change](content) {
			m.noteSaved(pending)
		}
	}
	return c.ending(value.Unknown())
}

// spend returns the fact that a write has used up its versions.
func (m *machine) spend(write *PastWrite) *fact.Fact {
	f := m.facts.Of(fact.Claim{Kind: spent, Note: write})
	for _, o := range write.versions {
		o.Version.SpentBy = append(o.Version.SpentBy, f)
		m.written[o.Read] = append(m.written[o.Read], write.Site)
	}
	return f
}

// applyReply puts the server's reply to a write where the library does.
func (m *machine) applyReply(c call, sent *value.Value, versions []value.Origin, results []*value.Value) {
	reply := value.Unknown()
	reply.ChangedAt = m.tick()
	for _, o := range versions {
		reply.Origins = append(reply.Origins, value.NewVersion(o.Read))
	}
	if o, ok := sent.Live(); ok && len(versions) == 0 {
		reply.Origins = []value.Origin{value.NewVersion(o.Read)} // its version had been cleared
	}
	for pending := range value.MarksOf[*Change](sent) {
		if c.Library.SavesPart(typeOf(sent), pending.Path) || c.Library.Op == knowledge.Create && !kube.Under(pending.Path, kube.Status) {
			m.noteSaved(pending)
		}
	}
	if m.isOnPath() && sent.Is(value.Open) {
		reply.Term, reply.Exact = m.termOf(sent), &value.Exact{Sent: stored(sent, c.Library.Status)}
	}
	if c.Library.Typed {
		p := m.newPlace(reply)
		p.Object.TypeName = c.object().TypeName()
		results[0] = &value.Value{Truth: value.Opaque, Places: []*value.Place{p}}
	} else if len(reply.Origins) > 0 {
		for _, p := range c.object().Places {
			m.overwrite(c, p, reply)
		}
	} else if sent.Child(kube.Status) == value.ZeroConstant {
		// An object that the code has built gets the status of the one that it is applied to.
		for _, p := range c.object().Places {
			m.put(p.Child(kube.Status), value.Unknown())
		}
	}
}

// stored returns what the server keeps of a live object that is sent to its status endpoint, or to the other one.
func stored(sent *value.Value, isStatus bool) *value.Value {
	old := sent.Clone()
	old.Fields = nil
	kept := sent.WithChild(kube.Status, old.Child(kube.Status))
	if isStatus {
		kept = old.WithChild(kube.Status, sent.Child(kube.Status))
		for _, path := range []string{kube.OwnLabels.Path, kube.OwnAnnotations.Path, kube.Finalizers} {
			if kube.StatusSaves(typeOf(sent), path) {
				kept = kept.WithPart(path, sent.At(path))
			}
		}
	}
	for _, path := range []string{kube.Version, kube.Generation} {
		kept = kept.WithPart(path, value.OfTerm(term.Set()))
	}
	return kept
}

// upsert is CreateOrUpdate or CreateOrPatch: a read, the mutate function, and a write.
func (m *machine) upsert(c call) ([]*value.Value, bool) {
	mutate := c.arg(c.Library.Callback)
	if len(mutate.Funcs) > 0 && mutate.Truth&value.Zero != 0 {
		// The paths that have no function may have another object, and do nothing to it.
		c.args = slices.Clone(c.args)
		c.args[c.Library.Object] = m.narrowedTo(c.object(), mutate)
	}
	object := c.object()
	m.readInto(c)
	unresolved := m.unresolved
	failure := value.ZeroConstant
	if mutate != value.ZeroConstant {
		finish := func(_ *frame, returned []*value.Value) []*value.Value { return c.ending(returned[0]) }
		returned, ok := m.dispatch(c.callback(mutate, 1, &adapter{finish: finish}))
		if !ok {
			return nil, false
		}
		failure = returned[0]
		if m.isOnPath() && m.decide(failure, true) {
			return c.ending(failure), true
		}
	}
	if content := m.contents(object); content != nil {
		if m.observing() {
			// Only the paths on which the function succeeds lead to the write.
			always := m.always
			m.always = always.Union(m.implied(failure, false, true).Gains)
			m.emit(&Writing{Call: c.event(), Content: content, MutatesUnseen: m.unresolved > unresolved}, object, content)
			m.always = always
		}
		reply := value.Unknown()
		reply.Origins, reply.ChangedAt = content.Origins, m.tick()
		for _, p := range object.Places {
			m.put(p, reply)
		}
	}
	results := c.ending(value.Unknown())
	if len(results) > 1 {
		results[0] = value.Unknown().With(value.OfUpsert)
	}
	return results, true
}

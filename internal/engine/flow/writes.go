package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// PastWrite is a write that has used up a version.
type PastWrite struct {
	Site    *model.Site
	Library knowledge.Call
	// Object holds the places that it was given. It is empty if it only named the object.
	Object []*Place
	// Changes holds those that it carried.
	Changes []*Change
	// Locked is set if it sent its version.
	Locked bool
	Time   Time

	versions []Origin
	err      *Value
	// content is what it sent, and known is what had been assumed by then.
	content *Value
	known   *assumption
}

// EarlierWrites returns the writes that have used up just the versions that this one sends, latest first.
// Each lies on some path to this point, and is not known to have failed.
func (w *Writing) EarlierWrites() []*PastWrite {
	var found []*PastWrite
	if len(w.Versions) == 0 {
		return nil
	}
	for _, f := range slices.Backward(w.Versions[0].version.spentBy) {
		if w.m.sometimes.has(f) && areSameVersions(f.write.versions, w.Versions) {
			found = append(found, f.write)
		}
	}
	return found
}

// FailedWrites returns the writes that have given an error on every path to this point.
func (at Point) FailedWrites() []*PastWrite {
	var found []*PastWrite
	for _, f := range at.m.always {
		if f.kind == failed {
			found = append(found, f.write)
		}
	}
	return found
}

// Patch returns the patch of a Patch, or the helper of a SaveChanges.
func (c *Call) Patch() *Value {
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

// MayPatchFinalizers reports whether the request sends a patch that is written by hand, and so may change anything but the status.
func (c *Call) MayPatchFinalizers() bool {
	isRaw := c.Library.Op == knowledge.Patch && !HasMark[*PatchBase](c.Patch()) && !c.IsApply() && c.Patch().text != kube.WholeMerge
	return (isRaw || c.Library.Op == knowledge.PatchByName) && !c.Library.Status
}

// IsApply reports whether the request is a server-side apply.
func (c *Call) IsApply() bool {
	return c.Library.Op == knowledge.Apply || c.Library.Op == knowledge.Patch && c.Patch().Text() == kube.ClientPackage+".Apply"
}

// WritesOf returns the writes of a read's object so far, on any path.
func (at Point) WritesOf(read *model.Read) []*model.Site { return slices.Clone(at.m.written[read]) }

func (c call) patch() *Value { return c.arg(c.Library.Object + 1) }

func (m *machine) write(c call) []*Value {
	content := m.contents(c.object())
	sending := m.newSending(c, content)
	var judged *model.Write
	if m.observing() && m.Judge != nil {
		judged = m.Judge.Judge(sending)
	}
	if content == nil || !sending.IsStored {
		return c.ending(opaque())
	}
	versions := versionsOf(content)
	if m.trial != nil {
		m.noteAttempt(c, versions)
		if m.isEcho(sending) {
			return c.ending(newConflict())
		}
		m.noteLaterSave(c, c.object(), c.Library.SavesPart)
	} else {
		m.emit(&Writing{Call: sending.Call, Content: content, Versions: sending.Versions, Judged: judged}, c.object(), content)
		m.hasEnded = m.hasEnded || m.isCourseWrite(c)
	}

	err := opaque()
	results := c.ending(err)
	m.noteStep(c)
	if c.Library.Op == knowledge.Create && len(versions) == 0 {
		if m.observing() {
			err.test = &test{whenZero: m.gaining(stepAt(c))}
		}
		if c.Library.Typed {
			results[0] = m.deepCopy(c, c.object())
		}
		return results
	}
	if len(versions) > 0 && m.observing() {
		patch, isMerge := FirstMark[*PatchBase](c.patch())
		past := &PastWrite{
			Site: c.site(), Library: c.Library, Object: c.object().places, versions: versions, Time: m.tick(),
			Locked: c.Library.Op == knowledge.Update || isMerge && patch.Locked, content: content, known: m.known,
		}
		past.Changes = slices.Collect(MarksOf[*Change](content))
		m.spendUnless(err, past)
	}
	m.applyReply(c, content, versions, results)
	return results
}

// spendUnless notes that a write has used up its versions, on the paths where it gave no error.
func (m *machine) spendUnless(err *Value, write *PastWrite) {
	write.err = err
	spending := factSet{m.spend(write)}
	m.sometimes = m.sometimes.union(spending)
	err.test = &test{whenNonZero: lesson{gains: m.factsOf(claim{kind: failed, write: write}), losses: spending}}
}

// announceFailures tells the observers of the writes that a branch has just shown to have failed.
func (m *machine) announceFailures(at Point, before state) {
	for _, f := range m.always.minus(before.always) {
		if f.kind == failed {
			m.emit(&WriteFailed{at, f.write})
		}
	}
}

// goneIfNotFound returns what follows if err is a write's, and is a NotFound.
func (m *machine) goneIfNotFound(err *Value) lesson {
	var gone []claim
	for _, f := range m.lesson(err, true, false).gains {
		if f.kind == failed && f.write.err == err {
			gone = append(gone, claim{kind: missing, read: f.write.versions[0].Read})
		}
	}
	return m.gaining(gone...)
}

// patchByName is a clientset's Patch. It is of a live object if it takes the name from one of its own type.
func (m *machine) patchByName(c call) []*Value {
	err, named := opaque(), c.arg(c.Library.Key).origins
	results := c.ending(err)
	if len(named) != 1 || named[0].Path != kube.Name || named[0].Read.Type != c.Type || c.Type == "" || m.isDryRun(c) {
		return results
	}
	if version := named[0]; m.observing() {
		version.Path = kube.Version
		m.spendUnless(err, &PastWrite{Site: c.site(), Library: c.Library, versions: []Origin{version}, Time: m.tick()})
	}
	reply := opaque()
	reply.origins = []Origin{newVersion(named[0].Read)}
	results[0] = &Value{truth: Opaque, places: []*Place{m.newPlace(reply)}}
	results[0].places[0].object.typeName = c.Type
	return results
}

// saveChanges is a patch helper's Patch, which works on copies and sends no version.
func (m *machine) saveChanges(c call) []*Value {
	m.noteLaterSave(c, c.object(), c.Library.SavesPart)
	if content := m.contents(c.object()); content != nil && m.observing() {
		m.emit(&Writing{Call: c.event(), Content: content}, c.object(), content)
		for pending := range MarksOf[*Change](content) {
			m.noteSaved(pending)
		}
	}
	return c.ending(opaque())
}

// spend returns the fact that a write has used up its versions.
func (m *machine) spend(write *PastWrite) *fact {
	f := m.fact(claim{kind: spent, write: write})
	for _, o := range write.versions {
		o.version.spentBy = append(o.version.spentBy, f)
		m.written[o.Read] = append(m.written[o.Read], write.Site)
	}
	return f
}

func (m *machine) isDryRun(c call) bool {
	return c.arg(c.Library.Client).is(dryClient) || slices.ContainsFunc(c.args[min(c.Library.Object+1, len(c.args)):], func(option *Value) bool {
		return option.is(dryRun) || c.Library.Typed && option.Child("DryRun").truth == NonZero
	})
}

// applyReply puts the server's reply to a write where the library does.
func (m *machine) applyReply(c call, sent *Value, versions []Origin, results []*Value) {
	reply := opaque()
	reply.changedAt = m.tick()
	for _, o := range versions {
		reply.origins = append(reply.origins, newVersion(o.Read))
	}
	if o, ok := sent.Live(); ok && len(versions) == 0 {
		reply.origins = []Origin{newVersion(o.Read)} // its version had been cleared
	}
	for pending := range MarksOf[*Change](sent) {
		if kube.Under(pending.Path, kube.Status) == c.Library.Status {
			m.noteSaved(pending)
		}
	}
	if m.isOnPath() && sent.is(open) {
		reply.term, reply.exact = m.termOf(sent), &exact{sent: stored(sent, c.Library.Status)}
	}
	if c.Library.Typed {
		p := m.newPlace(reply)
		p.object.typeName = c.object().TypeName()
		results[0] = &Value{truth: Opaque, places: []*Place{p}}
	} else if len(reply.origins) > 0 {
		for _, p := range c.object().places {
			m.overwrite(c, p, reply)
		}
	} else if sent.Child(kube.Status) == zero {
		// An object that the code has built gets the status of the one that it is applied to.
		for _, p := range c.object().places {
			m.put(p.Child(kube.Status), opaque())
		}
	}
}

// stored returns what the server keeps of a live object that is sent to its status endpoint, or to the other one.
func stored(sent *Value, isStatus bool) *Value {
	old := sent.clone()
	old.fields = nil
	kept := sent.withChild(kube.Status, old.Child(kube.Status))
	if isStatus {
		kept = old.withChild(kube.Status, sent.Child(kube.Status))
	}
	for _, path := range []string{kube.Version, kube.Meta + ".Generation"} {
		kept = kept.withPart(path, valueOf(term.Set()))
	}
	return kept
}

// upsert is CreateOrUpdate or CreateOrPatch: a read, the mutate function, and a write.
func (m *machine) upsert(c call) ([]*Value, bool) {
	mutate := c.arg(c.Library.Callback)
	if len(mutate.funcs) > 0 && mutate.truth&Zero != 0 {
		// The paths that have no function may have another object, and do nothing to it.
		c.args = slices.Clone(c.args)
		c.args[c.Library.Object] = m.narrowedTo(c.object(), mutate)
	}
	object := c.object()
	m.readInto(c)
	unresolved := m.unresolved
	failure := zero
	if mutate != zero {
		finish := func(_ *frame, returned []*Value) []*Value { return c.ending(returned[0]) }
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
			m.always = always.union(m.lesson(failure, false, true).gains)
			m.emit(&Writing{Call: c.event(), Content: content, MutatesUnseen: m.unresolved > unresolved}, object, content)
			m.always = always
		}
		reply := opaque()
		reply.origins, reply.changedAt = content.origins, m.tick()
		for _, p := range object.places {
			m.put(p, reply)
		}
	}
	results := c.ending(opaque())
	if len(results) > 1 {
		results[0] = opaque().with(ofUpsert)
	}
	return results, true
}

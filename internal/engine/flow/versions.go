package flow

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// This file is about the requests that make a new version of an object and do not hand it back,
// and about the version of an object whose read is not seen.

// assumeVersion gives the object that an unseen caller passes a version, so that two writes of it can be told.
func (m *machine) assumeVersion(object *value.Value, typeName string) {
	read := &model.Read{Site: m.trace.Root.Site, Type: typeName, IsWorkload: m.Program.Workloads.Has(typeName), IsAssumed: true}
	read.First = read
	version := value.Unknown()
	version.Origins = []value.Origin{value.NewVersion(read).Below(kube.Version)}
	m.put(object.Places[0].At(kube.Version), version)
}

// versionsNamed returns the version of the live object that a request is for, without sending it.
// A clientset is given only its name, which must come from an object of the named type, if that is not "".
func (m *machine) versionsNamed(c call, name *value.Value, typeName string) []value.Origin {
	if !c.Library.Typed {
		if content := m.contents(c.object()); content != nil {
			return value.VersionsOf(content)
		}
		return nil
	}
	if len(name.Origins) != 1 || name.Origins[0].Path != kube.Name || name.Origins[0].Read.Type != typeName || typeName == "" {
		return nil
	}
	version := name.Origins[0]
	version.Path = kube.Version
	return []value.Origin{version}
}

// spendUnseen notes that such a request has used up some versions, unless it gives an error.
func (m *machine) spendUnseen(c call, err *value.Value, versions []value.Origin) {
	if len(versions) > 0 && m.observing() && !m.isDryRun(c) {
		m.spendUnless(c, err, &PastWrite{Site: c.site(), Library: c.Library, versions: versions, Time: m.tick()})
	}
}

// delete is a request to delete. An object with a finalizer stays, and gets a deletion timestamp.
func (m *machine) delete(c call) []*value.Value {
	m.takeStep(c)
	results := m.pure(c)
	versions := m.versionsNamed(c, c.object(), c.Resource)
	if len(results) == 1 && len(versions) == 0 && c.Library.Verb == "delete" {
		m.noteBlindDelete(c, results[0])
	}
	if len(results) != 1 || len(versions) == 0 {
		return results
	}
	// A second Delete changes nothing.
	if isDeleting, _ := c.at().Holds(Deleting(versions[0].Read)); isDeleting != model.Yes {
		m.spendUnseen(c, results[0], versions)
	}
	return results
}

// isOutlasted reports whether an object is still there after a write. A Delete needs a branch, before it or since, that has found a finalizer.
func (m *machine) isOutlasted(past *PastWrite) bool {
	if past.Library.Op != knowledge.Delete {
		return true
	}
	for a := m.known; a != nil; a = a.prior {
		if a.finalizerFound() == past.versions[0].Read {
			return true
		}
	}
	return false
}

// noteScaling looks at a write to another subresource. One to the scale changes the workload, and its reply is the scale.
func (m *machine) noteScaling(c call, err *value.Value) {
	if c.Library.Subresource == kube.ScaleSubresource {
		m.spendUnseen(c, err, m.versionsNamed(c, c.arg(c.Library.Object-1), c.Resource))
		return
	}
	isBody := func(part *value.Value, _ string) bool { return part.Is(value.OtherBody) }
	if c.arg(c.Library.Client).Text == kube.ScaleSubresource && m.hasOption(c, isBody) {
		m.spendUnseen(c, err, m.versionsNamed(c, nil, ""))
	}
}

// patchByName is a clientset's Patch.
func (m *machine) patchByName(c call) []*value.Value {
	err := value.Unknown()
	results := c.ending(err)
	versions := m.versionsNamed(c, c.arg(c.Library.Key), c.Type)
	if len(versions) == 0 || m.isDryRun(c) {
		return results
	}
	m.spendUnseen(c, err, versions)
	reply := value.Unknown()
	reply.Origins = []value.Origin{value.NewVersion(versions[0].Read)}
	results[0] = &value.Value{Truth: value.Opaque, Places: []*value.Place{m.newPlace(reply)}}
	results[0].Places[0].Object.TypeName = c.Type
	return results
}

package flow

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Judge is the one listener that can ask what would happen if a write failed.
type Judge interface {
	// Judge returns the write if it sends a version that can be stale, and otherwise nil. It must not keep its argument.
	Judge(*Sending) *model.Write
}

// Sending is a Create, an Update or a Patch that is about to be made.
type Sending struct {
	Call
	// Content is the object that is sent, or nil if that is not known.
	Content *value.Value
	// IsStored is false for a dry run, and for a subresource other than the status.
	IsStored bool
	// Versions holds the origins of the resourceVersion that goes with it. IsChecked is set if the server compares that with its own.
	Versions  []value.Origin
	IsChecked bool

	c call
}

func (m *machine) newSending(c call, content *value.Value) *Sending {
	s := &Sending{Call: c.event(), Content: content, c: c}
	s.IsStored = !m.isDryRun(c) && !c.arg(c.Library.Client).Is(value.OtherSubresource)
	if content != nil {
		s.Versions, s.IsChecked = m.versionsSent(c, content)
	}
	return s
}

// versionsSent returns the origins of the version that goes with a write, and whether the server checks it.
func (m *machine) versionsSent(c call, content *value.Value) (versions []value.Origin, isChecked bool) {
	versions = versionsIn(c, content)
	isChecked = c.Library.Op == knowledge.Update || c.patch().Text == kube.WholeMerge
	for patch := range value.MarksOf[*PatchBase](c.patch()) {
		if base := m.contents(patch.Base); patch.Locked && base != nil {
			versions, isChecked = value.VersionsOf(base), true
		}
	}
	return versions, isChecked
}

// versionsIn returns the origins of the version in the object of a write.
func versionsIn(c call, content *value.Value) []value.Origin {
	versions := value.VersionsOf(content)
	// What a caller passes to be created has none.
	if c.Library.Op == knowledge.Create && len(versions) > 0 && versions[0].Read.IsAssumed {
		return nil
	}
	return versions
}

// IsBesideCourse reports whether the run follows one path, and that is about another write or none.
func (s *Sending) IsBesideCourse() bool { return s.m.Course != nil && !s.m.isCourseWrite(s.c) }

// FailsOnCourse reports whether the run's one path is to go on with a Conflict from this write.
func (s *Sending) FailsOnCourse() bool { return s.m.isCourseWrite(s.c) && s.m.Course.Fails }

func (m *machine) isCourseWrite(c call) bool {
	return m.Course != nil && m.Course.Write != nil && c.site().IsSameWay(m.Course.Write)
}

// Loop returns the nearest function on the way here that is in a loop, or is a retry's attempt. It may return nil.
func (s *Sending) Loop() *program.Func {
	if fr := innermostLoop(s.c.fr); fr != nil {
		return fr.fn
	}
	return nil
}

// IsInRoot reports whether the root makes the write itself.
func (s *Sending) IsInRoot() bool { return s.c.fr.parent == nil }

// IsDetached reports whether a go statement lies on the way here.
func (s *Sending) IsDetached() bool {
	for fr := s.c.fr; fr != nil; fr = fr.parent {
		if fr.via != nil && fr.via.detached {
			return true
		}
	}
	return false
}

// SpentLimit returns the limit of steps if the run has used those up, and otherwise "".
func (s *Sending) SpentLimit() string {
	if s.m.trace.Steps > maxSteps {
		return stepLimit
	}
	return ""
}

// Try runs the rest of the root as a plan says, with no events, and then restores the state.
func (s *Sending) Try(plan Plan) *Trial {
	s.m.trials++
	err := newConflict()
	if plan.Succeeds {
		err = value.ZeroConstant
	}
	// An echo may be in any callee that writes, and only a trial with an aftermath steps into those.
	if len(plan.Stale) > 0 && plan.Aftermath == nil {
		plan.Aftermath = &Aftermath{deadline: s.m.trace.Steps + aftermathSteps}
	}
	return s.m.runTrial(&Trial{Plan: plan, m: s.m}, s.c, s.c.ending(err))
}

package keys

import (
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// premises says that the object exists, and has keys to lose.
func (s Subject) premises() []flow.Premise {
	return []flow.Premise{flow.Unless(flow.Missing(s.Read)), flow.Unless(flow.EmptyMap(s.Read, s.Part.Path))}
}

func (s Subject) readStep() rule.Evidence {
	return rule.ReadStep(s.Read, "someone else has added a key to its "+s.Part.Describe())
}

func (c *Comparison) step() rule.Evidence {
	return rule.Evidence{Site: c.Site, Message: "an exact comparison covers its " + c.Part.Describe() + ", so that key is a difference"}
}

// PathTo returns the path from the read, through the comparison, to one of its actions.
func (c *Comparison) PathTo(pass *rule.Pass, action *model.Site) *rule.Path {
	outcome := "the pass goes on to " + pass.Quote(action, "a write or a deletion") + ", which strips that key, or else is repeated on every pass"
	return &rule.Path{
		Steps:    []rule.Evidence{c.readStep(), c.step(), {Site: action, Message: outcome}},
		Premises: append(c.premises(), flow.Differs(c.Site)),
	}
}

// PathTo returns the path from the read, through the replacement, to one of its saves. With isCompared, the comparison is on it too.
func (r *Replacement) PathTo(save *model.Site, isCompared bool) *rule.Path {
	path := &rule.Path{Steps: []rule.Evidence{r.readStep()}, Premises: r.premises(), IsLongShot: r.MayBeUndone}
	if isCompared {
		path.Steps, path.Premises = append(path.Steps, r.Compared.step()), append(path.Premises, flow.Differs(r.Compared.Site))
	}
	if r.ByVersion {
		path.Steps = append(path.Steps, rule.Evidence{Site: save, Message: "an object that was built in memory, and lacks any key that others added, is written over the live one"})
		return path
	}
	path.Steps = append(path.Steps,
		rule.Evidence{Site: r.Site, Message: "an assignment replaces its " + r.Part.Describe() + " with a value that has none of the live keys"},
		rule.Evidence{Site: save, Message: "it is saved without that key"})
	return path
}

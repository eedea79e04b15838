package engine_test

import (
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rules"
	"github.com/reconcilelint/reconcilelint/internal/testmodule/snippet"
)

type observe func(flow.Event)

func (o observe) Observe(event flow.Event) { o(event) }

func surveyOf(o observe) *engine.Survey {
	return &engine.Survey{New: func() flow.Observer { return o }}
}

func TestAPanicLosesOneRule(t *testing.T) {
	project := snippet.Chain(t, write)
	for name, faulty := range map[string]*rule.Rule{
		"observer": {Name: "faulty", Survey: surveyOf(func(flow.Event) { panic("oops") }), Check: func(*rule.Pass) {}},
		"check":    {Name: "faulty", Check: func(*rule.Pass) { panic("oops") }},
	} {
		outcome := project.Analyze(driver.Options{Rules: append([]*rule.Rule{faulty}, rules.All()...)})
		if len(outcome.Findings) != 1 || len(outcome.Failures) != 1 ||
			outcome.Failures[0].Package != "the rule faulty" || !strings.Contains(outcome.Failures[0].Causes[0], "oops") {
			t.Errorf("a panic in the %s gives %d findings and %v", name, len(outcome.Findings), outcome.Failures)
		}
	}
}

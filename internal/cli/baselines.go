package cli

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/cli/baseline"
	"github.com/reconcilelint/reconcilelint/internal/cli/output"
	"github.com/reconcilelint/reconcilelint/internal/cli/sweep"
	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/driver/apply"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/rules"
)

// baselineOf returns the file that applies under some settings, or "".
func (l *linter) baselineOf(settings *config.Config) string {
	switch {
	case l.writeBaseline != "":
		return ""
	case l.namedBaseline() != "":
		return l.path(l.namedBaseline())
	case l.baseline == nil && settings.Baseline != "":
		return filepath.Join(settings.Dir, settings.Baseline)
	}
	return ""
}

func (l *linter) readBaseline(name string) (_ *baseline.Baseline, err error) {
	if l.accepted[name] == nil {
		l.accepted[name], err = baseline.Read(name)
	}
	return l.accepted[name], err
}

// checkBaselines finds a damaged one before the long work starts.
func (l *linter) checkBaselines() (err error) {
	if l.writeBaseline != "" {
		_, err = l.baselineToWrite()
	} else if name := l.baselineOf(l.settings); name != "" {
		_, err = l.readBaseline(name)
	}
	return err
}

// hideAccepted merges the parts, less what their baselines list.
func (l *linter) hideAccepted(parts []sweep.Part, run *output.Run) error {
	groups := map[string][]sweep.Part{}
	for _, part := range parts {
		name := l.baselineOf(part.Settings)
		groups[name] = append(groups[name], part)
	}
	var outcomes []*driver.Outcome
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		outcome := (&sweep.Result{Parts: groups[name]}).Merged()
		outcomes = append(outcomes, outcome)
		if name == "" {
			continue
		}
		accepted, err := l.readBaseline(name)
		if err != nil {
			return err
		}
		known, stale := accepted.Filter(outcome, func(ruleName string) bool {
			return !slices.ContainsFunc(groups[name], func(part sweep.Part) bool { return !isOn(part.Settings, ruleName) })
		})
		run.Known, run.Stale = append(run.Known, known...), append(run.Stale, stale...)
	}
	run.Outcome = driver.Merge(outcomes...)
	return nil
}

// isOn reports whether findings with a name, which is RULE or RULE/KIND, are looked for.
func isOn(settings *config.Config, name string) bool {
	name, kind, _ := strings.Cut(name, "/")
	isOff := slices.ContainsFunc(rules.All(), func(r *rule.Rule) bool { return r.Name == name && r.OffByDefault })
	return settings.Enabled(name, kind, !isOff)
}

func (l *linter) baselineToWrite() (*baseline.Baseline, error) {
	name := l.path(l.writeBaseline)
	if info, err := os.Stat(name); err != nil || info.Size() == 0 {
		return baseline.New(name), nil
	}
	accepted, err := l.readBaseline(name)
	if err != nil {
		return nil, fmt.Errorf("%w; remove the file to start a new baseline", err)
	}
	return accepted, nil
}

func (l *linter) recordBaseline(run *output.Run) error {
	l.progress.stop()
	accepted, err := l.baselineToWrite()
	if err != nil {
		return err
	}
	accepted.Record(run.Outcome)
	if err := apply.WriteFile(l.path(l.writeBaseline), accepted.Text()); err != nil {
		return err
	}
	recorded := "Recorded " + output.Count(len(run.Findings), "finding") + "."
	if filepath.Join(l.settings.Dir, l.settings.Baseline) != l.path(l.writeBaseline) {
		recorded += fmt.Sprintf(" Gate new ones with -baseline %s, or with the baseline setting.", l.writeBaseline)
	}
	tell(append(output.Unseen(run), recorded)...)
	return nil
}

package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/reconcilelint/reconcilelint/internal/cli/baseline"
	"github.com/reconcilelint/reconcilelint/internal/cli/revision"
	"github.com/reconcilelint/reconcilelint/internal/cli/sweep"
	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/driver/load"
	"github.com/reconcilelint/reconcilelint/internal/report"
)

// earlier is what some modules had where the branch started, under today's settings.
type earlier struct {
	findings []*report.Finding
	tree     *revision.Tree
}

func (l *linter) lintEarlier(ctx context.Context, modules []string) (_ *earlier, err error) {
	l.progress.set("checking out " + l.newFrom)
	tree, err := revision.Open(ctx, l.dir, l.newFrom)
	if err != nil {
		return nil, fmt.Errorf("-new-from: %w", err)
	}
	defer func() { err = errors.Join(err, tree.Close()) }()
	then, settings := &earlier{tree: tree}, l.settingsIn(tree)
	for _, root := range modules {
		definition := tree.Then(filepath.Join(root, "go.mod"))
		if _, err := os.Stat(definition); err != nil {
			continue // the module is new
		}
		result, err := sweep.Sweep{
			Dir: filepath.Dir(definition), Patterns: []string{everything}, Settings: settings, Progress: l.progress.set,
			Workspace: tree.Then(os.Getenv("GOWORK")),
		}.Run(ctx)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, load.ErrNoPackages):
			continue
		case err != nil:
			return nil, fmt.Errorf("-new-from: at %s: %w", tree.Commit, err)
		}
		outcome := result.Merged()
		for _, failure := range outcome.Failures {
			l.warnings = append(l.warnings, fmt.Sprintf("%s was not analysed in full at %s, so findings that it had then may count as new: %s",
				failure.Package, tree.Commit, failure.Causes[0]))
		}
		then.findings = append(then.findings, outcome.Findings...)
	}
	return then, nil
}

// settingsIn returns today's settings for the folders of a revision, so that turning a rule on makes no finding new.
func (l *linter) settingsIn(tree *revision.Tree) func(string) (*config.Config, error) {
	moved := map[*config.Config]*config.Config{}
	return func(dir string) (*config.Config, error) {
		today, err := l.settingsFor(tree.Now(dir))
		if err == nil && moved[today] == nil {
			settings := *today
			settings.AllModules = false
			if today.Dir != "" {
				settings.Dir = tree.Then(today.Dir)
			}
			moved[today] = &settings
		}
		return moved[today], err
	}
}

// hide removes the findings that were there before, and returns their number.
func (e *earlier) hide(outcome *driver.Outcome, dir string) int {
	texts := map[string][]byte{}
	for _, f := range outcome.Findings {
		texts[f.AtSite().Pos.File] = f.AtSite().File.Content
	}
	accepted := baseline.New(filepath.Join(dir, "earlier"))
	accepted.InAnyFile = true
	for _, f := range e.findings {
		site := f.AtSite()
		now := *site
		now.Pos.File, now.Caller = e.tree.Now(site.Pos.File), f.Caller
		entry := accepted.EntryOf(&now)
		if text := texts[now.Pos.File]; text != nil {
			entry.Line = revision.Follow(site.File.Content, text, site.Pos.Offset)
		}
		accepted.Entries = append(accepted.Entries, entry)
	}
	hidden, _ := accepted.Filter(outcome, func(string) bool { return false })
	return len(hidden)
}

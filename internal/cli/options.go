package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/driver/load"
	"github.com/reconcilelint/reconcilelint/internal/report/rules"
)

// options is a checked command line, with the configuration under it.
type options struct {
	dir           string
	patterns      []string
	settings      *config.Config
	format        string
	fix, diff     bool
	verbose       bool
	baseline      string
	writeBaseline string
}

// parseOptions reads the command line of a command that has some formats, and a usual one.
func parseOptions(args []string, usual string, formats []string) (*options, error) {
	o := &options{}
	var enable, disable []string
	var file string
	var overrides []func(*config.Config)
	flags := newFlags()
	flags.StringVar(&o.dir, "C", ".", "")
	flags.StringVar(&o.format, "format", usual, "")
	flags.BoolVar(&o.fix, "fix", false, "")
	flags.BoolVar(&o.diff, "diff", false, "")
	flags.BoolVar(&o.verbose, "v", false, "")
	flags.StringVar(&o.baseline, "baseline", "", "")
	flags.StringVar(&o.writeBaseline, "write-baseline", "", "")
	flags.StringVar(&file, "config", "", "")
	flags.Func("enable", "", ruleList(&enable))
	flags.Func("disable", "", ruleList(&disable))
	flags.Func("fail-on", "", func(value string) error {
		severity, err := config.ParseSeverity(value, config.Never)
		overrides = append(overrides, func(c *config.Config) { c.FailOn = severity })
		return err
	})
	flags.Func("tags", "", func(value string) error {
		overrides = append(overrides, func(c *config.Config) { c.Tags = config.SplitList(value) })
		return nil
	})
	toggle := func(name string, setting func(*config.Config) *bool) {
		flags.BoolFunc(name, "", func(value string) error {
			on, err := strconv.ParseBool(value)
			overrides = append(overrides, func(c *config.Config) { *setting(c) = on })
			return err
		})
	}
	toggle("tests", func(c *config.Config) *bool { return &c.Tests })
	toggle("unsafe-fixes", func(c *config.Config) *bool { return &c.UnsafeFixes })
	var err error
	if o.patterns, err = parse(flags, args); err != nil {
		return nil, err
	}
	if len(o.patterns) == 0 {
		o.patterns = []string{"./..."}
	}
	if err := o.check(formats); err != nil {
		return nil, err
	}
	if o.dir, err = workingDirectory(o.dir); err != nil {
		return nil, err
	}
	if file != "" {
		o.settings, err = config.Load(o.path(file), rules.Names())
	} else {
		o.settings, err = config.Find(o.dir, rules.Names())
	}
	if err != nil {
		return nil, err
	}
	o.settings.Switch(enable, disable)
	for _, override := range overrides {
		override(o.settings)
	}
	return o, nil
}

func ruleList(target *[]string) func(string) error {
	return func(list string) error {
		names, err := config.RuleNames(list, rules.Names())
		*target = append(*target, names...)
		return err
	}
}

func (o *options) check(formats []string) error {
	switch {
	case !slices.Contains(formats, o.format):
		return fmt.Errorf("unknown format %q; use one of %s", o.format, strings.Join(slices.Sorted(slices.Values(formats)), ", "))
	case o.diff && o.format != "text":
		return errors.New("-diff prints a diff, so it cannot be combined with -format")
	case o.writeBaseline != "" && (o.fix || o.diff || o.baseline != ""):
		return errors.New("-write-baseline cannot be combined with -fix, -diff or -baseline")
	case strings.HasSuffix(o.writeBaseline, "..."), strings.HasSuffix(o.baseline, "..."):
		return errors.New("a baseline flag takes the name of a file, not a package pattern")
	}
	return nil
}

// onlyPrints returns an error for the flags that only linting takes.
func (o *options) onlyPrints() error {
	if o.fix || o.diff || o.baseline+o.writeBaseline != "" {
		return errors.New("this command only prints, and takes no fix or baseline flag")
	}
	return nil
}

func (o *options) request(patterns ...string) load.Request {
	return load.Request{Dir: o.dir, Patterns: patterns, Tags: o.settings.Tags, Tests: o.settings.Tests, Progress: func(string) {}}
}

// workingDirectory resolves links, as the go command does not follow one that a pattern starts at.
func workingDirectory(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// path resolves a file named on the command line.
func (o *options) path(name string) string {
	if !filepath.IsAbs(name) {
		return filepath.Join(o.dir, name)
	}
	if dir, err := filepath.EvalSymlinks(filepath.Dir(name)); err == nil {
		return filepath.Join(dir, filepath.Base(name))
	}
	return name
}

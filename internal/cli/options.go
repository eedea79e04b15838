package cli

import (
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/cli/sweep"
	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/driver/load"
	"github.com/reconcilelint/reconcilelint/internal/rules"
)

const everything = "./..."

// options is a checked command line, with the configuration under it.
type options struct {
	dir      string
	patterns []string
	// settings are those of the working directory.
	settings            *config.Config
	format              string
	fix, diff           bool
	verbose, statistics bool
	// baseline is nil without the flag, and "" if that turns the setting off.
	baseline      *string
	writeBaseline string
	newFrom       string

	// file is the configuration for all folders, or "". loaded holds each that has been read, under the overrides.
	file      string
	overrides []func(*config.Config)
	loaded    map[string]*config.Config
}

// parseOptions reads the command line of a command that has some formats, and a usual one. own defines the flags that only it has.
func parseOptions(args []string, usual string, formats []string, own ...func(*flag.FlagSet)) (*options, error) {
	o := &options{loaded: map[string]*config.Config{}}
	var enable, disable []string
	flags := newFlags()
	flags.StringVar(&o.dir, "C", ".", "")
	flags.StringVar(&o.format, "format", usual, "")
	flags.BoolVar(&o.fix, "fix", false, "")
	flags.BoolVar(&o.diff, "diff", false, "")
	for _, define := range own {
		define(flags)
	}
	flags.BoolVar(&o.verbose, "v", false, "")
	flags.BoolVar(&o.statistics, "statistics", false, "")
	flags.StringVar(&o.newFrom, "new-from", "", "")
	flags.Func("baseline", "", func(name string) error {
		o.baseline = &name
		return nil
	})
	flags.StringVar(&o.writeBaseline, "write-baseline", "", "")
	flags.StringVar(&o.file, "config", "", "")
	flags.Func("enable", "", ruleList(&enable))
	flags.Func("disable", "", ruleList(&disable))
	flags.Func("fail-on", "", func(value string) error {
		severity, err := config.ParseSeverity(value, config.Never)
		o.overrides = append(o.overrides, func(c *config.Config) { c.FailOn = severity })
		return err
	})
	flags.Func("tags", "", func(value string) error {
		o.overrides = append(o.overrides, func(c *config.Config) { c.Tags = config.SplitList(value) })
		return nil
	})
	toggle := func(name string, setting func(*config.Config) *bool) {
		flags.BoolFunc(name, "", func(value string) error {
			on, err := strconv.ParseBool(value)
			o.overrides = append(o.overrides, func(c *config.Config) { *setting(c) = on })
			return err
		})
	}
	toggle("tests", func(c *config.Config) *bool { return &c.Tests })
	toggle("unsafe-fixes", func(c *config.Config) *bool { return &c.UnsafeFixes })
	toggle("all-modules", func(c *config.Config) *bool { return &c.AllModules })
	var err error
	o.patterns, err = parse(flags, args)
	if err != nil {
		return nil, err
	}
	if len(o.patterns) == 0 {
		o.patterns = []string{everything}
	}
	if err := o.check(usual, formats); err != nil {
		return nil, err
	}
	o.dir, err = workingDirectory(o.dir)
	if err != nil {
		return nil, err
	}
	o.overrides = append(o.overrides, func(c *config.Config) { c.Switch(enable, disable) })
	o.settings, err = o.settingsFor(o.dir)
	return o, err
}

// settingsFor returns those of the file that is nearest to a folder, under the flags.
func (o *options) settingsFor(dir string) (settings *config.Config, err error) {
	name := config.Locate(dir)
	if o.file != "" {
		name = o.path(o.file)
	}
	if o.loaded[name] != nil {
		return o.loaded[name], nil
	}
	settings = config.Default()
	if name != "" {
		if settings, err = config.Load(name, rules.Names()); err != nil {
			return nil, err
		}
	}
	for _, override := range o.overrides {
		override(settings)
	}
	o.loaded[name] = settings
	return settings, nil
}

// namedBaseline returns the value of -baseline, or "".
func (o *options) namedBaseline() string {
	if o.baseline == nil {
		return ""
	}
	return *o.baseline
}

func ruleList(target *[]string) func(string) error {
	return func(list string) error {
		names, err := config.RuleNames(list, rules.Names())
		*target = append(*target, names...)
		return err
	}
}

func (o *options) check(usual string, formats []string) error {
	switch {
	case !slices.Contains(formats, o.format):
		return fmt.Errorf("unknown format %q; use one of %s", o.format, strings.Join(slices.Sorted(slices.Values(formats)), ", "))
	case o.diff && o.format != usual:
		return errors.New("-diff prints a diff, so it cannot be combined with -format")
	case o.statistics && (o.diff || o.format != "text" || o.writeBaseline != ""):
		return errors.New("-statistics prints a table, so it cannot be combined with -format, -diff or -write-baseline")
	case o.writeBaseline != "" && (o.fix || o.diff || o.namedBaseline()+o.newFrom != ""):
		return errors.New("-write-baseline cannot be combined with -fix, -diff, -baseline or -new-from")
	case strings.HasSuffix(o.writeBaseline, "..."), strings.HasSuffix(o.namedBaseline(), "..."):
		return errors.New("a baseline flag takes the name of a file, not a package pattern")
	}
	return nil
}

// onlyPrints returns an error for the flags that only linting takes.
func (o *options) onlyPrints() error {
	if o.fix || o.diff || o.statistics || o.namedBaseline()+o.writeBaseline+o.newFrom != "" {
		return errors.New("this command only prints, and takes no fix or baseline flag, nor -new-from or -statistics")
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
func (o *options) path(name string) string { return sweep.Resolve(o.dir, name) }

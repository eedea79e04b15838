package baseline

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/reconcilelint/reconcilelint/internal/report"
)

const (
	header = `# Findings that reconcilelint -baseline accepts. Renew with -write-baseline.
# One a line: file, rule, function, digests of the code and of its surroundings, and any caller at fault. Order does not matter.
`
	formatVersion = "3"
	maxFileSize   = 16 << 20
)

var entryPattern = regexp.MustCompile(`^(.+?)\s+([a-z]+(?:/[a-z]+)?)\s+(\S+)\s+([0-9a-f]{12})(?:\s+([0-9a-f]{18}))?(?:\s+from\s+(\S+)\s+([0-9a-f]{18}))?$`)

// New returns an empty baseline that is to be stored at path.
func New(path string) *Baseline { return &Baseline{dir: filepath.Dir(resolve(path))} }

// Read reads the baseline at an absolute path.
func Read(path string) (*Baseline, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s: larger than the limit of 16 MiB", path)
	}
	raw, err := os.ReadFile(path)
	if err == nil {
		raw, _, err = transform.Bytes(textunicode.BOMOverride(textunicode.UTF8.NewDecoder()), raw)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the baseline: %w", err)
	}
	b := New(path)
	versioned := false
	for i, line := range strings.Split(string(raw), "\n") {
		line = strings.TrimSpace(line)
		fail := func(cause string) error { return fmt.Errorf("%s:%d: damaged baseline: %s", path, i+1, cause) }
		fields, match := strings.Fields(line), entryPattern.FindStringSubmatch(line)
		switch {
		case line == "" || line[0] == '#':
		case strings.HasPrefix(line, "<<<<<<<") || strings.HasPrefix(line, "=======") || strings.HasPrefix(line, ">>>>>>>"):
			return nil, fail("an unresolved merge conflict; keep the lines of both sides")
		case len(fields) == 2 && fields[0] == "version":
			// Earlier versions only lack the last fields.
			versioned = true
			if !slices.Contains([]string{"1", "2", formatVersion}, fields[1]) {
				return nil, fmt.Errorf("%s:%d: the baseline has version %s, but this release reads versions up to %s", path, i+1, fields[1], formatVersion)
			}
		case !versioned:
			return nil, fail(`want a "version" line first`)
		case match == nil:
			return nil, fail("want a file, a rule, a function and their digests")
		default:
			if unquoted, err := strconv.Unquote(match[1]); err == nil {
				match[1] = unquoted
			}
			b.Entries = append(b.Entries, Entry{
				File: match[1], Name: match[2], Func: match[3], Code: match[4], Surroundings: report.Surroundings(match[5]),
				Caller: match[6], AroundCall: report.Surroundings(match[7]),
			})
		}
	}
	if !versioned {
		return nil, fmt.Errorf(`%s: damaged baseline: it has no "version" line`, path)
	}
	return b, nil
}

// Text returns the baseline as it is stored. A blank line between functions keeps
// git from seeing a conflict in changes to neighbouring ones.
func (b *Baseline) Text() []byte {
	slices.SortFunc(b.Entries, func(x, y Entry) int {
		return cmp.Or(cmp.Compare(x.File, y.File), cmp.Compare(x.Func, y.Func), cmp.Compare(x.Name, y.Name), cmp.Compare(x.Code, y.Code),
			cmp.Compare(x.Surroundings, y.Surroundings), cmp.Compare(x.Caller, y.Caller), cmp.Compare(x.AroundCall, y.AroundCall))
	})
	text := []byte(header + "version " + formatVersion + "\n")
	for i, e := range b.Entries {
		if i == 0 || b.Entries[i-1].File != e.File || b.Entries[i-1].Func != e.Func {
			text = append(text, '\n')
		}
		if quoted := strconv.Quote(e.File); quoted != `"`+e.File+`"` || strings.ContainsAny(e.File, " #<=>'`") {
			e.File = quoted
		}
		fields := []string{e.File, e.Name, e.Func, e.Code, string(e.Surroundings)}
		if e.Caller != "" {
			fields = append(fields, "from", e.Caller, string(e.AroundCall))
		}
		text = fmt.Appendln(text, strings.TrimSpace(strings.Join(fields, " ")))
	}
	return text
}

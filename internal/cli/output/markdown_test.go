package output

import (
	"regexp"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/rules"
)

func TestRenderedPagesKeepTheirWords(t *testing.T) {
	const width = 60
	word := regexp.MustCompile(`\w+`)
	// A link's target and a table's header are not shown.
	hidden := regexp.MustCompile("\\]\\([^)]*\\)|```\\w+|(?m)^.*\\n\\|---.*")
	for _, r := range rules.All() {
		rendered := Markdown(r.Section(), width)
		rest := rendered
		for _, due := range word.FindAllString(hidden.ReplaceAllString(r.Section(), " "), -1) {
			var isThere bool
			if _, rest, isThere = strings.Cut(rest, due); !isThere {
				t.Fatalf("%s has lost %q:\n%s", r.Name, due, rendered)
			}
		}
		if markup := regexp.MustCompile("(?m)^#|```|\\]\\(|\\|---").FindString(rendered); markup != "" {
			t.Errorf("%s still has %q", r.Name, markup)
		}
	}
}

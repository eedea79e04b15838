package cli

import (
	"strings"
	"testing"
)

func TestEachCommandHasHelp(t *testing.T) {
	for name := range subcommands {
		if name = strings.TrimLeft(name, "-"); name == "help" {
			continue
		}
		if !strings.Contains(helpOf(name), "Usage:\n  reconcilelint "+name) {
			t.Errorf("%s has no help of its own", name)
		}
		if !strings.Contains(helpOf(""), "\n  "+name+" ") {
			t.Errorf("the main help does not list %s", name)
		}
	}
}

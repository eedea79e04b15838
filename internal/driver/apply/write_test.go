package apply

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWriteRefusesAChangedFile(t *testing.T) {
	dir := t.TempDir()
	created, edited := filepath.Join(dir, "new.go"), filepath.Join(dir, "old.go")
	if err := os.WriteFile(edited, []byte("saved meanwhile"), 0o644); err != nil {
		t.Fatal(err)
	}
	err := Write([]File{{Name: created, After: []byte("new")}, {Name: edited, Before: []byte("as read"), After: []byte("fixed")}})
	if err == nil || !strings.Contains(err.Error(), "changed while it was being fixed") {
		t.Errorf("got %v", err)
	}
	text, _ := os.ReadFile(edited)
	if entries, _ := os.ReadDir(dir); len(entries) != 1 || string(text) != "saved meanwhile" {
		t.Errorf("the folder has %v, and the file %q", entries, text)
	}
}

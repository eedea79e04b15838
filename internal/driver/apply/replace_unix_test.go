//go:build unix

package apply

import (
	"os"
	"path/filepath"
	"testing"
)

func TestFilesKeepTheirOwner(t *testing.T) {
	const user, group = 1234, 5678
	dir := t.TempDir()
	old, added := filepath.Join(dir, "old.go"), filepath.Join(dir, "internal", "helpers", "new.go")
	if err := os.WriteFile(old, nil, 0o640); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{dir, old} {
		if err := os.Chown(name, user, group); err != nil {
			t.Skip("only root can give a file away:", err)
		}
	}
	if err := Write([]File{{Name: old, Before: []byte{}, After: []byte("a")}, {Name: added, After: []byte("b")}}); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{old, added, filepath.Dir(added), filepath.Join(dir, "internal")} {
		if gotUser, gotGroup, _ := ownerOf(name); gotUser != user || gotGroup != group {
			t.Errorf("%s belongs to %d:%d", name, gotUser, gotGroup)
		}
	}
}

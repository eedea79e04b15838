package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestCopyCheckout(t *testing.T) {
	from, to := t.TempDir(), t.TempDir()
	original := filepath.Join(from, "config", "role.yaml")
	must(t, os.Mkdir(filepath.Join(from, ".git"), 0o755))
	must(t, os.Mkdir(filepath.Join(from, "config"), 0o755))
	must(t, os.WriteFile(original, []byte("original"), 0o644))
	for name, target := range map[string]string{"file": original, "folder": filepath.Dir(original), "dangling": "missing"} {
		if err := os.Symlink(target, filepath.Join(from, name)); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	}
	must(t, copyCheckout(to, from))

	if _, err := os.Lstat(filepath.Join(to, ".git")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf(".git was copied: %v", err)
	}
	for _, name := range []string{"file", "folder/role.yaml"} {
		if got := read(t, filepath.Join(to, name)); got != "original" {
			t.Errorf("%s holds %q", name, got)
		}
		must(t, os.WriteFile(filepath.Join(to, name), []byte("edited"), 0o644))
		if read(t, original) != "original" {
			t.Fatalf("an edit of %s reached the checkout", name)
		}
	}
	if err := copyCheckout(to, from); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a second copy to one folder gave %v", err)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

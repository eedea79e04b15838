package install

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
)

func TestSearchLeavesOutWhatIsNotShipped(t *testing.T) {
	shipped := []string{"charts/latest/role.yaml", "integration/role.yaml", "operator/config/role.yaml"}
	files := fstest.MapFS{}
	for _, name := range append([]string{
		"operator/go.mod", "other/go.mod", "other/role.yaml", "older/Gopkg.toml", "older/role.yaml",
		"test/role.yaml", "inttest/role.yaml", "smoke-tests/role.yaml", "operator/e2e/role.yaml", "operator/vendor/role.yaml", ".github/role.yaml",
	}, shipped...) {
		files[name] = &fstest.MapFile{}
	}
	repository := t.TempDir()
	if err := os.CopyFS(repository, files); err != nil {
		t.Fatal(err)
	}
	for i, name := range shipped {
		shipped[i] = filepath.Join(repository, name)
	}
	found, err := Search{Repository: repository, Module: filepath.Join(repository, "operator")}.Files()
	if err != nil || !slices.Equal(found, shipped) {
		t.Errorf("found %v, %v; want %v", found, err, shipped)
	}
}

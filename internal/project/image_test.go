package project

import (
	"os"
	"path/filepath"
	"testing"
)

func indexOf(t *testing.T, files map[string]string) *Index {
	t.Helper()
	root := t.TempDir()
	files["go.mod"] = "module example.com/m\n"
	for name, text := range files {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return Find(root).NewIndex(nil)
}

func TestShipsWith(t *testing.T) {
	for name, row := range map[string]struct {
		files map[string]string
		want  bool
	}{
		"no Dockerfile":        {map[string]string{}, true},
		"everything":           {map[string]string{"Dockerfile": "FROM go\nCOPY . ."}, true},
		"the parent":           {map[string]string{"Dockerfile": "FROM go\ncopy --chown=1 ./internal /src"}, true},
		"another image":        {map[string]string{"Dockerfile": "FROM go\nCOPY agent/ agent/"}, true},
		"a commented line":     {map[string]string{"Dockerfile": "FROM go\n# COPY internal/controller/ c/"}, true},
		"a later stage":        {map[string]string{"Dockerfile": "FROM go AS a\nCOPY . .\nFROM scratch\nCOPY --from=a internal/controller /"}, true},
		"only the controller":  {map[string]string{"Dockerfile": "FROM go\nCOPY internal/controller/ internal/controller/"}, false},
		"saved on Windows":     {map[string]string{"Dockerfile": "\ufeffFROM go\r\nCOPY api \\\r\n  internal/controller /src/\r\n"}, false},
		"a list":               {map[string]string{"Containerfile": "FROM go\nCOPY [\"internal/controller\", \"/src\"]"}, false},
		"a variable, far down": {map[string]string{"build/images/op/Dockerfile": "FROM go\nARG SRC=internal/controller\nCOPY ${SRC} /src"}, false},
		"a mount":              {map[string]string{"Dockerfile": "FROM go\nRUN --mount=source=internal/controller,target=/src go build"}, false},
		"an allow list":        {map[string]string{"Dockerfile": "FROM go\nCOPY . .", ".dockerignore": "**\n!internal/controller"}, false},
	} {
		x := indexOf(t, row.files)
		if got := x.ShipsWith(filepath.Join(x.Root, "internal/controller/a.go"), filepath.Join(x.Root, "internal/helpers/b.go")); got != row.want {
			t.Errorf("%s: got %v, want %v", name, got, row.want)
		}
	}
}

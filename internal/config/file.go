package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"go.yaml.in/yaml/v3"
)

// FileName is the name of the configuration file.
const FileName = ".reconcilelint.yaml"

const maxFileSize = 1 << 20

// Locate returns the nearest configuration file in dir or above it, or "".
func Locate(dir string) string {
	if path := LocateIn(dir); path != "" || filepath.Dir(dir) == dir {
		return path
	}
	return Locate(filepath.Dir(dir))
}

// LocateIn returns the configuration file in dir itself, or "".
func LocateIn(dir string) string {
	for _, name := range []string{FileName, ".reconcilelint.yml"} {
		if _, err := os.Lstat(filepath.Join(dir, name)); !errors.Is(err, fs.ErrNotExist) {
			return filepath.Join(dir, name)
		}
	}
	return ""
}

// Find returns the configuration that applies in dir. rules lists the valid
// names of rules and kinds.
func Find(dir string, rules []string) (*Config, error) {
	if path := Locate(dir); path != "" {
		return Load(path, rules)
	}
	return Default(), nil
}

// Load reads a configuration file.
func Load(path string, rules []string) (*Config, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s: larger than the limit of 1 MiB", path)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading the configuration: %w", err)
	}
	c, err := Parse(path, text, rules)
	if err != nil {
		return nil, err
	}
	for _, name := range c.Manifests {
		if _, err := os.Stat(filepath.Join(filepath.Dir(path), name)); err != nil {
			return nil, fmt.Errorf("%s: manifests: %w", path, err)
		}
	}
	c.Dir, err = filepath.Abs(filepath.Dir(path))
	return c, err
}

// Parse reads a configuration. name stands for the text in errors.
func Parse(name string, text []byte, rules []string) (*Config, error) {
	var settings *yaml.Node
	for stream := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := stream.Decode(&document); errors.Is(err, io.EOF) {
			return Decode(name, settings, rules)
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if root := document.Content[0]; !isNull(root) {
			if settings != nil {
				return nil, fmt.Errorf("%s:%d: a second YAML document; keep all settings in one", name, root.Line)
			}
			settings = root
		}
	}
}

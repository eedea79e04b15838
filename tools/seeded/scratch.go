package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// copyCheckout copies a checkout without .git. It overwrites no file.
func copyCheckout(to, from string) error {
	if err := os.MkdirAll(to, 0o755); err != nil {
		return err
	}
	to, from = absolute(to), absolute(from)
	return fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		original, target := filepath.Join(from, name), filepath.Join(to, name)
		skipped := entry.Name() == ".git" || original == to
		switch {
		case skipped && entry.IsDir():
			return fs.SkipDir
		case skipped:
			return nil
		case entry.IsDir():
			return os.MkdirAll(target, 0o755)
		}
		info, err := os.Stat(original)
		switch {
		case err != nil && entry.Type() == fs.ModeSymlink:
			return nil // it leads nowhere
		case err != nil:
			return err
		case info.IsDir():
			// A link to a folder can stay one: neither ./... nor a sweep enters it.
			return os.Symlink(relocate(absolute(original), from, to), target)
		case info.Mode().IsRegular():
			// A link to a file becomes a file, so that an edit cannot reach the original.
			return copyFile(target, original)
		}
		return nil
	})
}

// relocate returns where a path under from lies under to. It leaves other paths alone.
func relocate(path, from, to string) string {
	if name, err := filepath.Rel(from, path); err == nil && filepath.IsLocal(name) {
		return filepath.Join(to, name)
	}
	return path
}

func copyFile(to, from string) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return errors.Join(err, in.Close())
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, in.Close(), out.Close())
}

// absolute also resolves links, as the go command does in the paths that it prints.
func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

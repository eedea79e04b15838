package apply

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
)

// Writable returns an error for a file that is marked read-only. Replacing it by
// a rename would succeed, against its owner's wish.
func Writable(name string) error {
	info, err := os.Stat(name)
	if err == nil && info.Mode().Perm()&0o200 == 0 {
		return errors.New("the file is read-only")
	}
	return nil
}

// Write replaces each file atomically. It writes nothing if any file has changed
// since it was read.
func Write(files []File) error {
	for _, file := range files {
		current, err := os.ReadFile(file.Name)
		if err != nil && (file.Before != nil || !errors.Is(err, fs.ErrNotExist)) {
			return err
		}
		if !bytes.Equal(current, file.Before) {
			return fmt.Errorf("%s changed while it was being fixed; nothing was written", file.Name)
		}
	}
	for _, file := range files {
		var err error
		if file.After != nil {
			err = WriteFile(file.Name, file.After)
		} else if file.Before != nil {
			err = os.Remove(file.Name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// WriteFile creates or atomically replaces a file. It keeps the file's mode and owner, and writes through a symbolic link.
func WriteFile(name string, content []byte) error {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	if err := makeFolder(filepath.Dir(name)); err != nil {
		return err
	}
	return replace(name, content)
}

func makeFolder(name string) error {
	if _, err := os.Stat(name); err == nil {
		return nil
	}
	if err := makeFolder(filepath.Dir(name)); err != nil {
		return err
	}
	if err := os.Mkdir(name, 0o755); err != nil {
		return err
	}
	inheritOwner(name)
	return nil
}

// Diff prints the files as a unified diff. relative spells a file's name.
func Diff(w io.Writer, files []File, relative func(string) string) error {
	for _, file := range files {
		from, to := inHeader("a/"+relative(file.Name)), inHeader("b/"+relative(file.Name))
		if file.After == nil {
			to = "/dev/null"
		}
		if file.Before == nil {
			from = "/dev/null"
		}
		before, after := string(file.Before), string(file.After)
		diff, err := udiff.ToUnified(from, to, before, udiff.Lines(before, after), udiff.DefaultContextLines)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(w, diff); err != nil {
			return err
		}
	}
	return nil
}

// inHeader spells a file's name as git does in a diff.
func inHeader(name string) string {
	isSpecial := func(r rune) bool { return r == '"' || r == '\\' || !unicode.IsPrint(r) }
	switch {
	case strings.ContainsFunc(name, isSpecial):
		quoted := []byte{'"'}
		for _, b := range []byte(name) {
			if b >= utf8.RuneSelf || isSpecial(rune(b)) {
				quoted = fmt.Appendf(quoted, `\%03o`, b)
			} else {
				quoted = append(quoted, b)
			}
		}
		return string(quoted) + `"`
	case strings.Contains(name, " "):
		return name + "\t" // marks the end of the name
	}
	return name
}

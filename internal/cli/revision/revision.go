// Package revision gives the files of a git repository as they were where a branch started.
package revision

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Tree is a copy of a revision, outside the repository.
type Tree struct {
	// Commit is the revision, in short.
	Commit string
	// root is that of the working tree, and dir that of the copy, which lies in scratch.
	root, dir, scratch string
	// renamed holds the present name of each file that has moved, by its earlier one. Both are relative.
	renamed map[string]string
}

// Open copies the commit at which the history of the working tree in dir parts from that of rev. It changes nothing in the repository.
func Open(ctx context.Context, dir, rev string) (*Tree, error) {
	t := &Tree{root: dir, renamed: map[string]string{}}
	root, err := t.git(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	t.root, err = filepath.EvalSymlinks(root)
	if err != nil {
		return nil, err
	}
	if _, err := t.git(ctx, "rev-parse", "--verify", "--end-of-options", rev+"^{commit}"); err != nil {
		return nil, fmt.Errorf("%s is no commit of this clone; check its name, or fetch it: %w", rev, err)
	}
	// During a merge, the working tree has the history of both its parents.
	parents := []string{"HEAD"}
	if merged, err := t.git(ctx, "rev-parse", "--quiet", "--verify", "MERGE_HEAD"); err == nil {
		parents = append(parents, merged)
	}
	base, err := t.git(ctx, slices.Concat([]string{"merge-base", "--end-of-options", rev}, parents)...)
	if err != nil {
		return nil, fmt.Errorf("no commit is known that %s and HEAD share; a shallow clone needs more history: %w", rev, err)
	}
	t.scratch, err = os.MkdirTemp("", "reconcilelint-")
	if err != nil {
		return nil, err
	}
	t.Commit = base[:min(len(base), 10)]
	if err := cmp.Or(t.checkOut(ctx, base), t.findRenames(ctx, base)); err != nil {
		return nil, errors.Join(err, t.Close())
	}
	return t, nil
}

// Close removes the copy.
func (t *Tree) Close() error { return os.RemoveAll(t.scratch) }

func (t *Tree) git(ctx context.Context, args ...string) (string, error) {
	return t.gitWith(ctx, nil, args...)
}

func (t *Tree) gitWith(ctx context.Context, env []string, args ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir, command.Stderr = t.root, &stderr
	// A hook's variables are meant for the folder that git has started it in.
	command.Env = append(slices.DeleteFunc(command.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	}), env...)
	out, err := command.Output()
	if err != nil {
		isCommand := func(arg string) bool { return !strings.HasPrefix(arg, "-") && !strings.Contains(arg, "=") }
		return "", fmt.Errorf("git %s: %s", args[slices.IndexFunc(args, isCommand)], cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}

func (t *Tree) checkOut(ctx context.Context, commit string) error {
	scratch, err := filepath.EvalSymlinks(t.scratch)
	if err != nil {
		return err
	}
	t.dir, err = amongNeighbours(t.root, filepath.Join(scratch, "tree"), neighbourLevels)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(t.dir, 0o755); err != nil {
		return err
	}
	// A partial clone fetches all that one checkout needs at once. Go code is never kept in LFS, whose filter may not be installed.
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(scratch, "index"), "GIT_LFS_SKIP_SMUDGE=1"}
	options := []string{
		"-c", "filter.lfs.process=", "-c", "filter.lfs.smudge=", "-c", "filter.lfs.required=false",
		"-c", "core.sparseCheckout=false", "-c", "core.fsmonitor=false", "-c", "core.splitIndex=false", "--work-tree=" + t.dir,
	}
	if _, err := t.gitWith(ctx, env, append(options, "read-tree", "--reset", "-u", "--no-recurse-submodules", commit)...); err != nil {
		return err
	}
	// The search for manifests ends at the folder that has this.
	if err := os.MkdirAll(filepath.Join(t.dir, ".git"), 0o755); err != nil {
		return err
	}
	return t.linkUntracked(ctx)
}

// neighbourLevels is how far above the repository a replace directive may lead.
const neighbourLevels = 3

// amongNeighbours returns a place below scratch for a copy of dir, from which ../NAME leads where it does from dir.
func amongNeighbours(dir, scratch string, levels int) (string, error) {
	parent := filepath.Dir(dir)
	if levels == 0 || parent == dir {
		return scratch, nil
	}
	copied, err := amongNeighbours(parent, scratch, levels-1)
	if err := cmp.Or(err, os.MkdirAll(copied, 0o755)); err != nil {
		return "", err
	}
	neighbours, _ := os.ReadDir(parent) // what cannot be read cannot be needed
	for _, neighbour := range neighbours {
		if name := neighbour.Name(); name != filepath.Base(dir) {
			_ = os.Symlink(filepath.Join(parent, name), filepath.Join(copied, name)) // a package that needs it is named when it does not load
		}
	}
	return filepath.Join(copied, filepath.Base(dir)), nil
}

// linkUntracked puts today's submodules and ignored files, such as generated code, into the copy. The commit does not have them.
func (t *Tree) linkUntracked(ctx context.Context) error {
	ignored, err := t.git(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	if err != nil {
		return err
	}
	staged, err := t.git(ctx, "ls-files", "-z", "--stage")
	names := fields(ignored)
	for _, entry := range fields(staged) {
		const submoduleMode = "160000 "
		if _, name, _ := strings.Cut(entry, "\t"); strings.HasPrefix(entry, submoduleMode) && os.Remove(filepath.Join(t.dir, name)) == nil {
			names = append(names, name)
		}
	}
	for _, name := range names {
		t.share(name)
	}
	return err
}

// share gives the copy a file or a folder of the working tree, unless the revision has its own. The go command's
// patterns do not follow a link to a folder, so one that has Go files is made anew, with a link for each entry.
func (t *Tree) share(name string) {
	source, target := filepath.Join(t.root, name), filepath.Join(t.dir, name)
	entries, err := os.ReadDir(source)
	info, _ := os.Lstat(source)
	isFolder := err == nil && info != nil && info.IsDir()
	if !isFolder || !mayHavePackages(source) {
		_ = os.MkdirAll(filepath.Dir(target), 0o755) // what cannot be shared is named when it does not load
		_ = os.Symlink(source, target)
		return
	}
	for _, entry := range entries {
		t.share(filepath.Join(name, entry.Name()))
	}
}

// mayHavePackages reports whether a pattern can match a package in a folder, or below it.
func mayHavePackages(dir string) bool {
	base := filepath.Base(dir)
	if strings.HasPrefix(base, ".") || strings.HasPrefix(base, "_") || slices.Contains([]string{"vendor", "node_modules", "testdata"}, base) {
		return false
	}
	found := false
	_ = filepath.WalkDir(dir, func(name string, _ fs.DirEntry, _ error) error { // what cannot be read has none
		found = strings.HasSuffix(name, ".go")
		if found {
			return filepath.SkipAll
		}
		return nil
	})
	return found
}

func fields(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == 0 })
}

func (t *Tree) findRenames(ctx context.Context, commit string) error {
	renames, err := t.git(ctx, "diff", "-z", "--name-status", "--find-renames", "--diff-filter=R", commit, "--")
	for rename := range slices.Chunk(fields(renames), 3) {
		t.renamed[filepath.FromSlash(rename[1])] = filepath.FromSlash(rename[2])
	}
	return err
}

// Then returns where a file or a folder of the working tree is in the copy. One outside the repository stays where it is.
func (t *Tree) Then(name string) string {
	relative, err := filepath.Rel(t.root, name)
	if err != nil || !filepath.IsLocal(relative) {
		return name
	}
	for earlier, now := range t.renamed {
		if now == relative {
			return filepath.Join(t.dir, earlier)
		}
	}
	return filepath.Join(t.dir, relative)
}

// Now is the inverse of Then.
func (t *Tree) Now(name string) string {
	relative, err := filepath.Rel(t.dir, name)
	if err != nil || !filepath.IsLocal(relative) {
		return name
	}
	return filepath.Join(t.root, cmp.Or(t.renamed[relative], relative))
}

// Follow returns the line of a later text that the one at an offset of an earlier text has become, or 0 if it has changed.
func Follow(earlier, later []byte, offset int) int {
	moved := offset
	for _, edit := range udiff.Lines(string(earlier), string(later)) {
		if edit.Start <= offset && offset < edit.End {
			return 0
		} else if edit.End <= offset {
			moved += len(edit.New) - (edit.End - edit.Start)
		}
	}
	return bytes.Count(later[:moved], []byte("\n")) + 1
}

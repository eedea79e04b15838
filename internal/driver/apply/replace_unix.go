//go:build unix

package apply

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"

	"github.com/google/renameio/v2"
)

// replace writes a file by way of a new one, which is given the old one's owner.
func replace(name string, content []byte) (err error) {
	pending, err := renameio.NewPendingFile(name, renameio.WithPermissions(0o644), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, pending.Cleanup()) }()
	user, group, exists := ownerOf(name)
	if exists && pending.Chown(user, group) != nil {
		// Only root may give a file away. Anyone else who may write to it keeps its owner by writing in place.
		return os.WriteFile(name, content, 0o644)
	}
	if _, err := pending.Write(content); err != nil {
		return err
	}
	if err := pending.CloseAtomicallyReplace(); err != nil {
		return err
	}
	if !exists {
		inheritOwner(name)
	}
	return nil
}

// inheritOwner gives what root has made to the owner of its folder, as when a container fixes a mounted checkout.
func inheritOwner(name string) {
	if user, group, ok := ownerOf(filepath.Dir(name)); ok && os.Geteuid() == 0 {
		_ = os.Lchown(name, user, group) // some mounts refuse, and the file is whole either way
	}
}

func ownerOf(name string) (user, group int, ok bool) {
	info, err := os.Stat(name)
	if err != nil {
		return 0, 0, false
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	if !ok {
		return 0, 0, false
	}
	return int(stat.Uid), int(stat.Gid), true
}

// Compare shows how the findings of two builds differ on a folder of checkouts:
//
//	go run ./tools/compare OLD NEW FOLDER
//
// It lints each entry of FOLDER, which may be a link to a module within a
// checkout. It exits 1 if anything differs.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	if len(os.Args) != 4 {
		fmt.Fprintln(os.Stderr, "usage: compare OLD NEW FOLDER")
		os.Exit(2)
	}
	differences, err := compareAll(os.Args[1], os.Args[2], os.Args[3])
	if err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(2)
	}
	if differences > 0 {
		os.Exit(1)
	}
}

func compareAll(older, newer, folder string) (total int, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return 0, err
	}
	for _, entry := range entries {
		dir := filepath.Join(folder, entry.Name())
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			continue
		}
		before, err := lint(older, dir)
		if err != nil {
			return 0, err
		}
		after, err := lint(newer, dir)
		if err != nil {
			return 0, err
		}
		lines := differences(before, after)
		fmt.Printf("%s: %d findings, then %d; %d differences\n", entry.Name(), len(before.Findings), len(after.Findings), len(lines))
		for _, line := range lines {
			fmt.Println("\t" + line)
		}
		total += len(lines)
	}
	return total, nil
}

func lint(binary, dir string) (*report, error) {
	command := exec.Command(binary, "-C", dir, "-format=json")
	var stderr strings.Builder
	command.Stderr = &stderr
	// Findings and packages that do not load both give an exit code, and a report.
	out, err := command.Output()
	parsed := new(report)
	if json.Unmarshal(out, parsed) != nil {
		return nil, fmt.Errorf("%s gave no report on %s (%v): %s", binary, dir, err, &stderr)
	}
	return parsed, nil
}

package program

import "slices"

// binariesOf returns, for each package, those that it is built into: the ones that nothing imports.
func binariesOf(imports map[string][]string) map[string][]string {
	if imports == nil {
		return nil
	}
	isImported := map[string]bool{}
	for _, paths := range imports {
		for _, path := range paths {
			isImported[path] = true
		}
	}
	binaries := map[string][]string{}
	var add func(top, pkg string)
	add = func(top, pkg string) {
		if last := len(binaries[pkg]) - 1; last < 0 || binaries[pkg][last] != top {
			binaries[pkg] = append(binaries[pkg], top)
			for _, imported := range imports[pkg] {
				add(top, imported)
			}
		}
	}
	for pkg := range imports {
		if !isImported[pkg] {
			add(pkg, pkg)
		}
	}
	return binaries
}

// LinksTogether reports whether some binary has both packages. If none has, no value can pass between them.
func (p *Program) LinksTogether(a, b string) bool {
	return p.binaries == nil || a == b || slices.ContainsFunc(p.binaries[a], func(top string) bool { return slices.Contains(p.binaries[b], top) })
}

package main

import "slices"

// An outcome is what the linter made of a seed.
type outcome string

const (
	found   outcome = "found"
	unknown outcome = "unknown" // the linter lists the site as not judged
	silent  outcome = "silent"
	invalid outcome = "invalid" // its function did not compile
)

type result struct {
	seed
	Outcome outcome // of the seed's last run
	Cause   string  `json:",omitempty"` // why it is unknown
}

// measureRecall lints the seeds in batches. Those that were missed get a second run without the others, which may have hidden them.
func measureRecall(l *linter, src *source, base *report, seeds []seed, runs int) ([]result, error) {
	seeds = slices.DeleteFunc(slices.Clone(seeds), func(s seed) bool { return slices.ContainsFunc(base.Findings, s.isPreempted) })
	results, err := lintBatches(l, src, base, batches(src, seeds, runs))
	if err != nil {
		return nil, err
	}
	var missed []seed
	for _, r := range results {
		isMiss := r.Outcome == silent || r.Outcome == unknown
		if isMiss && r.sweep == "" {
			missed = append(missed, r.seed)
		}
	}
	second, err := lintBatches(l, src, base, batches(src, missed, 1))
	if err != nil {
		return nil, err
	}
	for i, first := range results {
		for _, again := range second {
			if again.Name == first.Name && again.At == first.At {
				results[i] = again
			}
		}
	}
	return results, nil
}

// batches gives each sweep a run, and packs the other seeds into at most limit runs. Seeds that do not fit are left out.
func batches(src *source, seeds []seed, limit int) [][]seed {
	var packed, sweeps [][]seed
	for _, s := range seeds {
		if s.sweep != "" {
			sweeps = addToFirst(sweeps, s, func(o seed) bool { return o.sweep != s.sweep })
			continue
		}
		// Two seeds in one function could hide or mend each other.
		around := src.functionAt(s.At.File, s.At.From)
		packed = addToFirst(packed, s, func(o seed) bool { return around.has(o.At.File, o.At.From) || overlap(s.edits, o.edits) })
		packed = packed[:min(len(packed), max(0, limit))]
	}
	return append(packed, sweeps...)
}

// addToFirst adds s to the first batch where nothing clashes with it, or else to a new one.
func addToFirst(batches [][]seed, s seed, clashes func(seed) bool) [][]seed {
	for i, batch := range batches {
		if !slices.ContainsFunc(batch, clashes) {
			batches[i] = append(batch, s)
			return batches
		}
	}
	return append(batches, []seed{s})
}

func lintBatches(l *linter, src *source, base *report, batches [][]seed) (results []result, err error) {
	for _, batch := range batches {
		seeded, broken, err := l.lintValid(src, editsOf(batch))
		if err != nil {
			return nil, err
		}
		added := slices.DeleteFunc(slices.Clone(seeded.Findings), base.has)
		for _, s := range batch {
			cause := seeded.doubt(s.Rule, s.At, src.functionAt(s.At.File, s.At.From))
			switch {
			case within(broken, s.At.File, s.At.From):
				results = append(results, result{s, invalid, ""})
			case slices.ContainsFunc(added, s.isDue):
				results = append(results, result{s, found, ""})
			case cause != "":
				results = append(results, result{s, unknown, cause})
			default:
				results = append(results, result{s, silent, ""})
			}
		}
	}
	return results, nil
}

package rules

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Symptom is something that people see, with the rules that can explain it.
type Symptom struct {
	Title string
	// Words holds what a log line, a status or a complaint about it has. Each word of an entry may be the start of a longer one.
	Words  []string
	Causes []Cause
}

// Cause is a rule, or one of its kinds, with how it brings a symptom about.
type Cause struct{ Name, How string }

// Symptoms returns them all.
func Symptoms() []Symptom {
	return []Symptom{
		{`The log says "the object has been modified"`, []string{"modified", "conflict", "409", "cannot be fulfilled", "latest version"}, []Cause{
			{"staleupdate", "a cached object is written, and nothing handles the Conflict"},
			{"staleretry", "the retry cannot succeed"},
			{"finalizeradd/everypass", "every pass writes the finalizer again"},
		}},
		{"An object hangs in Terminating", []string{"terminat", "stuck", "hang", "finalizer", "not delet", "never delet", "cannot delet"}, []Cause{
			{"finalizerleft", "the deletion branch cannot release the finalizer"},
			{"finalizerblocked", "a missing object ends the pass before the removal"},
			{"deadwatch/deletion", "the deletion starts no pass"},
			{"finalizeradd/deleting", `the server says "no new finalizers can be added"`},
			{"deletingowner", "children are made again while their owner is deleted"},
		}},
		{"Pods keep restarting", []string{"restart", "roll", "recreat", "replicaset", "redeploy"}, []Cause{
			{"restless/template", "the template gets the time, or a random value"},
			{"maporder", "a list in the template is in a random order"},
			{"templateassign", "a key that someone else has added to the template is stripped"},
			{"templateequal", "such a key is taken for drift"},
			{"neverequal/stalls", "the server's defaults are taken for drift"},
		}},
		{"Something is updated on every pass", []string{"loop", "every pass", "every reconcil", "keeps updat", "keeps reconcil", "endless", "infinite", "settle", "cpu", "hot"}, []Cause{
			{"restless", "each pass writes something new"},
			{"neverequal", "a comparison always finds a difference"},
			{"maporder", "a list or a text is in a random order"},
			{"ownmetadata", "the operator fights another writer over labels or annotations"},
			{"templateequal", "a key that someone else has added is taken for drift"},
			{"finalizeradd", "the finalizer is written again, or appended again"},
		}},
		{"Replicas go up and down", []string{"replicas", "scal", "autoscal", "hpa", "keda"}, []Cause{
			{"replicafight", "each update undoes what the autoscaler has chosen"},
		}},
		{"A change is ignored", []string{"ignor", "not trigger", "no reconcil", "not reconcil", "nothing happen", "drift", "not pick", "rotat"}, []Cause{
			{"deadwatch", "a predicate drops the update"},
			{"mutateoutside", "the change is made outside the mutate function, so only a new object gets it"},
			{"resulterror", "the delay in a Result is dropped beside an error"},
		}},
		{"A change or a status is not saved", []string{"not sav", "not persist", "not updat", "lost", "status empty", "never ready", "not ready", "revert"}, []Cause{
			{"statusendpoint", "it goes to the wrong endpoint"},
			{"lostchange", "a read or a reply erases it first"},
			{"emptypatch", "the patch has no difference in it"},
			{"staleupdate/dropped", "its Conflict is dropped"},
			{"neverequal/stalls", "each pass ends before the write"},
		}},
		{`The log says "forbidden", or the cache does not sync`, []string{"forbidden", "403", "permission", "denied", "cannot list", "cache sync", "failed to watch", "leader"}, []Cause{
			{"rbac", "an install does not grant the verb"},
		}},
		{"The operator panics", []string{"panic", "crash", "nil pointer", "nil map", "out of range", "concurrent map", "sigsegv"}, []Cause{
			{"notfound", "an object is used although it was not found"},
			{"nilmap", "a key is stored in a nil map"},
			{"cachemutation", "the cache's own object is changed while others read it"},
		}},
		{"The server refuses a write as invalid", []string{"invalid", "immutable", "resourceversion", "must be specified", "may not be empty", "must not be empty", "422"}, []Cause{
			{"refusedwrite", "it lacks a version, has one too many, or changes a fixed field"},
			{"notfound/empty", "the object has no name"},
			{"ownerref", "an owner reference has no kind"},
		}},
		{"A kind, an index or a subresource is not known", []string{"no kind", "registered", "scheme", "index with name", "field label", "could not find the requested"}, []Cause{
			{"unregistered", "the type is not in the scheme"},
			{"unindexed", "a List selects on a field that has no index"},
			{"statusendpoint/absent", "the CRD has no status subresource"},
		}},
	}
}

// SymptomsIn returns those that some words are about.
func SymptomsIn(text string) []Symptom {
	text = strings.NewReplacer("n't", " not", "n’t", " not").Replace(strings.ToLower(text))
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	isSaid := func(entry string) bool {
		for start := range strings.FieldsSeq(entry) {
			if !slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, start) }) {
				return false
			}
		}
		return true
	}
	return slices.DeleteFunc(Symptoms(), func(s Symptom) bool { return !slices.ContainsFunc(s.Words, isSaid) })
}

// Markdown returns the symptom as a section of the manual.
func (s Symptom) Markdown() string {
	var text strings.Builder
	fmt.Fprintf(&text, "## %s\n\n", s.Title)
	for _, cause := range s.Causes {
		name, _, _ := strings.Cut(cause.Name, "/")
		fmt.Fprintf(&text, "- [%s](rules.md#%s): %s.\n", cause.Name, name, cause.How)
	}
	return text.String()
}

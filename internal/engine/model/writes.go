package model

import "github.com/reconcilelint/reconcilelint/internal/knowledge"

// Write is a write that sends a resourceVersion, and so can meet a Conflict.
type Write struct {
	Site *Site
	Root *Root
	Call knowledge.Call
	// Read supplied the version. It is nil if the origin is unknown.
	Read *Read
	// Reads holds that and any others that supply it on some path.
	Reads []*Read
	Fate  Fate
	// Otherwise is the fate of a Conflict that seems to be dropped, should no path drop it.
	Otherwise Fate
	// Retry is set if a Conflict is, or is meant to be, tried again.
	Retry *Retry
}

// Outcome is what becomes of a Conflict.
type Outcome uint8

// The outcomes of a Conflict.
const (
	Unresolved Outcome = iota // goes where the analysis cannot follow
	Handled                   // told apart, quietly requeued, or beside another error
	Returned                  // fails the reconcile
	Logged                    // logged as an error or recorded as a warning, then requeued
	Dropped                   // nothing requeues
)

func (o Outcome) String() string {
	return [...]string{"not followed to its end", "handled", "returned", "logged as an error and requeued", "dropped"}[o]
}

// Fate is an outcome with its evidence.
type Fate struct {
	Outcome Outcome
	// End is where the error is returned, logged or last held.
	End *Site
	// Test is where it is first told apart from other errors, and Exit is the first return that follows the write.
	Test, Exit *Site
	// Holder is the outermost call that has the error as its result.
	Holder *Site
	// IsReturned is set if some path makes the Conflict the root's error.
	IsReturned bool
	// Complaints holds the Error lines and Warning events that it causes, on any path.
	Complaints []*Site
	// Rewordings holds the calls that make a new error of its text, on its way to a return or a complaint.
	Rewordings []*Site
	// Recognisable is set if nothing but those hides it from the helper package there.
	Recognisable bool
	// Wrappings holds the calls that wrap it in another error.
	Wrappings []*Site
	// Repeats is set if every path fails the pass or asks for another.
	Repeats bool
	// Echoes holds the later writes that send the same version, and so meet a Conflict too.
	Echoes []*Site
	// MovesOn says whether the pass saves something, at MovedOn, that keeps the next one from this write.
	MovesOn Answer
	MovedOn *Site
	// Move is set if that save takes a field from one constant to another.
	Move *Move
	// Terminal is set if the error is returned as one that is not retried, and Shrugged if it is told apart only to end the pass.
	Terminal, Shrugged bool
	// IsEventless is set if no event is seen to come of the other writer's change: the type is not watched, or only for a new generation.
	IsEventless bool
	// BestEffort is set if the write is on a path that returns another error.
	BestEffort bool
	// Step is a request on every path to the write, which the next pass may find done, and then go another way.
	Step *Site
	// ReadAgain is set if the Conflict is told apart, and followed by a new read and another write.
	ReadAgain bool
	// Exits is set if the Conflict ends the process.
	Exits bool
	// Detached is set if the write runs in a goroutine of its own.
	Detached bool
	// Quieted is set if the helper package retries the pass.
	Quieted bool
	// Enqueued is where a key is put back on a work queue.
	Enqueued *Site
	// Forgotten is set if the queue's count of failures is reset all the same.
	Forgotten bool
}

// Move takes a field of the named type from one text to another, as from one phase to the next.
type Move struct{ Type, Path, From, To string }

// IsLost reports whether a dropped write is shown never to be made again.
func (f Fate) IsLost() bool { return f.IsEventless || f.MovesOn == Yes }

// Retry describes the attempt that follows a Conflict.
type Retry struct {
	Loop *Site
	// Flattened is where the error loses its type, so that the loop stops. Rewordings holds each new error that is made of its text.
	Flattened  *Site
	Rewordings []*Site
	// Overwritten is set if the attempt ends without the error, so that the loop stops.
	Overwritten bool
	// SameVersion is set if the next attempt sends the version that just failed.
	SameVersion bool
	// Unchanged is set if the next attempt sends the object just as it has read it.
	Unchanged bool
	// Reread supplies the next attempt's version, or is nil. CachedRead is set if that attempt reads only from a cache.
	Reread, CachedRead *Read
	// IsSlow says whether the loop waits long enough for a cache to catch up.
	IsSlow Answer
	// After is what becomes of the Conflict once a retry with SameVersion gives up, or one with Flattened stops.
	After Fate
	// IfEnded is what would become of it if a poll with SameVersion ended with it.
	IfEnded Fate
}

// Judgement says whether one way to an Update or a Patch can meet a Conflict that nothing handles.
type Judgement struct {
	Site *Site
	Root *Root
	// Unhandled is the answer, and Reason is the evidence for it or the cause of an unknown.
	Unhandled Answer
	Reason    string
}

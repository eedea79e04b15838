package generate

import (
	"fmt"
	"strings"
)

// Must makes a call, and returns its error.
func (s scope) Must(call string) string {
	return "if err := " + call + "; err != nil {\n" + s.Fail("err") + "\n}"
}

// Try makes a call that returns an error, and handles that in any of the ways that operators do.
func (s scope) Try(call string) string { return s.try("", call) }

// TryPair is Try for a call that also returns a value, which is discarded.
func (s scope) TryPair(call string) string { return s.try("_, ", call) }

func (s scope) try(discarded, call string) string {
	switch {
	case s.Rarely():
		return s.OneOf(discarded+"_ = "+call, call)
	case s.Rarely():
		err := fmt.Sprint("err", s.number())
		return fmt.Sprintf("%s%s := %s\n%s\nif %[2]s != nil {\n%[5]s\n}", discarded, err, call, s.Noise(), s.handle(err))
	default:
		return fmt.Sprintf("if %serr := %s; err != nil {\n%s\n%s\n}%s", discarded, call, s.Noise(), s.handle("err"), s.maybeElse())
	}
}

// handle returns what is done about an error that is not nil.
func (s scope) handle(err string) string {
	const logged = `log.FromContext(ctx).Error($err, "failed")` + "\n"
	return strings.ReplaceAll(s.OneOf(
		s.Fail("$err"),
		s.Fail("$err"),
		s.Fail(`fmt.Errorf("step $n: %w", $err)`),
		s.Fail(`fmt.Errorf("step $n: %v", $err)`),
		s.Fail("client.IgnoreNotFound($err)"),
		s.Fail(`errors.Join($err, errors.New("step $n failed"))`),
		s.Return("ctrl.Result{RequeueAfter: time.Minute}", "$err"),
		logged,
		logged+s.Effect(),
		logged+s.Done(),
		logged+s.Return("ctrl.Result{RequeueAfter: time.Minute}", "nil"),
		"r.Note($err.Error())",
	), "$err", err)
}

// maybeElse is sometimes a branch for success.
func (s scope) maybeElse() string {
	if s.Rarely() && s.Maybe() {
		return " else {\n" + s.Effect() + "\n}"
	}
	return ""
}

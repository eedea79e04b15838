package generate

// carrier takes a condition to a branch without changing its meaning. In its code,
// VAR is its variable, and YES and NO are the condition's two tests.
type carrier struct {
	typ     string
	declare string
	// set, if any, runs when the condition holds. Such a carrier can also flag a write's failure.
	set string
	// method, if any, is the body of one that gives the variable its value.
	method  string
	yes, no string
	// isLazy is set if it reads the input at the branch, and not before the first step.
	isLazy bool
}

var carriers = []carrier{
	// The test itself is the commonest in real code.
	{yes: "YES", no: "NO", isLazy: true},
	{yes: "YES", no: "!(YES)", isLazy: true},
	{typ: "func() bool", declare: "VAR := func() bool { return YES }", yes: "VAR()", no: "!VAR()", isLazy: true},

	{typ: "bool", declare: "VAR := YES", yes: "VAR", no: "!VAR"},
	{typ: "bool", method: "if YES {\nreturn true\n}\nreturn false", yes: "VAR", no: "!VAR"},
	{typ: "mode", method: "switch {\ncase YES:\nreturn modeOn\ndefault:\nreturn modeOff\n}", yes: "VAR == modeOn", no: "VAR != modeOn"},
	{typ: "error", method: "if YES {\nreturn errSkip\n}\nreturn errOther", yes: "errors.Is(VAR, errSkip)", no: "errors.Is(VAR, errOther)"},
	{typ: "plan", declare: "VAR := plan{on: YES}", yes: "VAR.on", no: "!VAR.on"},

	{typ: "bool", declare: "VAR := false", set: "VAR = true", yes: "VAR", no: "!VAR"},
	{typ: "*plan", declare: "VAR := &plan{}", set: "VAR.on = true", yes: "VAR.on", no: "!VAR.on"},
	{typ: "*plan", declare: "var VAR *plan", set: "VAR = &plan{}", yes: "VAR != nil", no: "VAR == nil"},
	{typ: "string", declare: `VAR := "off"`, set: `VAR = "on"`, yes: `VAR == "on"`, no: `VAR == "off"`},
	{typ: "mode", declare: "VAR := modeOff", set: "VAR = modeOn", yes: "VAR == modeOn", no: "VAR == modeOff"},
	{typ: "error", declare: "var VAR error", set: "VAR = errSkip", yes: "errors.Is(VAR, errSkip)", no: "!errors.Is(VAR, errSkip)"},
	{typ: "[]string", declare: "var VAR []string", set: `VAR = append(VAR, "reason")`, yes: "len(VAR) > 0", no: "len(VAR) == 0"},
	{typ: "int", declare: "VAR := 0", set: "VAR++", yes: "VAR > 0", no: "VAR == 0"},
	{typ: "time.Duration", declare: "var VAR time.Duration", set: "VAR = time.Second", yes: "VAR > 0", no: "VAR == 0"},
	{typ: "map[string]bool", declare: `VAR := map[string]bool{"other": true}`, set: `VAR["on"] = true`, yes: `VAR["on"]`, no: `!VAR["on"]`},
	{typ: "uint", declare: "VAR := bitBase", set: "VAR |= bitOn", yes: "VAR&bitOn != 0", no: "VAR&bitOn == 0"},
}

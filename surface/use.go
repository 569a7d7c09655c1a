package surface

import "moddrift/internal/files"

// A Use is one thing that a mod or a doc does with the API, at one place. It
// is found without any declarations, so one use can be judged on every release.
type Use struct {
	Path   *Path
	Action Action
	Guards Guard
	// IsProp is set for the Write of an element's prop.
	IsProp bool
	// Value is what is handed over, matched or compared with.
	Value Value
	// As is what a Treat takes the value to be.
	As Treatment
	At files.Position
	// Origin is where the value came from, or went to, if that is elsewhere.
	Origin files.Position
	// Object is the object literal that a Write or a Build belongs to. For a hook, its matcher and
	// its .catch, it is the event's name in the call of on, if all the matcher's keys are known.
	Object files.Position
	// During is the event whose hook is running. It is empty in a callback, which runs later.
	During string
	// When lists the tests that hold where the use stands. Each path ends in one.
	When []*Path
	// Or lists the other operands of the fallback chain that the use is in.
	Or []*Path
	// Beside names the fields that are written together with a Write's, itself included.
	Beside []string
	// Gate says on which releases the use runs, and Attempt is the innermost that it is in.
	Gate    *Gate
	Attempt *Attempt
}

// An Action is what the code does at a path.
type Action uint8

// The actions. Object literals are taken apart, so each action is one small claim.
const (
	// Read claims that the member exists. Hooking an event and importing a name
	// read their roots.
	Read Action = iota
	// Invoke claims that some overload takes the arguments. Its path ends in a Call.
	Invoke
	// Write claims that a field which the mod hands over exists.
	Write
	// Give claims that Value is accepted.
	Give
	// Build claims that an object with Value's fields lacks none that is required.
	Build
	// Match claims that a matcher's Value can occur.
	Match
	// Compare claims that Value, which the code tests for, can occur.
	Compare
	// Treat claims that the value is of a kind.
	Treat
	// Handle claims that the event takes a hook of Value's kind, a Stream for a
	// generator or else a Function, and passes it the first Count of ($, e, next).
	Handle
)

// A Treatment is a way of using a value that suits only some kinds.
type Treatment string

// The treatments.
const (
	AsNumber  Treatment = "a number"
	AsText    Treatment = "text"
	AsList    Treatment = "a list"
	AsStream  Treatment = "a stream"
	AsSettled Treatment = "a condition"
	// AsCase is a switch with no default. Its Value's Fields are the literals of its cases.
	AsCase Treatment = "a case"
)

// A Value is what is known of something that a mod made.
type Value struct {
	// Kind is empty where nothing is known.
	Kind    Kind
	Literal Literal
	// Count is how many items an array has, if IsCounted, or how many arguments a function takes.
	Count     int
	IsCounted bool
	// From is set where the value is the API's own, passed on.
	From *Path
	// Fields are an object's, and Spreads the API values spread into it.
	Fields  []string
	Spreads []*Path
}

// A Guard is a set of ways in which code allows for a member being absent.
type Guard uint8

// The guards.
const (
	// Caught code runs under a try with a catch.
	Caught Guard = 1 << iota
	// VersionTested code runs behind a test of the build's version that cannot be
	// read. That is found out for each release, from the use's Gate.
	VersionTested
	// Defaulted values are tested for truth or presence, or have a fallback.
	Defaulted
	// Probed members are only asked about, with typeof or in.
	Probed
	// Annotated uses are claims that a type makes about a value of the API. They
	// can break the compile, but not the run.
	Annotated
	// Handled code runs in a hook whose registration has a .catch, which answers if the hook fails.
	Handled
	// Skimmed code was followed only in part, as a bundled library is. It may stand
	// behind tests that went unread, so a use there that fits no release is no mistake.
	Skimmed
)

// A Loss is a place, and a path under which uses may be missing: the value at the path
// goes out of sight there, or a value that could not be traced arrives at it.
type Loss struct {
	At   files.Position
	Path *Path
}

// An OwnRead is a place where a mod reads a field of an object that it made, and where that field is written.
type OwnRead struct{ At, Field files.Position }

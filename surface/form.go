package surface

import "moddrift/internal/files"

// A Form is a way of writing a mod that a load rule is about. Which releases
// refuse it is measured for each rule, and is not known from the form.
type Form struct {
	Rule string
	At   files.Position
	// Fault says what is written, and Remedy what does load. Neither has a full stop.
	Fault, Remedy string
	// Member is the event, noun or export that the form names, if its verdict depends on one.
	Member string
	// Holds is nil, unless the form is at fault only for what a release declares, as is an event that it lacks.
	Holds func(*Surface) bool
	// SkipsHook is true where a refusal costs the mod one hook, and the rest of it loads.
	SkipsHook bool
	// HidesCode is true where some of the mod's code could not be found because of the form.
	HidesCode bool
}

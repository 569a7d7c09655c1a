package jobs

import (
	"slices"

	"moddrift/drift/compare"
	"moddrift/internal/files"
	"moddrift/releases/sandbox"
)

// A VerifyResult is what real builds made of some mods. A step that fails is an error.
type VerifyResult struct {
	Outcome
	Mods []VerifiedMod
}

// A VerifiedMod is one mod's runs, the oldest build first.
type VerifiedMod struct {
	ModInfo
	Runs []Run
	// Turns are what bisecting found. NeverPassing are the steps for which it found no build that passes.
	Turns        []Turn
	NeverPassing []Step
}

// A Step is one thing that a build is asked.
type Step int

// The steps.
const (
	ValidateStep Step = iota
	LoadStep
	TestsStep
)

// Steps lists them in order.
var Steps = [...]Step{ValidateStep, LoadStep, TestsStep}

func (s Step) String() string { return [...]string{"validate", "load", "tests"}[s] }

// A Run is one mod on one build.
type Run struct {
	// Version is empty for an executable that states none.
	Version string
	// Reason says why this build: "its minimum", "latest", a path.
	Reason string
	// IsProbe is set for a build that bisecting chose.
	IsProbe bool
	Results [len(Steps)]StepResult
}

// A StepResult is the build's verdict. Where it gave none because the step could
// not be run, the outcome is None, IsUnfinished is set, and that is also a problem.
type StepResult struct {
	sandbox.Result
	IsUnfinished bool
}

// Fails reports whether any step failed.
func (r Run) Fails() bool {
	return slices.ContainsFunc(r.Results[:], func(result StepResult) bool { return result.Outcome == sandbox.Fail })
}

// A Turn is where the outcome of some steps changes.
type Turn struct {
	Steps []Step
	// The outcome is one way on After, and has become the other on Version.
	After, Version string
	Becomes        sandbox.Outcome
	// Untried counts the releases between the two, which gave no verdict or were out of reach.
	Untried int
	// Changes are those to the API between the two. Those that touch the mod come first.
	Changes []TurnChange
	// Advisories are the changes of behaviour between the two.
	Advisories []Advisory
	// HasDiff is false if the declarations of either could not be read.
	HasDiff bool
}

// A TurnChange is a change to the API, and the mod's first use that it touches, if any.
type TurnChange struct {
	*compare.Change
	UsedAt *files.Position
}

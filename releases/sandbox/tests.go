package sandbox

import (
	"context"
	"strings"

	"moddrift/internal/lazy"
)

// What "claude plugin test" prints.
const (
	// refusalPrefix starts its answer when it runs no test at all.
	refusalPrefix = "claude plugin test: "
	noTestsPrefix = refusalPrefix + "no *.test."
)

var (
	testSummary = lazy.Regexp(`(?m)^Ran [1-9]\d* tests? across `)
	// testNoise is every line that does not tell of a failure.
	testNoise = lazy.Regexp(`(?m)^(?:Testing the mod in .*|\(pass\) .*|Ran \d+ tests? across .*| \d+ (?:pass|fail)|\s*)(?:\n|\z)`)
	// A file's heading has nothing under it once the passes are gone.
	testHeading = lazy.Regexp(`^\S.*\.test\.\w+:$`)
	testTiming  = lazy.Regexp(`(?m) \[[\d.]+m?s\]$`)
)

var noTestCommand = Result{None, "this build has no test command"}

// Test runs the mod's own tests, with "claude plugin test".
func (b *Build) Test(ctx context.Context, mod *Mod) (Result, error) {
	noTests := Result{None, "the mod has no tests that a build runs"}
	if !mod.hasTests {
		return noTests, nil
	}
	reply, err := b.runTests(ctx, mod.whole)
	switch {
	case err != nil:
		return Result{}, err
	case reply.lacksCommand():
		return noTestCommand, nil
	case strings.HasPrefix(reply.stderr, noTestsPrefix):
		return noTests, nil
	case reply.succeeded && testSummary().MatchString(reply.text()):
		return Result{Outcome: Pass}, nil
	}
	return b.failure(ctx, reply, mod.whole.withOwnPaths(failuresIn(reply)))
}

func (b *Build) runTests(ctx context.Context, in modCopy) (answer, error) {
	return b.run(ctx, in, "plugin", "test", in.folder)
}

// failure blames the mod, but only on a build that is seen to load a sound one.
func (b *Build) failure(ctx context.Context, reply answer, message string) (Result, error) {
	if reply.succeeded || !testSummary().MatchString(reply.text()) && !strings.Contains(reply.stderr, refusalPrefix) {
		return Result{}, reply.notUnderstood()
	}
	if err := b.checkLoadsMods(ctx); err != nil {
		return Result{}, err
	}
	return Result{Fail, message}, nil
}

// failuresIn keeps what the build said of the tests that failed, the same from run to run.
func failuresIn(reply answer) string {
	var kept []string
	heading := ""
	for line := range strings.SplitSeq(testTiming().ReplaceAllString(testNoise().ReplaceAllString(reply.text(), ""), ""), "\n") {
		switch {
		case testHeading().MatchString(line):
			heading = line + "\n"
		case line != "":
			kept, heading = append(kept, heading+strings.TrimPrefix(line, refusalPrefix)), ""
		}
	}
	return strings.Join(kept, "\n")
}

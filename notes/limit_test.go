package notes

import (
	"testing"

	"moddrift/drift/judge"
	"moddrift/surface"
)

// withLimits is a made-up release, since no real one has changed a time or a size yet.
func withLimits(version string, budget surface.Literal, size, timeout float64) *surface.Release {
	method := func(limit surface.Limit) *surface.Member {
		return &surface.Member{Type: &surface.Type{Kind: surface.Function}, Limits: []surface.Limit{limit}}
	}
	noun := &surface.Member{Type: &surface.Type{Kind: surface.Object}}
	return &surface.Release{Surface: &surface.Surface{Version: version, Members: surface.Table{
		{Section: surface.Nouns, Name: "$.fs"}:            noun,
		{Section: surface.Nouns, Name: "$.process"}:       noun,
		{Section: surface.Methods, Name: "$.fs.read"}:     method(surface.Limit{Value: size, Unit: "MiB"}),
		{Section: surface.Methods, Name: "$.process.run"}: method(surface.Limit{Value: timeout, Unit: "s"}),
		{Section: surface.Hook, Name: surface.HookBudget}: {Type: &surface.Type{Kind: surface.Object, Fields: map[string]*surface.Member{
			"ms": {Type: &surface.Type{Kind: surface.Number, Literal: budget}},
		}}},
	}}}
}

func TestLimitsInEverySpelling(t *testing.T) {
	history := surface.History{withLimits("2.1.300", "10000", 4, 30), withLimits("2.1.301", "20000", 8, 60)}
	c := NewChecker(judge.New(history), history[1:])
	for text, want := range map[string]int{
		"A hook has 10 s.":                          1,
		"A hook gets **10 seconds** of its own.":    1,
		"The budget is 10,000 ms.":                  1,
		"The budget is `10_000`.":                   1,
		"A 10-second budget applies.":               1,
		"## Budget\n\nIt is at most 10s.":           1,
		"`$.fs.read` reads 4 MiB.":                  1,
		"`$.fs.read` reads 4,194,304 bytes.":        1,
		"`$.fs.read` reads 4 MB.":                   1,
		"## `$.fs.read`\n\nUp to 4MiB.":             1,
		"`$.process.run` waits 30\nseconds.":        1,
		"A hook has 20 s.":                          0,
		"`$.fs.read` reads 8 MiB.":                  0,
		"`$.fs.read` is quick on a file of 1 MiB.":  0,
		"On 2.1.300, `$.fs.read` read 4 MiB.":       0,
		"`$.process.run` waits 1 minute, not 30 s.": 0,
		"The build takes at most 10 s.":             0,
	} {
		if got := stale(c, "A mod.\n\n"+text); len(got) != want {
			t.Errorf("%q: got %d findings, want %d", text, len(got), want)
		}
	}
}

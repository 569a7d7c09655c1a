package snapshots

import "testing"

func TestEffectOf(t *testing.T) {
	for _, c := range []struct {
		place, misfit string
		members       []string
		want          string
		isMeasured    bool
	}{
		{InArgument, UnknownField, []string{"$.ui.toast(#2)", "$.ui.toast"}, "ignored", true},
		{InArgument, UnknownField, []string{"$.theme.set(#1)", "$.theme.set"}, "throws", true},
		// The key gets as far as the backend, so the method's own row must not answer.
		{InArgument, UnknownField, []string{"$.theme.set(#1).backdrop", "$.theme.set(#1)", "$.theme.set"}, "ignored", false},
		{InArgument, WrongKind, []string{"$.not.measured"}, "throws", false},
		{InResult, WrongValue, []string{"tool.check:result.decision", "tool.check"}, "hook-skipped", true},
		{InProp, UnknownField, []string{"Box"}, "tree-refused", true},
		{InMatcher, TooFewArguments, nil, "", false},
	} {
		if got, isMeasured := EffectOf(c.place, c.misfit, c.members...); got != c.want || isMeasured != c.isMeasured {
			t.Errorf("%s %s %v: got %q, %t; want %q, %t", c.place, c.misfit, c.members, got, isMeasured, c.want, c.isMeasured)
		}
	}
}

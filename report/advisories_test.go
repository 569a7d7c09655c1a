package report

import "testing"

func TestMarkdownProseMarksNamesAsCode(t *testing.T) {
	for prose, want := range map[string]string{
		"A mod's $.ui.open waits. Return next(e).":       "A mod's `$.ui.open` waits. Return `next(e)`.",
		"The mods' agentId is 'engine', and/or --strict": "The mods' `agentId` is `'engine'`, and/or `--strict`",
		"Run /reload on macOS, not <b> or *this*.":       "Run `/reload` on macOS, not &lt;b&gt; or \\*this\\*.",
	} {
		if got := markdownProse(prose); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

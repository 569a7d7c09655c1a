package stated

import (
	"moddrift/internal/files"
	"strings"
	"testing"
)

func TestSpellings(t *testing.T) {
	const tested, needs, nothing = "tested 2.1.306", "needs 2.1.306", ""
	for text, want := range map[string]string{
		"---\ntested_on: \"2.1.306\"\n---":                                  tested,
		"testedOn: 2.1.306":                                                 tested,
		"tested_on:\n  - 2.1.288\n  - 2.1.306\n":                            tested,
		"compatibility: Claude Code 2.1.306":                                tested,
		"**Tested on:** Claude Code **v2.1.306**":                           tested,
		"Tested with CC 2.1.306.":                                           tested,
		"Verified with\nClaude Code version `2.1.306`":                      tested,
		"// written against claude-code@2.1.306":                            tested,
		"Tested on macOS 15 with Claude Code 2.1.306":                       tested,
		"Tested on 2.1.288, 2.1.306 and 2.1.299":                            tested,
		"Tested on Claude Code 2.1.288–2.1.306":                             tested,
		"Current as of 2.1.306":                                             tested,
		"| Tested on | 2.1.306 |":                                           tested,
		"Needs 2.1.287 or later. Tested on 2.1.306.":                        tested,
		"Needs 2.1.287+, tested on 2.1.306":                                 tested,
		"Tested on 2.1.306, needs Claude Code 2.1.287":                      tested,
		"![](https://img.shields.io/badge/tested%20on-2.1.306-green)":       tested,
		"![](https://img.shields.io/badge/Claude%20Code-v2.1.306-green)":    tested,
		"![](https://img.shields.io/badge/Claude_Code-2.1.306%2B-blue)":     needs,
		"![](https://img.shields.io/badge/claude--code-%E2%89%A52.1.306-x)": needs,
		"![](https://img.shields.io/badge/CC-%3E%3D%202.1.306-blue)":        needs,
		"compatibility: Requires Claude Code 2.1.306":                       needs,
		"Needs **2.1.306** or later":                                        needs,
		"It works with 2.1.306 and newer":                                   needs,
		"- Claude Code 2.1.306+":                                            needs,
		"Claude Code >= 2.1.306":                                            needs,
		`"claude-code": ">=2.1.306"`:                                        needs,
		"Minimum version: 2.1.306":                                          needs,
		"Tested on 2.1.306+":                                                needs,
		`"version": "2.1.306"`:                                              nothing,
		"Tested with 2.1.306 of the vendor driver":                          nothing,
		"Tested with 2.1.306 of Claude Code":                                tested,
		"It froze (verified on 2.1.350).\n\nNeeds 2.1.306+":                 needs,
		"It froze (verified on 2.1.350).\n\nTested on 2.1.306.":             tested,
		"## Runs\n\nTested on 2.1.350: 4 s\n\nTested on 2.1.306: 5 s":       tested,
		"Tested on Bun 2.1.306":                                             nothing,
		"Tested with Obsidian 2.4.0 and Python 2.7.18+":                     nothing,
		"Needs Claude Code and git >= 2.30.0":                               nothing,
		"Needs 2.1.3 or later":                                              nothing,
		"Not yet tested on 2.1.306":                                         nothing,
		"It was tested. On 2.1.306 it broke.":                               nothing,
		"Removed in Claude Code 2.1.306":                                    nothing,
		"// Written by Claude Code 2.1.306.":                                nothing,
		"Tested on 12.1.306 and 2.1.306.4":                                  nothing,
		"![](https://img.shields.io/badge/version-2.1.306-blue)":            nothing,
	} {
		got := nothing
		if best, isStated := Best(Find(&files.Source{Text: text})); isStated {
			got = []string{"tested ", "needs "}[best.Kind] + best.Version
			if !strings.HasPrefix(text[best.At.Offset:], best.Version) {
				t.Errorf("%q: the offset %d is not the version's", text, best.At.Offset)
			}
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// In each text, NEW is a version that stamp moves, and OLD one that it must not.
func TestOnlyTheStandingStatementMoves(t *testing.T) {
	const badge = "https://img.shields.io/badge/Claude%20Code-"
	for _, text := range []string{
		"---\ndate: 2026-10-04\ntested_on: \"NEW\"\n---\n\nTested on 2.1.288.\n\nIt froze (verified on OLD).",
		"# Mod\n\nIt does things.\nNeeds 2.1.287 or later. Tested on **NEW**.",
		"# Mod\n\n## Install\n\n```sh\n# get it\n```\n\n> Last tested with Claude Code vNEW\n\n## Bugs\n\nVerified on OLD.",
		"# Mod\n\n## Use\n\nRun it.\n\n---\n\n_Current as of NEW_\n",
		"| Tested on | NEW |",
		"[![Claude Code NEW](" + badge + "NEW-green)](https://example.com) ![](" + badge + "OLD%2B-blue)\n\nTested on NEW.",
		`<img alt="tested on NEW" src="` + badge + `NEW-green">`,
		"[![](" + badge + "OLD-green)](https://example.com/tag/vOLD)",
		"![](https://img.shields.io/badge/verified-OLD%202026--10--04-green)",
		"![Tested on OLD](screenshot.png)",
		"Reproduced and verified on Claude Code OLD; fixed in 2.1.307",
		"| Tested on OLD | 41 ms |\n| Tested on 2.1.303 | 38 ms |",
		"- Tested on OLD\n- Tested on 2.1.303",
		"Verified (OLD, 2026-10-04)",
		"---\ntested_on: OLD\ntested_at: 2026-10-04\n---",
		"tested_on:\n  - 2.1.288\n  - OLD\n",
		"Tested on [Claude Code OLD](https://example.com/notes)",
		"Tested with OLD of the vendor driver",
		"Tested on 2.1.288, 2.1.299 and OLD",
		"Tested on 2.1.288–OLD",
		"Tested on OLD by Sam",
		"Tested on OLD 失败",
		"The crash was\nverified on OLD.",
		"Tested on OLD\nwhere it crashes.",
		"- The pane flickers\n  - Verified on OLD",
		"# Mod\n\nBenchmarks\n----------\n\nTested on OLD.",
		"// Tested on NEW\nimport { a } from './a'",
		"// Tested on OLD\n// where it crashes.\nretry()",
		"// Tested on NEW.\nexport const a = 1\n// Verified on OLD.\nretry()",
	} {
		for _, ending := range []string{"\n", "\r\n"} {
			text := strings.ReplaceAll(text, "\n", ending)
			source := &files.Source{Path: "a.md", Text: strings.NewReplacer("OLD", "2.1.300", "NEW", "2.1.300").Replace(text)}
			if strings.HasPrefix(text, "//") {
				source.Path = "a.ts"
			}
			got := []byte(source.Text)
			standing, _ := ToStamp(Find(source))
			for _, statement := range standing {
				copy(got[statement.At.Offset:], "2.1.358")
			}
			if want := strings.NewReplacer("OLD", "2.1.300", "NEW", "2.1.358").Replace(text); string(got) != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}

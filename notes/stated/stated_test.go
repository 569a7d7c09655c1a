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

func TestToStampLeavesObservations(t *testing.T) {
	text := "tested_on: 2.1.300\n\nTested on 2.1.288 and 2.1.306.\n\nA late answer froze it (verified on 2.1.295).\n\nAll of this was verified on 2.1.300. Needs 2.1.287+."
	var got []string
	for _, statement := range ToStamp(Find(&files.Source{Text: text})) {
		got = append(got, statement.Version)
	}
	if want := "2.1.300 2.1.306 2.1.300"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

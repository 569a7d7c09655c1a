package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEveryCommandHasExamplesOfItsOwnFlags(t *testing.T) {
	for _, command := range newApp(streams{}).VisibleCommands() {
		_, examples, _ := strings.Cut(command.Description, "Examples:")
		if !strings.Contains(examples, "moddrift "+command.Name) {
			t.Errorf("%s has no example", command.Name)
		}
		for _, line := range regexp.MustCompile(`moddrift `+command.Name+`( \S+)*`).FindAllString(examples, -1) {
			for word := range strings.FieldsSeq(line) {
				if strings.HasPrefix(word, "--") && !slices.Contains(flagNames(command), word) {
					t.Errorf("%s has no flag %s", command.Name, word)
				}
			}
		}
	}
}

func TestHelpIsPrintedWhateverElseIsGiven(t *testing.T) {
	for _, command := range newApp(streams{}).VisibleCommands() {
		want, _, _ := moddrift(t, command.Name, "--help")
		for _, rest := range []string{"some/path --help", "-h some/path", "a --offline b -h --unknown"} {
			if got, stderr, code := moddrift(t, strings.Fields(command.Name+" "+rest)...); got != want || code != clean || !strings.Contains(got, "Examples:") {
				t.Errorf("%s %s: exit status %d\n%s%s", command.Name, rest, code, got, stderr)
			}
		}
	}
}

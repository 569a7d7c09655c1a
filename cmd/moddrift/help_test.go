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

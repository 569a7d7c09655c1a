package surface

import (
	"strings"
	"testing"
)

// FuzzMemberName requires that what is spelled for an accepted name is accepted too.
func FuzzMemberName(f *testing.F) {
	for _, seed := range []string{
		"$.theme.set(#1).backdrop.scene", "$.agent.list()[].status", "ui.render:e[component=Pane|1|true].props.title", "Text[surface=terminal].mono",
		"claude-code/testing:test", "tool:Bash:input[*]", `globalThis.URL["a b"]`, "next()(end)", "!tool.*", "$.(", "", `tool.call[" "]`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		path, err := ParseMember(name)
		if err != nil {
			if !strings.Contains(err.Error(), "is not the name of a member") {
				t.Errorf("%q: %v", name, err)
			}
			return
		}
		if root := path.Start(); root.Section == Events && !strings.Contains(root.Name, ".") {
			return // no event is named so, and one named tool would read as a tool
		}
		if _, err := ParseMember(path.String()); err != nil {
			t.Errorf("%q is spelled %q: %v", name, path, err)
		}
	})
}

package surface

import (
	"fmt"
	"testing"
)

func TestMemberNamesReadBack(t *testing.T) {
	for _, name := range []string{
		"$.fs.read", "$.theme.set(#1).backdrop.scene", "$.agent.list()[].status", "$.model.stream()(end).text", "tool.check",
		"classic.Stop:result.block", "ui.render:e[component=Pane|Ask].props.title", `http.fetch:e.init.headers["a.b"]`, "fs.*:e.path",
		"Text", "Text.mono", "Input[surface=mobile].rows", "Text().type", "next.error.kind", "on().catch", "tool:Bash:input.command",
		"claude-code/testing:test", "globalThis.URL", "$.settings.read()[*]",
	} {
		if path, err := ParseMember(name); err != nil || path.String() != name {
			t.Errorf("%s reads back as %v, %v", name, path, err)
		}
	}
}

func TestFindLimits(t *testing.T) {
	var got []string
	for _, limit := range FindLimits("10 s, a 10-second wait, 10,000 ms, 10_000ms, 1.5 MiB; not v2.1 s, utf8 bytes, #12 rows or 3 cats") {
		got = append(got, limit.InBaseUnit().String())
	}
	if want := "[10000 ms 10000 ms 10000 ms 10000 ms 1572864 bytes]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestPatternsSelectEvents(t *testing.T) {
	for pattern, want := range map[string]bool{"*": true, "ui.*": true, "ui.render": true, "!tool.*": true, "u*": false, "!ui.*": false, "ui": false} {
		if Selects(pattern, "ui.render") != want {
			t.Errorf("%s: want %v", pattern, want)
		}
	}
}

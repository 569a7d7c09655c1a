//go:build real && linux

package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"moddrift/internal/testsupport/realbuild"
	"moddrift/surface"
)

func TestThePluginValidatesAndInstalls(t *testing.T) {
	m := newMachine(t)
	clone, err := filepath.Abs("../..")
	m.must(err)
	session := realbuild.Session{Executable: realbuild.Executable(t, realbuild.Newest), Folder: m.path("."), Env: []string{"HOME=" + m.path("../home")}}
	for _, args := range [][]string{
		{"validate", "--strict", clone}, {"validate", "--strict", clone + "/plugin"},
		{"marketplace", "add", clone}, {"install", "moddrift@moddrift"},
	} {
		if output, succeeded := session.Run(t, append([]string{"plugin"}, args...)...); !succeeded {
			t.Fatalf("plugin %s:\n%s", args, output)
		}
	}
	// The hook learns the running release from a variable that no doc promises.
	m.write("../home/watch.json", fmt.Sprintf(`{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "echo $AI_AGENT >%s"}]}]}}`, m.path("agent")))
	output, _ := session.Run(t, "--print", "hello", "--output-format", "stream-json", "--verbose", "--settings", m.path("../home/watch.json"))
	m.same("the session has the skill", strings.Contains(output, `"moddrift:mods"`), true)
	m.same("AI_AGENT", m.read("agent"), "claude-code_"+strings.ReplaceAll(realbuild.Newest, ".", "-")+"_harness\n")
}

func TestTheSkillsModPassesOnRealBuilds(t *testing.T) {
	m := newVerifyingMachine(t)
	m.writeSkillsMod("tally")
	m.link("../old.tgz", realbuild.Tarball(t, surface.Launch))
	m.link("../new.tgz", realbuild.Tarball(t, realbuild.Newest))
	m.run("verify --offline --to ../old.tgz --to ../new.tgz", clean, `old.tgz\) +pass +pass +pass$`, `new.tgz\) +pass +pass +pass$`)
}

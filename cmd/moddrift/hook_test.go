//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
)

const pluginFolder = "../../plugin"

// afterEdit runs the command in the plugin's hooks.json as Claude Code does, with the
// input that its hooks reference gives for PostToolUse. It returns what was printed.
func (m *machine) afterEdit(name string) string {
	m.Helper()
	var config struct {
		Hooks map[string][]struct {
			Matcher string `json:"matcher"`
			Hooks   []struct {
				Command string `json:"command"`
			} `json:"hooks"`
		} `json:"hooks"`
	}
	root, err := filepath.Abs(pluginFolder)
	m.must(err)
	data, err := os.ReadFile(root + "/hooks/hooks.json")
	m.must(err)
	m.must(json.Unmarshal(data, &config))
	hook := config.Hooks["PostToolUse"][0]
	if matches := regexp.MustCompile(`^(` + hook.Matcher + `)$`).MatchString; !matches("Edit") || !matches("Write") || matches("Read") {
		m.Fatalf("the matcher %q is not for edits", hook.Matcher)
	}
	command := exec.CommandContext(m.Context(), "/bin/sh", "-c", hook.Hooks[0].Command)
	command.Dir = m.path(".")
	command.Env = append(slices.Clip(m.env), "PATH="+m.path("../bin")+":/usr/bin:/bin", "CLAUDE_PLUGIN_ROOT="+root, "CLAUDE_PLUGIN_DATA="+m.path("../plugin data"))
	command.Stdin = strings.NewReader(fmt.Sprintf(`{"session_id":"s1","transcript_path":"/s1.jsonl","cwd":%q,"permission_mode":"default",`+
		`"hook_event_name":"PostToolUse","tool_name":"Write","tool_input":{"file_path":%q,"content":"\"file_path\": \"/other\" \ud83d"},`+
		`"tool_response":{"filePath":%[2]q,"success":true},"tool_use_id":"toolu_1","duration_ms":3}`, m.path("."), m.path(name)))
	output, err := command.CombinedOutput()
	if err != nil {
		m.Fatalf("after an edit of %s: %v\n%s", name, err, output)
	}
	return string(output)
}

func (m *machine) wantHandedBack(name, pattern string) {
	m.Helper()
	var answer struct {
		Decision string `json:"decision"`
		Reason   string `json:"reason"`
	}
	output := m.afterEdit(name)
	if json.Unmarshal([]byte(output), &answer) != nil || answer.Decision != "block" || !regexp.MustCompile(pattern).MatchString(answer.Reason) || len(answer.Reason) > 10_000 {
		m.Errorf("after an edit of %s: want %s in\n%.3000s", name, pattern, output)
	}
}

func TestHookHandsBackTheErrorsOfTheEditedMod(t *testing.T) {
	m := newMachine(t)
	m.writeProgram("../bin/npm", "#!/bin/sh\necho npm was run >"+m.path("../tmp/npm"))
	m.mod("my mods/eager", needs289)
	m.mod("my mods/other", "(")
	m.same("on the newest release", m.afterEdit("my mods/eager/hooks/register.ts"), "")

	m.write("my mods/eager/.claude-plugin/plugin.json", `{"name": "eager", "engines": {"claude-code": ">=2.1.287"}}`)
	m.wantHandedBack("my mods/eager/.claude-plugin/plugin.json", `error: ui.fault .*\(on 2.1.287, 2.1.288\)`)
	m.mod("my mods/eager", needs289)

	m.writeProgram("../versions/2.1.288", "This is no executable, and must not be read.")
	m.link("../bin/claude", m.path("../versions/2.1.288"))
	for _, name := range []string{"hooks/register.ts", "hooks/hooks.json", "lib/helper.js"} {
		m.wantHandedBack("my mods/eager/"+name, `(?s)my mods/eager/hooks/register.ts:1:\d+: error: ui.fault .*against Claude Code 2.1.288`)
	}
	m.env = append(m.env, "AI_AGENT=claude-code_2-1-289_harness")
	m.same("where the running release is not the installed one", m.afterEdit("my mods/eager/hooks/register.ts"), "")

	m.env = append(m.env, "AI_AGENT=claude-code_9-0-0_harness")
	m.wantHandedBack("my mods/other/hooks/register.ts", `(?s)syntax error.*You run 9.0.0`)
	m.write("my mods/eager/README.md", strings.ReplaceAll(staleDoc, "next(e)", "$.fs.readFile('a')"))
	m.wantHandedBack("my mods/eager/README.md", `README.md:\d+:\d+: error`)
	m.mod("long", "export const register = (on) => { on('tool.call', async ($) => {\n"+strings.Repeat("await $.fs.readFile('a')\n", 300)+"}) }")
	m.wantHandedBack("long/hooks/register.ts", `And \d+ more findings`)
	m.wantEmpty("../tmp")
}

func TestHookIsSilentForOtherFiles(t *testing.T) {
	m := newMachine(t)
	m.mod("broken", "(")
	m.write("skills-only/.claude-plugin/plugin.json", `{"name": "skills-only"}`)
	m.write("other-tool/hooks/hooks.json", `{"hooks": {}}`)
	for _, name := range []string{"app.ts", "README.md", "broken/logo.png", "broken/node_modules/a/index.js", "skills-only/run.js", "other-tool/hooks/run.js"} {
		m.write(name, "(")
		m.same(name, m.afterEdit(name), "")
	}
	m.run("hook", 1, "standard input is not the JSON of a PostToolUse hook")
}

func TestHookSaysOnceThatModdriftIsMissing(t *testing.T) {
	if _, err := os.Stat("/usr/bin/moddrift"); err == nil {
		t.Skip("moddrift is installed beside the shell's own tools")
	}
	m := newMachine(t)
	m.mod("my mod", harmless)
	m.remove("../bin/moddrift")
	m.same("another file", m.afterEdit("app.ts"), "")
	var answer struct {
		Message string `json:"systemMessage"`
	}
	m.must(json.Unmarshal([]byte(m.afterEdit("my mod/hooks/register.ts")), &answer))
	m.same("it says so", strings.HasPrefix(answer.Message, "moddrift is not installed"), true)
	m.same("the second edit", m.afterEdit("my mod/hooks/register.ts"), "")
}

// writeSkillsMod writes out the mod in the skill, where each file's name starts the line above its code.
func (m *machine) writeSkillsMod(folder string) (skill string) {
	data, err := os.ReadFile(pluginFolder + "/skills/mods/SKILL.md")
	m.must(err)
	for _, block := range regexp.MustCompile("(?ms)^`([^`]+)`[^\n]*:\n\n```\\w+\n(.*?)^```").FindAllStringSubmatch(string(data), -1) {
		m.write(folder+"/"+block[1], block[2])
	}
	m.same("the files of the skill's mod", len(m.contents(folder)), 4)
	return string(data)
}

func TestTheSkillIsCurrent(t *testing.T) {
	m := newMachine(t)
	m.write("SKILL.md", m.writeSkillsMod("tally"))
	m.run("check --offline --fail-on warning", clean, "Checked 1 mod and 1 doc")
}

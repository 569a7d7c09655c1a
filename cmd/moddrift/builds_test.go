//go:build unix

package main

import (
	"bytes"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"moddrift/internal/testsupport/fakebuild"
	"moddrift/releases/builds"
	"moddrift/snapshots"
)

// The invented API's versions come after every real one.
const (
	first  = "9.0.1"
	second = "9.0.2"
	third  = "9.0.3"
)

func executable(system, version, main string) string {
	return string(fakebuild.Executable(system, fakebuild.Assets(version, main)))
}

func inventedSnapshot(t *testing.T) string {
	data, err := snapshots.Encode(fakebuild.Release(t, first, fakebuild.API).Surface)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func savedOnWindows(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }

func inUTF16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestEveryWholeBuildGivesOneSnapshot(t *testing.T) {
	m := newMachine(t)
	want := inventedSnapshot(t)
	noBanner := fakebuild.Assets("", fakebuild.API)
	noBanner[0].Data = append(make([]byte, 256<<10-30), first+" (Claude Code)"...) // across two reads
	for name, content := range map[string]string{
		"linux":        executable(fakebuild.ELF, first, fakebuild.API),
		"macos":        executable(fakebuild.MachO, first, fakebuild.API),
		"windows.exe":  executable(fakebuild.PE, first, fakebuild.API),
		"bytecode":     string(fakebuild.Executable(fakebuild.ELF, noBanner)),
		"linux.tgz":    string(fakebuild.Tarball(first, fakebuild.API)),
		"windows.tgz":  string(fakebuild.Gzip(fakebuild.Tar(fakebuild.File{Name: "package/claude.exe", Data: []byte(executable(fakebuild.PE, first, fakebuild.API))}))),
		"saved.json":   want,
		"notepad.json": savedOnWindows(want),
		"piped.json":   inUTF16(want),
	} {
		m.write(name, content)
		m.same(name, m.run("snapshot "+name, clean, "!moddrift:"), want)
	}
	m.install("npm")
	m.npm.Publish(t, first, fakebuild.Tarball(first, fakebuild.API))
	m.npm.Tag(t, "stable", first)
	for _, name := range []string{first, "v" + first, "stable"} {
		m.same(name, m.run("snapshot "+name, clean, "!moddrift:"), want)
	}
	m.same("requests", m.npm.Requests(), []string{"view", first})
	m.wantEmpty("../tmp")
}

func TestTypesFolderDiffersOnlyInItsPartialTools(t *testing.T) {
	m := newMachine(t)
	want := strings.Replace(inventedSnapshot(t), `"toolList": "complete"`, `"toolList": "partial"`, 1)
	m.write("mod/.claude-plugin/types/claude-code/index.d.ts", builds.Written(first, fakebuild.API))
	m.write("mod/.claude-plugin/types/claude-code-tools/index.d.ts", fakebuild.Tools)
	for _, name := range []string{"mod", "mod/.claude-plugin", "mod/.claude-plugin/types/", "mod/.claude-plugin/types/claude-code"} {
		m.same(name, m.run("snapshot "+name, clean), want)
	}
	m.write("whole.json", inventedSnapshot(t))
	m.write("mod/.claude-plugin/types/claude-code-tools/index.d.ts", strings.ReplaceAll(fakebuild.Tools, "Saw", "Drill"))
	m.run("diff whole.json mod --fail-on warning", clean, "!Saw")
}

func TestLoneDeclarationsGiveOneSnapshotHoweverSaved(t *testing.T) {
	m := newMachine(t)
	written := builds.Written(first, fakebuild.API)
	m.write("index.d.ts", written)
	want := m.run("snapshot index.d.ts", clean, `"version": "9.0.1"`, `"toolList": "none"`, `"\$.house.paint"`)
	for name, text := range map[string]string{"notepad.d.ts": savedOnWindows(written), "piped.txt": inUTF16(written), "trimmed.d.ts": strings.TrimSpace(written)} {
		m.write(name, text)
		m.same(name, m.run("snapshot "+name, clean), want)
	}
	m.write("bare.d.ts", fakebuild.API)
	m.same("with no version line", m.run("snapshot bare.d.ts", clean), strings.Replace(want, `"9.0.1"`, "null", 1))
	m.write("whole.json", inventedSnapshot(t))
	m.run("diff whole.json index.d.ts --format json", clean, `"changes": \[\]`)

	m.install("npm")
	m.npm.Publish(t, first, fakebuild.Tarball(first, fakebuild.API))
	m.run("sync", clean)
	m.same("once its text is a known release's", m.run("snapshot bare.d.ts", clean), want)
}

func TestInstalledBuildIsFoundByEveryInstaller(t *testing.T) {
	const packageFolder = "../lib/node_modules/@anthropic-ai/claude-code"
	const placeholder = "#!/bin/sh\necho 'Run the postinstall of @anthropic-ai/claude-code.' > ran\n"
	build, want := executable(fakebuild.ELF, first, fakebuild.API), inventedSnapshot(t)
	withNPM := func(m *machine, program string) {
		m.writeProgram(packageFolder+"/bin/claude.exe", program)
		m.write(packageFolder+"/package.json", `{"name": "@anthropic-ai/claude-code", "version": "9.0.1"}`)
		m.link("../bin/claude", packageFolder+"/bin/claude.exe")
	}
	for name, install := range map[string]func(m *machine){
		"native, off PATH": func(m *machine) {
			m.writeProgram("../home/.local/share/claude/versions/"+first, build)
			m.link("../home/.local/bin/claude", "../share/claude/versions/"+first)
		},
		"copied onto PATH": func(m *machine) { m.writeProgram("../bin/claude", build) },
		"npm":              func(m *machine) { withNPM(m, build) },
		"npm's script beside its packages": func(m *machine) {
			m.writeProgram("../bin/claude", placeholder)
			m.writeProgram("../bin/node_modules/@anthropic-ai/claude-code/bin/claude.exe", build)
		},
		"npm with no postinstall, global": func(m *machine) {
			withNPM(m, placeholder)
			m.write(packageFolder+"/node_modules/@anthropic-ai/claude-code-linux-x64/claude", build)
		},
		"npm with no postinstall, hoisted": func(m *machine) {
			withNPM(m, placeholder)
			m.write(packageFolder+"-linux-x64/claude", build)
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			install(m)
			m.same("installed", m.run("snapshot installed", clean), want)
			m.same("the newest offline", m.run("snapshot latest --offline", clean), want)
		})
	}
	t.Run("a placeholder alone", func(t *testing.T) {
		m := newMachine(t)
		m.run("snapshot installed", incomplete, "no claude on PATH")
		withNPM(m, placeholder)
		m.run("snapshot installed", incomplete, `claude.exe: it is not a build.*unfinished install, name the real executable`)
		m.same("the repository, had the script been run", m.contents("."), map[string]string{".git": ""})
	})
}

func TestWhatIsNoReadableBuildIsRefused(t *testing.T) {
	m := newMachine(t)
	assets := fakebuild.Assets(first, fakebuild.API)
	whole, tarball, snapshot := executable(fakebuild.ELF, first, fakebuild.API), fakebuild.Tarball(first, fakebuild.API), inventedSnapshot(t)
	altered := bytes.Clone(tarball)
	altered[len(altered)-6] ^= 1 // in the CRC, which follows everything that tar reads
	for name, c := range map[string]struct{ content, message string }{
		"too-old":          {string(fakebuild.Executable(fakebuild.ELF, assets[:1])), `embeds no mod declarations \(builds have them from 2.1.259 on\)`},
		"twice":            {string(fakebuild.Executable(fakebuild.ELF, append(slices.Clone(assets), fakebuild.File{Name: "claude-code.d.ts-1.txt"}))), "several files"},
		"other-program":    {fakebuild.ELF + "no trailer", "not a Claude Code executable with a layout"},
		"cut":              {whole[:len(whole)/2], "cut short; fetch it again"},
		"altered":          {executable(fakebuild.ELF, "2.1.300", fakebuild.API), "not those published in 2.1.300, so it is damaged or altered"},
		"no-events":        {executable(fakebuild.ELF, first, fakebuild.Edited(t, "EventOf", "Happenings")), "do not export a readable EventOf"},
		"cut.d.ts":         {fakebuild.API[:len(fakebuild.API)/2], `syntax error at line \d+.*cut short`},
		"deep.d.ts":        {"declare module 'claude-code' { type A = " + strings.Repeat("[", 5000), "limit of 1000 levels"},
		"mod.ts":           {"import type { On } from 'claude-code'\n", "not a build"},
		"empty":            {"", "not a build"},
		"cut.tgz":          {string(tarball[:len(tarball)-20]), "damaged or cut short.*fetch it again"},
		"altered.tgz":      {string(altered), "damaged or cut short.*checksum"},
		"wrapper.tgz":      {string(fakebuild.Gzip(fakebuild.Tar(fakebuild.File{Name: "package/bin/claude.exe", Data: []byte("echo")}))), "use the package of one platform"},
		"cut.json":         {snapshot[:len(snapshot)/2], "snapshot is damaged.*make it again"},
		"dangling.json":    {strings.Replace(snapshot, `"#Row"`, `"#Gone"`, 1), "there is no type Gone"},
		"from-future.json": {strings.Replace(snapshot, `"schema": 1`, `"schema": 99`, 1), "update moddrift"},
		"package.json":     {`{"name": "x"}`, "not a moddrift snapshot"},
	} {
		m.write(name, c.content)
		m.same(name, m.run("snapshot "+name, incomplete, "^moddrift: "+name+": .*"+c.message), "")
	}
	m.run("diff 2.1.358 no-events", incomplete, "!removed")
	m.mod("never-loaded", harmless)
	m.run("snapshot never-loaded", incomplete, "has no .claude-plugin/types/claude-code/index.d.ts; load the mod")
	m.must(syscall.Mkfifo(m.path("pipe"), 0o644))
	m.run("snapshot pipe", incomplete, "not a regular file")
	m.run("snapshot ./absent", incomplete, "absent: no such file")
	m.wantEmpty("../tmp")
}

func TestUnresolvedConstructMakesOnlyItsMemberUnknown(t *testing.T) {
	m := newMachine(t)
	m.write("old.d.ts", builds.Written(first, fakebuild.API))
	m.write("new.d.ts", builds.Written(second, fakebuild.Edited(t,
		"rooms: () => Promise<Row[]>", "rooms: FromTheFuture<Row>", "count: () => number", "")))
	const said = `9.0.2 declares types that moddrift cannot resolve.*: \$.house.rooms(, EngineInterface.house)?$`
	m.run("snapshot new.d.ts", clean, said, `"\$.house.rooms": \{\s+"type": "unmodelled"`)
	m.run("diff old.d.ts new.d.ts", hasFinding, said, `warning +\$.house.rooms has .*cannot resolve`, `error +\$.house.count was removed`, `!error +\$.house.rooms`)
	m.mod("mod", "export const register = (on) => { on('door.knock', async ($) => {\n(await $.house.rooms())[0].label\n$.house.count()\n}) }")
	m.run("check --from old.d.ts --to new.d.ts", hasFinding, `:2:\d+: warning: \$.house.rooms.*\[unmodelled\]`, `:3:\d+: error: \$.house.count`, `!:2:\d+: error`)
}

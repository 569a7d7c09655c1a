//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const quickRounds, slowRounds, slowestRounds = 21, 5, 3

func oneMod() {
	mods := [][2]string{{"a generated mod of 200 lines", generated("small", 200, 200)}, {"a generated mod of 5,000 lines", generated("large", 5000, 400)}}
	// These were written as tests of the analysis, in other styles.
	for _, name := range []string{"snippet-box", "review-desk"} {
		check(os.CopyFS(at("inputs", name), os.DirFS(filepath.Join("testdata", "mods", name))))
		mods = append(mods, [2]string{"`testdata/mods/" + name + "`", at("inputs", name)})
	}
	for i, mod := range mods {
		s, target := compare(quickRounds, compiler(mod[1]), ours("check", mod[1]), ours("range", mod[1])), 0.5
		if i == 0 {
			target = 0.3
		}
		row("`check`, "+mod[0], s[1], s[0], "`tsc`", target)
		row("`range`, "+mod[0], s[2], s[0], "`tsc`", 0.5)
	}
	small, stale := mods[0][1], filepath.Join("examples", "night-shift")
	s := compare(quickRounds, compiler(small), editHook(filepath.Join(small, "hooks", "register.ts")), editHook(need(filepath.Abs("go.mod"))),
		ours("audit", small), ours("uses", small), ours("check", "--fix", "--dry-run", stale), ours("stamp", "--dry-run", stale))
	row("the edit hook, the mod of 200 lines", s[1], s[0], "`tsc`", 0.3)
	for i, work := range []string{
		"the edit hook, a file in no mod", "`audit`, the mod of 200 lines", "`uses`, the mod of 200 lines",
		"`check --fix`, `examples/night-shift`", "`stamp`, `examples/night-shift`",
	} {
		row(work, s[2+i], s[0], "`tsc` on 200 lines", noTarget)
	}
}

// editHook runs the plugin's own script, as Claude Code does after an edit.
func editHook(file string) job {
	input := at("inputs", "edit-"+filepath.Base(file)+".json")
	write(input, fmt.Sprintf(`{"tool_input": {"file_path": %q}}`, file))
	return process("sh", "-c", `PATH=$1; . ./plugin/hooks/after-edit.sh <"$2"`, "sh", filepath.Dir(moddrift), input)
}

func manyMods() {
	mods := marketplace(1000)
	s := compare(slowRounds, claude("plugin", "validate", mods), ours("check", mods), ours("audit", mods), ours("range", mods))
	row("`check`, a marketplace of 1,000 mods", s[1], s[0], "the validator", 1.0/6)
	row("`audit`, a marketplace of 1,000 mods", s[2], s[0], "the validator", 1.0/4)
	row("`range`, a marketplace of 1,000 mods", s[3], s[0], "the validator", noTarget)
	many := marketplace(10_000)
	for _, command := range [][]string{{"check"}, {"check", "--format", "json"}, {"audit"}} {
		s := compare(slowestRounds, ours(append(command, mods)...), ours(append(command, many)...))
		row("`"+strings.Join(command, " ")+"`, 10,000 mods", s[1], s[0], "1,000 mods", 11)
	}
}

func manyNotes() {
	for i, kind := range []string{"prose, tables and inline code", "with mod code in blocks too"} {
		notes := generatedNotes(5000, i == 1)
		s := compare(slowRounds, process(need(os.Executable()), "-parse", notes), ours("check", notes))
		row("`check`, 5,000 docs of 8 KB: "+kind, s[1], s[0], "goldmark alone", 3)
	}
}

func history() {
	yardstick := compiler(generated("small", 200, 200))
	for _, args := range [][]string{
		{"show", "$.fs.read"}, {"show", "tool.call"}, {"show", "ui.render"}, {"show", "Box", "--range", ">=2.1.287"}, {"show"},
		{"log", "$.ui.backdrop"}, {"log", "ui.render"}, {"log", "decider"}, {"log", "id"}, {"log", "text"}, {"show", "text"},
		{"diff", "2.1.322", "2.1.323"}, {"diff", "2.1.287", release}, {"diff", "2.1.259", release},
	} {
		s := compare(quickRounds, yardstick, ours(args...))
		row("`"+strings.Join(args, " ")+"`", s[1], s[0], "`tsc` on 200 lines", 0.5)
	}
	s := compare(slowRounds, yardstick, ours("snapshot", release), ours("site", "--out", at("inputs", "site")))
	row("`snapshot "+release+"`", s[1], s[0], "`tsc` on 200 lines", 1)
	row("`site`", s[2], s[0], "`tsc` on 200 lines", 20)
}

// verify's yardstick is the three runs of the build that it makes, as many at once as it has.
func verify() {
	mod, loading := at("inputs", "verified"), at("inputs", "loading")
	for _, folder := range []string{mod, loading} {
		check(os.CopyFS(folder, os.DirFS(filepath.Join("testdata", "mods", "shell-seatbelt"))))
	}
	check(os.RemoveAll(filepath.Join(loading, "tests")))
	write(filepath.Join(loading, "load.test.ts"), `import { test } from 'claude-code/testing'
test('loads', async ($, on) => {
  on('tool.describe', () => ({ description: '' }))
  await $.tool.describe({ tool: 'Any', description: '', provider: { plugin: 'engine', tier: 'core' } })
})
`)
	process(moddrift, "verify", "--to", release, mod).run() // fills the cache
	runs := slices.Concat(claude("plugin", "validate", "--json", mod), claude("plugin", "test", loading), claude("plugin", "test", mod))
	s := compare(quickRounds, runs, ours("verify", "--to", release, mod))
	row("`verify` on a cached build", s[1], s[0], "its three runs of the build", 1.2)
}

func builds() {
	write(at("inputs", "empty", "empty.ts"), "export {}\n")
	loading := compiler(at("inputs", "empty"))
	resolving := process(slices.Concat(loading[0], []string{"--skipLibCheck", "false", "--skipDefaultLibCheck"})...)
	s := compare(slowRounds, loading, ours("snapshot", at("package", "claude")), process("gzip", "-dc", tarball()), ours("snapshot", tarball()), resolving)
	row("`snapshot` of an executable", s[1], s[0], "`tsc` parsing its declarations", 3)
	row("`snapshot` of an executable", s[1], s[4], "`tsc` resolving them too", 3)
	row("`snapshot` of a tarball", s[3], sample{time: s[1].time + s[2].time}, "`gzip -dc` and the above", 1)
}

func growth() {
	grow := func(what string, small, large job) {
		s := compare(slowRounds, small, large)
		row(what, s[1], s[0], "a tenth of that", 12)
	}
	grow("`check`, 5,000 docs", ours("check", generatedNotes(500, true)), ours("check", generatedNotes(5000, true)))
	grow("`check`, one script of 50,000 lines", ours("check", generated("file", 5000, 5000)), ours("check", generated("long-file", 50000, 50000)))
	for _, size := range []int{300, 3000} {
		writeNote(at("inputs", fmt.Sprint(size, ".md")), size<<10, true, source())
	}
	grow("`check`, one doc of 3 MB", ours("check", at("inputs", "300.md")), ours("check", at("inputs", "3000.md")))
	mod := generated("small", 200, 200)
	grow("`range`, ten times the releases", ours("range", mod), process(withTenTimesTheReleases(), "--offline", "range", mod))
}

//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const quickRounds, slowRounds = 21, 5

func oneMod() {
	mods := [][2]string{{"a generated mod of 200 lines", generated("small", 200, 200)}, {"a generated mod of 5,000 lines", generated("large", 5000, 400)}}
	// These were written as tests of the analysis, in other styles.
	for _, name := range []string{"snippet-box", "review-desk"} {
		check(os.CopyFS(at("inputs", name), os.DirFS(filepath.Join("testdata", "mods", name))))
		mods = append(mods, [2]string{"`testdata/mods/" + name + "`", at("inputs", name)})
	}
	for _, mod := range mods {
		s := compare(quickRounds, compiler(mod[1]), ours("check", mod[1]), ours("range", mod[1]))
		row("`check`, "+mod[0], s[1], s[0], "`tsc`", 0.5)
		row("`range`, "+mod[0], s[2], s[0], "`tsc`", 0.5)
	}
}

func manyMods() {
	mods := marketplace(1000)
	s := compare(slowRounds, claude("plugin", "validate", mods), ours("check", mods), ours("check", marketplace(10_000)))
	row("`check`, a marketplace of 1,000 mods", s[1], s[0], "the validator", 1.0/6)
	row("`check`, 10,000 mods", s[2], s[1], "1,000 mods", 11)
}

func manyNotes() {
	for i, kind := range []string{"prose, tables and inline code", "with mod code in blocks too"} {
		notes := generatedNotes(5000, i == 1)
		s := compare(slowRounds, process(need(os.Executable()), "-parse", notes), ours("check", notes))
		row("`check`, 5,000 notes of 8 KB: "+kind, s[1], s[0], "goldmark alone", 3)
	}
}

func history() {
	yardstick := compiler(generated("small", 200, 200))
	for _, args := range [][]string{
		{"diff", "2.1.322", "2.1.323"}, {"diff", "2.1.287", release}, {"diff", "2.1.259", release},
		{"log", "$.ui.backdrop"}, {"log", "ui.render"}, {"log", "decider"}, {"snapshot", release},
	} {
		s := compare(quickRounds, yardstick, ours(args...))
		row("`"+strings.Join(args, " ")+"`", s[1], s[0], "`tsc` on 200 lines", 1)
	}
}

func builds() {
	write(at("inputs", "empty", "empty.ts"), "export {}\n")
	loading := compiler(at("inputs", "empty"))
	resolving := process(slices.Concat(loading[0], []string{"--skipLibCheck", "false", "--skipDefaultLibCheck"})...)
	s := compare(slowRounds, loading, ours("snapshot", at("package", "claude")), process("gzip", "-dc", tarball()), ours("snapshot", tarball()), resolving)
	row("`snapshot` of an executable", s[1], s[0], "`tsc` parsing its declarations", 3)
	row("the same", s[1], s[4], "`tsc` resolving them too", 3)
	row("`snapshot` of a tarball", s[3], sample{time: s[1].time + s[2].time}, "`gzip -dc` and the above", 1)
}

func growth() {
	grow := func(what string, small, large job) {
		s := compare(slowRounds, small, large)
		row("ten times "+what, s[1], s[0], "a tenth", 12)
	}
	grow("the notes (5,000)", ours("check", generatedNotes(500, true)), ours("check", generatedNotes(5000, true)))
	grow("a script's size (50,000 lines)", ours("check", generated("file", 5000, 5000)), ours("check", generated("long-file", 50000, 50000)))
	for _, size := range []int{300, 3000} {
		writeNote(at("inputs", fmt.Sprint(size, ".md")), size<<10, true, source())
	}
	grow("a note's size (3 MB)", ours("check", at("inputs", "300.md")), ours("check", at("inputs", "3000.md")))
	mod := generated("small", 200, 200)
	grow("the releases (`range`)", ours("range", mod), process(withTenTimesTheReleases(), "--offline", "range", mod))
}

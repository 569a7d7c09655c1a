//go:build unix

package main

import (
	"slices"
	"testing"

	"moddrift/internal/testsupport/fakebuild"
)

const paints = "// Tested on Claude Code 9.0.2\nexport const register = (on) => { on('door.knock', ($, e, next) => { $.house.paint('hall', { colour: 'red' }); return next(e) }) }\n"

func TestUnreviewedReleaseShowsItsSentences(t *testing.T) {
	m := newMachine(t).withReleases()
	m.mod("mod", paints)
	const sentences = `\$.house.paint had its doc comment reworded .*in 9.0.3, which is unreviewed.*\n +- Paints a room.*\n +\+ Paints a cellar`
	m.run("check --from 9.0.2", clean, sentences, `2 releases, 9.0.2 to 9.0.3, are unreviewed`, "!Could not read")
	m.run("check --offline", clean, sentences)
	m.run("check --offline --format markdown", clean, `<del>Paints a room.*\n  <ins>Paints a cellar`)
	m.run("check --offline --format github", clean, `^::notice .* Was: "Paints a room.* Now: "Paints a cellar`)
	m.run("check --offline --format json", clean, `"reviewed": false,\s+"unreviewed": \[\s+"9.0.2",\s+"9.0.3"`, `"sentences": \[\s+\{\s+"old": \[\s+"Paints a room`)
	m.same("requests", m.npm.Requests(), []string{"view", third, second})
}

func TestCheckOutlivesTextThatCannotBeFetched(t *testing.T) {
	m := newMachine(t).withReleases()
	m.mod("mod", paints)
	m.run("snapshot 9.0.2 --out 2.json", clean)
	m.run("snapshot 9.0.3 --out 3.json", clean)
	m.remove("../cache")
	const check, counted = "check mod --from 2.json --to 3.json", `0 errors, 0 warnings, 1 notice.*Could not read 1 reworded comment`
	m.run(check+" --offline", clean, counted, "!cellar", "!going on without")

	// Each side is asked for, though the other fails, and one listing serves both.
	m.npm.Behave(t, second, fakebuild.Fails)
	m.run(check, clean, counted, `going on without the text.*cannot fetch 9.0.2`)
	m.same("requests", slices.Sorted(slices.Values(m.npm.Requests()[3:])), []string{second, third, "view"})

	m.npm.Behave(t, second, fakebuild.Works)
	m.run(check, clean, `\+ Paints a cellar`, "!Could not read")
}

func TestDocsShowTheSentencesOfAReviewedRelease(t *testing.T) {
	m := newMachine(t)
	m.mod("mod", paints)
	m.write("old.d.ts", "// Written by Claude Code 2.1.286.\n"+fakebuild.API)
	m.write("new.d.ts", "// Written by Claude Code 2.1.287.\n"+fakebuild.Edited(t, "Paints a room", "Paints a cellar"))
	const check = "check mod --offline --from old.d.ts --to new.d.ts"
	m.run(check, clean, "!reworded", "Behaviour is reviewed up to 2.1.287")
	m.run(check+" --docs", clean, `\+ Paints a cellar`, "!unreviewed")
}

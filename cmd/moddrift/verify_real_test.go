//go:build real && linux

package main

import (
	"testing"

	"moddrift/internal/testsupport/realbuild"
)

func TestVerifyOnRealBuilds(t *testing.T) {
	m := newVerifyingMachine(t)
	// The mod's own noun is lost once the engine has one of that name, which no declaration shows.
	m.mod("mod", `export const register = (on) => {
  on('engine.create', async ($, e, next) => ({ ...(await next(e)), theme: { say: async () => 1 } }))
}
`)
	m.write("mod/own.test.ts", "import { test } from 'claude-code/testing'\ntest('does nothing', () => {})\n")
	m.link("../old.tgz", realbuild.Tarball(t, "2.1.288"))
	m.link("../new.tgz", realbuild.Tarball(t, realbuild.Newest))
	m.run("verify --offline --bisect --to ../old.tgz --to ../new.tgz", hasFinding,
		`^2.1.288 \(../old.tgz\) +pass +pass +pass$`, `^`+realbuild.Newest+` \(../new.tgz\) +pass +fail +pass$`,
		`^  \| .*theme`, `turns to fail after 2.1.288, by `+realbuild.Newest+` \(load\)`)
	m.wantEmpty("../tmp")
}

//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A library is one that a mod might bundle: its npm package, the import, and a use of it on e.
type library struct{ name, npm, imports, use string }

var libraries = []library{
	{"lodash's `merge`", "lodash@4.17.21", "merge from 'lodash/merge.js'", "merge({}, e.input, { a: 1 })"},
	{"lodash's `cloneDeep`", "lodash@4.17.21", "cloneDeep from 'lodash/cloneDeep.js'", "cloneDeep(e)"},
	{"rxjs", "rxjs@7.8.2", "* as rx from 'rxjs'", "await rx.firstValueFrom(rx.of(e).pipe(rx.map((v) => v.tool), rx[e.tool]()))"},
	{"yaml", "yaml@2.8.1", "YAML from 'yaml'", "YAML.stringify(YAML.parse(e.tool))"},
	{"mathjs", "mathjs@14.5.3", "{ evaluate } from 'mathjs'", "evaluate(e.tool)"},
	// The analysis was not tuned on these.
	{"marked", "marked@15.0.12", "{ marked } from 'marked'", "marked.parse(e.tool)"},
	{"zod", "zod@3.25.76", "{ z } from 'zod'", "z.object({ tool: z.string() }).parse(e)"},
	{"ajv", "ajv@8.17.1", "Ajv from 'ajv'", "new Ajv().validate({ type: 'object' }, e)"},
	{"ramda", "ramda@0.30.1", "* as R from 'ramda'", "R[e.tool](R.path(['input'], e))"},
	{"luxon", "luxon@3.6.1", "{ DateTime } from 'luxon'", "DateTime.fromISO(e.tool).toRelative()"},
	{"@babel/parser", "@babel/parser@7.28.0", "{ parse } from '@babel/parser'", "parse(e.tool)"},
	{"three", "three@0.178.0", "* as THREE from 'three'", "new THREE[e.tool](e.input)"},
	{"prettier's TypeScript parser", "prettier@3.6.2", "{ parsers } from 'prettier/plugins/typescript'", "parsers.typescript.parse(e.tool)"},
	{"katex", "katex@0.16.22", "katex from 'katex'", "katex.renderToString(e.tool)"},
}

// bundledMod has three plain breaks beside the library, which must all be found.
const bundledMod = `import %s
const words = (reply) => reply.trim().split(' ')
const verdict = () => ({ decision: 'ask', decider: 'host' })
export function register(on) {
  on('tool.check', async ($, e) => {
    $.ui.log(String(%s))
    await $.ui.backdrop({ id: 'dusk' })
    $.ui.log(words(await $.model.complete({ model: 'haiku', prompt: 'x' }))[0])
    return verdict()
  })
}`

const maxFileSize, maxBundleMegabytes = 1 << 20, 200

// bundles compares CPU time, which a busy machine changes less than the time on the clock.
func bundles() {
	install := []string{"npm", "install", "--silent", "--ignore-scripts", "--prefix", at("libraries"), "esbuild@0.28.2"}
	for _, l := range libraries {
		install = append(install, l.npm)
	}
	output(install...)
	for i, l := range libraries {
		for _, isMinified := range []bool{false, true} {
			mod := at("inputs", fmt.Sprintf("bundle-%d-%t", i, isMinified))
			size := bundle(l, mod, isMinified)
			if size > maxFileSize {
				continue // the engine would refuse it
			}
			work := fmt.Sprintf("`check`, %s, %d KB", l.name, size>>10)
			if isMinified {
				work += " minified"
			}
			if found := strings.Count(findings(mod), `"severity": "error"`); found != 3 {
				work += fmt.Sprintf(" (**%d errors, not 3**)", found)
			}
			s := compare(slowRounds, ours("check", "--to", release, mod), process(append(compiler(mod)[0], "--allowJs", "--checkJs")...))
			if s[0].megabytes >= maxBundleMegabytes {
				work += " (**too much memory**)"
			}
			row(work, sample{time: s[0].cpu, megabytes: s[0].megabytes}, sample{time: s[1].cpu}, "`tsc`", 2)
		}
	}
}

func bundle(l library, mod string, isMinified bool) (size int64) {
	entry, out := at("libraries", "entry.js"), filepath.Join(mod, "hooks", "register.js")
	write(entry, fmt.Sprintf(bundledMod, l.imports, l.use))
	write(filepath.Join(mod, ".claude-plugin", "plugin.json"), `{"name": "bundled", "version": "1.0.0"}`)
	write(filepath.Join(mod, "hooks", "hooks.json"), `{"modules": ["./register.js"]}`)
	output(at("libraries", "node_modules", ".bin", "esbuild"), entry, "--bundle", "--format=esm", "--platform=neutral", "--main-fields=module,main",
		"--log-level=error", fmt.Sprint("--minify=", isMinified), "--outfile="+out)
	return need(os.Stat(out)).Size()
}

func findings(mod string) string {
	command := ours("check", "--to", release, "--format", "json", mod)[0]
	report, _ := exec.Command(command[0], command[1:]...).Output() // findings make it exit with 1
	return string(report)
}

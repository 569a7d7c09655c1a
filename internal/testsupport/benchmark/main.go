//go:build linux

// Command benchmark times whole moddrift processes beside their yardsticks, and
// prints the table in docs/benchmarks.md. Run it from the repository's root, on
// Linux, with npm on PATH:
//
//	go run ./internal/testsupport/benchmark
package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

const release = "2.1.358"

var (
	folder   = flag.String("folder", filepath.Join(os.TempDir(), "moddrift-benchmark"), "where the inputs and downloads are kept")
	only     = flag.String("only", "", "run only the groups that match: mod, many, notes, history, verify, builds, growth, bundles")
	seed     = flag.Uint64("seed", 1, "what the generated inputs are drawn from")
	baseline = flag.String("parse", "", "just parse the Markdown in this folder, as the yardstick for notes")

	moddrift, tsc string
)

func main() {
	if flag.Parse(); *baseline != "" {
		parseNotes(*baseline)
		return
	}
	prepare()
	fmt.Printf("%s on %d cores, %s, tsc %s\n\n", processor(), runtime.NumCPU(), runtime.Version(), strings.TrimPrefix(strings.TrimSpace(output(tsc, "-v")), "Version "))
	fmt.Println("| Work | moddrift | Yardstick | Ratio | Goal | Met |\n|---|---|---|---|---|---|")
	for _, group := range []struct {
		name string
		run  func()
	}{{"mod", oneMod}, {"many", manyMods}, {"notes", manyNotes}, {"history", history}, {"verify", verify}, {"builds", builds}, {"growth", growth}, {"bundles", bundles}} {
		if regexp.MustCompile(*only).MatchString(group.name) {
			group.run()
		}
	}
}

func at(names ...string) string { return filepath.Join(append([]string{*folder}, names...)...) }

func tarball() string { return at("anthropic-ai-claude-code-linux-x64-" + release + ".tgz") }

func prepare() {
	check(os.RemoveAll(at("inputs")))
	check(os.MkdirAll(at("inputs"), 0o755))
	check(os.Setenv("MODDRIFT_CACHE", at("inputs", "cache")))
	moddrift = at("moddrift")
	output("go", "build", "-o", moddrift, "./cmd/moddrift")
	if _, err := os.Stat(at("package", "claude")); err != nil {
		output("npm", "install", "--silent", "--prefix", *folder, "typescript@7")
		output("npm", "pack", "--silent", "--pack-destination", *folder, "@anthropic-ai/claude-code-linux-x64@"+release)
		output("tar", "-xzf", tarball(), "-C", *folder)
	}
	// The native binary, without the Node script that npm puts in front of it.
	tsc = need(filepath.Glob(at("node_modules", "@typescript", "*", "lib", "tsc")))[0]
	output(moddrift, "types", tarball(), "--out", at("inputs", "types"))
}

func processor() string {
	return regexp.MustCompile(`model name\s*: (.*)`).FindStringSubmatch(string(need(os.ReadFile("/proc/cpuinfo"))) + "model name: unknown")[1]
}

func source() *rand.Rand { return rand.New(rand.NewPCG(*seed, 0)) }

func ours(args ...string) job { return process(append([]string{moddrift, "--offline"}, args...)...) }

// claude runs the real build as verify does: with an empty environment, a scratch home and no network.
func claude(args ...string) job {
	home := need(os.MkdirTemp(at("inputs"), "home"))
	return process(append([]string{"unshare", "--map-root-user", "--net", "env", "-i", "HOME=" + home, at("package", "claude")}, args...)...)
}

// compiler type-checks a mod against one release, with the options that Claude Code gives it.
func compiler(mod string) job {
	write(filepath.Join(mod, "tsconfig.json"), fmt.Sprintf(`{"compilerOptions": {"target": "es2023", "lib": ["es2023"], "types": [], "module": "esnext",
		"moduleResolution": "bundler", "strict": true, "noEmit": true, "skipLibCheck": true, "allowImportingTsExtensions": true,
		"jsx": "react", "jsxFactory": "h", "jsxFragmentFactory": "Fragment"}, "include": [".", %q]}`, at("inputs", "types")))
	return process(tsc, "-p", mod)
}

func generated(name string, lines, linesPerFile int) string {
	writeMod(at("inputs", name), lines, linesPerFile, source())
	return at("inputs", name)
}

// marketplace writes one of that many mods, once. One in ten is a copy of a test mod, as those are in other styles.
func marketplace(count int) string {
	parent, random := at("inputs", fmt.Sprint("mods-", count)), source()
	if _, err := os.Stat(parent); err == nil {
		return parent
	}
	written := need(filepath.Glob(filepath.Join("testdata", "mods", "*")))
	var entries []string
	for i := range count {
		name := fmt.Sprint("mod-", i)
		if folder := filepath.Join(parent, "plugins", name); i%10 == 0 {
			check(os.CopyFS(folder, os.DirFS(written[random.IntN(len(written))])))
		} else {
			writeMod(folder, 50+random.IntN(300), 50+random.IntN(300), random)
		}
		entries = append(entries, fmt.Sprintf(`{"name": %q, "source": "./plugins/%[1]s"}`, name))
	}
	write(filepath.Join(parent, ".claude-plugin", "marketplace.json"),
		`{"name": "generated", "owner": {"name": "generated"}, "plugins": [`+strings.Join(entries, ",\n")+"]}\n")
	return parent
}

func generatedNotes(count int, hasSamples bool) string {
	parent, random := at("inputs", fmt.Sprint("notes-", count, hasSamples)), source()
	for i := range count {
		writeNote(filepath.Join(parent, fmt.Sprint("topic-", i%50), fmt.Sprint("note-", i, ".md")), 8<<10, hasSamples, random)
	}
	return parent
}

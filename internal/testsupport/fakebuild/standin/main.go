// Command standin answers "plugin validate" and "plugin test" in the form that a
// build does. It runs no JavaScript. Comments in a mod's hooks/register.ts tell it
// what to do in a step, on every version or on those listed:
//
//	// load: fail 9.0.2 9.0.3
//	// tests: hang
package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// What the last bytes of this executable say: its version, and a defect if it has one.
var version, defect string

func main() {
	if os.Args[1] == "wait" {
		time.Sleep(5 * time.Minute)
		return
	}
	self, _ := os.Executable()
	data, _ := os.ReadFile(self)
	matches := regexp.MustCompile(`// Version: (\d[\d.]+)\n// Defect: (.*)\n`).FindSubmatch(data[max(0, len(data)-64<<10):])
	version, defect = string(matches[1]), string(matches[2])
	if os.Args[2] == "validate" {
		validate()
	} else {
		test()
	}
}

// obey does what the mod asks for in a step, and returns the reason for a failure.
func obey(step string) (failure string) {
	source, _ := os.ReadFile("hooks/register.ts")
	for line := range strings.Lines(string(source)) {
		rest, isOrder := strings.CutPrefix(line, "// "+step+": ")
		words := strings.Fields(rest)
		if !isOrder || len(words) > 1 && !slices.Contains(words[1:], version) {
			continue
		}
		here, _ := os.Getwd()
		switch words[0] {
		case "fail":
			return filepath.Join(here, "hooks/register.ts") + ":1: refused by " + version
		case "shout":
			return "\x1b[31m<img src=x> @someone ```\n::error::[a](b)"
		case "tell":
			return surroundings()
		case "crash":
			os.Exit(134)
		case "babble":
			fmt.Println("Welcome!")
			os.Exit(0)
		case "flood":
			for {
				fmt.Println(strings.Repeat("x", 1<<16))
			}
		case "hang":
			hang()
		}
	}
	return ""
}

// hang starts a child, which has the same output, and waits for it.
func hang() {
	self, _ := os.Executable()
	child := exec.Command(self, "wait")
	child.Stdout = os.Stdout
	_ = child.Start()
	_ = os.WriteFile(filepath.Join(os.Getenv("HOME"), "hanging"), nil, 0o644)
	_ = child.Wait()
}

// surroundings lists the environment, the network interfaces that are up, the files and the manifest.
func surroundings() string {
	var facts []string
	for _, variable := range os.Environ() {
		facts = append(facts, "env "+variable)
	}
	interfaces, _ := net.Interfaces()
	for _, each := range interfaces {
		if each.Flags&net.FlagUp != 0 {
			facts = append(facts, "interface "+each.Name)
		}
	}
	_ = fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, _ error) error {
		if info, err := os.Stat(name); err == nil && !info.IsDir() {
			facts = append(facts, "file "+name)
		}
		return nil
	})
	manifest, _ := os.ReadFile(".claude-plugin/plugin.json")
	_ = os.WriteFile("written-by-the-build", nil, 0o644)
	return strings.Join(append(facts, "manifest "+string(manifest)), "\n")
}

func validate() {
	failure, problems := obey("validate"), []map[string]string{}
	if failure != "" {
		problems = append(problems, map[string]string{"path": "modules", "message": failure})
	}
	_ = json.NewEncoder(os.Stdout).Encode(map[string]any{
		"success": failure == "", "manifest": nil, "contents": []map[string]any{{"file": "hooks/hooks.json", "errors": problems}},
	})
	os.Exit(len(problems))
}

func test() {
	if defect == "no test command" {
		fmt.Fprintln(os.Stderr, "error: unknown command 'test'")
		os.Exit(1)
	}
	var failure string
	file, name := "tests/own.test.ts", "it works"
	if _, err := os.Stat("moddrift-load.test.ts"); err != nil {
		failure = obey("tests")
	} else {
		file, name = "moddrift-load.test.ts", "the mod loads"
		if failure = obey("load"); failure == "" {
			failure = "moddrift: loaded"
		}
	}
	if defect == "loads nothing" {
		failure = "mods are off"
	}
	if failure == "" {
		fmt.Printf("\n%s:\n(pass) %s [1.00ms]\n\n 1 pass\n 0 fail\nRan 1 test across 1 file. [0.01s]\n", file, name)
		return
	}
	fmt.Printf("\n%s:\n(fail) %s [1.00ms]\n  Error: %s\n\n 0 pass\n 1 fail\nRan 1 test across 1 file. [0.01s]\n", file, name, failure)
	os.Exit(1)
}

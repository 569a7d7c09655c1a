package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/go-json-experiment/json"
	gocmp "github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"
)

// A fixCase is a file of testdata/fixes. It has files, the text of each that --fix
// changes as "fixed/NAME", and as "left" the findings that remain, with the reasons.
type fixCase struct {
	args          []string
	before, after map[string]string
	left          string
}

type fixReport struct {
	Findings []fixFinding `json:"findings"`
	Fix      struct {
		Files []string     `json:"files"`
		Fixed []fixFinding `json:"fixed"`
	} `json:"fix"`
}

type fixFinding struct {
	File     string    `json:"file"`
	Line     int       `json:"line"`
	Severity string    `json:"severity"`
	Rule     string    `json:"rule"`
	Member   string    `json:"member"`
	Unfixed  string    `json:"unfixed"`
	Edits    []fixEdit `json:"edits"`
}

type fixEdit struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
	Text      string `json:"text"`
}

func (r fixReport) left() string {
	var left strings.Builder
	for _, f := range r.Findings {
		if f.Rule != "behaviour-changed" && (f.Severity != "notice" || f.Unfixed != "") {
			fmt.Fprintln(&left, strings.TrimSuffix(fmt.Sprintf("%s:%d: %s %s %s: %s", f.File, f.Line, f.Severity, f.Rule, f.Member, f.Unfixed), ": "))
		}
	}
	return left.String()
}

func readFixCase(archive *txtar.Archive) fixCase {
	c := fixCase{args: []string{"check"}, before: map[string]string{}, after: map[string]string{}}
	if _, args, ok := strings.Cut(string(archive.Comment), "\nargs:"); ok {
		c.args = append(c.args, strings.Fields(args)...)
	}
	for _, file := range archive.Files {
		if name, isFixed := strings.CutPrefix(file.Name, "fixed/"); isFixed {
			c.after[name] = string(file.Data)
		} else if name == "left" {
			c.left = string(file.Data)
		} else {
			c.before[name], c.after[name] = string(file.Data), string(file.Data)
		}
	}
	return c
}

// lay writes the case's files, as saved in some way, and the manifests that it leaves out.
func (c fixCase) lay(t *testing.T, save func(name, text string) string) {
	t.Chdir(t.TempDir())
	for name := range c.before {
		if strings.HasPrefix(name, "hooks/register.") {
			writeFile(t, ".claude-plugin/plugin.json", `{"name": "case"}`)
			writeFile(t, "hooks/hooks.json", `{"modules": ["./`+filepath.Base(name)+`"]}`)
		}
	}
	for name, text := range c.before {
		writeFile(t, name, save(name, text))
	}
}

func (c fixCase) onDisk(t *testing.T) map[string]string {
	texts := map[string]string{}
	for name := range c.before {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		texts[name] = string(data)
	}
	return texts
}

func (c fixCase) run(t *testing.T, flags ...string) (fixReport, int) {
	return offlineJSON[fixReport](t, slices.Concat(c.args, flags)...)
}

func asWritten(_, text string) string { return text }

func same[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := gocmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func eachFixCase(t *testing.T, test func(t *testing.T, c fixCase, path string)) {
	isolate(t)
	paths, _ := filepath.Glob("testdata/fixes/*.txtar")
	for _, path := range paths {
		path, _ = filepath.Abs(path)
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, readFixCase(archive), path) })
	}
}

func TestFixes(t *testing.T) {
	eachFixCase(t, func(t *testing.T, c fixCase, path string) {
		c.lay(t, asWritten)
		preview, previewCode := c.run(t, "--fix", "--dry-run")
		same(t, "files after a dry run", c.before, c.onDisk(t))
		fixed, code := c.run(t, "--fix")
		if *update {
			c.after, c.left = c.onDisk(t), fixed.left()
			c.save(t, path)
		}
		same(t, "files", c.after, c.onDisk(t))
		same(t, "what is left", c.left, fixed.left())
		same(t, "the dry run's report", fixed, preview)

		again, againCode := c.run(t, "--fix")
		_, plainCode := c.run(t)
		same(t, "files after a second run", c.after, c.onDisk(t))
		same(t, "what a second run leaves", fixed.left(), again.left())
		same(t, "exit statuses", []int{plainCode, plainCode, plainCode}, []int{previewCode, code, againCode})
	})
}

func (c fixCase) save(t *testing.T, path string) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	archive.Files = slices.DeleteFunc(archive.Files, func(file txtar.File) bool { return c.before[file.Name] == "" })
	for _, name := range slices.Sorted(maps.Keys(c.after)) {
		if c.after[name] != c.before[name] {
			archive.Files = append(archive.Files, txtar.File{Name: "fixed/" + name, Data: []byte(c.after[name])})
		}
	}
	archive.Files = append(archive.Files, txtar.File{Name: "left", Data: []byte(c.left)})
	writeFile(t, path, string(txtar.Format(archive)))
}

// edited makes edits as an editor would: by line, and by column in UTF-16 units.
func edited(texts map[string]string, edits []fixEdit) map[string]string {
	texts = maps.Clone(texts)
	slices.SortFunc(edits, func(a, b fixEdit) int { return cmp.Or(b.Line-a.Line, b.Column-a.Column) })
	for _, edit := range edits {
		text := texts[edit.File]
		offset := func(line, column int) int {
			lines := strings.SplitAfter(text, "\n")
			return len(strings.Join(lines[:line-1], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[line-1]))[:column-1])))
		}
		texts[edit.File] = text[:offset(edit.Line, edit.Column)] + edit.Text + text[offset(edit.EndLine, edit.EndColumn):]
	}
	return texts
}

func TestJSONAndSARIFHoldTheEditsOfFix(t *testing.T) {
	type sarif struct {
		Runs []struct {
			Results []struct {
				Fixes []struct {
					ArtifactChanges []struct {
						ArtifactLocation struct{ URI string }
						Replacements     []struct {
							DeletedRegion   struct{ StartLine, StartColumn, EndLine, EndColumn int }
							InsertedContent struct{ Text string }
						}
					}
				}
			}
		}
	}
	eachFixCase(t, func(t *testing.T, c fixCase, _ string) {
		c.lay(t, asWritten)
		var inJSON, inSARIF []fixEdit
		report, _ := c.run(t)
		for _, f := range report.Findings {
			inJSON = append(inJSON, f.Edits...)
		}
		same(t, "files with JSON's edits", c.after, edited(c.before, inJSON))

		var log sarif
		stdout, _, _ := moddrift(t, append(c.args, "--offline", "--format", "sarif")...)
		if err := json.Unmarshal([]byte(stdout), &log, json.MatchCaseInsensitiveNames(true)); err != nil {
			t.Fatal(err)
		}
		for _, result := range log.Runs[0].Results {
			for _, fix := range result.Fixes {
				for _, change := range fix.ArtifactChanges {
					for _, r := range change.Replacements {
						at := r.DeletedRegion
						inSARIF = append(inSARIF, fixEdit{change.ArtifactLocation.URI, at.StartLine, at.StartColumn, at.EndLine, at.EndColumn, r.InsertedContent.Text})
					}
				}
			}
		}
		same(t, "files with SARIF's edits", c.after, edited(c.before, inSARIF))
		same(t, "files after a check", c.before, c.onDisk(t))
	})
}

func TestFixKeepsEveryOtherByte(t *testing.T) {
	inUTF16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			return encoded
		}
	}
	ways := map[string]func(string) string{
		"CRLF and a mark": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"tabs":            strings.NewReplacer("  ", "\t").Replace,
		"Latin-1":         strings.NewReplacer("Ünï", "\xdcn\xef", "always", "\xe9\xe9\xf0\x9f").Replace,
		"UTF-16LE":        inUTF16(unicode.LittleEndian),
		"UTF-16BE":        inUTF16(unicode.BigEndian),
	}
	eachFixCase(t, func(t *testing.T, c fixCase, _ string) {
		for way, convert := range ways {
			save := func(name, text string) string {
				if strings.HasPrefix(way, "UTF-16") && !strings.HasSuffix(name, ".md") { // Claude Code reads no code in it
					return text
				}
				return convert(text)
			}
			c.lay(t, save)
			c.run(t, "--fix")
			for name, text := range c.onDisk(t) {
				same(t, way+": "+name, save(name, c.after[name]), text)
			}
		}
	})
}

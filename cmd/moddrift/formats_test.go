package main

import (
	"fmt"
	"net/url"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"moddrift/report"
)

const (
	removedCall    = "await $.fs.readFile('a')"
	deprecatedProp = "$.ui.resolve(e).Text({ bold: true })"
	// oddText means something to a runner, a table, a browser, a terminal or a SARIF viewer.
	oddText = "::error::a,b %0A | <b>c` [d](e) {0} @f #1 \x1b[31m\u202e ##[group]"
)

// enterFolder starts a test in an empty folder that no CI service has checked out.
func enterFolder(t *testing.T) {
	isolate(t)
	t.Chdir(t.TempDir())
	for _, variable := range []string{"GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE", "CI_PROJECT_DIR"} {
		t.Setenv(variable, "")
	}
}

// writeHook writes a mod whose statements start on line 2.
func writeHook(t *testing.T, folder string, statements ...string) {
	writeFile(t, folder+"/hooks/hooks.json", `{"modules": ["./register.js"]}`)
	writeFile(t, folder+"/hooks/register.js",
		"export const register = (on) => on('ui.render', { component: 'Pane' }, async ($, e) => {\n"+strings.Join(statements, "\n")+"\n})\n")
}

func checkAs(t *testing.T, format string, args ...string) (stdout string, code int) {
	stdout, _, code = moddrift(t, append([]string{"check", "--offline", "--to", "2.1.358", "--format", format}, args...)...)
	return stdout, code
}

func decodeAs[Document any](t *testing.T, format string) (document Document) {
	t.Helper()
	stdout, _ := checkAs(t, format)
	if err := json.Unmarshal([]byte(stdout), &document); err != nil {
		t.Fatal(err)
	}
	return document
}

type codeQuality []struct {
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path string `json:"path"`
	} `json:"location"`
}

type sarifLog struct {
	Runs []struct {
		Results []struct {
			Fingerprints map[string]string `json:"partialFingerprints"`
			Locations    []struct {
				Physical struct {
					Artifact struct {
						URI string `json:"uri"`
					} `json:"artifactLocation"`
				} `json:"physicalLocation"`
			} `json:"locations"`
		} `json:"results"`
	} `json:"runs"`
}

func TestEveryFormatHasTheSameStatusAndShowsProblems(t *testing.T) {
	enterFolder(t)
	writeHook(t, "sound", "return $.ui.resolve(e).Text({})")
	writeHook(t, "breaks", removedCall)
	writeHook(t, "unreadable", "return (")
	for _, format := range report.CheckFormats.Names() {
		for folder, want := range map[string]int{"sound": clean, "breaks": hasFinding, "unreadable": incomplete} {
			stdout, code := checkAs(t, format, folder)
			if code != want {
				t.Errorf("%s as %s: exit status %d, want %d", folder, format, code, want)
			}
			if shown := map[string]string{"breaks": "readFile", "unreadable": "syntax error"}[folder]; !strings.Contains(stdout, shown) {
				t.Errorf("%s as %s lacks %q:\n%s", folder, format, shown, stdout)
			}
		}
	}
}

func writeOddMod(t *testing.T) (entry string) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows allows no such file name")
	}
	enterFolder(t)
	folder := oddText + "\n::stop-commands::x"
	writeHook(t, folder, removedCall+" // "+oddText, fmt.Sprintf("await $.fs[%q]()", oddText))
	writeFile(t, folder+"2/hooks/hooks.json", `{modules: ['./register.js']}`)
	return folder + "/hooks/register.js"
}

func TestOddTextIsNoCommandToATerminalOrARunner(t *testing.T) {
	writeOddMod(t)
	for _, format := range report.CheckFormats.Names() {
		stdout, _ := checkAs(t, format)
		for line := range strings.SplitSeq(stdout, "\n") {
			isOwnCommand := format == "github" && regexp.MustCompile(`^::(error|warning|notice) file=`).MatchString(line)
			if strings.HasPrefix(strings.TrimSpace(line), "::") && !isOwnCommand || strings.Contains(line, "##[") ||
				strings.ContainsFunc(line, unicode.IsControl) || strings.ContainsRune(line, '\u202e') {
				t.Errorf("%s: %q", format, line)
			}
		}
	}
}

func TestOddPathsComeBackWhole(t *testing.T) {
	entry := writeOddMod(t)
	uri, err := url.Parse(decodeAs[sarifLog](t, "sarif").Runs[0].Results[0].Locations[0].Physical.Artifact.URI)
	if err != nil || uri.IsAbs() || uri.Path != entry {
		t.Errorf("sarif: %q, %v", uri, err)
	}
	if path := decodeAs[codeQuality](t, "gitlab")[1].Location.Path; path != entry {
		t.Errorf("gitlab: %q", path)
	}
	// The runner ends the properties at the first "::", and splits them at commas.
	stdout, _ := checkAs(t, "github")
	parts := strings.SplitN(strings.Split(stdout, "\n")[1], "::", 3)
	properties := strings.Split(parts[1], ",")
	file, err := url.PathUnescape(strings.TrimPrefix(properties[0], "error file="))
	if err != nil || len(properties) != 5 || !strings.HasPrefix(file, "::error::a,b %0A |") || !strings.HasSuffix(file, "\n::stop-commands::x/hooks/register.js") {
		t.Errorf("github: %q, %v", properties, err)
	}
	if !strings.Contains(parts[2], "%250A") {
		t.Errorf("github would decode the %%0A in %q", parts[2])
	}
}

func TestOddTextMakesNoMarkup(t *testing.T) {
	writeOddMod(t)
	stdout, _ := checkAs(t, "markdown")
	var page strings.Builder
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe())).Convert([]byte(stdout), &page); err != nil {
		t.Fatal(err)
	}
	own := strings.Fields("h2 h3 p ul li code br table thead tbody tr th td details summary")
	for _, tag := range regexp.MustCompile(`<(\w+)`).FindAllStringSubmatch(page.String(), -1) {
		if !slices.Contains(own, tag[1]) {
			t.Errorf("%s in:\n%s", tag[0], &page)
		}
	}
	if !regexp.MustCompile(`<td>[^\n]*%0A \| &lt;b&gt;c[^\n]*</td>\n<td>breaks</td>`).MatchString(page.String()) {
		t.Errorf("the mod's name is not one cell:\n%s", &page)
	}
}

func TestAnnotationsHaveTheWorstFirst(t *testing.T) {
	enterFolder(t)
	writeHook(t, ".", deprecatedProp, removedCall)
	stdout, _ := checkAs(t, "github", "--all")
	want := regexp.MustCompile(`^::error file=hooks/register.js,line=3,col=12,endColumn=20,title=moddrift removed::hooks/register.js:3:12: .+\n` +
		`(::warning .+\n)+(::notice .+\n)+Checked 1 mod .*2\.1\.358.*\n$`)
	if !want.MatchString(stdout) {
		t.Error(stdout)
	}
}

func TestPathsStartAtTheRepositorysRoot(t *testing.T) {
	for name, c := range map[string]struct{ repositories, workspace, here, want string }{
		"a checkout with no .git": {"", ".", "sub/mods", "sub/mods/one"},
		"below the root":          {".", ".", "sub/mods", "sub/mods/one"},
		"checkout with path":      {"sub", ".", ".", "mods/one"},
		"inside that path":        {"sub", ".", "sub/mods", "mods/one"},
		"a submodule":             {"sub sub/mods/one", ".", "sub/mods/one", "mods/one"},
		"outside the workspace":   {"sub", "other", "sub/mods", "mods/one"},
		"no CI service":           {"sub", "", "sub/mods", "mods/one"},
	} {
		t.Run(name, func(t *testing.T) {
			enterFolder(t)
			root, _ := os.Getwd()
			writeHook(t, "sub/mods/one", removedCall)
			writeFile(t, "other/file", "")
			for repository := range strings.FieldsSeq(c.repositories) {
				writeFile(t, repository+"/.git/HEAD", "")
			}
			if t.Chdir(root + "/" + c.here); c.workspace != "" {
				t.Setenv("GITHUB_WORKSPACE", root+"/"+c.workspace)
			}
			for format, before := range map[string]string{"github": "file=", "gitlab": `"path": "`, "sarif": `"uri": "`} {
				if stdout, _ := checkAs(t, format); !strings.Contains(stdout, before+c.want+"/hooks/register.js") {
					t.Errorf("%s:\n%.600s", format, stdout)
				}
			}
		})
	}
}

func TestFingerprintsDifferAndOutliveEdits(t *testing.T) {
	enterFolder(t)
	fingerprints := func(statements ...string) (all []string) {
		writeHook(t, ".", statements...)
		for _, issue := range decodeAs[codeQuality](t, "gitlab")[:2] {
			all = append(all, issue.Fingerprint)
		}
		for _, result := range decodeAs[sarifLog](t, "sarif").Runs[0].Results[:2] {
			all = append(all, result.Fingerprints["primaryLocationLineHash"], "sarif "+result.Fingerprints["moddrift/v1"])
		}
		return all
	}
	before, after := fingerprints(removedCall, removedCall), fingerprints("// moved down", "  "+removedCall, "\t"+removedCall)
	if !slices.Equal(before, after) || len(slices.Compact(slices.Sorted(slices.Values(before)))) != len(before) {
		t.Errorf("before %q, after %q", before, after)
	}
}

func TestLongReportsFitGitHubsLimits(t *testing.T) {
	enterFolder(t)
	writeHook(t, ".", slices.Concat([]string{deprecatedProp}, slices.Repeat([]string{removedCall}, 8000))...)
	earlier := strings.Repeat("earlier\n", 1000)
	writeFile(t, "summary", earlier)
	t.Setenv("GITHUB_STEP_SUMMARY", "summary")
	checkAs(t, "github", "--report", "markdown=comment")
	for file, limit := range map[string]int{"summary": 1 << 20, "comment": 1 << 16} {
		data, err := os.ReadFile(file)
		page := string(data)
		if err != nil || len(page) >= limit || len(page) < limit*9/10 {
			t.Errorf("%s has %d bytes, and room for %d: %v", file, len(page), limit, err)
		}
		if !strings.Contains(page, "8000 errors") || !strings.Contains(page, "cut short") || strings.Contains(page, "### Warnings") {
			t.Errorf("%s does not give its room to errors, and say so", file)
		}
		if file == "summary" && !strings.HasPrefix(page, earlier) {
			t.Error("the step's own summary is gone")
		}
	}
}

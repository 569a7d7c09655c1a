package main

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// A case is a txtar archive. Its header may give "from:", "to:" and "range: MIN
// MAX|open". A comment at the end of a line says what check must report there,
// and is removed before moddrift sees the file. Any other line must get no error
// and no warning. After a severity come the finding's rule and member, as in
// "want error removed $.fs.readFile". "want related" is a place that a finding lists.
// Advisories count only where the header says "behaviour: judged".
var (
	mark     = regexp.MustCompile(`\s*(?://|<!--|\{/\*) (want error|want warning|want notice|want flag|want related|may)((?: [^\s*-]\S*)*?)(?: -->| \*/\})?\s*$`)
	bareMark = regexp.MustCompile(`(?m) want (error|warning|notice)( -->| \*/\})?$`)
	header   = regexp.MustCompile(`(?m)^(from|to|range): (.+)$`)
)

type finding struct {
	File     string    `json:"file"`
	Line     int       `json:"line"`
	Column   int       `json:"column"`
	Severity string    `json:"severity"`
	Rule     string    `json:"rule"`
	Member   string    `json:"member"`
	Version  string    `json:"version"`
	Message  string    `json:"message"`
	Related  []finding `json:"related"`
}

type checkReport struct {
	Findings []finding `json:"findings"`
}

type rangeReport struct {
	Mods []struct {
		Min string `json:"min"`
		Max string `json:"max"`
	} `json:"mods"`
}

func TestCases(t *testing.T) {
	isolate(t)
	names, _ := filepath.Glob("testdata/cases/*.txtar")
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if bare := bareMark.Find(txtar.Format(archive)); bare != nil {
			t.Errorf("%s: %q must name a rule and a member", name, bare)
		}
		for saved, save := range map[string]func(string) string{
			"plain":         strings.Clone,
			"CRLF with BOM": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		} {
			t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar")+"/"+saved, func(t *testing.T) { runCase(t, archive, save) })
		}
	}
}

// unpack writes a case into the working directory, and returns its marks by place.
func unpack(t *testing.T, archive *txtar.Archive, save func(string) string) map[string]string {
	files, marks := map[string]string{}, map[string]string{}
	for _, file := range archive.Files {
		if strings.HasPrefix(file.Name, "hooks/register.") && strings.Count(file.Name, ".") == 1 {
			files["hooks/hooks.json"] = `{"modules": ["./` + path.Base(file.Name) + `"]}`
			files[".claude-plugin/plugin.json"] = `{"name": "case"}`
		}
	}
	for _, file := range archive.Files {
		lines := strings.Split(string(file.Data), "\n")
		for i, line := range lines {
			if found := mark.FindStringSubmatch(line); found != nil {
				marks[fmt.Sprint(file.Name, ":", i+1)], lines[i] = found[1]+found[2], strings.TrimSuffix(line, found[0])
			}
		}
		files[file.Name] = strings.Join(lines, "\n")
	}
	for name, text := range files {
		writeFile(t, name, save(text))
	}
	return marks
}

func runCase(t *testing.T, archive *txtar.Archive, save func(string) string) {
	t.Chdir(t.TempDir())
	marks := unpack(t, archive, save)
	args, wantRange := []string{"check"}, ""
	for _, line := range header.FindAllStringSubmatch(string(archive.Comment), -1) {
		if line[1] == "range" {
			wantRange = line[2]
		} else {
			args = append(args, "--"+line[1], line[2])
		}
	}
	report, code := offlineJSON[checkReport](t, args...)
	got, messages, wantCode := map[string][]string{}, map[string]string{}, clean
	for _, f := range report.Findings {
		if f.Rule == "behaviour-changed" && !strings.Contains(string(archive.Comment), "\nbehaviour: judged\n") {
			continue
		}
		place := fmt.Sprint(f.File, ":", f.Line)
		got[place], messages[place] = append(got[place], f.Severity, f.Severity+" "+f.Rule+" "+f.Member), messages[place]+"\n\t"+f.Severity+" "+f.Rule+" "+f.Member+": "+f.Message
		for _, other := range f.Related {
			at := fmt.Sprint(other.File, ":", other.Line)
			got[at] = append(got[at], "related")
		}
		if marks[place] == "" {
			marks[place] = "want nothing"
		}
		if f.Severity == "error" {
			wantCode = hasFinding
		}
	}
	for _, place := range slices.Sorted(maps.Keys(marks)) {
		wanted := strings.TrimPrefix(marks[place], "want ")
		isError, isWarning := slices.Contains(got[place], "error"), slices.Contains(got[place], "warning")
		if severity, _, _ := strings.Cut(wanted, " "); !map[string]bool{
			"error": slices.Contains(got[place], wanted), "warning": slices.Contains(got[place], wanted) && !isError,
			"notice": slices.Contains(got[place], wanted) && !isError && !isWarning, "related": slices.Contains(got[place], wanted) && !isError && !isWarning,
			"flag": isError || isWarning, "nothing": !isError && !isWarning, "may": true,
		}[severity] {
			t.Errorf("%s: %s, got: %s", place, marks[place], messages[place])
		}
	}
	if code != wantCode {
		t.Errorf("exit status %d, want %d", code, wantCode)
	}
	if wantRange != "" {
		ranges, _ := offlineJSON[rangeReport](t, "range")
		if span := cmp.Or(ranges.Mods[0].Min, "none") + " " + cmp.Or(ranges.Mods[0].Max, "open"); span != wantRange {
			t.Errorf("range is %s, want %s", span, wantRange)
		}
	}
}

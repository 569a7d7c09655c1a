package mods

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"moddrift/internal/testsupport/fakebuild"

	"pgregory.net/rapid"
)

// verdicts are node-semver 7.7.2's: validRange, then satisfies for each version in the first row.
func verdicts(t *testing.T) (versions []string, byRange [][2]string) {
	table, err := os.ReadFile("testdata/ranges.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(table)) {
		text, verdict, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		byRange = append(byRange, [2]string{text, verdict})
	}
	return strings.Fields(byRange[0][1]), byRange[1:]
}

func admits(text, version string) bool {
	return (&Engines{intervals: parseRange(text)}).Admits(version)
}

func TestRangesReadAsNodeSemverReadsThem(t *testing.T) {
	versions, rows := verdicts(t)
	for _, row := range rows {
		got := ""
		for _, version := range versions {
			got += map[bool]string{true: "y", false: "."}[admits(row[0], version)]
		}
		if parseRange(row[0]) == nil {
			got = "invalid"
		}
		if got != row[1] {
			t.Errorf("%q: got %s, want %s", row[0], got, row[1])
		}
	}
}

func TestNarrowingKeepsTheAuthorsSpelling(t *testing.T) {
	for text, want := range map[string]string{
		"": ">=2.1.289", "*": ">=2.1.289", ">= v2.1.340": ">= v2.1.340", "~2.1.300": "~2.1.300", "~2.1.260": ">=2.1.289 <2.2.0",
		"2.1.260 - 2.1.340": ">=2.1.289 <=2.1.340", "2.1.288 || 2.1.300": "2.1.300", "<2.1.289": "",
		">=2.1.287 <2.1.310||^2.1.323": ">=2.1.289 <2.1.310||^2.1.323",
	} {
		if got := narrow(text, ">=2.1.289"); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestNarrowingIsTheIntersection(t *testing.T) {
	versions, rows := verdicts(t)
	var valid []string
	for _, row := range rows {
		if row[1] != "invalid" {
			valid = append(valid, row[0])
		}
	}
	for patch := 295; patch < 345; patch++ {
		versions = append(versions, fmt.Sprint("2.1.", patch))
	}
	fakebuild.Seeded(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(valid), 1, 3).Draw(t, "range"), " || ")
		within := ">=" + rapid.SampledFrom(versions).Draw(t, "minimum")
		if rapid.Bool().Draw(t, "has a maximum") {
			within += " <=" + rapid.SampledFrom(versions).Draw(t, "maximum")
		}
		got := narrow(text, within)
		for _, version := range versions {
			if want := admits(text, version) && admits(within, version); want != (got != "" && admits(got, version)) {
				t.Fatalf("%q is wrong about %s", got, version)
			}
		}
		if again := narrow(got, within); got != "" && again != got {
			t.Fatalf("%q became %q the second time", got, again)
		}
	})
}

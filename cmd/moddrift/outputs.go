package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/report"
)

func reportFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "report", Usage: "also write the report to a file, given as `FORMAT=FILE` (repeatable)"}
}

type checkFormat = report.Format[*report.Check]

// reportFiles reads --report.
func reportFiles(c *cli.Context) (byFile map[string]checkFormat, err error) {
	byFile = map[string]checkFormat{}
	for _, request := range c.StringSlice("report") {
		name, file, _ := strings.Cut(request, "=")
		if file == "" || file == "-" {
			return nil, fmt.Errorf("--report takes FORMAT=FILE, such as sarif=moddrift.sarif, not %q", request)
		}
		if file = filepath.Clean(file); byFile[file] != nil {
			return nil, fmt.Errorf("--report names %s twice: give each format a file of its own", file)
		}
		if byFile[file], err = report.CheckFormats.Find(name); err != nil {
			return nil, fmt.Errorf("--report: %w", err)
		}
	}
	return byFile, nil
}

// writesFormat reports whether --format or a --report asks for a format.
func writesFormat(c *cli.Context, format string) bool {
	return slices.ContainsFunc(append(c.StringSlice("report"), c.String("format")), func(request string) bool {
		name, _, _ := strings.Cut(request, "=")
		return strings.EqualFold(name, format)
	})
}

// writeReports goes on after a failure, so that one bad path loses no other report.
func writeReports(byFile map[string]checkFormat, checked *report.Check) error {
	var failures []error
	for file, format := range byFile {
		var text bytes.Buffer
		err := format.Write(&text, false, checked)
		if err == nil {
			err = files.WriteOutput(file, text.Bytes(), isReport)
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

// addToJobSummary appends, since the file is the runner's, and the step may have written to it.
func addToJobSummary(path string, checked *report.Check) error {
	const maxSize = 1<<20 - 1 // GitHub drops the whole of a larger one
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err == nil {
		room := maxSize - int(info.Size())
		if page := "\n" + checked.Markdown(room-1); len(page) > room {
			err = errors.New("it is full")
		} else {
			_, err = file.WriteString(page)
		}
	}
	return errors.Join(err, file.Close())
}

// isReport knows a report of check in any format, from every moddrift so far.
func isReport(text string) bool {
	text = strings.TrimSpace(text)
	rules := []string{"not-checked"}
	for _, rule := range drift.Rules {
		rules = append(rules, rule.ID)
	}
	starts := regexp.MustCompile(`^(` + strings.Join([]string{
		`## moddrift: `,
		`\{\s*"schema": *\d+,\s*"targets":[^\]]*\],\s*"targetOrigins"`,
		`\{[^{]*"runs":\s*\[\s*\{\s*"tool":\s*\{\s*"driver":\s*\{\s*"name": *"moddrift"`,
		// Other tools write GitLab's format too, so only a rule's name tells.
		`\[\]$`, `\[\s*\{\s*"description":.*\s*"check_name": *"(` + strings.Join(rules, "|") + `)",\s*"fingerprint"`,
	}, "|") + `)`)
	// The text and github formats end with the summary.
	summary := regexp.MustCompile(`^Checked \d+ .* against .*: \d+ errors?, \d+ warnings?, `)
	return starts.MatchString(text) || summary.MatchString(text[strings.LastIndexByte(text, '\n')+1:])
}

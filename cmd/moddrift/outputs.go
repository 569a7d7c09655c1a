package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/urfave/cli/v2"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/workspace"
	"moddrift/report"
)

func reportFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "report", Usage: "also write the report to a file, given as `FORMAT=FILE` (repeatable)"}
}

// checkOutputs are the places that one run of check reports to.
type checkOutputs struct {
	printed report.Format[*report.Check]
	byFile  map[string]report.Format[*report.Check]
	// jobSummary is the file that GitHub shows on a run's page.
	jobSummary string
}

func checkOutputsOf(c *cli.Context) (outputs checkOutputs, err error) {
	if outputs.printed, err = report.CheckFormats.Find(c.String("format")); err != nil {
		return outputs, err
	}
	if strings.EqualFold(c.String("format"), "github") {
		outputs.jobSummary = os.Getenv("GITHUB_STEP_SUMMARY")
	}
	outputs.byFile = map[string]report.Format[*report.Check]{}
	for _, request := range c.StringSlice("report") {
		name, file, _ := strings.Cut(request, "=")
		if file == "" || file == "-" {
			return outputs, fmt.Errorf("--report takes FORMAT=FILE, such as sarif=moddrift.sarif, not %q", request)
		}
		if file = filepath.Clean(file); outputs.byFile[file] != nil {
			return outputs, fmt.Errorf("--report names %s twice: give each format a file of its own", file)
		}
		if outputs.byFile[file], err = report.CheckFormats.Find(name); err != nil {
			return outputs, fmt.Errorf("--report: %w", err)
		}
	}
	return outputs, nil
}

// write goes on after a failure, so that one bad path loses no other report.
func (o checkOutputs) write(s streams, checked *report.Check) error {
	checked.FromRoot = workspace.FromRoot(cmp.Or(os.Getenv("GITHUB_WORKSPACE"), os.Getenv("CI_PROJECT_DIR")))
	checked.ToolVersion = ownVersion()
	var failures []error
	for file, format := range o.byFile {
		var text bytes.Buffer
		err := format.Write(&text, false, checked)
		if err == nil {
			err = files.WriteOutput(file, text.Bytes(), isReport)
		}
		failures = append(failures, err)
	}
	if o.jobSummary != "" {
		// Only a warning, since the exit status is the same in every format.
		if err := addToJobSummary(o.jobSummary, checked); err != nil {
			s.warn("cannot add to the job summary: " + err.Error())
		}
	}
	return errors.Join(append(failures, o.printed.Write(s.out, s.inColour, checked))...)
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

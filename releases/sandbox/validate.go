package sandbox

import (
	"context"
	"os"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"moddrift/internal/workspace"
)

// Validate runs "claude plugin validate". Its warnings fail nothing.
func (b *Build) Validate(ctx context.Context, mod *Mod) (Result, error) {
	result, _, err := b.ValidateWithReport(ctx, mod)
	return result, err
}

// ValidateWithReport also returns the validator's whole report, which is JSON.
func (b *Build) ValidateWithReport(ctx context.Context, mod *Mod) (result Result, report string, err error) {
	// Given a folder that is a marketplace too, an old build checks only that, and passes a broken mod.
	target := mod.whole.path(workspace.ManifestFile)
	if _, err := os.Stat(target); err != nil {
		target = mod.whole.folder
	}
	reply, err := b.run(ctx, mod.whole, "plugin", "validate", "--json", target)
	if err != nil {
		return Result{}, "", err
	}
	if reply.lacksCommand() {
		return Result{None, "this build has no validator that reports in JSON"}, "", nil
	}
	var parsed struct {
		Success  *bool           `json:"success"`
		Manifest validatedFile   `json:"manifest"`
		Contents []validatedFile `json:"contents"`
	}
	if json.Unmarshal([]byte(reply.stdout), &parsed, jsontext.AllowInvalidUTF8(true)) != nil || parsed.Success == nil || *parsed.Success != reply.succeeded {
		return Result{}, "", reply.notUnderstood()
	}
	if reply.succeeded {
		return Result{Outcome: Pass}, reply.stdout, nil
	}
	var lines []string
	for _, file := range append([]validatedFile{parsed.Manifest}, parsed.Contents...) {
		for _, problem := range file.Errors {
			lines = append(lines, file.File+": "+problem.Path+": "+problem.Message)
		}
	}
	return Result{Fail, mod.whole.withOwnPaths(strings.Join(lines, "\n"))}, reply.stdout, nil
}

type validatedFile struct {
	File   string `json:"file"`
	Errors []struct {
		Path    string `json:"path"`
		Message string `json:"message"`
	} `json:"errors"`
}

package stated

import (
	"bytes"
	"errors"
	"strings"

	"moddrift/internal/files"
	"moddrift/internal/workspace"
)

// Rewrite puts a version in place of each statement's, and changes no other
// byte. The statements are the file's own, in order.
func Rewrite(file workspace.File, statements []Statement, version string) error {
	data, err := file.Bytes()
	if err != nil {
		return err
	}
	// Reading moves offsets, but the nth mention of a version in the text is its nth in the file.
	text, spell := statements[0].At.Source.Text, speller(data)
	var wanted strings.Builder
	var changed []byte
	done := 0
	for _, statement := range statements {
		skipped, old := text[done:statement.At.Offset], spell(statement.Version)
		pieces := bytes.SplitN(data, old, strings.Count(skipped, statement.Version)+2)
		last := len(pieces) - 1
		changed, data = append(append(changed, bytes.Join(pieces[:last], old)...), spell(version)...), pieces[last]
		wanted.WriteString(skipped + version)
		done = statement.At.Offset + len(statement.Version)
	}
	changed = append(changed, data...)
	if written, err := files.Decode(changed); err != nil || withLF(written) != withLF(wanted.String()+text[done:]) {
		return errors.New("it changed while it was being checked; run stamp again")
	}
	return file.Write(changed)
}

func withLF(text string) string { return strings.ReplaceAll(text, "\r", "") }

// speller encodes ASCII as the file does.
func speller(data []byte) func(string) []byte {
	return func(ascii string) []byte {
		wide := strings.Join(strings.Split(ascii, ""), "\x00")
		switch {
		case bytes.HasPrefix(data, []byte("\xff\xfe")):
			return []byte(wide + "\x00")
		case bytes.HasPrefix(data, []byte("\xfe\xff")):
			return []byte("\x00" + wide)
		}
		return []byte(ascii)
	}
}

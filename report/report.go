// Package report holds what each command found, and writes it in each format.
package report

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
)

// schema is the version of every report's JSON. Fields may be added within one.
const schema = 1

// A Format writes one kind of report.
type Format[Report any] func(out *Writer, report Report) error

// Formats are the formats of one kind of report, by name.
type Formats[Report any] map[string]Format[Report]

// Names is sorted, with text first.
func (f Formats[Report]) Names() []string {
	return append([]string{"text"}, slices.DeleteFunc(slices.Sorted(maps.Keys(f)), func(name string) bool { return name == "text" })...)
}

// Find returns a format, whatever the letter case of its name.
func (f Formats[Report]) Find(name string) (Format[Report], error) {
	if format := f[strings.ToLower(name)]; format != nil {
		return format, nil
	}
	return nil, fmt.Errorf("%q is not a format of this command: use %s", name, strings.Join(f.Names(), ", "))
}

// Write writes a report, in colour if asked.
func (f Format[Report]) Write(to io.Writer, inColour bool, report Report) error {
	out := &Writer{Writer: bufio.NewWriterSize(to, 64<<10), inColour: inColour}
	if err := f(out, report); err != nil {
		return err
	}
	return out.Flush()
}

func writeJSON[Document any](out *Writer, document Document) error {
	defer out.line()
	return json.MarshalWrite(plainJSONWriter{out}, document, jsontext.WithIndent("  "), json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
}

// A jsonList is written item by item, so that a long one is never all in memory.
type jsonList[Item any] iter.Seq[Item]

func (list jsonList[Item]) MarshalJSONTo(encoder *jsontext.Encoder) error {
	if err := encoder.WriteToken(jsontext.BeginArray); err != nil {
		return err
	}
	for item := range list {
		if err := json.MarshalEncode(encoder, &item); err != nil {
			return err
		}
	}
	return encoder.WriteToken(jsontext.EndArray)
}

// A plainJSONWriter relies on the encoder to write whole tokens.
type plainJSONWriter struct{ out *Writer }

func (w plainJSONWriter) Write(tokens []byte) (int, error) {
	_, err := w.out.WriteString(plainJSON(string(tokens)))
	return len(tokens), err
}

// plainJSON escapes what JSON allows in a string, but a terminal or a CI log would act on.
func plainJSON(text string) string {
	text = strings.ReplaceAll(text, "##[", `##\u005b`)
	var plain strings.Builder
	written := 0
	for at, r := range text {
		if r > '~' && isUnsafe(r) {
			fmt.Fprintf(&plain, `%s\u%04x`, text[written:at], r)
			written = at + utf8.RuneLen(r)
		}
	}
	return plain.String() + text[written:]
}

type jsonPosition struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

func positionJSON(at files.Position) jsonPosition {
	return jsonPosition{at.Source.Path, at.Line(), at.Column()}
}

type jsonSpan struct {
	Start     jsonPosition `json:",embed"`
	EndLine   int          `json:"endLine"`
	EndColumn int          `json:"endColumn"`
}

func spanJSON(at files.Position) jsonSpan {
	return jsonSpan{positionJSON(at), at.End().Line(), at.End().Column()}
}

type jsonProblem struct {
	File    string `json:"file"`
	Message string `json:"message"`
}

func problemsJSON(problems []workspace.Problem) []jsonProblem {
	return lists.Map(problems, func(p workspace.Problem) jsonProblem { return jsonProblem{p.Path, p.Message} })
}

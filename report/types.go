package report

import "moddrift/jobs"

// TypesFormats are the formats of types.
var TypesFormats = Formats[*jobs.TypesResult]{"text": typesText, "json": typesJSON}

func typesText(out *Writer, t *jobs.TypesResult) error {
	for _, path := range t.Written {
		out.line("wrote ", Plain(path))
	}
	for _, path := range t.Kept {
		out.line("kept  ", Plain(path))
	}
	out.line("These are the declarations of ", Plain(t.Build.String()), ".")
	if !t.HasTools {
		out.line("That build embeds no list of built-in tools, so their inputs are loosely typed.")
	}
	if t.IsJavaScript {
		out.line("In JavaScript, tsc checks the hooks once register has /** @type {import('claude-code').Register} */ above it.")
	}
	return nil
}

func typesJSON(out *Writer, t *jobs.TypesResult) error {
	return writeJSON(out, struct {
		Schema   int      `json:"schema"`
		Version  string   `json:"version"`
		Origin   string   `json:"origin"`
		Written  []string `json:"written"`
		Kept     []string `json:"kept"`
		HasTools bool     `json:"tools"`
	}{schema, t.Build.Label(), t.Build.Origin, t.Written, t.Kept, t.HasTools})
}

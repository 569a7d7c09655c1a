// Package site renders the history as one static page that needs no other file.
package site

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"io/fs"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"moddrift/surface"
)

var (
	//go:embed page/index.html
	skeleton string
	//go:embed page/style.css
	style string
	//go:embed page/*.js
	scripts embed.FS
)

// Render returns the page. The same history gives the same bytes.
func Render(history surface.History) ([]byte, error) {
	// With every < escaped, no name can end the element that holds the data.
	data, err := json.Marshal(collect(history), jsontext.EscapeForHTML(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, err
	}
	script, err := joinScripts()
	if err != nil {
		return nil, err
	}
	return []byte(strings.NewReplacer(
		"{{policy}}", "default-src 'none'; img-src data:; style-src "+hashSource(style)+"; script-src "+hashSource(script),
		"<style></style>", "<style>"+style+"</style>",
		"{{data}}", string(data),
		"<script></script>", "<script>"+script+"</script>",
	).Replace(skeleton)), nil
}

// joinScripts makes one scope of the files, since a page at file:// cannot import modules.
func joinScripts() (string, error) {
	names, err := fs.Glob(scripts, "page/*.js")
	if err != nil {
		return "", err
	}
	var joined strings.Builder
	joined.WriteString("'use strict';\n")
	for _, name := range names {
		text, err := scripts.ReadFile(name)
		if err != nil {
			return "", err
		}
		joined.Write(text)
	}
	return joined.String(), nil
}

// hashSource lets a Content-Security-Policy allow this text and no other.
func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

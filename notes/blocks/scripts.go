package blocks

import (
	"iter"
	"path"
	"slices"
	"strings"
)

// A Script is code that may be JavaScript or TypeScript.
type Script struct {
	Span
	// IsLabelled is set where a fence or a file's name says that it is.
	IsLabelled bool
}

// What fences call their languages.
var (
	scriptLanguages   = []string{"js", "javascript", "jsx", "mjs", "cjs", "ts", "typescript", "tsx", "mts", "cts", "typescriptreact", "javascriptreact"}
	shellLanguages    = []string{"sh", "bash", "zsh", "shell", "console", "shell-session", "shellscript"}
	markdownLanguages = []string{"md", "markdown", "mdx"}
	plainLanguages    = []string{"", "text", "txt", "plain", "plaintext", "none"}
)

// languageOf reads a fence's label, as in tsx{2} or {.js}.
func languageOf(label string) string {
	name := strings.TrimLeft(strings.ToLower(label), "{.")
	return name[:strings.IndexAny(name+" ", " :{},[=")]
}

// Lines yields the lines of a stretch of text, without their line breaks.
func Lines(text string, in Span) iter.Seq2[Span, string] {
	return func(yield func(Span, string) bool) {
		for start := in.Start; start < in.End; {
			line, _, _ := strings.Cut(text[start:in.End], "\n")
			if !yield(Span{start, start + len(line)}, line) {
				return
			}
			start += len(line) + 1
		}
	}
}

// scriptsIn finds the scripts in a block's code, and blanks what would not parse with them.
func (b *pageBuilder) scriptsIn(written string, code Span, language string) (scripts []Script) {
	isPlain, isMarkdown := slices.Contains(plainLanguages, language), slices.Contains(markdownLanguages, language)
	switch {
	case slices.Contains(scriptLanguages, language):
		return []Script{{code, true}}
	case strings.HasPrefix(language, "diff") || language == "patch":
		b.applyDiff(code)
		return []Script{{code, false}}
	case isMarkdown:
		scripts = b.innerFences(written, code)
	case isPlain || slices.Contains(shellLanguages, language):
		scripts = b.heredocs(written, code)
	}
	if scripts == nil && (isPlain || isMarkdown) {
		return []Script{{code, false}}
	}
	return scripts
}

// applyDiff leaves the code as it is after the change.
func (b *pageBuilder) applyDiff(code Span) {
	text := string(b.shown[code.Start:code.End])
	// In a list or a quotation, the block starts at the marks' column, which later lines have blanks up to.
	margin := 0
	for code.Start > margin && b.shown[code.Start-margin-1] != '\n' {
		margin++
	}
	for at, line := range Lines(text, Span{0, len(text)}) {
		if at.Start > 0 {
			skipped := min(margin, len(line))
			at.Start, line = at.Start+skipped, line[skipped:]
		}
		switch at = (Span{code.Start + at.Start, code.Start + at.End}); {
		case hasAnyPrefix(line, "-", "+++", "@@", "diff ", "index ", `\`):
			b.blank(at)
		case hasAnyPrefix(line, "+", "!"):
			b.shown[at.Start] = ' '
		}
	}
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// innerFences finds the scripts in a sample of Markdown.
func (b *pageBuilder) innerFences(written string, code Span) (scripts []Script) {
	start, language := -1, ""
	for at, line := range Lines(written, code) {
		switch line = strings.Trim(line, " \t>"); {
		case !hasAnyPrefix(line, "```", "~~~"):
		case start < 0:
			start, language = at.End, languageOf(strings.TrimLeft(line, "`~ "))
		default:
			scripts, start = append(scripts, b.scriptsIn(written, Span{min(start+1, at.Start), at.Start}, language)...), -1
		}
	}
	return scripts
}

// heredocs finds the bodies of lines such as: cat > hooks/register.ts <<'EOF'
func (b *pageBuilder) heredocs(written string, code Span) (scripts []Script) {
	var open Script
	closer, isScript := "", false
	for at, line := range Lines(written, code) {
		if closer == "" {
			if command, rest, isOpener := strings.Cut(line, "<<"); isOpener {
				rest = strings.TrimLeft(rest, `-'"\ `)
				closer = rest[:NameEnd(rest, 0)]
				language := languageWritten(command + " " + rest[len(closer):])
				open = Script{Span{Start: at.End}, slices.Contains(scriptLanguages, language)}
				isScript = open.IsLabelled || language == ""
			}
		} else if strings.Trim(line, " \t>") == closer {
			if open.End, closer = at.Start, ""; isScript {
				scripts = append(scripts, open)
			}
		}
	}
	for _, script := range scripts {
		for i := script.Start; i < script.End; i++ {
			if b.shown[i] == '\\' && (b.shown[i+1] == '$' || b.shown[i+1] == '`') { // escaped for the shell
				b.shown[i] = ' '
			}
		}
	}
	return scripts
}

// languageWritten is the extension of the last file that a command names.
func languageWritten(command string) (language string) {
	for word := range strings.FieldsSeq(command) {
		if extension := path.Ext(strings.Trim(word, `'"`)); extension != "" {
			language = extension[1:]
		}
	}
	return language
}

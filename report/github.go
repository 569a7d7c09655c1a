package report

import (
	"fmt"
	"strings"
)

// The escapes of GitHub's workflow commands.
var (
	githubMessage  = strings.NewReplacer("%", "%25")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// checkGitHub starts each message with its place, since the log shows no properties.
func checkGitHub(out *Writer, c *Check) error {
	annotate := func(level, file, position, rule, message string) {
		out.line("::", level, " file=", Plain(githubProperty.Replace(c.FromRoot(file))), position,
			",title=moddrift ", rule, "::", githubMessage.Replace(message))
	}
	for _, problem := range c.Problems {
		annotate("error", problem.Path, "", notChecked, Plain(problem.Path+": not checked: "+problem.Message))
	}
	for _, f := range c.worstFirst() {
		position := fmt.Sprintf(",line=%d,col=%d,endColumn=%d", f.At.Line(), f.At.Column(), f.At.End().Column())
		annotate(f.Severity.String(), f.At.Source.Path, position, f.Rule.ID, where(f.At)+": "+c.explain(f))
	}
	out.line(Plain(c.Summary()))
	return nil
}

package loading

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/lazy"
	"moddrift/surface"
)

const (
	maxMatcherDepth  = 8
	maxMatcherValues = 256
)

// repeatedQuantifier is (a+)* and its kin. The loader goes by the text: it takes
// (a+b)* and ((a+))+, and refuses (ab?){2}.
var repeatedQuantifier = lazy.Regexp(`\([^()]*[*+?}]\)\s*[*+{]`)

// A matcherCheck walks the values of one matcher.
type matcherCheck struct {
	*scan
	registration
	// visited bounds the walk, since lists of names of lists multiply.
	visited int
}

func (s *scan) checkMatcher(r registration) {
	for _, matcher := range s.valuesOf(expression{r.in, r.matcher}, 0) {
		check := matcherCheck{scan: s, registration: r}
		switch node := matcher.node; {
		case node.Kind == tsgo.KindObjectLiteralExpression:
			if check.value(matcher, 0) > maxMatcherValues {
				s.report(matcherSize, r.in.at(r.matcher), "The matcher holds more than %d values", maxMatcherValues)
			}
			check.keysOfEvent(matcher)
		case isPrimitive(node) || tsgo.IsFunctionLike(node) || is(node, tsgo.KindArrayLiteralExpression, tsgo.KindRegularExpressionLiteral):
			s.report(matcherValue, r.in.at(r.matcher), "The matcher is not an object")
		}
	}
}

func isPrimitive(node *tsgo.Node) bool {
	return is(node, tsgo.KindStringLiteral, tsgo.KindNoSubstitutionTemplateLiteral, tsgo.KindTemplateExpression,
		tsgo.KindNumericLiteral, tsgo.KindTrueKeyword, tsgo.KindFalseKeyword, tsgo.KindNullKeyword)
}

// value checks one written value, and returns how many values it is sure to hold.
func (c *matcherCheck) value(of expression, depth int) (count int) {
	in, node := of.in, of.node
	if c.visited++; c.visited > maxValues*maxMatcherValues {
		return 1
	}
	if depth > maxMatcherDepth {
		c.report(matcherSize, c.in.at(c.matcher), "The matcher is more than %d levels deep", maxMatcherDepth)
		return 1
	}
	switch {
	case node.Kind == tsgo.KindObjectLiteralExpression:
		for i, property := range node.Properties() {
			// A later spread may replace it.
			isFinal := !slices.ContainsFunc(node.Properties()[i+1:min(i+maxMatcherValues, len(node.Properties()))], isSpread)
			if isFinal && !is(property, tsgo.KindGetAccessor, tsgo.KindSetAccessor) {
				count += c.part(expression{in, valueOf(property)}, isSpread(property), depth)
			}
		}
	case node.Kind == tsgo.KindArrayLiteralExpression:
		for _, item := range node.Elements() {
			if isSpread(item) {
				count += c.part(expression{in, item.Expression()}, true, depth)
			} else {
				count += c.part(expression{in, item}, false, depth)
			}
		}
	case tsgo.IsFunctionLike(node):
		c.report(matcherValue, c.in.at(c.matcher), "The matcher holds a function")
	case isNamed(node, "undefined"):
		c.report(matcherValue, c.in.at(c.matcher), "The matcher holds undefined")
	case node.Kind == tsgo.KindRegularExpressionLiteral:
		end := strings.LastIndexByte(node.Text(), '/')
		c.regex(of, node.Text()[1:max(1, end)], node.Text()[end+1:])
	case node.Kind == tsgo.KindNewExpression && isNamed(node.Expression(), "RegExp"):
		pattern, _ := in.literal(argument(node, 0))
		flags, _ := in.literal(argument(node, 1))
		c.regex(of, pattern, flags)
	case node.Kind == tsgo.KindNewExpression && (isNamed(node.Expression(), "Set") || isNamed(node.Expression(), "Map")):
		c.report(matcherValue, c.in.at(c.matcher), "The matcher holds a %s", node.Expression().Text())
	}
	return count + 1
}

func isSpread(node *tsgo.Node) bool {
	return is(node, tsgo.KindSpreadAssignment, tsgo.KindSpreadElement)
}

// part checks a field, an item or a spread, with each value that it may have.
func (c *matcherCheck) part(written expression, isSpread bool, depth int) (count int) {
	if value, isKnown := c.evaluate(written.in, written.node, 0); isKnown && value == undefined && !isSpread {
		c.report(matcherValue, c.in.at(c.matcher), "The matcher holds %s, which has no value", written.in.quote(written.node))
		return 1
	}
	for _, value := range c.valuesOf(written, 0) {
		switch {
		case !isSpread:
			count = max(count, c.value(value, depth+1))
		case is(value.node, tsgo.KindObjectLiteralExpression, tsgo.KindArrayLiteralExpression):
			count = max(count, c.value(value, depth)-1)
		}
	}
	return count
}

func (c *matcherCheck) regex(written expression, pattern, flags string) {
	at := written.in.at(written.node)
	if flag := strings.IndexAny(flags, "gy"); flag >= 0 {
		c.report(matcherRegexState, at, "A matcher's regular expression has the %c flag", flags[flag])
	}
	if group := repeatedQuantifier().FindString(pattern); group != "" {
		c.report(matcherRegexNested, at, "A matcher's regular expression repeats a repeat, in %s", group)
	}
}

// keysOfEvent is for the two events that limit what a matcher may name.
func (c *matcherCheck) keysOfEvent(matcher expression) {
	in := matcher.in
	switch c.event {
	case resolveEvent:
		for _, property := range matcher.node.Properties() {
			if key, isWritten := keyOf(property); isWritten && key != surface.SurfaceField && key != surface.SiteField {
				c.report(matcherResolveKey, in.at(property), "A %s matcher names %s", c.event, key)
			}
		}
	case surface.RenderEvent:
		for _, site := range oneOrMore(field(matcher.node, surface.SiteField)) {
			if text, _ := in.literal(site); text == permissionSite {
				c.report(matcherEngineSite, in.at(site), "Only the engine draws %s", text)
			}
		}
	}
}

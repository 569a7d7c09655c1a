package flow

import (
	"slices"

	tsgo "github.com/microsoft/typescript-go/moddrift"
)

// carriedOutBy lists the calls that Claude Code counts a method as making too.
// They belong in a footprint, and play no part in judging.
var carriedOutBy = map[string][]string{
	"$.fs.copy": {"$.fs.read", "$.fs.write"}, "$.fs.rename": {"$.fs.read", "$.fs.write"}, "$.fs.remove": {"$.fs.write"},
	"$.http.stream": {"$.http.fetch"}, "$.model.stream": {"$.model.complete"},
	"$.process.open": {"$.process.spawn"}, "$.process.send": {"$.process.spawn"}, "$.process.end": {"$.process.spawn"},
	"$.process.read": {"$.process.spawn"}, "$.process.signal": {"$.process.spawn"}, "$.process.close": {"$.process.spawn"},
}

func (a *analysis) noteImplied(method string, c call) {
	a.implied = append(a.implied, carriedOutBy[method]...)
	if (method == "$.model.complete" || method == "$.model.stream") && mayFork(unwrap(c.nodeOf(0))) {
		a.implied = append(a.implied, "$.model.fork")
	}
}

// mayFork is true unless a request is written out in place, with no "from".
func mayFork(request *tsgo.Node) bool {
	return request.Kind != tsgo.KindObjectLiteralExpression || slices.ContainsFunc(request.Properties(), func(property *tsgo.Node) bool {
		name, isPlain := plainName(property.Name())
		return !isPlain || name == "from"
	})
}

package drift

import (
	"slices"
	"strconv"
	"strings"

	"moddrift/surface"
)

// A verdict is how one use fares on one release.
type verdict struct {
	outcome outcome
	// problem is the rule that a misfit breaks, if it turns out to be drift.
	problem *Rule
	// missing names the required fields that a Build lacks.
	missing string
}

type outcome uint8

const (
	// undecided neither fails a release nor counts as fitting it.
	undecided outcome = iota
	fits
	misfits
	// doubtful is a computed value where only some values are accepted.
	doubtful
	// unread is undecided because moddrift could not resolve the member's type.
	unread
)

func misfit(problem *Rule) verdict { return verdict{outcome: misfits, problem: problem} }

func fitsIf(ok bool, problem *Rule) verdict {
	if ok {
		return verdict{outcome: fits}
	}
	return misfit(problem)
}

// claimKey is equal for uses that must get the same verdict on every release.
func claimKey(use *surface.Use) string {
	var key strings.Builder
	key.WriteString(use.Path.Key())
	key.WriteString("\x10" + strconv.Itoa(int(use.Action)) + string(use.As) + string(use.Value.Kind) + string(use.Value.Literal))
	for _, field := range use.Value.Fields {
		key.WriteString("\x11" + field)
	}
	for _, path := range use.Value.Spreads {
		key.WriteString("\x12" + path.Key())
	}
	if use.Value.From != nil {
		key.WriteString("\x13" + use.Value.From.Key())
	}
	return key.String()
}

func (v *view) judge(use *surface.Use) verdict {
	if use.Action == surface.Invoke {
		return v.judgeCall(use.Path)
	}
	at := v.resolve(use.Path)
	if hasKind(at.arms, surface.Unmodelled) {
		return verdict{outcome: unread}
	}
	if use.Action == surface.Read || use.Action == surface.Write || use.Action == surface.Match && use.Value.Kind == "" {
		return v.judgePresence(use, at)
	}
	if at.status != found || slices.ContainsFunc(at.arms, isOpaque) {
		return verdict{}
	}
	switch use.Action {
	case surface.Treat:
		return v.judgeTreatment(use.As, at)
	case surface.Handle:
		return fitsIf((at.arms[0].Fields[surface.EventChunk] != nil) == (use.Value.Kind == surface.Stream), HookForm)
	case surface.Build:
		return v.judgeObject(use.Value, at.arms)
	}
	if tool, isTool := v.judgeToolName(use, at); isTool {
		return tool
	}
	switch use.Action {
	case surface.Match:
		return fitsIf(admits(v.withItems(at.arms), use.Value.Literal), ValueRejected)
	case surface.Compare:
		if !hasKind(at.arms, use.Value.Kind) {
			return misfit(KindChanged)
		}
		return fitsIf(admits(at.arms, use.Value.Literal), ValueGone)
	}
	return v.judgeValue(use.Value, at.arms)
}

func (v *view) judgePresence(use *surface.Use, at place) verdict {
	switch {
	case at.status == found:
		return verdict{outcome: fits}
	case at.status == wrongKind:
		return misfit(KindChanged)
	case at.status != absent:
		return verdict{}
	case use.Action == surface.Write && !slices.ContainsFunc(v.resolve(use.Path.Parent).arms, func(t *surface.Type) bool { return t.Kind == surface.Object }):
		return verdict{} // the object as a whole is refused, and its Build says so
	}
	return misfit(Removed)
}

func (v *view) judgeCall(path *surface.Path) verdict {
	callee := v.resolve(path.Parent)
	if callee.status != found || slices.ContainsFunc(callee.arms, isOpaque) {
		return verdict{}
	}
	if !hasKind(callee.arms, surface.Function) {
		return misfit(KindChanged)
	}
	return fitsIf(slices.ContainsFunc(callee.arms, func(arm *surface.Type) bool {
		return slices.ContainsFunc(arm.Calls, func(call surface.Signature) bool { return takes(call, path.Count) })
	}), ArgumentsChanged)
}

// judgeToolName judges a string in a field that names a tool, whose type is
// just string, by the release's list of tools.
func (v *view) judgeToolName(use *surface.Use, at place) (verdict, bool) {
	field := use.Path.Unnarrowed()
	if field.Op != surface.Field || field.Name != surface.ToolField || use.Value.Literal.Kind() != surface.String ||
		!slices.ContainsFunc(at.arms, func(t *surface.Type) bool { return t.Kind == surface.String && t.Literal == "" }) {
		return verdict{}, false
	}
	if isListed := v.get(surface.Tools, use.Value.Literal.Text()) != nil; isListed || v.ToolList == surface.CompleteTools {
		return fitsIf(isListed, ToolGone), true
	}
	return verdict{}, true
}

// withItems adds the items of arrays, since a matcher matches any item.
func (v *view) withItems(arms []*surface.Type) []*surface.Type {
	all := slices.Clone(arms)
	for _, arm := range arms {
		if arm.Kind == surface.Array {
			all = v.arms(all, arm.Item)
		}
	}
	return all
}

func (v *view) judgeTreatment(as surface.Treatment, at place) verdict {
	arms := keep(at.arms, func(t *surface.Type) bool { return !isNullish(t) })
	suited := keep(arms, func(arm *surface.Type) bool {
		switch as {
		case surface.AsNumber:
			return arm.Kind == surface.Number || arm.Kind == surface.BigInt
		case surface.AsText:
			return arm.Kind.IsPrimitive()
		case surface.AsList:
			return arm.Kind == surface.Array || arm.Kind == surface.String || arm.Kind == surface.Builtin
		case surface.AsStream:
			return arm.Kind == surface.Stream || arm.Kind == surface.Array
		}
		return arm.Kind != surface.Promise
	})
	if len(arms) == 0 {
		return fitsIf(as == surface.AsSettled, KindChanged)
	}
	return fitsIf(len(suited) == len(arms) || at.loose && len(suited) > 0, KindChanged)
}

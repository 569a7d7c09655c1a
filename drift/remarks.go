package drift

import (
	"fmt"
	"slices"
	"strconv"

	"moddrift/surface"
)

// remarks are the findings on a use that still works: what is deprecated,
// reworded or wider than the author last saw.
func (j *Judge) remarks(use *surface.Use, c *claim, from, target int) []Finding {
	isNamed := Named(use) != nil
	if !isNamed && (use.Action != surface.Give || use.Value.From != nil && j.verdict(c, target).outcome != doubtful) {
		return nil
	}
	remarks := j.notices.get(c.key+"\x14"+strconv.Itoa(from)+" "+strconv.Itoa(target), func() []Finding {
		switch {
		case !isNamed:
			return j.doubts(c, from, target)
		case j.viewOf(target).resolve(Named(use)).status != found:
			return nil
		}
		return j.changesTo(Named(use), use.Action, from, target)
	})
	remarks = slices.Clone(remarks)
	for i := range remarks {
		if remarks[i].At = use.At; use.Guards&surface.Annotated != 0 {
			remarks[i].Severity = Notice
		}
	}
	return remarks
}

// doubts finds a value that moddrift cannot see, handed to a type that has narrowed.
func (j *Judge) doubts(c *claim, from, target int) []Finding {
	isDoubtful := j.verdict(c, target).outcome == doubtful
	if from >= target || c.use.Value.Kind != "" && !isDoubtful {
		return nil
	}
	path := c.use.Path
	then, now := j.viewOf(from).resolve(path), j.viewOf(target).resolve(path)
	isApart := func(now place) bool {
		return now.status == found && !slices.ContainsFunc(now.arms, isOpaque) && !slices.ContainsFunc(then.arms, func(t *surface.Type) bool {
			return isOpaque(t) || !isNullish(t) && hasKind(now.arms, t.Kind)
		})
	}
	if isDoubtful && j.verdict(c, from).outcome != fits || !isDoubtful && (then.status != found || !slices.ContainsFunc(then.arms, func(t *surface.Type) bool { return !isNullish(t) }) || !isApart(now)) {
		return nil
	}
	dating := j.firstWhere(from, target, func(v *view) bool {
		return isDoubtful && v.judge(c.use).outcome == doubtful || !isDoubtful && isApart(v.resolve(path))
	})
	member := j.viewOf(target).plain(path).String()
	return []Finding{{Severity: Warning, Rule: MayBeRejected, Member: member, Dating: dating, Message: sentences(
		fmt.Sprintf("%s changed from %s to %s %s, and this value is computed", member, describeArms(then.arms), describeArms(now.arms), dating),
		"Make sure that it is still accepted")}}
}

// firstWhere dates the start of the run of releases, up to the target, that pass a test.
func (j *Judge) firstWhere(from, target int, test func(*view) bool) Dating {
	return DatingOf(j.History, min(target, from+runStart(j.History[from:target+1], test)))
}

// Named is the member that a use names, or nil if it only does something with a
// value. A matcher's value names the site or the tool that it selects.
func Named(use *surface.Use) *surface.Path {
	switch field := use.Path.Unnarrowed(); {
	case use.Action == surface.Read || use.Action == surface.Write || use.Action == surface.Match && use.Value.Kind == "":
		return use.Path
	case use.Action == surface.Match && (field.Name == surface.SiteField || field.Name == surface.ToolField):
		return field.Parent.Where(selecting(field.Name, use.Value.Literal))
	}
	return nil
}

func (j *Judge) changesTo(path *surface.Path, action surface.Action, from, target int) []Finding {
	path = j.viewOf(target).plain(path)
	then, now := j.viewOf(from).resolve(path), j.viewOf(target).resolve(path)
	var findings []Finding
	remark := func(severity Severity, rule *Rule, dating Dating, words int, what, remedy string) {
		member := path.String()
		if len(findings) > 0 {
			findings[0].Message += " " + sentences("It "+what, remedy)
			findings[0].Words = max(findings[0].Words, words)
			return
		}
		findings = []Finding{{Severity: severity, Rule: rule, Member: member, Dating: dating, Words: words, Message: sentences(member+" "+what, remedy)}}
	}
	if isDeprecated(now) {
		dating := j.firstWhere(0, target, func(v *view) bool { return isDeprecated(v.resolve(path)) })
		severity, remedy := Notice, ""
		if from < target && !isDeprecated(then) {
			severity = Warning
		}
		if successor := now.members[0].Successor; successor != "" {
			remedy = "Use " + successor
		}
		remark(severity, Deprecated, dating, 0, "was deprecated "+dating.String()+", and still works", remedy)
	}
	if from >= target || then.status != found {
		return findings
	}
	if went, came := ChangedLimits(limitsAt(then), limitsAt(now)); len(went) > 0 {
		dating := j.firstWhere(from, target, func(v *view) bool { return slices.Contains(limitsAt(v.resolve(path)), came[0]) })
		remark(Notice, LimitChanged, dating, 0, fmt.Sprintf("had its stated limit changed from %s to %s %s", DescribeLimits(went), DescribeLimits(came), dating), "")
	}
	isExplained := len(findings) > 0 // by its deprecation or its limit
	if action != surface.Write {
		j.remarkOnShape(path, from, target, remark)
	} else if now.holders < then.holders {
		dating := j.firstWhere(from, target, func(v *view) bool { return v.resolve(path).holders < then.holders })
		remark(Notice, Removed, dating, 0, "was removed from some of the forms that take it "+dating.String(), "")
	}
	if !isExplained && isReworded(docsAt(then), docsAt(now)) {
		dating, words := j.rewording(path, from, target)
		remark(Notice, DocChanged, dating, words, "had its doc comment reworded"+describeRewording(words, dating), "")
	}
	if gained := keep(now.arms, func(t *surface.Type) bool { return t.Literal != "" && !admits(then.arms, t.Literal) }); action == surface.Read && len(gained) > 0 {
		dating := j.firstWhere(from, target, func(v *view) bool {
			arms := v.resolve(path).arms
			return !slices.ContainsFunc(gained, func(t *surface.Type) bool { return !admits(arms, t.Literal) })
		})
		added := ", added "
		if len(gained) > 1 {
			added = ", the last of them added "
		}
		remark(Notice, ValueAdded, dating, 0, "can also be "+describeArms(gained)+added+dating.String(), "")
	}
	return findings
}

// remarkOnShape notes a value that is read, and that has changed without
// breaking the read: it may be absent where it was not, or be of other kinds.
func (j *Judge) remarkOnShape(path *surface.Path, from, target int, remark func(Severity, *Rule, Dating, int, string, string)) {
	then, now := j.viewOf(from).resolve(path), j.viewOf(target).resolve(path)
	mayBeAbsent := func(at place) bool {
		return at.holders < then.holders || slices.ContainsFunc(at.arms, isNullish) && !slices.ContainsFunc(then.arms, isNullish)
	}
	isOfOtherKinds := func(at place) bool {
		differ := func(these, others []*surface.Type) bool {
			return slices.ContainsFunc(these, func(t *surface.Type) bool { return !isNullish(t) && !covers(others, t) })
		}
		return differ(at.arms, then.arms) || differ(then.arms, at.arms)
	}
	switch isType := path.Start().Section == surface.Exports; {
	case mayBeAbsent(now):
		dating := j.firstWhere(from, target, func(v *view) bool { return mayBeAbsent(v.resolve(path)) })
		remark(Notice, NowOptional, dating, 0, "may be absent in more cases, a change made "+dating.String(), "")
	case isType && !hasKind(now.arms, surface.Undefined) && hasKind(then.arms, surface.Undefined):
		dating := j.firstWhere(from, target, func(v *view) bool { return !hasKind(v.resolve(path).arms, surface.Undefined) })
		remark(Notice, NowRequired, dating, 0, "became required "+dating.String(), "")
	case isOfOtherKinds(now):
		dating := j.firstWhere(from, target, func(v *view) bool { return isOfOtherKinds(v.resolve(path)) })
		remark(Notice, KindChanged, dating, 0, fmt.Sprintf("changed from %s to %s %s", describeKinds(then.arms), describeKinds(now.arms), dating), "")
	}
}

func describeRewording(words int, dating Dating) string {
	if words == 0 {
		return " " + dating.String()
	}
	return fmt.Sprintf(" (%d words), most of all %s", words, dating)
}

// isDeprecated asks it of every arm's member, since the mod may mean any of them.
func isDeprecated(at place) bool {
	return len(at.members) > 0 && at.members[0].Deprecated &&
		!slices.ContainsFunc(at.members, func(m *surface.Member) bool { return !m.Deprecated && m.In != "" })
}

func limitsAt(at place) []surface.Limit {
	var limits []surface.Limit
	for _, member := range at.members {
		limits = append(limits, member.Limits...)
	}
	return limits
}

// Limits are those that the member at a path states on a release.
func Limits(release *surface.Release, path *surface.Path) []surface.Limit {
	return limitsAt((&view{Surface: release.Surface}).resolve(path))
}

func docsAt(at place) []string {
	var docs []string
	for _, member := range at.members {
		if member.Doc != "" && !slices.Contains(docs, member.Doc) {
			docs = append(docs, member.Doc)
		}
	}
	return docs
}

// isReworded needs a comment to have gone, since a new arm brings new ones.
func isReworded(then, now []string) bool {
	return len(now) > 0 && slices.ContainsFunc(then, func(doc string) bool { return !slices.Contains(now, doc) })
}

// rewording adds up the changed words, and dates the largest change.
func (j *Judge) rewording(path *surface.Path, from, target int) (dating Dating, total int) {
	docs := across(j.History[from:target+1], func(v *view) []string { return docsAt(v.resolve(path)) })
	most := -1
	for i := 1; i < len(docs); i++ {
		if slices.Equal(docs[i-1], docs[i]) {
			continue
		}
		words := rewordedBy(j.History[from+i], docs[i-1], docs[i])
		if total += words; words >= most {
			most, dating = words, DatingOf(j.History, from+i)
		}
	}
	return dating, total
}

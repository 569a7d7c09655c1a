package claims

import (
	"fmt"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/notes/blocks"
	"moddrift/notes/cues"
	"moddrift/notes/known"
	"moddrift/notes/mentions"
	"moddrift/surface"
)

// longList is the length from which a list does not equal a set by chance. A
// shorter one must stand by itself, beside the name of what it lists.
const longList = 4

// A match is the part of a list that lies in one set.
type match struct {
	set   *known.Set
	names []string
	items []item
	// isFar is set where the set's member is named only in another section.
	isFar bool
	// isInInventory is set where the list is of several nouns, and gives most of them whole.
	isInInventory bool
}

func (m *match) add(it item, name string) {
	if m.items = append(m.items, it); !slices.Contains(m.names, name) {
		m.names = append(m.names, name)
	}
}

// readList takes a list that was exactly a set on some release as the claim that it is whole.
func (r *reading) readList(l list) {
	matches := r.topMatches(l)
	markInventory(l, matches)
	matches = slices.DeleteFunc(append(matches, r.memberMatches(l)...), func(m *match) bool {
		if m.isInInventory || len(l.items) == 1 && m.set.Kind == known.Fields {
			return false
		}
		return len(m.names) < 2 || len(m.names) < longList && len(m.items) < len(l.items)-r.leadingOwner(l, m)
	})
	slices.SortStableFunc(matches, func(a, b *match) int { return len(b.names) - len(a.names) })
	var taken []item
	for i, m := range matches {
		// Part of a longer list is not a list of its own, unless each name says whose it is.
		isPart := slices.ContainsFunc(matches[:i], func(longer *match) bool {
			return len(longer.names) > len(m.names) && slices.Contains(longer.items, m.items[0]) && (m.set.Owner == "" || !strings.Contains(m.items[0].name, m.set.Owner+"."))
		})
		if isPart || slices.Contains(taken, m.items[0]) || !r.mayBeMeant(l, m) {
			continue
		}
		if !slices.ContainsFunc(m.set.Rosters(), m.is) {
			continue
		}
		// The same names may be another set, which has not grown.
		isCurrent := slices.ContainsFunc(matches, func(other *match) bool {
			return other != m && slices.Equal(other.items, m.items) && r.namesOwner(l, other) == r.namesOwner(l, m) && r.isWholeOnTargets(other)
		})
		if taken = append(taken, m.items...); !isCurrent && !r.isWholeOnTargets(m) && !r.isMarkedPartial(l, m) {
			r.claimWhole(l, m)
		}
	}
}

// markInventory finds a table of `$.a.x`, `$.a.y`, `$.b.x`… in which even a noun with one method is meant as whole.
// One that shows what some mod uses has few nouns whole.
func markInventory(l list, matches []*match) {
	const fewestNouns = 3
	groups := lists.Keep(matches, func(m *match) bool {
		return l.form == downPage && m.set.Owner != "" && strings.Contains(m.items[0].name, ".") &&
			(m.set.Kind == known.Methods && m.items[0].name[0] == '$' || m.set.Kind == known.Events)
	})
	if len(groups) < fewestNouns {
		return
	}
	whole := lists.Keep(groups, func(m *match) bool { return slices.ContainsFunc(m.set.Rosters(), m.is) })
	if 4*len(whole) >= 3*len(groups) && slices.ContainsFunc(whole, func(m *match) bool { return len(m.names) > 1 }) {
		for _, m := range whole {
			m.isInInventory = true
		}
	}
}

// readSoleMethod takes a list of one: "`$.http` has only `fetch`", or a row of a noun and a method.
func (r *reading) readSoleMethod(s *mentions.Sentence) {
	if len(s.Mentions) < 2 {
		return
	}
	noun, method := s.Mentions[0].Member, s.Mentions[1]
	if noun == nil || noun.Section != surface.Nouns || method.Member == nil || !strings.HasPrefix(method.Member.Name, noun.Name+".") {
		return
	}
	cells := s.Block.Cells
	isCell := s.Block.CellAt(method.Start) == 1 && len(cells) > 1 && cues.OnlyMarks.In(r.Text[cells[1].Start:method.Start]+r.Text[method.End:max(method.End, cells[1].End)])
	if !isCell && !cues.SoleBefore.In(s.Before(method.Start)) {
		return
	}
	for _, entry := range r.Sets().BySpelling[method.Member.Name] {
		m := &match{set: entry.Set}
		if m.add(item{method.Span, entry.Name, true}, entry.Name); slices.ContainsFunc(m.set.Rosters(), m.is) {
			r.claimWhole(list{m.items, s.Place(), inLine}, m)
		}
	}
}

func (m *match) is(roster known.Roster) bool { return roster.Is(m.names) }

func (r *reading) isWholeOnTargets(m *match) bool {
	return lists.All(r.Targets, func(target *surface.Release) bool {
		return m.set.Rosters()[slices.Index(r.History, target)].Is(m.names)
	})
}

// leadingOwner is 1 for "`source` `clear`, `resume`", and otherwise 0.
func (r *reading) leadingOwner(l list, m *match) int {
	if lastName(l.items[0].name) == m.set.Owner && m.items[0] != l.items[0] {
		return 1
	}
	return 0
}

func lastName(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }

// nameIn is the part of an item that a set may have. In a table of fields, `cost.usd` stands for cost too.
func nameIn(set *known.Set, it item) string {
	if first, _, isDotted := strings.Cut(it.name, "."); isDotted && set.Kind == known.Fields && !set.EverHad(lastName(it.name)) {
		return first
	}
	return lastName(it.name)
}

// hasAtLeast reports whether so many of the names pass a test. Most lists are of plain words, and soon fail.
func (l list) hasAtLeast(count int, passes func(name string) bool) bool {
	for left := len(l.items); 0 < count && count <= left; left-- {
		if passes(l.items[left-1].name) {
			count--
		}
	}
	return count == 0
}

// topMatches finds the nouns, methods, events, sites and elements in a list.
func (r *reading) topMatches(l list) (matches []*match) {
	bySpelling := r.Sets().BySpelling
	if !l.hasAtLeast(2, func(name string) bool { return bySpelling[name] != nil }) {
		return nil
	}
	for _, it := range l.items {
		for _, entry := range bySpelling[it.name] {
			at := slices.IndexFunc(matches, func(m *match) bool { return m.set == entry.Set })
			if at < 0 {
				at, matches = len(matches), append(matches, &match{set: entry.Set})
			}
			matches[at].add(it, entry.Name)
		}
	}
	return matches
}

// maxFarMembers keeps the work on each list constant.
const maxFarMembers = 48

// memberMatches finds the fields and values of the members in sight, and the values of any that the doc names.
func (r *reading) memberMatches(l list) (matches []*match) {
	var tried []*known.Member
	fewest := min(longList, len(l.items), max(2, len(l.items)-1))
	try := func(member *known.Member, isFar bool) {
		mayHave := func(name string) bool { return member.Inventory().Names[lastName(name)] }
		if member == nil || member.Section == surface.Nouns || !l.hasAtLeast(fewest, mayHave) || slices.Contains(tried, member) {
			return
		}
		tried = append(tried, member)
		for _, set := range member.Sets() {
			if set.Kind == known.Values && l.form == inBraces || set.Kind == known.Fields && isFar {
				continue
			}
			isIn := func(it item) bool { return set.EverHad(nameIn(set, it)) && !strings.HasPrefix(it.name, "$") }
			if slices.ContainsFunc(l.items[min(1, len(l.items)-1):], isIn) {
				found := &match{set: set, isFar: isFar}
				for _, it := range lists.Keep(l.items, isIn) {
					found.add(it, nameIn(set, it))
				}
				matches = append(matches, found)
			}
		}
	}
	first := l.items[0]
	isPlain := !first.isMarked && (blocks.IsUpper(first.name[0]) || len(l.items) < longList && (l.in.Sentence == nil || len(l.in.Sentence.Mentions) == 0))
	if strings.HasPrefix(first.name, "$") || isPlain {
		return nil
	}
	before := r.Text[max(l.in.Passage.Start, first.Start-blocks.ContextWidth):first.Start]
	if l.in.Sentence == nil { // type SessionEndReason = 'clear' | …
		for t := range r.Tokens(blocks.Between(first.Start-len(before), first.Start), true) {
			if blocks.IsUpper(t.Text[0]) && blocks.HasHump(t.Text) {
				try(r.Capitalised(t.Text), false)
			}
		}
	}
	if s := l.in.Sentence; s != nil && len(s.Mentions) > 0 { // | `toast` | `{ timeoutMs? }` |, under its noun
		try(s.Mentions[0].Member, false)
	}
	for ring, members := range l.in.Setting() {
		for _, member := range members {
			try(member, ring == mentions.InSection)
		}
	}
	if first.isMarked && l.form != inBraces && len(matches) == 0 && (l.form == inLine || len(l.items) >= longList) {
		// "A pane's `placement`" names the site in a plain word.
		for t := range r.words(blocks.Between(first.Start-len(before), first.Start)) {
			if site := r.Sets().ByPlainWord[strings.TrimSuffix(t.Text, "s")]; site != "" {
				try(r.Capitalised(site), true)
			}
		}
		for _, member := range r.Members[:min(len(r.Members), maxFarMembers)] {
			try(member, true)
		}
	}
	return matches
}

// leadOf is the text that introduces a list: what comes before it, and its column's header.
func (r *reading) leadOf(l list) string {
	const reach = 2 * blocks.ContextWidth
	first, p := l.items[0], l.in.Passage
	start := p.Start
	if s := l.in.Sentence; s != nil {
		start = s.Start
	}
	lead := r.Text[max(start, first.Start-reach):first.Start]
	if l.in.Sentence != nil && p.Header != nil {
		lead = l.in.Sentence.Column(first.Start) + " | " + lead
	}
	if intro := p.LeadIn; intro != nil && intro.Kind == blocks.Paragraph && (l.form == downPage || l.in.Sentence == nil) {
		lead = r.Text[max(intro.Start, intro.End-reach):intro.End] + " " + lead
	}
	return lead
}

// namesOwner reports whether the text before a list, or its heading, says whose names it has.
func (r *reading) namesOwner(l list, m *match) bool {
	owner := m.set.Owner
	if m.set.Kind == known.Surfaces {
		owner = surface.SurfaceField
	}
	if owner == "" {
		return false
	}
	owner = blocks.Lower(owner)
	text := blocks.Lower(r.At(l.in.Passage.Title()) + " " + r.leadOf(l) + " ")
	if s := l.in.Sentence; s != nil && m.set.Kind == known.Elements { // … exist on mobile
		text += blocks.Lower(s.After(l.items[len(l.items)-1].End))
	} else if first := l.items[0].name; r.leadingOwner(l, m) == 1 {
		text += first
	} else if m.set.Kind == known.Methods && strings.Contains(first, ".") && !strings.Contains(l.items[1].name, ".") {
		return true // $.fs.read/write
	}
	page := blocks.Page{Text: strings.ReplaceAll(text, "vs code", "vscode")}
	for t := range page.Tokens(blocks.Between(0, len(page.Text)), false) {
		if name := lastName(t.Text); name == owner || strings.TrimSuffix(name, "s") == owner {
			return true
		}
	}
	return false
}

// mayBeMeant asks for more evidence the likelier it is that a list equals the set by chance.
func (r *reading) mayBeMeant(l list, m *match) bool {
	isLong, first := len(m.names) >= longList, m.items[0]
	switch kind := m.set.Kind; {
	case m.isInInventory:
		return true
	case kind != known.Methods && l.form == downPage && isScript(l.in.Passage):
		return false // the lines of a sample may set every field
	case kind == known.Fields && l.form == inLine && (l.in.Sentence == nil || strings.HasSuffix(strings.TrimSpace(r.leadOf(l)), "{")):
		return false // an object's keys are read as such, or not at all
	case kind == known.Fields:
		// The member is in sight. Two or three fields are all of them only as a type, or under their owner's name.
		return r.Relevance == mentions.Sure && (isLong || l.form == inBraces && (l.in.Passage.Header != nil || l.in.Sentence == nil || r.namesOwner(l, m) || r.isGivenAsResult(l)))
	case kind == known.Events && !strings.Contains(first.name, "."):
		// The docs of settings hooks list PreToolUse and the rest too.
		return r.Relevance == mentions.Sure && (r.namesOwner(l, m) || isLong && blocks.HasName(r.lower, m.set.Owner))
	case kind == known.Elements && m.set.Owner != "":
		return r.namesOwner(l, m)
	case kind == known.Elements || kind == known.Nouns:
		return isLong && r.Relevance == mentions.Sure
	case isLong && (!m.isFar || r.Relevance == mentions.Sure):
		return true
	}
	return r.namesOwner(l, m) && (first.isMarked || l.form == downPage || cues.WholeList.In(r.leadOf(l)))
}

// isGivenAsResult takes "it resolves to `{ a, b, c }`".
func (r *reading) isGivenAsResult(l list) bool {
	return len(l.items) >= longList-1 && cues.ResultBefore.In(strings.TrimRight(r.leadOf(l), "{ "))
}

// isMarkedPartial takes "such as", "etc." and a condition: "when it is `a` or `b`".
func (r *reading) isMarkedPartial(l list, m *match) bool {
	lead, last := r.leadOf(l), m.items[len(m.items)-1]
	if l.form == downPage {
		end := r.Opening(blocks.Between(last.End, len(r.Text)))
		return strings.Contains(end, "- …") || strings.Contains(end, "- ...") || cues.SomeBefore.In(strings.TrimRight(lead[:strings.IndexByte(lead+"|", '|')], " \n.")) || cues.SomeTitle.In(r.At(l.in.Passage.Title()))
	}
	return cues.SomeBefore.In(lead) || cues.SomeAfter.In(r.Opening(blocks.Between(last.End, l.in.Passage.End))) ||
		len(m.names) < longList && l.form == inLine && cues.WhenBefore.In(lead)
}

// mayBeAChoice takes a list whose author may have meant to leave names out. wasSeen is unset if it was
// partial on the author's own release. People leave fields out most freely: "pass it `{ a, b }`".
func (r *reading) mayBeAChoice(l list, m *match, wasSeen bool) bool {
	isCalledWhole := func() bool { return cues.WholeList.In(strings.TrimRight(r.leadOf(l), "{ ")) }
	if m.set.Kind != known.Fields {
		return !wasSeen && len(m.names) < longList && !m.isInInventory && !isCalledWhole()
	}
	isInProse := l.form == inBraces && l.in.Sentence != nil && l.in.Passage.Kind == blocks.Paragraph
	isSignature := slices.ContainsFunc(l.items, func(it item) bool { return r.ByteAt(it.End) == '?' })
	return !wasSeen || isInProse && !isSignature && !isCalledWhole() && !r.isGivenAsResult(l)
}

func (r *reading) claimWhole(l list, m *match) {
	rosters := m.set.Rosters()
	// A name that comes after the list, as in "and since 2.1.N also `full`", is not missing.
	rest := r.Text[l.items[len(l.items)-1].End:]
	if end := l.in.Passage.End - l.items[len(l.items)-1].End; l.form != downPage {
		rest = rest[:max(0, min(end, maxShape))]
	} else {
		rest = rest[:min(len(rest), maxShape)]
	}
	lacking := func(release int) []string {
		return lists.Keep(rosters[release].Lacking(m.names), func(name string) bool {
			return !blocks.ContainsAny(rest, "`"+name+"`", "'"+name+"'", `"`+name+`"`, m.set.Owner+"."+name+"`")
		})
	}
	holds, wasSeen := make([]bool, len(rosters)), false
	for i, roster := range rosters {
		holds[i], wasSeen = lacking(i) == nil, wasSeen || i >= r.from && roster.Is(m.names)
	}
	severity := drift.Warning
	if r.mayBeAChoice(l, m, wasSeen) {
		severity = drift.Notice
	}
	at := m.items[0].Span
	if l.form != downPage {
		at.End = m.items[len(m.items)-1].End
	}
	r.claims = append(r.claims, Claim{at, l.in, holds, severity, func(target, changed int) drift.Finding {
		missing := lacking(target)
		since := "added " + r.dating(changed).String()
		if len(lacking(changed)) < len(missing) {
			since = "the first of them " + since
		}
		if m.set.Kind == known.Values {
			missing = lists.Map(missing, func(name string) string { return string(surface.Quote(name)) })
		}
		return drift.Finding{
			Rule: drift.StaleList, Member: m.set.Member,
			Cause: fmt.Sprintf("This list of %s lacks %s, %s", m.set.Title, drift.List(missing, "and"), since),
		}
	}})
}

package drift

import (
	"slices"
	"strings"

	"moddrift/surface"
)

// A Change is one difference between two surfaces.
type Change struct {
	Rule     *Rule
	Severity Severity
	Path     *surface.Path
	// Also lists other paths that lead to the same change.
	Also []*surface.Path
	// Detail completes the rule's name: "from a string to an object".
	Detail string
	// Replacement is a removed member's likely new name, or a deprecated one's successor.
	Replacement string
	// Old and New are the member on each side, where the change is to a member.
	Old, New *surface.Member
	Dating
	// Words is how many words of a doc comment changed.
	Words int

	// state is what the change altered, as some release has it.
	state func(*view) string
}

// A comparison walks two surfaces side by side, breadth first, so that a type
// which many paths share is reported once, under the shortest.
type comparison struct {
	old, new  *view
	queue     []pair
	postponed []func()
	// drawn holds what elements return, which is better named as what a render hook does.
	drawn []pair
	// tables are the surfaces' element tables, once they have been compared.
	tables  []*surface.Type
	visited map[string][]flow
	ids     map[*surface.Type]int
	changes []*Change
	byKey   map[string]*Change
	// listed holds the sites and events that came or went. Unions of their names follow them.
	listed map[surface.Literal]bool
}

func newComparison(old, new *surface.Surface) *comparison {
	return &comparison{
		old: &view{Surface: old}, new: &view{Surface: new},
		visited: map[string][]flow{}, ids: map[*surface.Type]int{}, byKey: map[string]*Change{}, listed: map[surface.Literal]bool{},
	}
}

// Compare lists what differs between two surfaces, without dates or likely renames.
func Compare(old, new *surface.Surface) []*Change {
	c := newComparison(old, new)
	c.compareTable(surface.Sites, SitePath, nil)
	c.queue = nil // a site's props are compared where a mod reads them, under the render event
	c.compareElements()
	// A change shows under the first path that leads to it, so the likeliest come first.
	c.compareTable(surface.Events, func(name string) *surface.Path { return surface.NewPath(surface.Events, name) },
		func(event *surface.Member) bool { return event.Answers })
	c.drain()
	c.compareTable(surface.Methods, MethodPath, nil)
	c.drain()
	c.runPostponed()
	c.compareNouns()
	for _, section := range []surface.Section{surface.Hook, surface.Tools, surface.Globals, surface.Exports} {
		c.compareTable(section, func(name string) *surface.Path { return surface.NewPath(section, name) }, nil)
		c.drain()
	}
	c.runPostponed()
	c.queue, c.drawn, c.tables = c.drawn, nil, nil
	c.drain()
	return c.changes
}

// SitePath is the render event's input, at one site.
func SitePath(name string) *surface.Path {
	return surface.NewPath(surface.Events, surface.RenderEvent).Dot(surface.EventInput).Where(selecting(surface.SiteField, surface.Quote(name)))
}

// MethodPath is the path of a name such as $.fs.read.
func MethodPath(name string) *surface.Path {
	path := surface.Engine
	for _, part := range strings.SplitN(name, ".", 3)[1:] {
		path = path.Dot(part)
	}
	return path
}

func selecting(field string, values ...surface.Literal) *surface.Test {
	return &surface.Test{Field: field, Values: values}
}

func (c *comparison) allNames(section surface.Section) []string {
	names := slices.Concat(c.old.names(section), c.new.names(section))
	slices.Sort(names)
	return slices.Compact(names)
}

func (c *comparison) compareTable(section surface.Section, pathOf func(name string) *surface.Path, isPostponed func(*surface.Member) bool) {
	for _, name := range c.allNames(section) {
		old, new := c.old.get(section, name), c.new.get(section, name)
		either := old
		if old == nil {
			either = new
		}
		if either.Incidental && (old == nil || new == nil || new.Incidental) || old == nil && c.old.mayHave(pathOf(name)) || new == nil && c.new.mayHave(pathOf(name)) {
			continue
		}
		if (old == nil || new == nil) && (section == surface.Sites || section == surface.Events) {
			c.listed[surface.Quote(name)] = true
		}
		at := spot{path: pathOf(name), flow: rootFlow(section, name, either), key: string(section) + " " + name}
		compare := func() { c.compareMembers(at, present(old), present(new)) }
		if at.flow.isType || isPostponed != nil && isPostponed(either) {
			c.postponed = append(c.postponed, compare)
		} else {
			compare()
		}
	}
}

// mayHave reports whether a member that a release does not list could be there all the same.
func (v *view) mayHave(path *surface.Path) bool {
	status := v.resolve(path).status
	return path.Op != surface.Narrow && status != absent
}

func (c *comparison) runPostponed() {
	for _, compare := range c.postponed {
		compare()
	}
	c.postponed = nil
	c.drain()
}

func present(member *surface.Member) []*surface.Member {
	if member == nil {
		return nil
	}
	return []*surface.Member{member}
}

// compareNouns leaves out presence: a noun comes and goes with its methods.
func (c *comparison) compareNouns() {
	for _, name := range c.allNames(surface.Nouns) {
		if old, new := c.old.get(surface.Nouns, name), c.new.get(surface.Nouns, name); old != nil && new != nil {
			c.compareMembers(spot{path: MethodPath(name), flow: flow{ceiling: Error}, key: name}, present(old), present(new))
		}
	}
}

// compareElements takes all surfaces together, and then each for what it alone gained or lost.
func (c *comparison) compareElements() {
	root := surface.NewPath(surface.Elements, "")
	at := spot{path: root, flow: flow{ceiling: Error}}
	c.drawn = []pair{}
	c.compareArms(at, c.old.resolve(root).arms, c.new.resolve(root).arms)
	c.drain()
	for _, name := range c.allNames(surface.Elements) {
		at := spot{path: root.Where(selecting(surface.SurfaceField, surface.Quote(name))), flow: at.flow, key: "elements " + name}
		if old, new := c.old.get(surface.Elements, name), c.new.get(surface.Elements, name); old != nil && new != nil {
			c.compareArms(at, c.old.arms(nil, old.Type), c.new.arms(nil, new.Type))
		} else {
			c.compareMembers(at, present(old), present(new))
			c.listed[surface.Quote(name)] = true
		}
	}
	c.drain()
	c.tables = slices.Concat(c.old.resolve(root).arms, c.new.resolve(root).arms)
}

// A spot is where in the walk something is being compared.
type spot struct {
	path *surface.Path
	flow flow
	// key names the declaration, whichever path leads to it.
	key string
	// about is set while the comment being compared is that of the value's type.
	about string
}

// report records a change, or adds a path to one that has any of the same keys.
func (c *comparison) report(at spot, change Change, ifRead, ifGiven Severity, keys ...string) {
	change.Path, change.Severity = at.path, at.flow.severity(ifRead, ifGiven)
	if len(keys) == 0 {
		keys = []string{at.key}
	}
	if at.path.Start().Section == surface.Hook {
		keys = append(keys, at.path.String()+change.Detail) // each kind of next declares its members again
	}
	var known *Change
	for i, key := range keys {
		keys[i] = change.Rule.ID + "\x00" + key
		if known == nil {
			known = c.byKey[keys[i]]
		}
	}
	switch {
	case known == nil:
		known = &change
		c.changes = append(c.changes, known)
	case !at.flow.isRuntime():
	case change.Severity > known.Severity:
		change.Also = append([]*surface.Path{known.Path}, known.Also...)
		*known = change
	case at.path.Start().Section != surface.Elements:
		known.Also = append(known.Also, at.path)
	}
	for _, key := range keys {
		c.byKey[key] = known
	}
}

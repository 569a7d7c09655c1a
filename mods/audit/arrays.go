package audit

import (
	"slices"
	"strconv"

	"moddrift/internal/lists"
	"moddrift/mods/flow"
)

// Past these, the order of an array's items counts as not known.
const (
	maxOrders    = 32
	maxCopyDepth = 6
)

// An arrangement is the orders that an array's items can be in.
type arrangement struct {
	orders [][]item
	// isCounted is set if each item is one element, and none stands for any number.
	isCounted bool
	// isLost is set if the array may also be in some other order.
	isLost bool
}

// An item is some values, or one piece of the text that they hold.
type item struct {
	values flow.Values
	piece  []string
}

func (a *auditor) textsOfItem(i item) []string {
	if i.piece != nil {
		return i.piece
	}
	return a.textsOf(i.values)
}

func asItems(rows []flow.Values) []item {
	return lists.Map(rows, func(row flow.Values) item { return item{values: row} })
}

func oneByOne(items flow.Values) []flow.Values {
	return lists.Map(items, func(item *flow.Value) flow.Values { return flow.Values{item} })
}

// arrange replays an array's edits. Each may or may not have run, but what is pushed is taken to be there.
func (a *auditor) arrange(array *flow.Value, depth int) arrangement {
	edits := a.trace.Edits(array)
	r := arrangement{isCounted: true}
	for _, edit := range edits {
		for _, source := range edit.Of {
			if a.steps += maxOrders; depth >= maxCopyDepth || len(r.orders) > maxOrders || a.steps > maxSteps {
				r.isLost = true
				break
			}
			copied := a.arrange(source, depth+1)
			// text.split(' ').slice(1) leaves some of the one item that stands for all the pieces.
			copied.apply(edit, !copied.isCounted)
			r = arrangement{append(r.orders, copied.orders...), r.isCounted && copied.isCounted, r.isLost || copied.isLost}
		}
	}
	if r.orders == nil {
		first, isCounted := a.firstOrder(array, edits)
		r.orders, r.isCounted = [][]item{first}, isCounted
	}
	for _, edit := range edits {
		if a.steps += len(r.orders) * (1 + len(r.orders[0])/8); a.steps > maxSteps {
			break
		}
		if edit.Of == nil {
			r.apply(edit, edit.Method != "push")
		}
	}
	return r
}

// firstOrder is an array before its edits. Where that is not written out, it is the order in which the items were put in.
func (a *auditor) firstOrder(array *flow.Value, edits []*flow.Edit) (items []item, isCounted bool) {
	rows := a.trace.Rows(array)
	if d := array.Derivation; d != nil {
		rows, isCounted = nil, true
		for i, element := range d.Operands {
			if d.IsSpread(i) {
				rows, isCounted = append(rows, oneByOne(element)...), false
			} else {
				rows = append(rows, element)
			}
		}
	}
	placed := slices.Concat(rows...)
	for _, edit := range edits {
		if edit.Of == nil {
			placed = append(placed, slices.Concat(edit.Args...)...)
		}
	}
	others := a.trace.Get(array.Items).Without(func(v *flow.Value) bool { return slices.Contains(placed, v) })
	if rows = append(rows, oneByOne(others)...); len(rows) == 1 && !isCounted {
		if pieces := a.piecesOf(rows[0]); pieces != nil { // `git log -n ${count}`.split(' ')
			return lists.Map(pieces, func(piece string) item { return item{rows[0], []string{piece}} }), lists.All(pieces, isLiteral)
		}
	}
	return asItems(rows), isCounted && len(others) == 0
}

// apply makes an edit in each order, and may keep the order as it was too.
func (r *arrangement) apply(edit *flow.Edit, keepsOld bool) {
	var changed [][]item
	for _, order := range r.orders {
		if after, isKnown := edited(order, edit); isKnown {
			changed = append(changed, after)
		}
	}
	switch {
	case changed == nil: // argv[i] = word
		r.isLost = true
		for i, order := range r.orders {
			r.orders[i] = slices.Concat(order, inserted(edit))
		}
	case !keepsOld:
		r.orders = changed
	case len(r.orders)+len(changed) > maxOrders:
		r.orders, r.isLost = changed, true
	default:
		r.orders = append(r.orders, changed...)
	}
}

// inserted are the items that an edit puts in.
func inserted(edit *flow.Edit) []item {
	var rows []flow.Values
	switch args := edit.Args; edit.Method {
	case "push", "unshift":
		rows = args
	case flow.Assignment, "fill":
		rows = args[:min(1, len(args))]
	case "with":
		rows = args[min(1, len(args)):]
	case "splice", "toSpliced":
		rows = args[min(2, len(args)):]
	}
	if edit.HasSpread || edit.Method == "push" { // for (const word of words) argv.push(word)
		rows = oneByOne(slices.Concat(rows...))
	}
	return asItems(rows)
}

// edited is an order after one edit, if that can be worked out.
func edited(order []item, edit *flow.Edit) (after []item, isKnown bool) {
	count, added := len(order), inserted(edit)
	isKnown = true
	number := func(i, otherwise int) int {
		if i >= len(edit.Args) {
			return otherwise
		}
		if literals := edit.Args[i].Literals(); len(literals) == 1 {
			if n, err := strconv.Atoi(literals[0].Text()); err == nil {
				return n
			}
		}
		isKnown = false
		return 0
	}
	position := func(i, otherwise int) int {
		n := number(i, otherwise)
		if n < 0 {
			n += count
		}
		return min(max(n, 0), count)
	}
	// Each edit puts what it adds in the place of the items from start to end.
	var start, end int
	switch edit.Method {
	case "unshift":
	case "shift":
		end = 1
	case "push":
		start, end = count, count
	case "pop":
		start, end = max(count-1, 0), count
	case "splice", "toSpliced":
		start = position(0, count)
		end = start + min(max(number(1, count), 0), count)
	case "with":
		start = position(0, 0)
		end = start + 1
	case "fill":
		start, end = position(1, 0), position(2, count)
		added = slices.Repeat(added, max(end-start, 0))
	case "slice":
		start, end = position(0, 0), position(1, count)
		return order[start:max(start, end)], isKnown
	case "reverse", "toReversed":
		after = slices.Clone(order)
		slices.Reverse(after)
		return after, true
	case flow.Assignment:
		if edit.Key == "length" {
			start = position(0, 0)
			return order[:start], isKnown
		}
		index, err := strconv.Atoi(edit.Key)
		if err != nil || index < 0 || index > count {
			return nil, false
		}
		start, end = index, index+1
	default:
		return nil, false
	}
	return slices.Concat(order[:start], added, order[min(max(start, end), count):]), isKnown
}

// isMovedElsewhere reports whether an item is from an array that was rearranged, and
// reached this one by a way that keeps no order: argv[0] = 'sh'; run([...argv])
func (a *auditor) isMovedElsewhere(i item, array *flow.Value) bool {
	if slices.ContainsFunc(a.trace.Edits(array), func(edit *flow.Edit) bool { return edit.Of != nil }) || a.trace.Rows(array) != nil {
		return false
	}
	a.steps += len(a.trace.Edited())
	return a.trace.Edited().Any(func(other *flow.Value) bool {
		return other != array && other.Kind == flow.Array && sharesValue(i.values, a.trace.Get(other.Items)) &&
			slices.ContainsFunc(a.trace.Edits(other), func(edit *flow.Edit) bool {
				return edit.Method != "push" && (edit.Of == nil || edit.Args != nil || edit.Method != "slice")
			})
	})
}

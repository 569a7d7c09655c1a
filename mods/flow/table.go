package flow

// A table is a map that is cheap while it is small, as nearly all here are.
type table[Key comparable, Value any] struct {
	few  []tableEntry[Key, Value]
	many map[Key]Value
}

type tableEntry[Key comparable, Value any] struct {
	key   Key
	value Value
}

const fewEntries = 8

func (t *table[Key, Value]) get(key Key) Value {
	for i := range t.few {
		if t.few[i].key == key {
			return t.few[i].value
		}
	}
	return t.many[key]
}

func (t *table[Key, Value]) set(key Key, value Value) {
	for i := range t.few {
		if t.few[i].key == key {
			t.few[i].value = value
			return
		}
	}
	if len(t.few) < fewEntries {
		t.few = append(t.few, tableEntry[Key, Value]{key, value})
		return
	}
	if t.many == nil {
		t.many = map[Key]Value{}
	}
	t.many[key] = value
}

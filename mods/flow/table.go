package flow

// A table is a map that is cheap while it is small, as nearly all here are.
type table[K comparable, V any] struct {
	few  []entry[K, V]
	many map[K]V
}

type entry[K comparable, V any] struct {
	key   K
	value V
}

func (t *table[K, V]) get(key K) V {
	for i := range t.few {
		if t.few[i].key == key {
			return t.few[i].value
		}
	}
	return t.many[key]
}

func (t *table[K, V]) set(key K, value V) V {
	for i := range t.few {
		if t.few[i].key == key {
			t.few[i].value = value
			return value
		}
	}
	return t.add(key, value)
}

// add is set, for a key that get did not find.
func (t *table[K, V]) add(key K, value V) V {
	switch {
	case len(t.few) < 8:
		t.few = append(t.few, entry[K, V]{key, value})
	case t.many == nil:
		t.many = map[K]V{key: value}
	default:
		t.many[key] = value
	}
	return value
}

// obtain returns what a table holds for a key, which starts as a zero value.
func obtain[K comparable, V any](t *table[K, *V], key K) *V {
	if known := t.get(key); known != nil {
		return known
	}
	return t.add(key, new(V))
}

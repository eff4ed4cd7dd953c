package jsontree

import "slices"

// Equal reports whether two values are the same, wherever and however they are written.
func (v *Value) Equal(other *Value) bool {
	sameMember := func(a, b Member) bool { return a.Key == b.Key && a.Value.Equal(b.Value) }
	switch {
	case v.Kind != other.Kind:
		return false
	case v.Kind == Array:
		return slices.EqualFunc(v.Items, other.Items, (*Value).Equal)
	case v.Kind == Object:
		return slices.EqualFunc(v.Members, other.Members, sameMember)
	}
	return v.AsText() == other.AsText()
}

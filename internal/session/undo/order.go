package undo

// putParentsFirst moves each line that came before its parent to after it, and reports whether there
// was any. While the client is making the file, a quick reply can get there before its own prompt.
func (x *index) putParentsFirst() bool {
	moves := false
	for number, id := range x.missing {
		if later, came := x.byID[id]; came && later != number {
			x.nodes[number].parent = later
			moves = true
		}
	}
	if !moves {
		return false
	}

	places := make([]place, 0, len(x.places))
	placed := make([]bool, len(x.nodes))
	waiting := map[int32][]int32{}
	for number := range int32(len(x.nodes)) {
		parent := x.nodes[number].parent
		if parent != none && !placed[parent] {
			waiting[parent] = append(waiting[parent], number)
			continue
		}
		for ready := []int32{number}; len(ready) > 0; {
			next := ready[0]
			places = append(places, x.places[next])
			placed[next] = true
			ready = append(waiting[next], ready[1:]...)
		}
	}
	for number, at := range x.places {
		if !placed[number] { // Its parents go round in a circle.
			places = append(places, at)
		}
	}
	x.places = places
	return true
}

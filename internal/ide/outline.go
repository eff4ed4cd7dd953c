package ide

import (
	"slices"
	"strings"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// role is what a node of an outline stands for.
type role uint8

const (
	asKey   role = iota // Has its colon.
	asValue             // Follows a colon, or stands in brackets.
	asWord              // Stands alone: a value, or a key whose colon is yet to be typed.
	asItem              // One entry of a list. It has no text.
)

// node is part of an outline: the layout of YAML or JSON, guessed from indents and brackets.
// Text is seldom valid while it is typed, and the real parsers then give no tree.
type node struct {
	role       role
	span       source.Span // Without quotes.
	text       string
	quoted     bool
	inBrackets bool
	parent     *node
	children   []*node
}

func (n *node) add(child node) *node {
	child.parent = n
	n.children = append(n.children, &child)
	return &child
}

// at returns the key, value or word that a cursor at offset touches, or nil.
func (n *node) at(offset int) *node {
	for {
		var last *node
		for _, child := range n.children {
			if child.span.Start <= offset {
				last = child
			}
		}
		if last == nil || (last.role != asItem && last.span.Touches(offset)) {
			return last
		}
		n = last
	}
}

// key returns the last child that is a key with that name, or nil.
func (n *node) key(name string) (found *node) {
	for _, child := range n.children {
		if child.role == asKey && child.text == name {
			found = child
		}
	}
	return found
}

// valueOf returns the text that follows a key among n's children, or "".
func (n *node) valueOf(name string) string {
	if key := n.key(name); key != nil && len(key.children) > 0 {
		return key.children[0].text
	}
	return ""
}

// previous returns the node before n below the same parent, or nil.
func (n *node) previous() *node {
	if at := slices.Index(n.parent.children, n); at > 0 {
		return n.parent.children[at-1]
	}
	return nil
}

func (n *node) isItem() bool { return n != nil && n.role == asItem }

func (n *node) hasKeys() bool {
	return slices.ContainsFunc(n.children, func(child *node) bool { return child.role == asKey })
}

// holder returns the nearest key above n, or nil at the top level.
func (n *node) holder() *node {
	for n = n.parent; n.parent != nil; n = n.parent {
		if n.role == asKey {
			return n
		}
	}
	return nil
}

// outlineFrontmatter reads from the opening fence to the next one, or to the end of the text.
func outlineFrontmatter(text string) *node {
	root := &node{}
	if strings.TrimSpace(strings.TrimPrefix(source.LineAt(text, 0).In(text), source.BOM)) != "---" {
		return root
	}
	type level struct {
		node   *node
		indent int
	}
	open := []level{{root, -1}}
	for start := source.NextLine(text, 0); start < len(text) && !strings.HasPrefix(text[start:], "---"); {
		at, end := skipBlanks(text, start), source.LineAt(text, start).End
		inItem := false
		for at < end && text[at] != '#' {
			indent := at - start
			dash := text[at] == '-' && (at+1 == end || skipBlanks(text, at+1) > at+1)
			// A list may stand in the same column as its key.
			for top := open[len(open)-1]; top.indent > indent || (top.indent == indent && (!dash || top.node.role == asItem)); top = open[len(open)-1] {
				open = open[:len(open)-1]
			}
			parent := open[len(open)-1].node
			if dash {
				open = append(open, level{parent.add(node{role: asItem, span: source.At(at)}), indent})
				at, inItem = skipBlanks(text, at+1), true
				continue
			}
			role := asWord
			if key, next, ok := scanKey(text[:end], at, !inItem); ok {
				parent, role, at = parent.add(key), asValue, skipBlanks(text, next)
				open = append(open, level{parent, indent})
			}
			end = max(end, scanValue(text, source.Span{Start: at, End: end}, parent, role))
			break
		}
		start = source.NextLine(text, end)
	}
	return root
}

// scanKey reads a key and its colon. When lenient, no space need follow the colon.
func scanKey(line string, at int, lenient bool) (key node, next int, ok bool) {
	key, next = scanScalar(line, at, ":[{")
	next = skipBlanks(line, next)
	if !strings.HasPrefix(line[next:], ":") {
		return node{}, 0, false
	}
	next++
	return key, next, lenient || next == len(line) || skipBlanks(line, next) > next
}

// scanValue adds what stands in the rest of a line to parent, and returns where that ends.
func scanValue(text string, rest source.Span, parent *node, role role) int {
	switch {
	case rest.Start == rest.End || text[rest.Start] == '#':
		return rest.End
	case text[rest.Start] == '[' || text[rest.Start] == '{':
		return scanBrackets(text, rest.Start, parent, true)
	}
	value, end := scanScalar(text, rest.Start, "")
	value.role = role
	parent.add(value)
	return end
}

func outlineJSON(text string) *node {
	root := &node{}
	if start := strings.IndexByte(text, '{'); start >= 0 {
		scanBrackets(text, start, root, false)
	}
	return root
}

// scanBrackets reads JSON, or YAML in brackets, into parent, and returns where it ends.
// In YAML, a bracket that is still open ends before the next line with no indent.
func scanBrackets(text string, at int, parent *node, yaml bool) int {
	type bracket struct {
		node *node
		list bool
	}
	var open []bracket
	waiting := parent // The key whose value comes next, or nil.
	take := func() (holder *node) {
		if holder, waiting = waiting, nil; holder != nil {
			return holder
		}
		top := open[len(open)-1]
		if top.list {
			return top.node.add(node{role: asItem, span: source.At(at)})
		}
		return top.node
	}
	for at < len(text) {
		next := at + 1
		switch c := text[at]; c {
		case '{', '[':
			open = append(open, bracket{take(), c == '['})
		case '}', ']':
			if open, waiting = open[:len(open)-1], nil; len(open) == 0 {
				return next
			}
		case ',':
			waiting = nil
		case '\n':
			if yaml && next < len(text) && !strings.ContainsRune(" \t\r\n]}#", rune(text[next])) {
				return at
			}
		case ' ', '\t', '\r', ':':
		case '#':
			next = at + strings.IndexByte(text[at:], '\n')
			if next < at {
				next = len(text)
			}
		default:
			top, stops := open[len(open)-1], ",[]{}"
			if !top.list && waiting == nil {
				stops += ":"
			}
			var scalar node
			scalar, next = scanScalar(text, at, stops)
			scalar.inBrackets = true
			switch {
			case !top.list && strings.HasPrefix(text[skipBlanks(text, next):], ":"):
				waiting = top.node.add(scalar)
			case !top.list && waiting == nil:
				scalar.role = asWord
				top.node.add(scalar)
			default:
				scalar.role = asValue
				take().add(scalar)
			}
		}
		at = next
	}
	return at
}

// scanScalar reads up to the closing quote, or else a byte of stops, a comment or the line's end.
func scanScalar(text string, start int, stops string) (scalar node, next int) {
	var quote byte
	if text[start] == '"' || text[start] == '\'' {
		quote, stops, start = text[start], text[start:start+1], start+1
	}
	end := start
	for ; end < len(text) && text[end] != '\n' && text[end] != '\r' && strings.IndexByte(stops, text[end]) < 0; end++ {
		if quote == 0 && strings.HasPrefix(text[end:], " #") {
			break
		}
		if quote == '"' && (strings.HasPrefix(text[end:], `\"`) || strings.HasPrefix(text[end:], `\\`)) {
			end++
		}
	}
	if next = end; quote == 0 {
		end = start + len(strings.TrimRight(text[start:end], " \t"))
	} else if end < len(text) && text[end] == quote {
		next++
	}
	return node{span: source.Span{Start: start, End: end}, text: text[start:end], quoted: quote != 0}, next
}

func skipBlanks(text string, at int) int {
	return len(text) - len(strings.TrimLeft(text[at:], " \t"))
}

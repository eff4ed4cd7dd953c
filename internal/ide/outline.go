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
	key := n.key(name)
	if key != nil && len(key.children) > 0 {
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
	if strings.TrimSpace(strings.TrimPrefix(source.LineAt(text, 0).In(text), source.BOM)) != "---" {
		return &node{}
	}
	return outlineYAML(text, 0)
}

// outlineYAML reads from start, past any opening fence there, to the next fence or the end of the text.
func outlineYAML(text string, start int) *node {
	if strings.HasPrefix(strings.TrimPrefix(text[start:], source.BOM), "---") {
		start = source.NextLine(text, start)
	}
	root := &node{}
	open := levels{{root, -1}}
	for start < len(text) && !strings.HasPrefix(text[start:], "---") {
		start = source.NextLine(text, open.scanLine(text, start))
	}
	return root
}

// levels are the keys and items that a line of YAML may belong to, the outermost first.
type levels []level

type level struct {
	node   *node
	indent int
}

// closeFor leaves the levels that hold what stands at an indent, and returns the innermost.
func (open *levels) closeFor(indent int, isDash bool) *node {
	for {
		top := (*open)[len(*open)-1]
		// A list may stand in the same column as its key.
		holdsList := top.indent == indent && isDash && top.node.role != asItem
		if top.indent < indent || holdsList {
			return top.node
		}
		*open = (*open)[:len(*open)-1]
	}
}

// scanLine adds what a line holds, and returns where that ends.
func (open *levels) scanLine(text string, start int) (end int) {
	at := skipBlanks(text, start)
	end = source.LineAt(text, start).End
	inItem := false
	for at < end && text[at] != '#' {
		indent := at - start
		isDash := text[at] == '-' && (at+1 == end || skipBlanks(text, at+1) > at+1)
		parent := open.closeFor(indent, isDash)
		if isDash {
			*open = append(*open, level{parent.add(node{role: asItem, span: source.At(at)}), indent})
			at = skipBlanks(text, at+1)
			inItem = true
			continue
		}
		role := asWord
		if key, next, ok := scanKey(text[:end], at, !inItem); ok {
			parent = parent.add(key)
			*open = append(*open, level{parent, indent})
			role = asValue
			at = skipBlanks(text, next)
		}
		return max(end, scanValue(text, source.Span{Start: at, End: end}, parent, role))
	}
	return end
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
	b := &brackets{waiting: parent}
	for at < len(text) {
		next := at + 1
		c := text[at]
		switch c {
		case '{', '[':
			b.open = append(b.open, bracket{b.holder(at), c == '['})
		case '}', ']':
			b.open = b.open[:len(b.open)-1]
			b.waiting = nil
			if len(b.open) == 0 {
				return next
			}
		case ',':
			b.waiting = nil
		case '\n':
			if yaml && next < len(text) && !strings.ContainsRune(" \t\r\n]}#", rune(text[next])) {
				return at
			}
		case ' ', '\t', '\r', ':':
		case '#':
			comment, _, _ := strings.Cut(text[at:], "\n")
			next = at + len(comment)
		default:
			next = b.addScalar(text, at)
		}
		at = next
	}
	return at
}

type brackets struct {
	open    []bracket
	waiting *node // The key whose value comes next, or nil.
}

type bracket struct {
	node *node
	list bool
}

// holder returns the node that a value at an offset belongs to.
func (b *brackets) holder(at int) *node {
	if key := b.waiting; key != nil {
		b.waiting = nil
		return key
	}
	top := b.open[len(b.open)-1]
	if top.list {
		return top.node.add(node{role: asItem, span: source.At(at)})
	}
	return top.node
}

// addScalar reads a key or a value, and returns where it ends.
func (b *brackets) addScalar(text string, at int) int {
	top := b.open[len(b.open)-1]
	expectsKey := !top.list && b.waiting == nil
	stops := ",[]{}"
	if expectsKey {
		stops += ":"
	}
	scalar, next := scanScalar(text, at, stops)
	scalar.inBrackets = true
	switch {
	case !top.list && strings.HasPrefix(text[skipBlanks(text, next):], ":"):
		b.waiting = top.node.add(scalar)
	case expectsKey:
		scalar.role = asWord
		top.node.add(scalar)
	default:
		scalar.role = asValue
		b.holder(at).add(scalar)
	}
	return next
}

// scanScalar reads up to the closing quote, or else a byte of stops, a comment or the line's end.
func scanScalar(text string, start int, stops string) (scalar node, next int) {
	var quote byte
	if text[start] == '"' || text[start] == '\'' {
		quote = text[start]
		stops = string(rune(quote))
		start++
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
	next = end
	if quote == 0 {
		end = start + len(strings.TrimRight(text[start:end], " \t"))
	} else if end < len(text) && text[end] == quote {
		next++
	}
	return node{span: source.Span{Start: start, End: end}, text: text[start:end], quoted: quote != 0}, next
}

func skipBlanks(text string, at int) int {
	return len(text) - len(strings.TrimLeft(text[at:], " \t"))
}

package jsontree

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/cc-ls/cc-ls/internal/base/source"
)

// AsJavaScript are the options under which jsontext, like JSON.parse, accepts repeated keys and lone surrogates.
var AsJavaScript = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// Parse reads one strict JSON value as JavaScript does, after an optional byte-order mark.
func Parse(text string) (*Value, *SyntaxError) {
	body := strings.TrimPrefix(text, source.BOM)
	p := parser{
		text: text,
		base: len(text) - len(body),
		in:   jsontext.NewDecoder(bytes.NewBufferString(body), AsJavaScript...),
	}
	value, err := p.value()
	if err != nil {
		return nil, p.syntaxError(err)
	}
	rest := strings.TrimLeft(text[value.Span.End:], space)
	if rest != "" {
		return nil, diagnose(text, len(text)-len(rest), "text after the end of the JSON value")
	}
	return value, nil
}

const space = " \t\r\n"

type parser struct {
	text string
	base int
	in   *jsontext.Decoder
}

func (p *parser) offset() int { return p.base + int(p.in.InputOffset()) }

func (p *parser) value() (*Value, error) {
	start := len(p.text) - len(strings.TrimLeft(p.text[p.offset():], space+",:"))
	token, err := p.in.ReadToken()
	if err != nil {
		return nil, err
	}
	v := &Value{}
	switch token.Kind() {
	case 't', 'f':
		v.Kind = Bool
		v.Bool = token.Bool()
	case '"':
		v.Kind = String
		v.Text = p.text[start+1 : p.offset()-1] // Most text is as it is written, and needs no copy.
		if strings.Contains(v.Text, `\`) || !utf8.ValidString(v.Text) {
			v.Text = token.String()
		}
	case '0':
		v.Kind = Number
		v.Number, _ = strconv.ParseFloat(p.text[start:p.offset()], 64) // Overflow gives infinity, as in JavaScript.
	case '[':
		v.Kind = Array
		err = p.items(v)
	case '{':
		v.Kind = Object
		err = p.members(v)
	default:
	}
	v.Span = source.Span{Start: start, End: p.offset()}
	return v, err
}

func (p *parser) items(array *Value) error {
	for p.in.PeekKind() != ']' {
		item, err := p.value()
		if err != nil {
			return err
		}
		array.Items = append(array.Items, item)
	}
	_, err := p.in.ReadToken()
	return err
}

func (p *parser) members(object *Value) error {
	for p.in.PeekKind() != '}' {
		key, err := p.value()
		if err != nil {
			return err
		}
		value, err := p.value()
		if err != nil {
			return err
		}
		object.Add(Member{key.Text, key.Span, value})
	}
	_, err := p.in.ReadToken()
	return err
}

func (p *parser) syntaxError(err error) *SyntaxError {
	var syntactic *jsontext.SyntacticError
	if errors.Is(err, io.ErrUnexpectedEOF) || !errors.As(err, &syntactic) {
		end := len(strings.TrimRight(p.text, space))
		lastLine := source.Span{Start: source.LineAt(p.text, end).Start, End: end}
		return &SyntaxError{Span: lastLine, Message: "the JSON ends before it is complete"}
	}
	offset := p.base + int(syntactic.ByteOffset)
	return diagnose(p.text, offset, p.stop().cause(p.text, offset))
}

// stop returns how far the text is well-formed.
func (p *parser) stop() stop {
	within, tokens := p.in.StackIndex(p.in.StackDepth())
	return stop{
		offset:   p.offset(),
		inMap:    within == '{',
		inList:   within == '[',
		isFirst:  tokens == 0,
		afterKey: within == '{' && tokens%2 == 1,
	}
}

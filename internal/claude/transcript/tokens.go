package transcript

import (
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// Each method here consumes one value. A value of another type reads as zero, and after the
// first error nothing more is read.

// members calls read at each value of the object that comes next, and skips anything else.
// The key is valid until read has consumed the value.
func (d *Decoder) members(read func(key []byte)) {
	if d.json.PeekKind() != '{' {
		d.value()
		return
	}
	d.token()
	for d.more('}') {
		key := d.value()
		if d.err == nil {
			read(key[1 : len(key)-1])
		}
	}
	d.token()
}

// items calls read at each item of the list that comes next, and skips anything else.
func (d *Decoder) items(read func()) {
	if d.json.PeekKind() != '[' {
		d.value()
		return
	}
	d.token()
	for d.more(']') {
		read()
	}
	d.token()
}

func (d *Decoder) more(closer jsontext.Kind) bool { return d.err == nil && d.json.PeekKind() != closer }

func (d *Decoder) token() {
	if d.err == nil {
		_, d.err = d.json.ReadToken()
	}
}

func (d *Decoder) value() (value jsontext.Value) {
	if d.err == nil {
		value, d.err = d.json.ReadValue()
	}
	return value
}

func (d *Decoder) flag() bool { return d.value().Kind() == 't' }

// is reports whether the value is that word, and allocates nothing.
func (d *Decoder) is(word string) bool {
	value := d.value()
	return value.Kind() == '"' && string(value[1:len(value)-1]) == word
}

func (d *Decoder) text() string {
	if d.err != nil || d.json.PeekKind() != '"' {
		d.value()
		return ""
	}
	var token jsontext.Token
	token, d.err = d.json.ReadToken()
	if d.err != nil {
		return ""
	}
	return token.String()
}

func (d *Decoder) count() int64 {
	n, err := strconv.ParseUint(string(d.value()), 10, 32)
	if err != nil {
		return 0
	}
	return int64(n)
}

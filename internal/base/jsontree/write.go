package jsontree

import (
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

// WriteObject writes names and values as one object, and a newline.
func WriteObject(out io.Writer, members []jsontext.Token, options ...jsontext.Options) error {
	encoder := jsontext.NewEncoder(out, append(options, jsontext.AllowInvalidUTF8(true))...)
	err := encoder.WriteToken(jsontext.BeginObject)
	for _, token := range append(members, jsontext.EndObject) {
		if err == nil {
			err = encoder.WriteToken(token)
		}
	}
	return err
}

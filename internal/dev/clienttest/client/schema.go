package client

import (
	"encoding/json"
	"errors"
	"os/exec"
	"strings"
)

// Schema is the part of JSON Schema that the client uses. Its descriptions are not read.
type Schema struct {
	Type                               string
	Const                              any
	Enum                               []any
	Format                             string
	Minimum, Maximum, ExclusiveMinimum *float64
	Properties                         map[string]*Schema
	Required                           []string
	Items, PropertyNames               *Schema
	AdditionalProperties               json.RawMessage
	AnyOf                              []*Schema
}

// Values returns the schema of the values under names that the author chooses, or nil.
func (s *Schema) Values() *Schema {
	var values Schema
	if json.Unmarshal(s.AdditionalProperties, &values) != nil || (values.Type == "" && values.AnyOf == nil) {
		return nil
	}
	return &values
}

// SettingsSchema returns the JSON Schema for settings that the client gives its model.
func (r Release) SettingsSchema() (*Schema, error) {
	var prompts strings.Builder
	box, err := r.NewSandbox(func(request Request) Reply {
		prompts.WriteString(request.Text())
		return Reply{}
	})
	if err != nil {
		return nil, err
	}
	defer box.Close()
	cmd := exec.Command(r.Executable(), "-p", "/update-config x")
	cmd.Dir = box.Project
	cmd.Env = append(box.Env, "DISABLE_COMPACT=1")
	if _, err := Output(cmd); err != nil {
		return nil, err
	}
	for _, block := range strings.Split(prompts.String(), "```json\n")[1:] {
		var schema Schema
		if json.NewDecoder(strings.NewReader(block)).Decode(&schema) == nil && schema.Properties != nil {
			return &schema, nil
		}
	}
	return nil, errors.New("the prompt of /update-config holds no JSON Schema")
}

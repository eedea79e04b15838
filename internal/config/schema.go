package config

import "encoding/json"

// SchemaURL is where editors find the schema.
const SchemaURL = "https://raw.githubusercontent.com/reconcilelint/reconcilelint/main/docs/reconcilelint.schema.json"

// shape is the part of JSON Schema that the settings need.
type shape struct {
	Dialect     string           `json:"$schema,omitempty"`
	ID          string           `json:"$id,omitempty"`
	Description string           `json:"description,omitempty"`
	Type        string           `json:"type,omitempty"`
	Const       json.Number      `json:"const,omitempty"`
	Enum        []string         `json:"enum,omitempty"`
	Items       *shape           `json:"items,omitempty"`
	AnyOf       []shape          `json:"anyOf,omitempty"`
	Properties  map[string]shape `json:"properties,omitempty"`
	AllowsMore  *bool            `json:"additionalProperties,omitempty"`
}

func objectWith(properties map[string]shape) shape {
	return shape{Type: "object", Properties: properties, AllowsMore: new(bool)}
}

// Schema returns the JSON Schema of a configuration. It has the usual spelling of each value, where the decoder takes more.
func Schema(rules []string) ([]byte, error) {
	schema := (&decoder{rules: rules, config: Default()}).settings().about("Settings for reconcilelint.").shape
	schema.Dialect, schema.ID = "http://json-schema.org/draft-07/schema#", SchemaURL
	text, err := json.MarshalIndent(schema, "", "  ")
	return append(text, '\n'), err
}

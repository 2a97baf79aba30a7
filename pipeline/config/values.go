package config

import (
	"strconv"
	"time"

	"github.com/goccy/go-yaml/ast"
)

// Duration is a length of time such as 90s, 30m or 3h.
type Duration time.Duration

// UnmarshalYAML refuses a bare number, whose unit would be a guess.
func (d *Duration) UnmarshalYAML(node ast.Node) error {
	text := node.GetToken().Value
	value, err := time.ParseDuration(text)
	if err != nil || value <= 0 {
		return errorAt(lineOf(node), "%s must be a length of time such as 90s, 30m or 3h, not %q", keyOf(node), text)
	}
	*d = Duration(value)
	return nil
}

// Count is a whole number that is not negative.
type Count int

// UnmarshalYAML refuses what YAML would round or misread, such as 1.000.
func (c *Count) UnmarshalYAML(node ast.Node) error {
	text := node.GetToken().Value
	value, err := strconv.Atoi(text)
	if err != nil || value < 0 {
		return errorAt(lineOf(node), "%s must be a whole number in plain digits, not %q", keyOf(node), text)
	}
	*c = Count(value)
	return nil
}

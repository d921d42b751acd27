package mcpserver

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A rule is the part of JSON Schema that the tools' inputs use. The checks are
// made here because the wording of their errors is part of the contract.
type rule struct {
	Type       string           `json:"type"`
	Properties map[string]*rule `json:"properties"`
	Required   []string         `json:"required"`
	Items      *rule            `json:"items"`
	Enum       []string         `json:"enum"`
	Minimum    *float64         `json:"minimum"`
	Maximum    *float64         `json:"maximum"`

	// id and emptyClears come from the tags of the input's field. The schema does not show them.
	id          idKind
	emptyClears bool
}

// jsonType returns the rule's type as [typeOf] names it.
func (r *rule) jsonType() string { return strings.Replace(r.Type, "integer", "number", 1) }

// checkObject checks an object's members, in place. An error names a member with the prefix.
func (r *rule) checkObject(prefix string, given map[string]any) error {
	var faults []error
	for _, name := range r.Required {
		if _, ok := given[name]; !ok {
			faults = append(faults, errors.New("Missing required argument: "+prefix+name))
		}
	}
	var unknown []string
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if property := r.Properties[name]; property == nil {
			unknown = append(unknown, prefix+name)
		} else {
			var err error
			given[name], err = property.check(prefix+name, given[name])
			faults = append(faults, err)
		}
	}
	if len(unknown) > 0 {
		known := strings.Join(slices.Sorted(maps.Keys(r.Properties)), ", ")
		taker := cmp.Or(strings.TrimSuffix(prefix, "."), "This tool")
		faults = append(faults, wrongCall("Unknown argument: %.200s. %s takes: %s", strings.Join(unknown, ", "), taker, cmp.Or(known, "nothing")))
	}
	return errors.Join(faults...)
}

// check returns the value, with 5.0 as 5 where an integer is wanted.
func (r *rule) check(name string, value any) (any, error) {
	if want := r.jsonType(); want != "" && want != typeOf(value) {
		return nil, wrongCall("Invalid type for %s: expected %s", name, want)
	}
	switch value := value.(type) {
	case string:
		if r.Enum != nil && !slices.Contains(r.Enum, value) {
			return nil, wrongCall("Invalid value for %s: %.200q. Use one of: %s", name, value, strings.Join(r.Enum, ", "))
		}
	case json.Number:
		return r.checkNumber(name, value)
	case map[string]any:
		if r.Properties != nil {
			return value, r.checkObject(name+".", value)
		}
	case []any:
		for i := 0; i < len(value) && r.Items != nil; i++ {
			var err error
			if value[i], err = r.Items.check(name+"["+strconv.Itoa(i)+"]", value[i]); err != nil {
				return nil, err
			}
		}
	}
	return value, nil
}

func (r *rule) checkNumber(name string, number json.Number) (any, error) {
	n, _ := number.Float64() // one that is out of range comes back as an infinity
	low, high := *cmp.Or(r.Minimum, new(float64(math.MinInt32))), *cmp.Or(r.Maximum, new(float64(math.MaxInt32)))
	switch {
	case n < low:
		return nil, wrongCall("Invalid value for %s: it must be at least %.0f", name, low)
	case n > high:
		return nil, wrongCall("Invalid value for %s: it must be at most %.0f", name, high)
	case r.Type != "integer":
		return number, nil
	case n != math.Trunc(n):
		return nil, wrongCall("Invalid type for %s: expected integer", name)
	}
	return int(n), nil
}

func typeOf(value any) string {
	switch value.(type) {
	case string:
		return "string"
	case json.Number:
		return "number"
	case bool:
		return "boolean"
	case []any:
		return "array"
	case map[string]any:
		return "object"
	}
	return "null"
}

// decodeJSON keeps each number as it was written.
func decodeJSON(data []byte, value any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(value)
}

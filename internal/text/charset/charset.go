// Package charset turns a file's bytes into text.
package charset

import (
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads UTF-8, and UTF-16 with its byte order mark. Other bytes stay as they are, so that a reader can refuse
// them at their place.
func Decode(data []byte) []byte {
	// Neither decoder fails: UTF-16's replaces what is broken.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text
}

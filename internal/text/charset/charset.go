// Package charset turns a file's bytes into text.
package charset

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
)

// Decode reads UTF-8, and UTF-16 with its byte order mark. Other bytes stay as they are, so that a reader can refuse
// them at their place. Only UTF-16 is copied: any other text is the data itself, without its mark.
func Decode(data []byte) []byte {
	if !IsUTF16(data) {
		return bytes.TrimPrefix(data, []byte("\ufeff"))
	}
	// The decoder does not fail: it replaces what is broken.
	text, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	return text
}

// IsUTF16 reports whether the data begins with a byte order mark of UTF-16.
func IsUTF16(data []byte) bool {
	return bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff})
}

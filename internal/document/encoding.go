package document

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const byteOrderMark = "\ufeff"

// toUTF8 tells the encoding by its byte order mark or, as the YAML specification does, by where
// the first character has its zero bytes.
func toUTF8(data []byte) []byte {
	starts := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	var wide encoding.Encoding
	switch {
	case len(data) < 2:
	case starts("\xff\xfe\x00\x00"):
		wide = utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\x00\x00\xfe\xff"):
		wide = utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case starts("\xff\xfe"), data[0] != 0 && data[1] == 0:
		wide = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case starts("\xfe\xff"), data[0] == 0 && data[1] != 0:
		wide = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	if wide != nil {
		if decoded, err := wide.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	for starts(byteOrderMark) {
		data = data[len(byteOrderMark):]
	}
	return data
}

// forYAML mends what the YAML library would stumble over, and moves no line.
func forYAML(text []byte) []byte {
	// Files joined with cat keep their marks, which would become part of a key.
	if inner := []byte("\n" + byteOrderMark); bytes.Contains(text, inner) {
		text = bytes.ReplaceAll(text, inner, []byte("\n"))
	}
	if utf8.Valid(text) {
		return text
	}
	// A Latin-1 letter in a comment does no harm; one mark for each byte keeps the columns.
	text = bytes.Clone(text)
	for i := 0; i < len(text); {
		r, width := utf8.DecodeRune(text[i:])
		if r == utf8.RuneError && width == 1 {
			text[i] = '?'
		}
		i += width
	}
	return text
}

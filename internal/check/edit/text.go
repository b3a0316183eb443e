package edit

// Lines and offsets in a file.

import (
	"bytes"
	"strings"
)

// text is a file as it was sent.
type text []byte

func (t text) lineStart(offset int) int { return bytes.LastIndexAny(t[:offset], "\r\n") + 1 }

// lineEnd is the offset of the line's break, or of the end of the file.
func (t text) lineEnd(offset int) int {
	if i := bytes.IndexAny(t[offset:], "\r\n"); i >= 0 {
		return offset + i
	}
	return len(t)
}

func (t text) lineBreak(offset int) string {
	rest := t[t.lineEnd(offset):]
	if bytes.HasPrefix(rest, []byte("\r\n")) {
		return "\r\n"
	}
	return string(rest[:min(len(rest), 1)])
}

func (t text) nextLine(offset int) int { return t.lineEnd(offset) + len(t.lineBreak(offset)) }

// skip returns the first offset from the given one whose byte is not among the characters.
func (t text) skip(offset int, characters string) int {
	return len(t) - len(bytes.TrimLeft(t[offset:], characters))
}

// startsLine reports whether only indentation stands before the offset.
func (t text) startsLine(offset int) bool {
	before := bytes.TrimRight(t[:offset], blanks)
	return len(before) == 0 || bytes.ContainsAny(before[len(before)-1:], "\r\n")
}

// has reports whether the byte at the offset is one of the characters.
func (t text) has(offset int, characters string) bool {
	return offset < len(t) && strings.IndexByte(characters, t[offset]) >= 0
}

const (
	blanks     = " \t"
	whitespace = " \t\r\n"
)

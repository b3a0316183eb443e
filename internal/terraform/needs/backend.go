package needs

// Telling a remote backend without a parse, which would cost more than all else that is done for a root.

import (
	"bytes"
	"regexp"
)

// Each pattern begins with a literal, which makes the search fast.
var (
	backendBlock = regexp.MustCompile(`backend(\s*["/]|[ \t]+\w+\s*[{/])`)
	cloudBlock   = regexp.MustCompile(`cloud("\s*:|\s*\{|\s*/\*)`)
)

// backendMentions returns the places at which a backend or cloud block may begin. Of each kind it finds two at most.
func backendMentions(text []byte) []int {
	if !bytes.Contains(text, []byte("terraform")) {
		return nil
	}
	var starts []int
	for _, mention := range append(backendBlock.FindAllIndex(text, 2), cloudBlock.FindAllIndex(text, 2)...) {
		starts = append(starts, mention[0])
	}
	return starts
}

var (
	backendHeader  = regexp.MustCompile(`\A[ \t]*(?:cloud|backend[ \t]+"(\w+)")[ \t]*\{`)
	settingsHeader = regexp.MustCompile(`\A[ \t]*terraform[ \t]*\{`)
)

// isRemoteBackendAt reports whether a remote backend surely begins on the line of an offset.
func isRemoteBackendAt(text []byte, offset int) bool {
	line := lineStart(text, offset)
	header := backendHeader.FindSubmatch(text[line:])
	if header == nil || string(header[1]) == "local" {
		return false
	}
	open, isSure := openBraces(text[:line])
	if !isSure || len(open) != 1 {
		return false
	}
	line = lineStart(text, open[0])
	outer, isSure := openBraces(text[:line])
	return isSure && len(outer) == 0 && len(settingsHeader.Find(text[line:])) == open[0]+1-line
}

func lineStart(text []byte, offset int) int { return bytes.LastIndexByte(text[:offset], '\n') + 1 }

// openBraces returns the offsets of the braces and quotes that are open at the end of some whole lines of HCL.
// It is not sure within a comment, nor past a heredoc, which it leaves to the parser.
func openBraces(text []byte) (open []int, isSure bool) {
	for i := 0; i < len(text); i++ {
		rest := text[i:]
		if len(open) > 0 && text[open[len(open)-1]] == '"' {
			switch {
			case rest[0] == '\\':
				i++
			case startsWith(rest, "$${"), startsWith(rest, "%%{"):
				i += 2
			case startsWith(rest, "${"), startsWith(rest, "%{"):
				i++
				open = append(open, i)
			case rest[0] == '"':
				open = open[:len(open)-1]
			}
			continue
		}
		switch {
		case rest[0] == '"', rest[0] == '{':
			open = append(open, i)
		case rest[0] == '}' && len(open) > 0:
			open = open[:len(open)-1]
		case rest[0] == '#', startsWith(rest, "//"):
			i += max(bytes.IndexByte(rest, '\n'), 0)
		case startsWith(rest, "/*"):
			length := bytes.Index(rest[2:], []byte("*/"))
			if length < 0 {
				return nil, false
			}
			i += length + len("/**/") - 1
		case rest[0] == '}', startsWith(rest, "<<"):
			return nil, false
		}
	}
	return open, true
}

func startsWith(text []byte, start string) bool {
	return len(text) >= len(start) && string(text[:len(start)]) == start
}

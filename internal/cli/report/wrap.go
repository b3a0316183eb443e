package report

import (
	"regexp"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

var inlineCommand = regexp.MustCompile("`[^`]*`")

// wrap breaks a text into printable lines, but never inside a command in backticks.
func wrap(text string, width int) []string {
	const noBreakSpace = "\u00a0" // which printable text never holds
	text = inlineCommand.ReplaceAllStringFunc(quote.Printable(text), strings.NewReplacer(" ", noBreakSpace).Replace)
	return strings.Split(strings.ReplaceAll(wordwrap.WrapString(text, uint(max(width, 1))), noBreakSpace, " "), "\n")
}

// hang indents a text. With a width it wraps it, and indents the lines after the first further.
func hang(indent, text string, width int) []string {
	if width == 0 {
		return []string{indent + text}
	}
	lines := wrap(text, width-len(indent)-2)
	for i := range lines {
		lines[i] = indent + strings.Repeat("  ", min(i, 1)) + lines[i]
	}
	return lines
}

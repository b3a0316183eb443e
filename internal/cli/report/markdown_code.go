package report

// Users' text in Markdown. It stands only in code, where nothing is a link, a mention or HTML.

import (
	"html"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

var (
	// codeEscaper writes \uXXXX, as quote.Printable does, for what could end the code or pass for the report's marker.
	// Longer delimiters would not do: GitHub's parser closes no span of more than 80 backticks.
	codeEscaper = strings.NewReplacer("``", `\u0060\u0060`, "<!--", `\u003c!--`)
	// cellEscaper keeps a pipe from ending a table's cell. Parsers disagree about one that follows a backslash.
	cellEscaper = strings.NewReplacer(`\|`, `\\u007c`, "|", `\|`)
)

func codeText(text string) string { return codeEscaper.Replace(quote.Printable(text)) }

// codeSpan is code within a line. Unlike a block it wraps on a narrow screen, so it suits sentences.
func codeSpan(text string) string {
	text = codeText(text)
	if text == "" || strings.Contains(text, "`") {
		return "`` " + text + " ``"
	}
	return "`" + text + "`"
}

// widestInCell is how many characters of code fit a table's cell on a phone.
const widestInCell = 26

// pathSpans is a path as code that can wrap after a slash. A browser would not wrap it, but widen the table.
func pathSpans(path string) string {
	var spans []string
	piece := ""
	for element := range strings.SplitAfterSeq(path, "/") {
		if piece != "" && len(piece)+len(element) > widestInCell {
			spans = append(spans, codeSpan(piece))
			piece = ""
		}
		piece += element
	}
	return strings.Join(append(spans, codeSpan(piece)), " ")
}

// codeElement is code within HTML, where Markdown is not read.
func codeElement(text string) string { return "<code>" + html.EscapeString(codeText(text)) + "</code>" }

// codeBlock is a fenced block, followed by an empty line.
func codeBlock(language string, lines []string) string {
	var b strings.Builder
	b.WriteString("```" + language + "\n")
	for _, line := range lines {
		b.WriteString(codeText(line) + "\n")
	}
	b.WriteString("```\n\n")
	return b.String()
}

// tableRow is one row, whose cells hold Markdown.
func tableRow(cells ...string) string {
	row := "|"
	for _, cell := range cells {
		row += " " + cellEscaper.Replace(cell) + " |"
	}
	return row + "\n"
}

// folded is a part that opens on a click. Its summary is HTML, and its body is Markdown that ends in an empty line.
func folded(summary, body string) string {
	return "<details><summary>" + summary + "</summary>\n\n" + body + "</details>\n"
}

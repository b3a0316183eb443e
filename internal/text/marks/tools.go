package marks

// What may be sent of a .tool-versions or a mise.toml, whose other lines can hold secrets.

import (
	"bytes"
	"slices"
)

const (
	// toolRelease has the shape of a release, so that no other value passes for one.
	toolRelease   = `(?:(?:prefix:)?v?\d+(?:\.\d+){0,2}(?:-(?:alpha|beta|rc)[.\d]*)?|latest|system)`
	quotedRelease = `(["']` + toolRelease + `["'])`
	// kopsKey is kOps' name, perhaps after that of a backend, as in "aqua:kubernetes/kops".
	kopsKey = `["']?(?:\w+:(?:[\w.-]+/)*(?:asdf-|mise-)?)?kops["']?`

	// kopsRelease has, as its groups, the parts of a line that name the release.
	kopsRelease = `\n[ \t]*(?:` +
		`(kops[ \t]+` + toolRelease + `)\b|` +
		`((?:tools\.)?` + kopsKey + `(?:\.version)?[ \t]*=[ \t]*)(?:\[\s*)?(?:\{[^\n]*?\bversion[ \t]*=[ \t]*)?` +
		quotedRelease + `|` +
		`(\[tools\.` + kopsKey + `\])[^\[]*?(\n)[ \t]*(version[ \t]*=[ \t]*)` + quotedRelease + `)`
	tableHeading = `\n[ \t]*(\[\[? *[A-Za-z_][\w.:/"'@-]* *\]\]?)`
)

// OnlyKopsRelease returns a file of tool versions with nothing but kOps' release and the headings of tables, on the
// lines where they stand; nil if it names no such release.
func OnlyKopsRelease(data []byte) []byte {
	text := plainText(bytes.ReplaceAll(data, []byte("\r"), nil))
	if !Shared.KopsRelease.regexp().Match(text) {
		return nil
	}
	lineBreak := []byte("\n")
	lines := make([][]byte, bytes.Count(text, lineBreak))
	line, position := 0, 0
	for _, match := range (Shared.KopsRelease + "|" + Shared.TableHeading).regexp().FindAllSubmatchIndex(text, -1) {
		line += bytes.Count(text[position:match[0]], lineBreak)
		position = match[0]
		var kept []byte
		for group := range slices.Chunk(match[2:], 2) {
			if group[0] >= 0 {
				kept = append(kept, text[group[0]:group[1]]...)
			}
		}
		copy(lines[line:], bytes.Split(kept, lineBreak))
	}
	return append(bytes.TrimRight(bytes.Join(lines, lineBreak), "\n"), '\n')
}

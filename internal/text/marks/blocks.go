package marks

// The marks of a bare block, which is known by its key. In a Helm chart such a block is one of the chart's values.

const (
	nthKey   = `nodeTerminationHandler`
	linuxKey = `linux(Node)?Config`

	topKey     = `\n["']?\w[\w./-]*["']?:(\s|$)`
	twoTopKeys = `\n["']?\w[\w./-]*["']?:([ \t][^\n]*)?(\n[^\n]*)*?` + topKey
	// flowMapping is a mapping in braces, with two more levels in it at most.
	flowMapping = `\{([^{}]|\{([^{}]|\{[^{}]*\})*\})*\}`

	// strayLine is one that sound YAML with keys at its top does not have: it is no key, or is indented with a tab.
	strayLine = `\n([^\s\w"'#-]|-[^ \n]|[^\s:#-][^\s:]*([ \t]+[^\s:]|\n|$)| *\t[ \t]*[^\s#])`
	// strayValue is a template's, lacks its closing quote or bracket, or has a key below it.
	strayValue = `\n[ -]*[\w.-]+: +(\{\{|"[^"\n]*(\n|$)|'[^'\n]*(\n|$)|\[[^\]\n]+(\n|$)|\{[^}\n]+(\n|$)|\w[^\n#]*: )|` +
		`\n[\w.-]+: +\w[^\n]*\n+ +[\w.-]+:\s`
	// indentedStart is how a file begins that has lost its start.
	indentedStart = `^(\n[ \t]*(#[^\n]*)?)*\n +\w`
)

// atTop knows a block that Check reads whatever stands beside it.
func atTop(key Pattern) []Mark {
	return []Mark{
		{OutsideCharts: true, All: []Pattern{key, `\n["']?` + key + colon}},
		{OutsideCharts: true, All: []Pattern{key, firstKey + key + colon}},
		{OutsideCharts: true, All: []Pattern{key, `^\s*[\[{]`, key + colon}},
	}
}

// aloneAtTop knows a block that Check reads only if no other key stands beside it. With others, the file holds some
// tool's values, and those often include passwords.
func aloneAtTop(key Pattern) []Mark {
	others := []Pattern{twoTopKeys, `^\s*\{\s*["']?` + key + colon + `\s*` + flowMapping + `\s*,\s*["'\w][\s\S]*\}\s*$`}
	return append(damagedBlock(key),
		Mark{OutsideCharts: true, All: []Pattern{key, `\n["']?` + key + colon}, None: others},
		Mark{OutsideCharts: true, All: []Pattern{key, firstKey + key + colon}, None: others},
		Mark{OutsideCharts: true, All: []Pattern{key, `^\s*\[`, `\{\s*["']?` + key + colon}},
	)
}

// damagedBlock knows a block beside other keys, in a file that does not seem to parse. Check refuses such a file.
func damagedBlock(key Pattern) []Mark {
	block := `\n["']?` + key + colon
	var marks []Mark
	for _, damage := range []Pattern{strayLine, strayValue, block + `[\s\S]*` + block, indentedStart} {
		marks = append(marks, Mark{OutsideCharts: true, All: []Pattern{key, block, twoTopKeys, damage}})
	}
	return marks
}

package marks

// The marks of objects that share an API group with ours, or that refer to one of ours, and are of another kind.

import (
	"fmt"
	"strings"
)

const (
	// secretKindsOfOurGroups are those of kOps and Gardener that hold keys, credentials or a VM's user data.
	secretKindsOfOurGroups = `(Keyset|SSHCredential|InternalSecret|ShootState|\w*MachineClass)(List)?\b`
	// keysOfOurSpecs show one of our objects to Check, whatever its kind says.
	keysOfOurSpecs = `(` + ourTellingKeys + `|role)`
	// extensionVersion is that of Gardener's extensions. Their Cluster holds a copy of a Shoot, which Check does not read.
	extensionVersion = `\napiVersion` + is + `extensions\.gardener\.cloud/`
	// itemKind is the key of a kind, at most as deep as that of a List's item.
	itemKind = `\n[ -]{0,4}kind` + is
)

// nearlyOurKinds has every kind that Check takes for one of ours, with a slip of the hand or without.
var nearlyOurKinds = Pattern(`[^a-zA-Z\s]*(` + strings.Join([]string{
	slipsOf("cl", "us", "ter"), slipsOf("inst", "ance", "group"), slipsOf("ma", "ch", "ine"),
	slipsOf("no", "de"), slipsOf("sho", "ot"), "MachineDeployment",
}, "|") + `)(List)?[^a-zA-Z\s"',]*`)

// slipsOf knows a word, given in parts, in any letter case. It allows one edit fewer than there are parts, since one
// part then stays whole.
func slipsOf(parts ...string) string {
	edits := len(parts) - 1
	about := func(others []string) string {
		length := len(strings.Join(others, ""))
		return fmt.Sprintf(`[^\n"]{%d,%d}`, max(length-edits, 0), length+edits)
	}
	var ways []string
	for i, part := range parts {
		ways = append(ways, about(parts[:i])+anyCase(part)+about(parts[i+1:]))
	}
	return strings.Join(ways, "|")
}

// anyCase lets each lower-case letter of a pattern be a capital too.
func anyCase(pattern string) string {
	var loosened strings.Builder
	for _, char := range pattern {
		if 'a' <= char && char <= 'z' {
			loosened.WriteString("[" + string(char) + strings.ToUpper(string(char)) + "]")
		} else {
			loosened.WriteRune(char)
		}
	}
	return loosened.String()
}

// endOfKind follows the whole of a kind in YAML.
const endOfKind = `["']?[ \t]*(#|\n|$)`

// These are the signs that one of our objects may be in a YAML object, in a YAML List or in JSON.
var (
	oursInYAML = []Pattern{
		`\nkind` + is + nearlyOurKinds + endOfKind, `\nkind` + is + `(List\b|` + ourKinds + `)`, `\nitems:`,
		`\n` + ourBareKeys + `:`, `\n\s{1,4}` + keysOfOurSpecs + `:`, machineNameLabel,
	}
	oursInList = []Pattern{
		itemKind + nearlyOurKinds + endOfKind, itemKind + ourKinds, `\n\s{1,6}` + keysOfOurSpecs + `:`, machineNameLabel,
	}
	oursInJSON = append([]Pattern{
		`"kind"\s*:\s*"` + nearlyOurKinds + afterKindOfObject, `"` + keysOfOurSpecs + `"\s*:`, `"items"\s*:\s*\[\s*\]`,
		machineNameLabel,
	}, planKeys...)
)

const jsonObjectStart = `^\s*\{\s*"(apiVersion|kind)"`

// isSecretOfOurGroups knows an object of those kinds, or a List of them.
var isSecretOfOurGroups = []Mark{
	{All: []Pattern{`\nkind` + is + secretKindsOfOurGroups}},
	{All: []Pattern{`\nitems:`, itemStart + `kind` + is + secretKindsOfOurGroups}, None: oursInList},
	{
		All:  []Pattern{jsonObjectStart, `"kind"\s*:\s*"` + secretKindsOfOurGroups + `",\s*"(metadata|apiVersion)"`},
		None: oursInJSON,
	},
}

// isOtherKindByItsName knows an object whose kind is not nearly one of ours, whatever its group and its owners are.
var isOtherKindByItsName = []Mark{
	{All: []Pattern{`\napiVersion` + colon, `\nkind` + is + `[A-Z]`}, None: oursInYAML},
	{All: []Pattern{`\nitems:`, `\nkind: \w*List`, itemStart + `kind` + is + `[A-Z]`}, None: oursInList},
	{All: []Pattern{jsonObjectStart, `"kind"\s*:\s*"[A-Z]`, `"metadata"\s*:\s*\{\s*"\w`, `\}\s*$`}, None: oursInJSON},
	{All: []Pattern{extensionVersion}, None: []Pattern{`\nitems:`, `\napiVersion:[\s\S]*\napiVersion:`}},
}

// isCutInOurGroup knows YAML of one of our groups whose last line leaves a bracket or a quote open. The objects that
// were cut off after it may be ours, so the file must stay unreadable.
var isCutInOurGroup = []Mark{{All: []Pattern{
	`\napiVersion` + is + ourGroups,
	`\n[ -]*([\w./-]+: +)?(\{([^{}\n]|\{[^{}\n]*\})*(\{[^}\n]*)?|\[[^\]\n]*|"[^"\n]*|'[^'\n]*)\n*$`,
}}}

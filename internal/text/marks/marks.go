// Package marks tells from a file's name and text, without parsing it, whether a check needs the file. Clients decide
// by it what may leave the machine. All that they know is in one table, so that they decide alike in every language.
package marks

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// LargestUnmarked is the size in bytes past which a file that was found is read only if it shows something of ours.
// A data dump in a folder would otherwise cost twenty times its size.
const LargestUnmarked = 1 << 20

// LargeAndUnmarked is why such a file is skipped.
const LargeAndUnmarked = "it is large, and names nothing that Plumbline judges"

// Table holds the names and marks of files.
type Table struct {
	// SkippedFolders are never entered by a walk.
	SkippedFolders []string `json:"skippedFolders"`
	// SettingsFile is Plumbline's own, and no input.
	SettingsFile string `json:"settingsFile"`
	LockFile     string `json:"lockFile"`
	// DataFolder is the one that `terraform init` fills.
	DataFolder string `json:"dataFolder"`
	// ChartFile makes its folder, and those below it, a Helm chart.
	ChartFile string `json:"chartFile"`
	// BesideSource are the files that Terraform writes for a root, as paths from its folder.
	BesideSource []string `json:"besideSource"`
	// UnitFile makes its folder a unit of Terragrunt, and counts as source.
	UnitFile string `json:"unitFile"`
	// ToolFiles are those of version managers.
	ToolFiles []string `json:"toolFiles"`

	// These are for a name without its folder.
	YAMLName      Pattern `json:"yamlName"`
	JSONName      Pattern `json:"jsonName"`
	SourceName    Pattern `json:"sourceName"`
	VariablesName Pattern `json:"variablesName"`
	StateName     Pattern `json:"stateName"`
	// IncludedName is that of a needed file which may need others.
	IncludedName Pattern `json:"includedName"`
	// UsualStatePath is for the way from a root to its state, where no backend says otherwise.
	UsualStatePath Pattern `json:"usualStatePath"`

	// DocumentStart is a line break, the three characters that part two YAML documents, and one more.
	DocumentStart Pattern `json:"documentStart"`
	// Marks holds sets of marks by name. A document is in a set if it has any of the set's marks.
	Marks map[string][]Mark `json:"marks"`
	// Rules give a document its kind. The first that fits holds; if none does, the kind is Other.
	Rules []Rule `json:"rules"`
	// ModulePath finds, as its first group, what may be the path of a module in a file that is not parsed.
	ModulePath Pattern `json:"modulePath"`
	// KopsRelease and TableHeading find, as their groups, all that may be sent of the ToolFiles.
	KopsRelease  Pattern `json:"kopsRelease"`
	TableHeading Pattern `json:"tableHeading"`

	// Placeholders end the part of a string that source works out, as in "${name}.yaml".
	Placeholders []string `json:"placeholders"`
	// These bound what an answer adds as files that source reads: for one pattern, for one side, and in bytes for each.
	MostMatches       int `json:"mostMatches"`
	MostNeededFiles   int `json:"mostNeededFiles"`
	LargestNeededFile int `json:"largestNeededFile"`

	Texts Texts `json:"texts"`
}

// Texts are what clients say of the files that they do not send.
type Texts struct {
	NotOurs      string `json:"notOurs"`
	ModeOff      string `json:"modeOff"`
	MixedProblem string `json:"mixedProblem"`
	MixedRemedy  string `json:"mixedRemedy"`
	BrokenLink   string `json:"brokenLink"`
	FolderLink   string `json:"folderLink"`
	OtherLink    string `json:"otherLink"`
	LinkOut      string `json:"linkOut"`
	// NeededKeptBack is for a file that source reads, and that is not sent.
	NeededKeptBack string `json:"neededKeptBack"`
	// Withheld is the warning of a client that has kept Terraform's files back.
	Withheld string `json:"withheld"`
}

// Mark is one way to know a document. All of its conditions must hold.
type Mark struct {
	// Name is for the file's name without its folder; empty for any.
	Name Pattern `json:"name,omitempty"`
	// OutsideCharts is true if the mark does not count in a Helm chart.
	OutsideCharts bool `json:"outsideCharts,omitempty"`
	// All must be found in the text, and None must not.
	All  []Pattern `json:"all,omitempty"`
	None []Pattern `json:"none,omitempty"`
}

// Rule gives a kind to a document that is in all of some sets of marks.
type Rule struct {
	Needs []string `json:"needs"`
	Kind  Kind     `json:"kind"`
}

// Kind is what a document is to a check.
type Kind string

// The kinds of document.
const (
	// Ours is of a kind that Plumbline reads, or is a damaged one.
	Ours Kind = "ours"
	// State is Terraform's state.
	State Kind = "state"
	// Secret is a credential and nothing else.
	Secret Kind = "secret"
	// Mixed holds both a credential and something of ours.
	Mixed Kind = "mixed"
	// Damaged does not parse, and shows nothing of ours.
	Damaged Kind = "damaged"
	// Other is anything else.
	Other Kind = "other"
)

// Pattern is a regular expression. It is compiled on first use, since a check in process needs few of them.
type Pattern string

var compiled sync.Map // of Pattern to *regexp.Regexp

func (p Pattern) regexp() *regexp.Regexp {
	expression, isCompiled := compiled.Load(p)
	if !isCompiled {
		expression = regexp.MustCompile(string(p))
		compiled.Store(p, expression)
	}
	return expression.(*regexp.Regexp)
}

// Fits reports whether the pattern is found in a name.
func (p Pattern) Fits(name string) bool { return p.regexp().MatchString(name) }

// Document is a file, or one YAML document of a file, made ready for the marks.
type Document struct {
	name    string
	inChart bool
	text    []byte
}

// NewDocument takes the name of the file without its folder, and whether the file was found in a Helm chart.
func NewDocument(name string, inChart bool, data []byte) Document {
	return Document{name: name, inChart: inChart, text: plainText(data)}
}

// plainText drops zeros and a byte order mark, which leaves ASCII readable in any encoding. It puts "\n" before each
// line, the first one too, so that a pattern needs no flag to find the start of a line.
func plainText(data []byte) []byte {
	text := make([]byte, 1, len(data)+1)
	text[0] = '\n'
	for _, char := range data {
		isByteOrderMark := len(text) == 1 && strings.IndexByte("\xef\xbb\xbf\xfe\xff", char) >= 0
		switch {
		case char == '\r':
			text = append(text, '\n')
		case char != 0 && !isByteOrderMark:
			text = append(text, char)
		}
	}
	return text
}

// Kind says what the document is to a check.
func (d Document) Kind() Kind {
	for _, rule := range Shared.Rules {
		if !slices.ContainsFunc(rule.Needs, func(set string) bool { return !d.isIn(set) }) {
			return rule.Kind
		}
	}
	return Other
}

// NamesCluster reports whether Terraform source or state makes or holds a cluster or a pool.
func (d Document) NamesCluster() bool { return d.isIn("namesCluster") }

// HidesItsModule reports whether the document is a Terragrunt unit whose module only other files can tell.
func (d Document) HidesItsModule() bool { return d.isIn("hidesItsModule") }

// HoldsCredential reports whether the document is or holds a key, a Secret, a kubeconfig or Terraform's state.
func (d Document) HoldsCredential() bool { return d.isIn("holdsCredential") }

// ReadsFiles reports whether Terraform source may call a function such as file().
func (d Document) ReadsFiles() bool { return d.isIn("readsFiles") }

// IsPlan reports whether the document is a Terraform plan.
func (d Document) IsPlan() bool { return d.isIn("isPlan") }

// IsWholeJSON reports whether the document begins and ends as a JSON object does.
func (d Document) IsWholeJSON() bool { return d.isIn("isWholeJSON") }

func (d Document) isIn(set string) bool { return slices.ContainsFunc(Shared.Marks[set], d.has) }

func (d Document) has(mark Mark) bool {
	if mark.OutsideCharts && d.inChart || mark.Name != "" && !mark.Name.Fits(d.name) {
		return false
	}
	isFound := func(p Pattern) bool { return p.regexp().Match(d.text) }
	isMissing := func(p Pattern) bool { return !isFound(p) }
	return !slices.ContainsFunc(mark.All, isMissing) && !slices.ContainsFunc(mark.None, isFound)
}

// ModulePaths returns what may be the relative paths of modules, in Terraform source or in a list of downloaded
// modules.
func ModulePaths(data []byte) []string {
	var paths []string
	for _, match := range Shared.ModulePath.regexp().FindAllSubmatch(plainText(data), -1) {
		paths = append(paths, string(bytes.ToValidUTF8(match[1], []byte("\ufffd"))))
	}
	return paths
}

// Span is the bytes of a file from Start up to End.
type Span struct{ Start, End int }

// SplitDocuments returns the places of a file's YAML documents, without the three characters that part them.
// JSON and UTF-16 are one document.
func SplitDocuments(data []byte) []Span {
	var spans []Span
	start := 0
	for {
		match := Shared.DocumentStart.regexp().FindIndex(data[start:])
		if match == nil {
			return append(spans, Span{start, len(data)})
		}
		spans = append(spans, Span{start, start + match[0] + 1})
		start += match[1] - 1
	}
}

package release

// Reading the files that say what each tool's releases do.

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"
)

//go:embed tools/*.yaml
var toolFiles embed.FS

// toolFile is the form of a file in the folder tools. Tool and Behaviour say what the fields mean.
type toolFile struct {
	Name            string
	Title           string
	Abbreviation    string
	Newest          string
	HowToFind       string   `yaml:"howToFind"`
	LastOfMajors    []string `yaml:"lastOfMajors"`
	Representatives []string
	Run             string
	Read            string
	Landmarks       map[string]string
	Behaviours      []behaviourEntry
}

type behaviourEntry struct {
	Name     string
	Does     string
	Defect   bool
	Releases []WrittenRange
	Requires string
	Evidence string
}

// WrittenRange is a Range as a data file has it.
type WrittenRange struct{ From, Until string }

// mustLoad reads an embedded file. A fault in one stops every test, so it cannot reach a user.
func mustLoad(key string) *Tool {
	path := "tools/" + key + ".yaml"
	data, err := toolFiles.ReadFile(path)
	if err != nil {
		panic(err)
	}
	tool, err := readTool(data)
	if err != nil {
		panic(fmt.Sprintf("release: %s: %v", path, err))
	}
	tool.Key = key
	return tool
}

func readTool(data []byte) (*Tool, error) {
	var file toolFile
	if err := yaml.Load(data, &file, yaml.WithKnownFields()); err != nil {
		return nil, err
	}
	t := &Tool{
		Name:            file.Name,
		Newest:          mustParseOptional(file.Newest),
		HowToFind:       file.HowToFind,
		LastOfMajors:    MustParseAll(file.LastOfMajors...),
		Representatives: MustParseAll(file.Representatives...),
		Run:             file.Run,
		Read:            file.Read,
		title:           cmp.Or(file.Title, file.Name),
		abbreviation:    cmp.Or(file.Abbreviation, file.Title, file.Name),
		landmarks:       map[string]Version{},
	}
	for name, text := range file.Landmarks {
		t.landmarks[name] = MustParse(text)
	}
	for _, entry := range file.Behaviours {
		b, err := t.readBehaviour(entry)
		if err != nil {
			return nil, fmt.Errorf("behaviour %q %w", entry.Name, err)
		}
		t.behaviours = append(t.behaviours, b)
	}
	return t, nil
}

func (t *Tool) readBehaviour(entry behaviourEntry) (*Behaviour, error) {
	if entry.Name == "" || entry.Does == "" || entry.Evidence == "" || len(entry.Releases) == 0 {
		return nil, errors.New("lacks one of name, does, releases and evidence")
	}
	if t.find(entry.Name) != nil {
		return nil, errors.New("is given twice")
	}
	b, err := t.InRanges(entry.Releases)
	if err != nil {
		return nil, err
	}
	b.Name = entry.Name
	b.Does = entry.Does
	b.Evidence = entry.Evidence
	b.IsDefect = entry.Defect
	b.Requires = entry.Requires
	if entry.Requires != "" {
		b.providerLimit = MustParse(strings.TrimPrefix(entry.Requires, "< "))
	}
	return b, nil
}

// InRanges returns a behaviour without a name, for a row of a decision's own table. The tool does not list it.
func (t *Tool) InRanges(ranges []WrittenRange) (*Behaviour, error) {
	b := &Behaviour{tool: t}
	for _, written := range ranges {
		r := Range{from: mustParseOptional(written.From), until: mustParseOptional(written.Until)}
		if r.until.named && r.from.compare(r.until) >= 0 {
			return nil, errors.New("has a range that holds no release")
		}
		if len(b.ranges) > 0 && (!b.End().named || r.from.compare(b.End()) <= 0) {
			return nil, errors.New("has ranges that are out of order, or touch")
		}
		b.ranges = append(b.ranges, r)
	}
	return b, nil
}

func mustParseOptional(text string) Version {
	if text == "" {
		return Version{}
	}
	return MustParse(text)
}

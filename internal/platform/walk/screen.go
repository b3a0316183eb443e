package walk

// Keeping from a server what the check does not need.

import (
	"bytes"
	"path"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/marks"
)

// Screen returns the inputs as they may be sent. Of a file that was found, only the documents that Plumbline reads are
// left; of a named one, all but its credentials. The inputs are the collection's, perhaps edited, and are not changed.
func (c *Collection) Screen(inputs []*pb.InputFile) []*pb.InputFile {
	if !c.isRemote {
		return inputs
	}
	return screenAll(c.Files, inputs)
}

// ScreenBase is Screen for the inputs of the base.
func (c *Collection) ScreenBase(inputs []*pb.InputFile) []*pb.InputFile {
	if !c.isRemote {
		return inputs
	}
	return screenAll(c.Base.Files, inputs)
}

func screenAll(files []*File, inputs []*pb.InputFile) []*pb.InputFile {
	isDocument := map[string]bool{}
	for _, f := range files {
		name := Name(f.Path)
		isDocument[name] = !f.IsTerraform() && !f.isGivenAsVariables && isYAMLOrJSON(name)
	}
	charts := chartFolders(inputs)
	screened := slices.Clone(inputs)
	for i, input := range inputs {
		if len(bytes.TrimSpace(input.GetData())) == 0 || !isDocument[input.GetName()] {
			continue
		}
		screened[i] = &pb.InputFile{
			Name:           input.GetName(),
			Options:        input.GetOptions(),
			Discovered:     input.GetDiscovered(),
			WaiverPath:     input.GetWaiverPath(),
			RepositoryPath: input.GetRepositoryPath(),
		}
		screen(screened[i], input.GetData(), isInChart(input.GetName(), charts))
	}
	return screened
}

// screen gives the input as much of the data as may be sent.
func screen(input *pb.InputFile, data []byte, inChart bool) {
	sent := bytes.Clone(data)
	for _, span := range marks.SplitDocuments(data) {
		document := sent[span.Start:span.End]
		kind := marks.NewDocument(path.Base(input.GetName()), inChart, document).Kind()
		switch {
		case kind == marks.Secret:
			blank(document, ' ')
		case kind == marks.Ours || !input.GetDiscovered():
		case kind == marks.Mixed:
			input.Content = &pb.InputFile_OpenFailure{OpenFailure: &pb.OpenFailure{
				Problem: marks.Shared.Texts.MixedProblem,
				Remedy:  marks.Shared.Texts.MixedRemedy,
			}}
			return
		case kind == marks.Damaged:
			blank(document, '@') // no YAML begins so, and the file stays as unreadable as it is
		default:
			blank(document, ' ')
		}
	}
	if !bytes.Equal(sent, data) && len(bytes.Trim(sent, "-.@ \t\r\n")) == 0 {
		input.Content = &pb.InputFile_SkipReason{SkipReason: marks.Shared.Texts.NotOurs}
	} else {
		input.Content = &pb.InputFile_Data{Data: sent}
	}
}

// blank overwrites a document. It keeps its size and its number of lines, so that the places and the fixes in the reply
// are true of the real file. The line breaks go last, so that no value shows its length.
func blank(document []byte, filler byte) {
	firstBreak := len(document) - bytes.Count(document, []byte("\n"))
	for i := range document {
		switch {
		case i >= firstBreak:
			document[i] = '\n'
		case i == 0:
			document[i] = ' ' // parts the filler from a ---
		default:
			document[i] = filler
		}
	}
}

func chartFolders(inputs []*pb.InputFile) map[string]bool {
	folders := map[string]bool{}
	for _, input := range inputs {
		if path.Base(input.GetName()) == marks.Shared.ChartFile {
			folders[path.Dir(input.GetName())] = true
		}
	}
	return folders
}

func isInChart(name string, charts map[string]bool) bool {
	for name != path.Dir(name) {
		name = path.Dir(name)
		if charts[name] {
			return true
		}
	}
	return false
}

package check

// Asking the readers what a file or a document is.

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

func readOwnFormat(f *input.File, text []byte, quota *limit.Quota) *input.FileResult {
	for _, r := range readers {
		if r.ReadFile == nil {
			continue
		}
		if result := r.ReadFile(f, text, quota); result != nil {
			return result
		}
	}
	return nil
}

// IsMarked reports whether a file that was found in a folder shows anything of ours, without parsing it.
func IsMarked(name string, data []byte) bool {
	f := &file{File: &input.File{Name: name, Discovered: true, Data: data}, source: document.Open(data)}
	defer f.source.Release()
	return f.isMarked()
}

// isMarked reports whether a file that was not read was probably meant for us.
func (f *file) isMarked() bool {
	text := f.source.Text
	if bytes.IndexByte(text, 0) >= 0 {
		text = bytes.ReplaceAll(text, []byte{0}, nil) // UTF-32 and unmarked UTF-16 are ASCII between zeros
	}
	return slices.ContainsFunc(readers, func(r reader.Reader) bool {
		return r.IsMarked != nil && r.IsMarked(f.File, text)
	})
}

func (f *file) checkAsWhole() *diagnose.Diagnosis {
	for _, r := range readers {
		if r.CheckFile == nil {
			continue
		}
		if mistake := r.CheckFile(f.source, f.objects); mistake != nil {
			return mistake
		}
	}
	return nil
}

func markHelmCharts(files []*file) {
	charts := map[string]bool{}
	for _, f := range files {
		if path.Base(f.Path()) == "Chart.yaml" {
			charts[f.Folder()] = true
		}
	}
	for _, f := range files {
		folder := f.Folder()
		for len(charts) > 0 && !charts[folder] && folder != path.Dir(folder) {
			folder = path.Dir(folder)
		}
		f.InHelmChart = f.Discovered && charts[folder]
	}
}

func markVariableFiles(files []*file) {
	listed := map[string]bool{}
	seen := map[*pb.TerraformOptions]bool{}
	for _, f := range files {
		if !seen[f.Terraform] {
			for _, name := range f.Terraform.GetVarFiles() {
				listed[input.CleanPath(name)] = true
			}
		}
		seen[f.Terraform] = true
	}
	for _, f := range files {
		f.IsGivenAsVariables = len(listed) > 0 && listed[f.Path()]
	}
}

// identify returns "" for a mapping that no reader knows.
func identify(o *input.Object) (kind input.Kind, subject string) {
	apiKind := o.APIKind()
	for _, r := range readers {
		switch {
		case apiKind != "" && r.RecogniseByKind != nil:
			kind = r.RecogniseByKind(o)
			subject = strings.TrimSuffix(apiKind+"/"+o.Get("metadata", "name").Text(), "/")
		case apiKind == "" && r.RecogniseByKeys != nil:
			kind, subject = r.RecogniseByKeys(o)
		}
		if kind != "" {
			break
		}
	}
	return kind, quote.Cut(subject)
}

func isCutList(doc *document.Value) bool {
	if !doc.Has("items") || !doc.Has("apiVersion") || strings.HasSuffix(doc.Get("kind").Text(), "List") {
		return false
	}
	first := &input.Object{Value: doc.Get("items").Index(0), File: &input.File{}}
	kind, _ := identify(first)
	return kind != "" && first.APIKind() != ""
}

// recognise adds the objects in a value, through any lists and wrappers.
func (f *file) recognise(v *document.Value, in *input.List) {
	if v.Kind() != document.Mapping {
		f.recogniseItems(v, in)
		return
	}
	o := &input.Object{Value: v.AsRoot(), File: f.File, List: in}
	o.Kind, o.Subject = identify(o)
	itemKind, isList := strings.CutSuffix(o.APIKind(), "List")
	switch {
	case o.Kind != "":
		f.objects = append(f.objects, o)
	case isList:
		list := &input.List{Value: o.Value, APIVersion: o.Get("apiVersion").Text(), ItemKind: itemKind}
		f.recogniseItems(o.Get("items"), list)
	case o.APIKind() == "":
		for _, r := range readers {
			for _, key := range r.Wrappers {
				f.recogniseItems(o.Get(key), nil)
			}
		}
	}
}

func (f *file) recogniseItems(items *document.Value, in *input.List) {
	for item := range items.Items() {
		f.recognise(item, in)
	}
}

func describeObjects(objects []*input.Object) string {
	var parts []string
	counts := map[input.Kind]int{}
	for _, o := range objects {
		if counts[o.Kind] == 0 {
			parts = append(parts, string(o.Kind))
		}
		counts[o.Kind]++
	}
	for i, kind := range parts {
		if count := counts[input.Kind(kind)]; count > 1 {
			parts[i] = fmt.Sprintf("%d %ss", count, kind)
		}
	}
	return strings.Join(parts, ", ")
}

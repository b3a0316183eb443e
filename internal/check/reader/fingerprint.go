package reader

// What tells one finding from all others, wherever it stands in its file and on whichever machine.

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"regexp"
	"slices"
	"strconv"

	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// FingerprintLength is in hex digits.
const FingerprintLength = 12

// Owner returns the file whose folder stands for what the finding is about: the first of its Terraform root, or else
// its own. It is nil for a finding about a whole file, an option or a waiver.
func (f *Finding) Owner() *input.File {
	switch {
	case f.Place.In == nil:
		return nil
	case f.Place.In.File.Root != nil:
		return f.Place.In.File.Root
	default:
		return f.Place.In.File
	}
}

var placeInPlan = regexp.MustCompile(`^resource_changes\.change\.(before|after)\.?`)

// SteadyField is the field without what changes when a list is reordered, or a plan takes the place of source.
func (f *Finding) SteadyField() string {
	return placeInPlan.ReplaceAllString(fieldpath.WithoutIndexes(f.Field), "")
}

// MakeFingerprint takes the path of each file in its repository, by the file's name.
func (f *Finding) MakeFingerprint(paths map[string]string) string {
	subject := f.Location.GetSubject()
	if inRepository, isFile := paths[subject]; isFile {
		subject = inRepository
	}
	folder := paths[f.Location.GetFile()]
	if owner := f.Owner(); owner != nil {
		folder = paths[owner.Name]
	}
	parts := []string{f.Rule.ID, path.Dir(folder), subject}
	if f.Harm != nil {
		parts = append(parts, f.Harm.Values...)
	} else {
		parts = append(parts, f.SteadyField(), f.Place.Value())
	}
	for _, environment := range slices.Sorted(slices.Values(f.Environments)) {
		parts = append(parts, paths[environment])
	}
	var text []byte
	for _, part := range parts {
		text = strconv.AppendQuote(text, part)
	}
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:FingerprintLength/2])
}

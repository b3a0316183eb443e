package report

import pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"

type (
	sarifFix struct {
		Description sarifMessage   `json:"description"`
		Changes     [1]sarifChange `json:"artifactChanges"`
	}
	sarifChange struct {
		Artifact     sarifArtifact      `json:"artifactLocation"`
		Replacements []sarifReplacement `json:"replacements"`
	}
	sarifReplacement struct {
		Deleted struct {
			Offset int64 `json:"byteOffset"`
			Length int64 `json:"byteLength"`
		} `json:"deletedRegion"`
		Inserted sarifMessage `json:"insertedContent,omitzero"`
	}
)

// sarifFixes returns a finding's fix; none for standard input. The edits of a fix are all in one file.
func sarifFixes(fix *pb.Fix, pathInRepository func(name string) string) []sarifFix {
	var change sarifChange
	for _, edit := range fix.GetEdits() {
		replacement := sarifReplacement{Inserted: sarifMessage{edit.GetNewText()}}
		replacement.Deleted.Offset = edit.GetStartByte()
		replacement.Deleted.Length = edit.GetEndByte() - edit.GetStartByte()
		change.Artifact.URI = fileURI(pathInRepository(edit.GetFile()))
		change.Replacements = append(change.Replacements, replacement)
	}
	if change.Artifact.URI == "" {
		return nil
	}
	return []sarifFix{{sarifText(fix.GetDescription()), [1]sarifChange{change}}}
}

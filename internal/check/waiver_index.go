package check

// Finding the waivers that cover a finding, without trying each.

import (
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/text/pathpattern"
)

// waiverKey is what a waiver names exactly. The subject is empty if it has a star.
type waiverKey struct{ rule, fingerprint, subject string }

// waiverGroup is the waivers of one key, as positions among all, with an index of their paths.
type waiverGroup struct {
	positions []int
	paths     *pathpattern.Index
}

type waiverIndex struct {
	waivers []*pb.Waiver
	groups  map[waiverKey]waiverGroup
	// paths holds the path by which waivers know each file, by its name.
	paths map[string]string
}

func newWaiverIndex(waivers []*pb.Waiver, paths map[string]string) *waiverIndex {
	positions := map[waiverKey][]int{}
	patterns := map[waiverKey][]string{}
	for position, w := range waivers {
		key := waiverKey{w.GetRule(), strings.ToLower(w.GetFingerprint()), w.GetSubject()}
		if strings.Contains(key.subject, "*") {
			key.subject = ""
		}
		positions[key] = append(positions[key], position)
		patterns[key] = append(patterns[key], w.GetPath())
	}
	index := &waiverIndex{waivers: waivers, groups: map[waiverKey]waiverGroup{}, paths: paths}
	for key := range positions {
		index.groups[key] = waiverGroup{positions[key], pathpattern.NewIndex(patterns[key])}
	}
	return index
}

// covering returns the waivers that cover a finding, in their order.
func (x *waiverIndex) covering(f *reader.Finding) []*pb.Waiver {
	at := f.Location
	paths := []string{x.paths[at.GetFile()]}
	if f.IsInSource() { // it may stand in a shared module, but is about one root or plan
		paths = append(paths, x.paths[f.Place.In.File.Name])
	}
	subjects := []string{at.GetSubject()}
	if at.GetSubject() == at.GetFile() { // a file's name depends on where the command ran; its path does not
		subjects = append(subjects, paths[0])
	}
	var positions []int
	for _, fingerprint := range []string{"", f.Fingerprint} {
		for _, subject := range append([]string{""}, subjects...) {
			positions = append(positions, x.groups[waiverKey{f.Rule.ID, fingerprint, subject}].fitting(paths)...)
		}
	}
	slices.Sort(positions)
	var covering []*pb.Waiver
	for _, position := range slices.Compact(positions) {
		w := x.waivers[position]
		parts := strings.Split(w.GetSubject(), "*")
		if w.GetSubject() == "" || slices.ContainsFunc(subjects, func(s string) bool { return matches(parts, s) }) {
			covering = append(covering, w)
		}
	}
	return covering
}

// fitting returns the positions of the group's waivers whose path fits any of the given ones.
func (g waiverGroup) fitting(paths []string) []int {
	var positions []int
	for _, path := range paths {
		for _, inGroup := range g.paths.Fitting(path) {
			positions = append(positions, g.positions[inGroup])
		}
	}
	return positions
}

// matches takes a pattern split at its stars. Nothing else is special: Terraform addresses are full of brackets.
func matches(parts []string, subject string) bool {
	if len(parts) == 1 {
		return subject == parts[0]
	}
	rest, found := strings.CutPrefix(subject, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		if !found {
			return false
		}
		_, rest, found = strings.Cut(rest, part)
	}
	return found && strings.HasSuffix(rest, parts[len(parts)-1])
}

package manifests

// Which manifest of the base each manifest was. Staging and production often use the same names, so the nearest
// namesake has the first claim.

import (
	"path"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
)

// pairingKey is what two manifests must share to pair in one round.
type pairingKey struct {
	scope, name string
	isPart      bool
	likeness    string
}

func keyWith(m *Manifest, likeness string) pairingKey {
	return pairingKey{scope: m.Scope, name: m.name(), isPart: m.IsPart, likeness: likeness}
}

func byIdentity(m *Manifest) pairingKey   { return keyWith(m, "") }
func byFile(m *Manifest) pairingKey       { return keyWith(m, m.File.Path()) }
func byFolder(m *Manifest) pairingKey     { return keyWith(m, m.File.Folder()) }
func byFolderName(m *Manifest) pairingKey { return keyWith(m, path.Base(m.File.Folder())) }
func byFileName(m *Manifest) pairingKey   { return keyWith(m, path.Base(m.File.Path())) }

func byNameInFolder(m *Manifest) pairingKey {
	key := byFolder(m)
	key.scope = ""
	return key
}

func byFileWholeOrPart(m *Manifest) pairingKey {
	key := byFile(m)
	key.isPart = false
	return key
}

func byName(m *Manifest) pairingKey { return pairingKey{name: m.name(), isPart: m.IsPart} }

// pairing holds the pairs so far, and the manifests of each side that are in none.
type pairing struct {
	changes       []Change
	before, after []*Manifest
}

func pairUp(before, after []*Manifest, out *reader.Results) *pairing {
	isUnchanged := func(m *Manifest) bool { return m.File.IsUnchanged }
	p := &pairing{
		before: slices.DeleteFunc(slices.Clone(before), isUnchanged),
		after:  slices.DeleteFunc(slices.Clone(after), isUnchanged),
	}
	byContent := func(m *Manifest) pairingKey {
		content, _ := proto.MarshalOptions{Deterministic: true}.Marshal(copyOf(m.Get("spec"), out))
		return keyWith(m, string(content))
	}
	byContentInFolder := func(m *Manifest) pairingKey {
		key := byContent(m)
		key.likeness += "\x00" + m.File.Folder()
		return key
	}
	p.pairSole(byFile)
	p.pairInOrder(byContentInFolder)
	p.pairInOrder(byFile)
	p.pairInOrder(byFolder)
	p.pairSole(byFolderName)
	p.pairInOrder(byContent)
	p.pairSole(byFileName)
	p.pairSole(byIdentity)
	// A tool may supply the scope that only one side writes.
	p.pairSole(byNameInFolder)
	p.pairSole(byName)
	p.pairSole(byFileWholeOrPart)
	return p
}

// pairInOrder pairs the first of each side that share a key, then the second, and so on.
func (p *pairing) pairInOrder(keyOf func(*Manifest) pairingKey) {
	p.pairWhere(keyOf, func(_, _ []*Manifest) bool { return true })
}

// pairSole pairs two that are alone in sharing a key, unless they write different scopes.
func (p *pairing) pairSole(keyOf func(*Manifest) pairingKey) {
	p.pairWhere(keyOf, func(before, after []*Manifest) bool {
		if len(before) != 1 || len(after) != 1 {
			return false
		}
		return before[0].Scope == after[0].Scope || before[0].Scope == "" || after[0].Scope == ""
	})
}

func (p *pairing) pairWhere(keyOf func(*Manifest) pairingKey, accepts func(before, after []*Manifest) bool) {
	if len(p.before) == 0 || len(p.after) == 0 {
		return
	}
	former := map[pairingKey][]*Manifest{}
	for _, m := range p.before {
		key := keyOf(m)
		former[key] = append(former[key], m)
	}
	var keys []pairingKey
	present := map[pairingKey][]*Manifest{}
	for _, m := range p.after {
		key := keyOf(m)
		if present[key] == nil {
			keys = append(keys, key)
		}
		present[key] = append(present[key], m)
	}
	isPaired := map[*Manifest]bool{}
	for _, key := range keys {
		before, after := former[key], present[key]
		if !accepts(before, after) {
			continue
		}
		for i := range min(len(before), len(after)) {
			p.changes = append(p.changes, Change{Before: before[i], After: after[i]})
			isPaired[before[i]] = true
			isPaired[after[i]] = true
		}
	}
	p.before = slices.DeleteFunc(p.before, func(m *Manifest) bool { return isPaired[m] })
	p.after = slices.DeleteFunc(p.after, func(m *Manifest) bool { return isPaired[m] })
}

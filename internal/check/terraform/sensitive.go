package terraform

// What a plan marks as sensitive.

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/document"
)

// Marks is a value's counterparts in before_sensitive and after_sensitive. A mark on a whole block holds for all in it.
type Marks [2]*document.Value

// Get returns the marks of a member.
func (m Marks) Get(key string) Marks {
	for side, v := range m {
		if !v.IsTrue() {
			m[side] = v.Get(key)
		}
	}
	return m
}

// Index returns the marks of an element, which may stand elsewhere in each list.
func (m Marks) Index(before, after int) Marks {
	for side, i := range []int{before, after} {
		if !m[side].IsTrue() {
			m[side] = m[side].Index(i)
		}
	}
	return m
}

// Any reports whether any part of the value is marked, on either side.
func (m Marks) Any() bool { return AnyTrue(m[0]) || AnyTrue(m[1]) }

// SensitiveTexts returns the scalars that are marked, on either side.
func (res *Resource) SensitiveTexts() map[string]bool {
	texts := map[string]bool{}
	CollectMarked(texts, res.Before, res.marks()[0])
	CollectMarked(texts, res.After, res.marks()[1])
	return texts
}

// CollectMarked adds the scalars of a value that its counterpart among the marks calls sensitive.
func CollectMarked(texts map[string]bool, v, mark *document.Value) {
	switch {
	case mark.IsTrue():
		CollectAll(texts, v)
	case mark.Exists():
		for member := range v.Members() {
			CollectMarked(texts, member, mark.Get(member.Key()))
		}
		for i, item := range slices.Collect(v.Items()) {
			CollectMarked(texts, item, mark.Index(i))
		}
	}
}

// CollectAll adds all the scalars of a value.
func CollectAll(texts map[string]bool, v *document.Value) {
	if v.Text() != "" {
		texts[v.Text()] = true
	}
	for _, child := range slices.AppendSeq(slices.Collect(v.Items()), v.Members()) {
		CollectAll(texts, child)
	}
}

func (res *Resource) marks() Marks {
	return Marks{res.entry.Get("change", "before_sensitive"), res.entry.Get("change", "after_sensitive")}
}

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
	var collect func(v, mark *document.Value)
	collect = func(v, mark *document.Value) {
		if mark.IsTrue() && v.Text() != "" {
			texts[v.Text()] = true
		}
		if !mark.Exists() {
			return
		}
		marks := Marks{mark, mark}
		for member := range v.Members() {
			collect(member, marks.Get(member.Key())[0])
		}
		for i, item := range slices.Collect(v.Items()) {
			collect(item, marks.Index(i, i)[0])
		}
	}
	collect(res.Before, res.marks()[0])
	collect(res.After, res.marks()[1])
	return texts
}

func (res *Resource) marks() Marks {
	return Marks{res.entry.Get("change", "before_sensitive"), res.entry.Get("change", "after_sensitive")}
}

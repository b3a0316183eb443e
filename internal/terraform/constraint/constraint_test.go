package constraint_test

import (
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/terraform/constraint"
)

func TestNewestOfProvider(t *testing.T) {
	for _, c := range []struct {
		constraints []string
		want        string
	}{
		{nil, release.AWSProvider.Newest.String()},
		{[]string{"~> 5"}, "5.100.0"},
		{[]string{">= 4.0", "< 5.0.0"}, "4.67.0"},
		{[]string{"~> 5.70.0"}, "5.70.0"},
		{[]string{"> 6.21, < 6.40"}, "6.39.0"},
		{[]string{"<= 6.20.1"}, "6.20.1"},
		{[]string{"< 5.200"}, "5.100.0"},
		{[]string{"< 99"}, release.AWSProvider.Newest.String()},
		{[]string{"< 4"}, "3.0.0"},
		{[]string{"> 99"}, "99.0.1"},
		{[]string{">= 99.1"}, "99.1.0"},
		{[]string{"> 6", "< 5"}, ""},
		{[]string{"latest"}, ""},
	} {
		if got := constraint.Newest(constraint.OfProvider(c.constraints...), release.AWSProvider).String(); got != c.want {
			t.Errorf("%q: got %q, want %q", c.constraints, got, c.want)
		}
	}
}

func TestExact(t *testing.T) {
	for text, want := range map[string]string{"= 5.81.0": "5.81.0", ">= 5, 5.81": "5.81.0", "~> 5.81": "", "": ""} {
		if got := constraint.Exact([]string{text}).String(); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

package kops

import (
	"strings"
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
)

func TestReadToolFile(t *testing.T) {
	for _, c := range []struct{ name, text, version, fault string }{
		{".tool-versions", "\ufeffkops 1.33.0\r\nhelm 3.1.0\r\n", "1.33.0", ""},
		{".tool-versions", "# kops 1.30.0\nkops\tv1.33.1 1.32.0# two\n", "1.33.1", ""},
		{".tool-versions", "kops-helper 1.33.0\n", "", ""},
		{".tool-versions", "kops\n", "", "not one exact release"},
		{".tool-versions", "kops ref:main\n", "", "not one exact release"},
		{"mise.toml", "\ufeff[tools]\r\nkops = '1.33.0' # pinned\r\n", "1.33.0", ""},
		{"mise.toml", "tools.'ubi:kubernetes/kops' = ['1.34.1', '1.33.0']\n", "1.34.1", ""},
		{".mise.toml", "[tools.'asdf:Antiarchitect/asdf-kops']\nversion = '1.33.0'\n", "1.33.0", ""},
		{"mise.toml", "[env]\nkops = '1.33.0'\n", "", ""},
		{"mise.toml", "[tools]\nkops = 'latest'\n", "", `"latest"`},
		{"mise.toml", "[tools]\nkops = 1.30\n", "", "not one exact release"},
		{"mise.toml", "[tools]\nkops = '1.33.0\n", "", "not valid TOML at line 2"},
		{"mise.toml", "kops = " + strings.Repeat("[", largestToolFile), "", "larger than the limit"},
	} {
		result := readToolFile(&input.File{Name: c.name}, document.Open([]byte(c.text)).Text, nil)
		version, fault := "", ""
		if p, isPin := result.Content.(*pin); isPin {
			version, fault = p.used().Stated(), p.fault
		}
		if version != c.version || !strings.Contains(fault, c.fault) || c.fault == "" && fault != "" {
			t.Errorf("%s with %.60q: got release %q and fault %q", c.name, c.text, version, fault)
		}
	}
}

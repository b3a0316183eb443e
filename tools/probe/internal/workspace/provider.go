package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
)

// binaryName matches the name under which a provider's binary is published, with or without its protocol's suffix.
var binaryName = regexp.MustCompile(`^terraform-provider-([a-z]+)_v(\d+\.\d+\.\d+)(_x\d+)?$`)

// Provider is one release of one of HashiCorp's providers.
type Provider struct {
	Name    string
	Release string
	// Binary is an absolute path.
	Binary string
}

// ProviderAt returns the provider whose binary is at the path. The file's name says which it is.
func ProviderAt(path string) (Provider, error) {
	match := binaryName.FindStringSubmatch(filepath.Base(path))
	if match == nil {
		return Provider{}, fmt.Errorf("%s is not named like terraform-provider-aws_v6.46.0", path)
	}
	binary, err := filepath.Abs(path)
	if err != nil {
		return Provider{}, err
	}
	_, err = os.Stat(binary)
	if err != nil {
		return Provider{}, err
	}
	return Provider{Name: match[1], Release: match[2], Binary: binary}, nil
}

// source returns the provider's address, as a configuration gives it.
func (p Provider) source() string {
	return "hashicorp/" + p.Name
}

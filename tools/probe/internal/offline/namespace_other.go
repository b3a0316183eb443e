//go:build !linux

package offline

import (
	"context"
	"errors"
)

// Run fails, since only Linux has network namespaces.
func Run(context.Context, func() error) error {
	return errors.New("planning needs Linux, where Terraform can be kept from the network")
}

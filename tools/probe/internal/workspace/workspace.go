// Package workspace has the real Terraform plan many resources at once, with one provider's binary and no cloud.
package workspace

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/hashicorp/terraform-exec/tfexec"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/plumbline-k8s/plumbline/tools/probe/internal/schema"
)

// Options says what a Workspace runs.
type Options struct {
	// Terraform is the path of its binary.
	Terraform string
	Provider  Provider
	// Settings is the provider block.
	Settings schema.Object
	// Proxy is the URL to which the provider sends every request.
	Proxy string
}

// Workspace is a root module in a folder of its own.
type Workspace struct {
	folder    string
	terraform *tfexec.Terraform
	// provider is the provider's full address, and schemas its resources by type.
	provider string
	schemas  map[string]*tfjson.Schema
}

// Open sets up a workspace in an empty folder, and reads the provider's schema.
func Open(ctx context.Context, folder string, options Options) (*Workspace, error) {
	terraform, err := tfexec.NewTerraform(folder, options.Terraform)
	if err != nil {
		return nil, err
	}
	w := &Workspace{folder: folder, terraform: terraform}
	err = errors.Join(w.install(options.Provider), w.configure(options), terraform.SetEnv(w.environment(options.Proxy)))
	if err != nil {
		return nil, err
	}
	schemas, err := terraform.ProvidersSchema(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the provider's schema: %w", err)
	}
	// The root requires one provider, so this is it.
	for address, provider := range schemas.Schemas {
		w.provider = address
		w.schemas = provider.ResourceSchemas
	}
	return w, nil
}

// Fields returns the schema of a resource type.
func (w *Workspace) Fields(kind string) (schema.Fields, error) {
	resource, found := w.schemas[kind]
	if !found {
		return nil, fmt.Errorf("the provider has no resource %s", kind)
	}
	return schema.Of(resource.Block), nil
}

// install makes the binary a development override, which spares init and the checksum of a gigabyte in each run.
// An override is a folder, so the binary is linked into one that holds no other release.
func (w *Workspace) install(provider Provider) error {
	err := os.Symlink(provider.Binary, w.path(filepath.Base(provider.Binary)))
	if err != nil {
		return err
	}
	const layout = "provider_installation {\n  dev_overrides {\n    %q = %q\n  }\n}\n"
	return w.write("terraformrc", fmt.Appendf(nil, layout, provider.source(), w.folder))
}

func (w *Workspace) configure(options Options) error {
	name := options.Provider.Name
	requirement := schema.Object{name: schema.Object{"source": options.Provider.source()}}
	content, err := json.Marshal(schema.Object{
		"terraform": schema.Object{"required_providers": requirement},
		"provider":  schema.Object{name: options.Settings},
	})
	if err != nil {
		return err
	}
	return w.write("provider.tf.json", content)
}

// environment returns all of Terraform's environment. It inherits nothing, and its home is the workspace,
// so that a provider finds none of the user's credentials.
func (w *Workspace) environment(proxy string) map[string]string {
	return map[string]string{
		"HOME":                      w.folder,
		"TF_CLI_CONFIG_FILE":        w.path("terraformrc"),
		"CHECKPOINT_DISABLE":        "1",
		"AWS_EC2_METADATA_DISABLED": "true",
		"HTTP_PROXY":                proxy,
		"HTTPS_PROXY":               proxy,
	}
}

func (w *Workspace) path(name string) string {
	return filepath.Join(w.folder, name)
}

func (w *Workspace) write(name string, content []byte) error {
	return os.WriteFile(w.path(name), content, 0o600)
}

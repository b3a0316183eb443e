//go:build terraform

package terraform

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/plumbline-k8s/plumbline/clients/go/embedded"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// A root shows its values as the allowed_unsafe_sysctls of node pools. Both a plan and Check's reply hold that list,
// and it lies in blocks that can be dynamic or overridden. Its strings must begin with "net." and hold no comma. Every
// root has these files to that end.
var commonFiles = map[string]string{
	"provider.tf": `provider "google" { project = "demo" }`,
	"show/main.tf": `
variable "values" {}
resource "google_container_node_pool" "shown" {
  cluster = "demo"
  node_config {
    kubelet_config {
      allowed_unsafe_sysctls = [for name, value in var.values : join(";", split(",", format("net.%s=%#v", name, value)))]
    }
  }
}`,
}

// root is read from a txtar file. Of the lines before its files, `-var=`, `-var-file=` and `TF_VAR_` are as Terraform
// takes them, and any other is a comment.
type root struct {
	files   map[string]string
	env     []string
	flags   []string
	options *pb.TerraformOptions
}

func readRoot(t *testing.T, path string) root {
	archive, err := txtar.ParseFile(path)
	testkit.Must(t, err)
	r := root{
		files:   maps.Clone(commonFiles),
		options: &pb.TerraformOptions{Vars: map[string]string{}, EnvVars: map[string]string{}, Workspace: "default"},
	}
	for _, file := range archive.Files {
		r.files[file.Name] = string(file.Data)
	}
	for line := range strings.SplitSeq(string(archive.Comment), "\n") {
		first, rest, _ := strings.Cut(line, "=")
		switch {
		case first == "-var":
			name, value, _ := strings.Cut(rest, "=")
			r.options.Vars[name] = value
			r.flags = append(r.flags, line)
		case first == "-var-file":
			r.options.VarFiles = append(r.options.VarFiles, rest)
			r.flags = append(r.flags, line)
		case strings.HasPrefix(first, "TF_VAR_"):
			r.options.EnvVars[strings.TrimPrefix(first, "TF_VAR_")] = rest
			r.env = append(r.env, line)
		}
	}
	return r
}

// shown holds each pool's values in order, by its address. A pool that shows none is left out.
type shown map[string][]string

func (s shown) add(address string, values []string) {
	if len(values) > 0 {
		s[address] = slices.Sorted(slices.Values(values))
	}
}

func (r root) shownByTerraform(t *testing.T, terraform *testkit.Terraform) shown {
	var plan struct {
		Changes []struct {
			Address string
			Change  struct {
				After struct {
					NodeConfig []struct {
						KubeletConfig []struct {
							Values []string `json:"allowed_unsafe_sysctls"`
						} `json:"kubelet_config"`
					} `json:"node_config"`
				}
			}
		} `json:"resource_changes"`
	}
	testkit.Must(t, json.Unmarshal(terraform.Plan(t, r.files, r.env, r.flags), &plan))
	pools := shown{}
	for _, resource := range plan.Changes {
		for _, node := range resource.Change.After.NodeConfig {
			for _, kubelet := range node.KubeletConfig {
				pools.add(resource.Address, kubelet.Values)
			}
		}
	}
	return pools
}

func (r root) shownByPlumbline(t *testing.T) shown {
	request := &pb.CheckRequest{Options: &pb.CheckOptions{Terraform: r.options}}
	for _, name := range slices.Sorted(maps.Keys(r.files)) {
		request.Files = append(request.Files, testkit.TextFiles(name, r.files[name])...)
	}
	reply, err := embedded.New().Check(t.Context(), request)
	testkit.Must(t, err)
	pools := shown{}
	for _, subject := range reply.GetSubjects() {
		settings := subject.GetDecision().GetKubeletConfig().GetCanonical().GetFields()
		var values []string
		for _, value := range settings["allowedUnsafeSysctls"].GetListValue().AsSlice() {
			values = append(values, fmt.Sprint(value))
		}
		pools.add(subject.GetLocation().GetSubject(), values)
	}
	return pools
}

func TestRootsMeanWhatTheyDoToTerraform(t *testing.T) {
	testkit.WithTerraform(t, func(terraform *testkit.Terraform) {
		paths, err := filepath.Glob("testdata/*.txtar")
		testkit.Must(t, err)
		if len(paths) == 0 {
			t.Fatal("there are no roots")
		}
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) {
				r := readRoot(t, path)
				want := r.shownByTerraform(t, terraform)
				if len(want) == 0 {
					t.Fatal("the root shows no value")
				}
				if diff := cmp.Diff(want, r.shownByPlumbline(t)); diff != "" {
					t.Errorf("-Terraform +Plumbline:\n%s", diff)
				}
			})
		}
	})
}

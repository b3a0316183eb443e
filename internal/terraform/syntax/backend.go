package syntax

// Where a root keeps its state.

import (
	"cmp"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// Backend is where a root keeps its state. Its zero value is Terraform's default, which is local.
type Backend struct {
	// IsRemote is true of a cloud block, and of any backend but the local one.
	IsRemote bool
	// IsComputed is true if a local backend's path is an expression, as OpenTofu allows.
	IsComputed bool
	// Spelling is the same for two backends that are written the same way. It may hold a secret.
	Spelling string
	// NamesState is true if its arguments pick one state, wherever the root's folder lies.
	NamesState bool

	// path and workspaceDir are the local backend's arguments; empty for their defaults.
	path         string
	workspaceDir string
}

// BackendOf returns the backend of a root's own files, which are in name order.
func BackendOf(files []*File) Backend {
	var backend Backend
	for settings := range blocksInMergeOrder(files, "terraform") {
		for _, block := range settings.Body.Blocks {
			switch block.Type {
			case "cloud":
				backend = Backend{IsRemote: true}
			case "backend":
				backend = readBackend(block)
			default:
				continue
			}
			backend.Spelling = spell(block)
			backend.NamesState = backend.IsRemote && namesState(block)
		}
	}
	return backend
}

func readBackend(block *hclsyntax.Block) Backend {
	var backendType string
	switch {
	case len(block.Labels) > 0:
		backendType = block.Labels[0]
	case len(block.Body.Blocks) > 0: // JSON's label is read as a nested block
		block = block.Body.Blocks[0]
		backendType = block.Type
	}
	if backendType != "local" {
		return Backend{IsRemote: true}
	}
	statePath := Expression(block, "path")
	workspaceDir := Expression(block, "workspace_dir")
	return Backend{
		IsComputed:   isComputed(statePath) || isComputed(workspaceDir),
		path:         strings.ReplaceAll(Text(statePath), `\`, "/"),
		workspaceDir: strings.ReplaceAll(Text(workspaceDir), `\`, "/"),
	}
}

func spell(block *hclsyntax.Block) string {
	parts := append([]string{block.Type}, block.Labels...)
	for _, name := range slices.Sorted(maps.Keys(block.Body.Attributes)) {
		parts = append(parts, name, Text(Expression(block, name)))
	}
	for _, nested := range block.Body.Blocks {
		parts = append(parts, spell(nested))
	}
	return strings.Join(parts, "\x00")
}

func namesState(block *hclsyntax.Block) bool {
	isGiven := func(name string) bool { return Text(Expression(block, name)) != "" }
	return slices.ContainsFunc([]string{"key", "prefix", "name", "address"}, isGiven) ||
		slices.ContainsFunc(block.Body.Blocks, namesState)
}

func isComputed(expr hclsyntax.Expression) bool { return expr != nil && len(expr.Variables()) > 0 }

// StatePath returns the path of a workspace's state, from the root's folder unless it is absolute. It returns ""
// if the backend is remote or the path is not known. An empty workspace is the default one.
func (b Backend) StatePath(workspace string) string {
	switch {
	case b.IsRemote || b.IsComputed:
		return ""
	case workspace == "" || workspace == tfname.DefaultWorkspace:
		return path.Clean(cmp.Or(b.path, tfname.DefaultState))
	default:
		return path.Join(b.WorkspacesFolder(), workspace, tfname.DefaultState)
	}
}

// WorkspacesFolder returns the folder in which each workspace but the default one has a folder for its state.
func (b Backend) WorkspacesFolder() string {
	return path.Clean(cmp.Or(b.workspaceDir, tfname.WorkspacesFolder))
}

// blocksInMergeOrder yields the blocks of one type, with those of override files last, so that a later one wins.
func blocksInMergeOrder(files []*File, blockType string) iter.Seq[*hclsyntax.Block] {
	return func(yield func(*hclsyntax.Block) bool) {
		for _, overrides := range []bool{false, true} {
			for _, file := range files {
				if file.IsOverride != overrides {
					continue
				}
				for _, block := range file.blocks {
					if block.Type == blockType && !yield(block) {
						return
					}
				}
			}
		}
	}
}

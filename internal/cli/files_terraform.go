package cli

// The flags that become TerraformOptions.

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/cli/config"
	"github.com/plumbline-k8s/plumbline/internal/platform/walk"
	"github.com/plumbline-k8s/plumbline/internal/text/charset"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

type terraformFlags struct {
	options pb.TerraformOptions
	mode    string
	vars    []varFlag
}

// varFlag is one --var.
type varFlag struct {
	assignment string
	// position is how many --var-file flags come before it.
	position int
}

func (t *terraformFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&t.mode, "terraform-mode", "", "`mode` for a cluster that cannot be judged: "+
		"standard (the default) exits 3, strict also needs a base, state or a plan, "+
		"lenient notes it, off reads no source; "+
		"with --server, giving a mode allows sending the source")
	flags.StringArrayVar(&t.options.VarFiles, "var-file", nil, "variable `file`, as Terraform's -var-file")
	flags.Func("var", "`NAME=VALUE`, as Terraform's -var", func(assignment string) error {
		t.vars = append(t.vars, varFlag{assignment, len(t.options.GetVarFiles())})
		return nil
	})
	flags.StringVar(&t.options.Workspace, "workspace", "", "`name` of the Terraform workspace")
	flags.BoolVar(&t.options.AssumeNew, "assume-new", false,
		"without state, take Terraform's resources for yet to be created")
}

func (t *terraformFlags) build(flags *pflag.FlagSet) (*pb.TerraformOptions, error) {
	mode, isMode := config.TerraformModes[t.mode]
	if !isMode && t.mode != "" {
		return nil, errors.New("--terraform-mode must be " + config.TerraformModeNames)
	}
	t.options.Mode = mode
	t.options.Vars = map[string]string{}
	t.options.VarPositions = map[string]int32{}
	for _, flag := range t.vars {
		name, value, isAssignment := strings.Cut(strings.ToValidUTF8(flag.assignment, "\ufffd"), "=")
		name = strings.TrimSpace(name)
		if !isAssignment || name == "" {
			return nil, errors.New("--var must be NAME=VALUE")
		}
		t.options.Vars[name] = value
		delete(t.options.GetVarPositions(), name)
		// A flag wins over a file that only the environment gives.
		if flag.position < len(t.options.GetVarFiles()) && !isFromEnvironment(flags.Lookup("var-file")) {
			t.options.VarPositions[name] = int32(flag.position)
		}
	}
	for _, path := range t.options.GetVarFiles() {
		if info, err := os.Stat(path); err != nil || info.IsDir() {
			return nil, errors.New("--var-file " + walk.Name(path) + " is no file; " +
				"its path starts at the working folder")
		}
	}
	return &t.options, nil
}

// overriding returns the settings file's options for a path, with those of the flags in their place.
func overriding(byPath, flags *pb.TerraformOptions) *pb.TerraformOptions {
	if byPath == nil {
		return flags
	}
	merged := proto.CloneOf(byPath)
	if len(flags.GetVarFiles()) > 0 {
		merged.VarFiles = nil
	}
	proto.Merge(merged, flags)
	return merged
}

// withWorkspace returns the options with a workspace, unless they have one.
func withWorkspace(options *pb.TerraformOptions, workspace string) *pb.TerraformOptions {
	if workspace == "" || options.GetWorkspace() != "" {
		return options
	}
	options = proto.CloneOf(options)
	options.Workspace = workspace
	return options
}

// declaredEnvVars returns the values of TF_VAR_* for the variables that the files declare. The others are no
// business of a server.
func declaredEnvVars(files []*pb.InputFile) map[string]string {
	values := map[string]string{}
	for _, entry := range os.Environ() {
		assignment, isVariable := strings.CutPrefix(strings.ToValidUTF8(entry, "\ufffd"), "TF_VAR_")
		name, value, _ := strings.Cut(assignment, "=")
		declares := func(f *pb.InputFile) bool {
			mayBeSource := tfname.IsSource(f.GetName()) || !f.GetDiscovered()
			return mayBeSource && mayDeclare(f.GetName(), f.GetData(), name)
		}
		if isVariable && slices.ContainsFunc(files, declares) {
			values[name] = value
		}
	}
	return values
}

// checkVarsAreUsed refuses a misspelt --var, as Terraform does: the default would be judged in its place.
func checkVarsAreUsed(vars map[string]string, files []*pb.InputFile) error {
	var source []*pb.InputFile
	for _, f := range files {
		if tfname.IsSource(f.GetName()) {
			source = append(source, f)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		isName := func(match [][]byte) bool { return string(match[1]) == name }
		mayUse := func(f *pb.InputFile) bool {
			isUnread := f.GetData() == nil
			uses := reference.FindAllSubmatch(charset.Decode(f.GetData()), -1)
			return isUnread || slices.ContainsFunc(uses, isName) || mayDeclare(f.GetName(), f.GetData(), name)
		}
		if len(source) > 0 && !slices.ContainsFunc(source, mayUse) {
			return errors.New("--var names " + quote.Key(name) + ", which no source declares or uses")
		}
	}
	return nil
}

var (
	declaration = regexp.MustCompile(`(?m)^\s*variable\s+"?([\w-]+)`)
	reference   = regexp.MustCompile(`var\.([\p{L}\p{N}_-]+)`)
)

// mayDeclare reports whether a file of source may declare a variable.
func mayDeclare(name string, data []byte, variable string) bool {
	text := charset.Decode(data)
	if !bytes.Contains(text, []byte(variable)) {
		return false
	}
	if tfname.IsSource(name) && strings.HasSuffix(name, ".json") {
		var source struct{ Variable map[string]json.RawMessage }
		return json.Unmarshal(text, &source) == nil && source.Variable[variable] != nil
	}
	isVariable := func(match [][]byte) bool { return string(match[1]) == variable }
	return slices.ContainsFunc(declaration.FindAllSubmatch(text, -1), isVariable)
}

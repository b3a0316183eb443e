//go:build unix

package cli_test

// Plays the scenes in testdata/scenes. The repository's testdata/README.md has their format.

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/shlex"
	"github.com/rogpeppe/go-internal/txtar"
	"google.golang.org/protobuf/encoding/protojson"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// step is one command of a scene, with the words of each line that says what it must do.
type step struct {
	line         string
	expectations [][]string
}

func (s step) expects(verbs ...string) bool {
	return slices.ContainsFunc(s.expectations, func(words []string) bool { return slices.Contains(verbs, words[0]) })
}

// stage is the folder and the environment in which one scene is played.
type stage struct {
	*testing.T
	folder, server string
	env            []string
}

func TestScenes(t *testing.T) {
	paths, err := filepath.Glob("testdata/scenes/*.txtar")
	testkit.Must(t, err)
	if len(paths) == 0 {
		t.Fatal("there are no scenes")
	}
	server := startServer(t)
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			scene, err := txtar.ParseFile(path)
			testkit.Must(t, err)
			s := newStage(t, server, scene.Files)
			for _, step := range readSteps(t, scene.Comment) {
				s.play(step)
			}
		})
	}
}

func readSteps(t *testing.T, script []byte) []step {
	var steps []step
	for line := range strings.Lines(string(script)) {
		line = strings.TrimSpace(line)
		verb, _, _ := strings.Cut(line, " ")
		switch verb {
		case "", "#":
		case "$", "%", "env":
			steps = append(steps, step{line: line})
		default:
			last := &steps[len(steps)-1]
			last.expectations = append(last.expectations, splitWords(t, line))
		}
	}
	if len(steps) == 0 {
		t.Fatal("the scene has no command")
	}
	return steps
}

func splitWords(t *testing.T, line string) []string {
	words, err := shlex.Split(line)
	testkit.Must(t, err)
	return words
}

func newStage(t *testing.T, server string, files []txtar.File) *stage {
	home := t.TempDir()
	s := &stage{T: t, folder: filepath.Join(home, "repo"), server: server}
	program, err := exec.LookPath("plumbline") // some scenes empty PATH
	testkit.Must(t, err)
	s.env = []string{
		"PATH=" + os.Getenv("PATH"),
		"HOME=" + home,
		"PLUMBLINE=" + program,
		"SERVER=" + server,
		"SAMPLES=" + testkit.Path("testdata/samples"),
		"GORACE=atexit_sleep_ms=0",
		"GIT_CONFIG_GLOBAL=" + os.DevNull,
		"GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=scene",
		"GIT_AUTHOR_EMAIL=scene@example.com",
		"GIT_COMMITTER_NAME=scene",
		"GIT_COMMITTER_EMAIL=scene@example.com",
	}
	testkit.Must(t, os.Mkdir(s.folder, 0o700))
	s.write(files, "", "link", "before")
	isOfOneSide := func(f txtar.File) bool {
		return strings.HasPrefix(f.Name, "before:") || strings.HasPrefix(f.Name, "after:")
	}
	if slices.ContainsFunc(files, isOfOneSide) {
		s.commitBothSides(files)
	}
	s.write(files, "untracked")
	return s
}

// commitBothSides makes a repository with the branches main and change, from a folder that has the files of main.
func (s *stage) commitBothSides(files []txtar.File) {
	s.git("init", "-b", "main")
	s.git("add", "-A")
	s.git("commit", "--allow-empty", "-m", "before")
	s.git("switch", "-c", "change")
	for _, f := range files {
		if name, isBefore := strings.CutPrefix(f.Name, "before:"); isBefore {
			testkit.Must(s, os.Remove(filepath.Join(s.folder, name)))
		}
	}
	s.write(files, "after")
	s.git("add", "-A")
	s.git("commit", "--allow-empty", "-m", "after")
	s.git("clean", "-fd")
}

func (s *stage) git(args ...string) {
	s.needs("git")
	if result := s.run(append([]string{"git"}, args...)); result.code != 0 {
		s.Fatalf("git %s: %s", args, result.stderr)
	}
}

// needs skips the scene if a program is missing.
func (s *stage) needs(program string) {
	if _, err := exec.LookPath(program); err != nil {
		s.Skip("the scene needs " + program)
	}
}

// write writes the files that have one of some labels.
func (s *stage) write(files []txtar.File, labels ...string) {
	for _, f := range files {
		label, name, hasLabel := strings.Cut(f.Name, ":")
		if !hasLabel {
			label, name = "", f.Name
		}
		if !slices.Contains(labels, label) {
			continue
		}
		path := filepath.Join(s.folder, name)
		testkit.Must(s, os.MkdirAll(filepath.Dir(path), 0o700))
		if label == "link" {
			testkit.Must(s, os.Symlink(strings.TrimSpace(string(f.Data)), path))
		} else {
			testkit.Must(s, os.WriteFile(path, f.Data, 0o600))
		}
	}
}

// outcome is what a command did.
type outcome struct {
	code           int
	stdout, stderr []byte
}

func (s *stage) run(words []string) outcome {
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(s.Context(), words[0], words[1:]...)
	command.Dir = s.folder
	command.Env = s.env
	command.Stdout = &stdout
	command.Stderr = &stderr
	err := command.Run()
	if _, hasExited := errors.AsType[*exec.ExitError](err); !hasExited {
		testkit.Must(s, err)
	}
	return outcome{command.ProcessState.ExitCode(), stdout.Bytes(), stderr.Bytes()}
}

func (s *stage) commandOf(line string) []string {
	if script, isShell := strings.CutPrefix(line, "% "); isShell {
		s.needs("bash")
		for _, program := range []string{"curl", "git", "python3"} {
			if strings.Contains(script, program+" ") {
				s.needs(program)
			}
		}
		return []string{"bash", "-c", script}
	}
	words := splitWords(s.T, line)
	words[0] = "plumbline"
	if i := slices.Index(words, "SERVER"); i >= 0 {
		words[i] = s.server
	}
	return words
}

// findingsOf runs the command for JSON, and without editing anything.
func (s *stage) findingsOf(words []string) []*pb.Finding {
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "--fix" })
	result := s.run(append(words, "--format", "json"))
	reply := &pb.CheckResponse{}
	if err := (protojson.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(result.stdout, reply); err != nil {
		s.Fatalf("%s: %v\n%s", words, err, result.stderr)
	}
	return reply.GetFindings()
}

func (s *stage) read(name string) string {
	data, err := os.ReadFile(filepath.Join(s.folder, name))
	testkit.Must(s, err)
	return string(data)
}

func (s *stage) play(step step) {
	if variable, setsVariable := strings.CutPrefix(step.line, "env "); setsVariable {
		s.env = append(s.env, variable)
		return
	}
	if !step.expects("exit") {
		step.expectations = append(step.expectations, []string{"exit", "0"})
	}
	command := s.commandOf(step.line)
	var findings []*pb.Finding
	if step.expects("finds", "lacks", "quiet") {
		findings = s.findingsOf(command)
	}
	before := map[string]string{}
	for _, words := range step.expectations {
		if words[0] == "keeps" {
			before[words[1]] = s.read(words[1])
		}
	}

	result := s.run(command)
	output := string(result.stdout) + string(result.stderr)
	oneLine := strings.Join(strings.Fields(output), " ")
	isSaid := func(text string) bool { return strings.Contains(oneLine, text) }
	for _, words := range step.expectations {
		arguments := words[1:]
		var holds bool
		switch words[0] {
		case "exit":
			holds = slices.Contains(arguments, strconv.Itoa(result.code))
		case "finds":
			holds = hasFinding(findings, arguments)
		case "lacks":
			holds = !hasFinding(findings, arguments)
		case "quiet":
			holds = isQuiet(findings, arguments)
		case "says":
			holds = slices.ContainsFunc(arguments, isSaid)
		case "omits":
			holds = !slices.ContainsFunc(arguments, isSaid)
		case "keeps":
			holds = s.read(arguments[0]) == before[arguments[0]]
		}
		if !holds {
			s.Errorf("%s: want %q, but it exits %d with:\n%s", step.line, words, result.code, output)
		}
	}
}

// hasFinding takes a rule, and then details that one finding of it must all have.
func hasFinding(findings []*pb.Finding, wanted []string) bool {
	return slices.ContainsFunc(findings, func(f *pb.Finding) bool {
		at := f.GetLocation()
		waiver := "unwaived"
		if f.GetWaiverReason() != "" {
			waiver = "waived"
		}
		age := "new"
		if f.GetExisting() {
			age = "existing"
		}
		details := []string{
			age,
			strings.ToLower(strings.TrimPrefix(f.GetSeverity().String(), "SEVERITY_")),
			waiver,
			at.GetFile(),
			fmt.Sprintf("%s:%d", at.GetFile(), at.GetLine()),
			"subject=" + at.GetSubject(),
		}
		isLacking := func(detail string) bool { return !slices.Contains(details, detail) }
		return f.GetRule() == wanted[0] && !slices.ContainsFunc(wanted[1:], isLacking)
	})
}

// isQuiet reports whether every warning and error is waived, was there before, or is of one of the rules.
func isQuiet(findings []*pb.Finding, rules []string) bool {
	return !slices.ContainsFunc(findings, func(f *pb.Finding) bool {
		isLoud := f.GetSeverity() >= pb.Severity_SEVERITY_WARNING && f.GetWaiverReason() == "" && !f.GetExisting()
		return isLoud && !slices.Contains(rules, f.GetRule())
	})
}

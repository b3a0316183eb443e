package plumbline_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/plumbline-k8s/plumbline/clients/go/embedded"
	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
	"github.com/plumbline-k8s/plumbline/internal/testkit/recorder"
	"github.com/plumbline-k8s/plumbline/server"
)

func TestOnlyWhatACheckNeedsArrives(t *testing.T) {
	defer log.SetOutput(log.Writer())
	recorder.ReplayWalks(t, func(t *testing.T, address string, options *pb.CheckOptions, base string, paths []string) (*pb.CheckResponse, bool) {
		client, err := plumbline.Connect(address)
		testkit.Must(t, err)
		defer func() { testkit.Must(t, client.Close()) }()
		var logged strings.Builder
		log.SetOutput(&logged)
		var reply *pb.CheckResponse
		if base == "" {
			reply, err = client.CheckPaths(t.Context(), options, paths...)
		} else {
			reply, err = client.CheckChange(t.Context(), options, base, paths...)
		}
		testkit.Must(t, err)
		return reply, strings.Contains(logged.String(), "not sent and not checked")
	})
}

// damages are things that happen to files.
var damages = map[string]func([]byte) []byte{
	"none": func(text []byte) []byte { return text },
	"UTF-16": func(text []byte) []byte {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
		return encoded
	},
	"UTF-16 without its mark": func(text []byte) []byte {
		encoded, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().Bytes(text)
		return encoded
	},
	"a byte order mark and CRLF": func(text []byte) []byte {
		return append([]byte("\ufeff"), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))...)
	},
	"emptied":               func([]byte) []byte { return nil },
	"an error in its place": func([]byte) []byte { return []byte("error: You must be logged in to the server\n") },
	"cut at once":           func(text []byte) []byte { return text[:min(len(text), 20)] },
	"cut early":             func(text []byte) []byte { return text[:min(len(text), 70)] },
	"cut, then saved":       func(text []byte) []byte { return slices.Concat(text[:min(len(text), 120)], []byte("\n")) },
	"cut in half":           func(text []byte) []byte { return text[:len(text)/2] },
	"its start lost":        func(text []byte) []byte { return text[len(text)/5:] },
	"behind a prompt":       func(text []byte) []byte { return append([]byte("$ kubectl get all -o yaml\n"), text...) },
	"in a code fence":       func(text []byte) []byte { return slices.Concat([]byte("```\n"), text, []byte("```\n")) },
	"indented": func(text []byte) []byte {
		return append([]byte("  "), bytes.ReplaceAll(text, []byte("\n"), []byte("\n  "))...)
	},
	"tabs": func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\n  "), []byte("\n\t")) },
}

// A client that keeps a file back must not change the answer.
func TestAServerFindsWhatThisProcessFinds(t *testing.T) {
	var samples []string
	testkit.Must(t, filepath.WalkDir(testkit.Path("testdata", "samples"), func(path string, _ fs.DirEntry, err error) error {
		if slices.Contains([]string{".yaml", ".json", ".tfstate"}, filepath.Ext(path)) {
			samples = append(samples, path)
		}
		return err
	}))
	if len(samples) == 0 {
		t.Fatal("there are no samples")
	}
	remote := connect(t)
	for _, sample := range samples {
		text, err := os.ReadFile(sample)
		testkit.Must(t, err)
		folder := t.TempDir()
		for name, damage := range damages {
			if name == "UTF-16 without its mark" && filepath.Base(sample) == "state.json" {
				continue // whole state without source is not sent, so no server sees that its encoding is wrong
			}
			testkit.Must(t, os.WriteFile(filepath.Join(folder, filepath.Base(sample)), damage(text), 0o600))
			if difference := compareWithEmbedded(t, remote, folder); difference != "" {
				t.Errorf("%s, damage %s: %s", sample, name, difference)
			}
		}
	}
}

func TestAServerFindsTheSameInEachFolderOfSamples(t *testing.T) {
	files, err := filepath.Glob(testkit.Path("testdata", "samples", "*", "*", "*"))
	testkit.Must(t, err)
	if len(files) == 0 {
		t.Fatal("there are no samples")
	}
	remote := connect(t)
	isSeen := map[string]bool{}
	for _, file := range files {
		folder := filepath.Dir(file)
		if isSeen[folder] {
			continue
		}
		isSeen[folder] = true
		if difference := compareWithEmbedded(t, remote, folder); difference != "" {
			t.Errorf("%s: %s", folder, difference)
		}
	}
}

// compareWithEmbedded returns "" if the verdicts and the findings are equal. It checks a sound file too, so that a
// folder which is wrongly kept back gives a pass.
func compareWithEmbedded(t *testing.T, remote plumbline.Client, folder string) string {
	options := &pb.CheckOptions{
		Now:       timestamppb.Now(),
		Terraform: &pb.TerraformOptions{Mode: pb.TerraformMode_TERRAFORM_MODE_STRICT},
	}
	sound := testkit.Path("testdata", "walk", "sound")
	want, err := embedded.New().CheckPaths(t.Context(), options, folder, sound)
	testkit.Must(t, err)
	got, err := remote.CheckPaths(t.Context(), options, folder, sound)
	testkit.Must(t, err)
	isSame := func(a, b *pb.Finding) bool { return proto.Equal(a, b) }
	// A damaged file may be unreadable at another place, once its other documents are blank.
	if got.GetVerdict() == want.GetVerdict() &&
		(got.GetVerdict() == pb.Verdict_VERDICT_INCOMPLETE || slices.EqualFunc(got.GetFindings(), want.GetFindings(), isSame)) {
		return ""
	}
	return fmt.Sprintf("%s with %v, want %s with %v", got.GetVerdict(), got.GetFiles(), want.GetVerdict(), want.GetFiles())
}

func TestFilesGoInClearOnlyToLoopback(t *testing.T) {
	address := serve(t.Context(), server.Config{})
	var dials atomic.Int32
	toOurServer := plumbline.WithDialOptions(grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) {
		dials.Add(1)
		return new(net.Dialer).DialContext(ctx, "tcp", address)
	}))
	const elsewhere = "passthrough:///plumbline.invalid:1" // looks nothing up
	files := testkit.TextFiles("nth.yaml", "nodeTerminationHandler: {}")

	client, err := plumbline.Connect(elsewhere, toOurServer)
	testkit.Must(t, err)
	defer func() { testkit.Must(t, client.Close()) }()
	_, checkErr := client.Check(t.Context(), &pb.CheckRequest{Files: files})
	_, upgradeErr := client.PlanUpgrade(t.Context(), &pb.PlanUpgradeRequest{Files: files})
	_, pathsErr := client.CheckPaths(t.Context(), nil, testkit.Path("testdata", "walk", "local", "main.tf"))
	_, baseErr := client.Check(t.Context(), &pb.CheckRequest{Base: &pb.Base{Files: files}})
	for _, err := range []error{checkErr, upgradeErr, pathsErr, baseErr} {
		if !errors.Is(err, plumbline.ErrCleartextFiles) || dials.Load() > 0 {
			t.Errorf("%v, after %d connections", err, dials.Load())
		}
	}
	_, err = client.ValidateNTH(t.Context(), &pb.ValidateNTHRequest{})
	testkit.Must(t, err)

	allowed, err := plumbline.Connect(elsewhere, toOurServer, plumbline.WithCleartextFiles())
	testkit.Must(t, err)
	defer func() { testkit.Must(t, allowed.Close()) }()
	_, err = allowed.Check(t.Context(), &pb.CheckRequest{Files: files})
	testkit.Must(t, err)
}

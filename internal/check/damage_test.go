package check_test

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

var damages = flag.Int("damages", 20, "cuts, and as many spoilt bytes, of each failing sample")

var prefixes = []string{
	"+ terraform show -json tfplan\n", "10:00:00.123 STDOUT terraform: ", "Warning: the flag is deprecated\n", "\x1b[0m", "$ cat file\n",
	"I0914 10:00:00.000000 1 request.go:697] Waited for 1s\n", "null\n", "- ",
}

// damage is one way in which a sample was damaged.
type damage struct {
	how  string
	data []byte
	// line is the text round the spoilt byte, as it was.
	line string
}

func damagesOf(data []byte, random *rand.Rand) []damage {
	var all []damage
	for _, prefix := range prefixes {
		all = append(all, damage{how: "prefix", data: append([]byte(prefix), data...), line: prefix})
	}
	for range *damages {
		all = append(all, damage{how: "cut", data: data[:1+random.IntN(len(data)-1)]})
		at := random.IntN(len(data))
		spoilt := slices.Clone(data)
		spoilt[at] = "x0 \"#:{\xa0\x00"[random.IntN(9)]
		start := bytes.LastIndexAny(data[:at], "\n,") + 1
		line := data[start : at+bytes.IndexAny(append(slices.Clone(data[at:]), ','), "\n,")]
		all = append(all, damage{how: "byte", data: spoilt, line: strings.TrimSpace(string(line))})
	}
	return all
}

// Each failing sample is damaged, and checked beside a sound file as a gate would find it in a folder.
func TestDamagedFilesDoNotPass(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 11))
	survivors := map[string]int{}
	for _, c := range testkit.Cases(t, "Check") {
		// In source a spoilt byte gives other valid source. TestDamagedStateDoesNotPass has the state of those cases.
		// A Shoot or MachineDeployment whose apiVersion is spoilt is taken for another tool's object.
		if c.Error != "" || c.Files == nil || strings.HasPrefix(c.Name, "terraform-files/") || strings.HasPrefix(c.Name, "kinds/") {
			continue
		}
		whole := c.Message(t).(*pb.CheckRequest)
		failure := run(t, whole)
		if failure.GetVerdict() != pb.Verdict_VERDICT_FAIL {
			continue
		}
		whole.Files = append(whole.Files, testkit.TextFiles("sound.yaml", "nodeTerminationHandler: {}")...)
		for i, file := range whole.GetFiles()[:len(c.Files)] {
			for _, d := range damagesOf(file.GetData(), random) {
				if bytes.Equal(d.data, file.GetData()) {
					continue
				}
				req := proto.CloneOf(whole)
				req.Files[i].Content = &pb.InputFile_Data{Data: d.data}
				req.Files[i].Discovered = true
				survivors["tried"]++
				if resp := run(t, req); resp.GetVerdict() == pb.Verdict_VERDICT_PASS {
					why := excuse(d, file.GetData(), resp.GetFiles()[i].GetStatus())
					survivors[why]++
					if why == "" {
						t.Errorf("%s passes after a %s: %q %q (%v)", file.GetName(), d.how, d.line, d.data[max(len(d.data)-30, 0):], resp.GetFiles()[i].GetStatus())
					}
				}
			}
		}
	}
	t.Log(survivors)
}

// faultsOwn are the keys that hold, or lead to, a sample's fault. Spoilt, each is a key that its tool passes over too,
// or a value that is no longer the faulty one.
var faultsOwn = []string{
	"cloudProvider", "etcdClusters", "metadata", "name:", "nodeTerminationHandler", "enable", "currentStatus", "phase", "Ready", "linuxConfig",
	"spec:", `"status"`, "sysctls", "cpuCFSQuota", "node_config", "kubelet_config", "role/eks-auto-node",
	"iam:", "kubelet:", "kubernetesVersion", // a comment sign here moves what follows under another key
}

var saysWhatItIs = regexp.MustCompile(`kind"?: *"?(Cluster|InstanceGroup|Machine)|planned_values"|resource_changes"`)

// excuse says why a damaged file may pass; "" if it may not.
func excuse(d damage, whole []byte, status pb.FileStatus) string {
	isBareBlock := !bytes.Contains(whole, []byte("apiVersion")) && !bytes.Contains(whole, []byte("format_version"))
	checked := status == pb.FileStatus_FILE_STATUS_CHECKED
	switch {
	case d.how == "cut" && checked && !bytes.HasPrefix(whole, []byte("{")):
		return "what is left is sound YAML without the fault"
	case d.how == "cut" && !checked && !saysWhatItIs.Match(d.data):
		return "it ends before it says what it is"
	case isBareBlock && !checked:
		return "a bare block has no mark but its one key, and is listed as skipped"
	case d.how == "byte" && checked && slices.ContainsFunc(faultsOwn, func(key string) bool { return strings.Contains(d.line, key) }):
		return "the fault itself was spoilt"
	default:
		return ""
	}
}

package load

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// Load is one way to burden a server.
type Load struct {
	Name string
	// Run fails the port's test unless the server copes, and says what it saw. The sizes, like the server's memory
	// budget and its limit on requests, are the defaults divided by scale. Whatever it leaves open ends with ctx.
	Run func(ctx context.Context, p *Port, scale int) string
}

// All are the loads.
var All = []Load{
	{"A long file name or waiver reason in 10,000 findings; long group names times 150,000 filter names", repeatedText},
	{"A 30 MB file of `{} 1 1 1 …`, compressed", denseFile},
	{"90 callers that never read their reply to a 10,000-machine batch", unreadReplies},
	{"Eight uploads that announce 64 MiB and send one byte", stalledUploads},
	{"Eight 20 MB plans with findings, at once", plansAtOnce},
	{"One 50 MB plan", largePlan},
	{"100,000 conditions, and a list as long", manyConditions},
	{"Two 6 MB kOps files, then 40 at once of each of the deepest kinds of source and of JSON", deepSource},
	{"A heredoc of 500,000 lines, and 170,000 blocks that a mistake leaves open", slowSource},
}

func (p *Port) expect(ctx context.Context, request proto.Message, wanted ...Outcome) (proto.Message, Outcome) {
	reply, outcome := p.call(ctx, request, false)
	if !slices.Contains(wanted, outcome) {
		p.t.Errorf("%s: %s, want %v", rpcOf(request), outcome, wanted)
	}
	return reply, outcome
}

func numbered(format string, count int) []string {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = fmt.Sprintf(format, i)
	}
	return texts
}

func repeatedText(ctx context.Context, p *Port, scale int) string {
	// Each block is an object of its own, so that no cap on findings applies.
	const group = "---\napiVersion: kops/v1alpha2\nkind: InstanceGroup\nmetadata: {name: g%d}\n"
	blocks := strings.Join(numbered(group, 10_000/scale), "")
	withText := func(nameLength, reasonLength int) proto.Message {
		return &pb.CheckRequest{
			Files:   testkit.TextFiles(strings.Repeat("n", nameLength), blocks),
			Waivers: []*pb.Waiver{{Rule: "input/invalid-object", Reason: strings.Repeat("r", reasonLength)}},
		}
	}
	withFilter := func(names int) proto.Message {
		filter := &pb.KopsUpdateFilter{InstanceGroups: numbered("%x", names)}
		req := &pb.ComputeControlPlaneReplicasRequest{Filter: filter}
		for _, name := range numbered("%d"+strings.Repeat("\x01", 200), 10) {
			req.InstanceGroups = append(req.InstanceGroups, &pb.KopsInstanceGroup{Name: name, Role: "Master"})
		}
		return req
	}
	outcomes := map[Outcome]int{}
	// Each past its stated limit, and just within it.
	for _, req := range []proto.Message{
		withText(150_000, 1), withText(4096, 1),
		withText(1, 150_000), withText(1, 16_000),
		withFilter(150_000), withFilter(10_000),
	} {
		_, outcome := p.expect(ctx, req, Answered, Refused)
		outcomes[outcome]++
	}
	return fmt.Sprintf("%d answered, %d refused", outcomes[Answered], outcomes[Refused])
}

func denseFile(ctx context.Context, p *Port, scale int) string {
	dense := "{}" + strings.Repeat(" 1", 15_000_000/scale)
	files := testkit.TextFiles("dense.json", dense, "sound.yaml", "nodeTerminationHandler: {}")
	reply, outcome := p.call(ctx, &pb.CheckRequest{Files: files}, true)
	if got := reply.(*pb.CheckResponse).GetFiles(); outcome != Answered ||
		got[0].GetStatus() != pb.FileStatus_FILE_STATUS_UNREADABLE ||
		got[1].GetStatus() != pb.FileStatus_FILE_STATUS_CHECKED {
		p.t.Errorf("%s: %v", outcome, got)
	}
	return "that file unreadable"
}

func unhealthyMachine() *pb.EvaluateMachineHealthRequest {
	now := timestamppb.New(time.Unix(1_800_000_000, 0))
	return &pb.EvaluateMachineHealthRequest{
		Now: now, Machine: &pb.McmMachine{
			Metadata: &pb.McmMetadata{Name: "worker-z1-a"},
			Status:   &pb.McmMachineStatus{CurrentStatus: &pb.McmCurrentStatus{Phase: "Unknown", LastUpdateTime: now}},
		},
		Node: &pb.McmNode{Status: &pb.McmNodeStatus{
			Conditions: []*pb.McmNodeCondition{{Type: "Ready", Status: "Unknown"}},
		}},
	}
}

// Batch is so many unhealthy Machines, each of which earns a long finding.
func Batch(machines int) *pb.BatchDecideRequest {
	one := testkit.Wrap(unhealthyMachine())
	return &pb.BatchDecideRequest{Requests: slices.Repeat([]*pb.DecisionRequest{one}, machines)}
}

func unreadReplies(ctx context.Context, p *Port, scale int) string {
	ignore := p.Ignorer(ctx, Batch(10_000/scale))
	waiting := 0
	for range 90 {
		gotReply := ignore()
		if gotReply {
			waiting++
		}
	}
	p.expect(ctx, Batch(20), Answered)
	p.expect(ctx, &pb.CheckRequest{Files: testkit.TextFiles("plan.json", testkit.Plan(5_000_000/scale))}, Answered)
	return fmt.Sprintf("%d got a reply and the rest were busy; other calls answered", waiting)
}

func stalledUploads(ctx context.Context, p *Port, scale int) string {
	for range 8 {
		p.Stall(ctx, 64<<20/scale, 1)
	}
	start := time.Now()
	p.expect(ctx, Batch(1000/min(scale, 2)), Answered)
	return fmt.Sprintf("a batch answered in %d ms", time.Since(start).Milliseconds())
}

func (p *Port) expectFindings(ctx context.Context, plan *pb.CheckRequest) {
	if reply, _ := p.expect(ctx, plan, Answered); reply.(*pb.CheckResponse).GetVerdict() != pb.Verdict_VERDICT_FAIL {
		p.t.Errorf("the plan's error was not found: %v", reply.(*pb.CheckResponse).GetFiles())
	}
}

// planAsText spares JSON the base64 that would take 50 MB past the limit on requests.
func planAsText(size int) *pb.CheckRequest {
	plan := &pb.InputFile{Name: "plan.json", Content: &pb.InputFile_Text{Text: testkit.Plan(size)}}
	return &pb.CheckRequest{Files: []*pb.InputFile{plan}}
}

func plansAtOnce(ctx context.Context, p *Port, scale int) string {
	plan := planAsText(20_000_000 / scale)
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() { p.expectFindings(ctx, plan) })
	}
	callers.Wait()
	return "all answered"
}

func largePlan(ctx context.Context, p *Port, scale int) string {
	p.expectFindings(ctx, planAsText(50_000_000/scale))
	return "answered"
}

func manyConditions(ctx context.Context, p *Port, scale int) string {
	req := unhealthyMachine()
	req.Settings = &pb.McmSettings{NodeConditions: new(strings.Join(numbered("Listed%d", 100_000/scale), ","))}
	for _, name := range numbered("Other%d", 100_000/scale) {
		condition := &pb.McmNodeCondition{Type: name, Status: "True"}
		req.Node.Status.Conditions = append(req.Node.Status.Conditions, condition)
	}
	start := time.Now()
	p.expect(ctx, req, Answered)
	return fmt.Sprintf("answered in %d ms", time.Since(start).Milliseconds())
}

// expectSaid checks one file of source, and wants the text in the reply.
func (p *Port) expectSaid(ctx context.Context, source, text string) {
	reply, _ := p.expect(ctx, &pb.CheckRequest{Files: testkit.TextFiles("main.tf", source)}, Answered)
	if !strings.Contains(fmt.Sprint(reply), text) {
		p.t.Errorf("the reply does not say %q: %v", text, reply)
	}
}

func deepSource(ctx context.Context, p *Port, scale int) string {
	// These leave the heap as large as it gets, so that little is left for stacks.
	cluster := "apiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\nmetadata: {name: a}\nspec:\n  cloudLabels:\n" +
		strings.Join(numbered("    key%07d: some-value\n", 240_000/scale), "")
	for range 2 {
		p.expect(ctx, &pb.CheckRequest{Files: testkit.TextFiles("cluster.yaml", cluster)}, Answered)
	}
	for source, says := range map[string]string{
		testkit.ClusterSource(strings.Repeat("!", 7800) + "true"):                         "limit of 100 levels",
		testkit.ClusterSource(strings.Repeat("(", 98) + "true" + strings.Repeat(")", 98)): "eks/",
		testkit.DeepestSource(): "limit of 300 levels",
	} {
		fortyAtOnce(func() { p.expectSaid(ctx, source, says) })
	}
	deepJSON := &pb.CheckRequest{Files: testkit.TextFiles("deep.json", strings.Repeat("[", 9900))}
	fortyAtOnce(func() { p.expect(ctx, deepJSON, Answered) })
	return "all answered"
}

func fortyAtOnce(call func()) {
	var callers sync.WaitGroup
	for range 40 {
		callers.Go(call)
	}
	callers.Wait()
}

func slowSource(ctx context.Context, p *Port, scale int) string {
	start := time.Now()
	p.expectSaid(ctx, testkit.ClusterSource(testkit.Heredoc(500_000/scale, 1)), "limit of one heredoc")
	p.expectSaid(ctx, testkit.ClusterSource("true")+strings.Repeat("a{\nb}\n", 170_000/scale), "not valid HCL")
	return fmt.Sprintf("both unreadable, in %d ms", time.Since(start).Milliseconds())
}

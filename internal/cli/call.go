package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/cli/report"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/platform/walk"
	"github.com/plumbline-k8s/plumbline/internal/service/answer"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
	"github.com/plumbline-k8s/plumbline/internal/transport/decode"
)

// method is one RPC: an empty request, and how to send it.
type method func() (request proto.Message, send func(context.Context, plumbline.Client) (proto.Message, error))

func methodOf[Request any, R interface {
	*Request
	proto.Message
}, Reply proto.Message](rpc func(plumbline.Client, context.Context, R, ...grpc.CallOption) (Reply, error)) method {
	return func() (proto.Message, func(context.Context, plumbline.Client) (proto.Message, error)) {
		request := R(new(Request))
		return request, func(ctx context.Context, client plumbline.Client) (proto.Message, error) {
			return rpc(client, ctx, request)
		}
	}
}

var methods = map[string]method{
	"ValidateNTH":                 methodOf(plumbline.Client.ValidateNTH),
	"ComputeControlPlaneReplicas": methodOf(plumbline.Client.ComputeControlPlaneReplicas),
	"PlanEKSComputeConfigUpdate":  methodOf(plumbline.Client.PlanEKSComputeConfigUpdate),
	"NormalizeKubeletConfig":      methodOf(plumbline.Client.NormalizeKubeletConfig),
	"PlanDisruption":              methodOf(plumbline.Client.PlanDisruption),
	"EvaluateMachineHealth":       methodOf(plumbline.Client.EvaluateMachineHealth),
	"BatchDecide":                 methodOf(plumbline.Client.BatchDecide),
	"Check":                       methodOf(plumbline.Client.Check),
	"PlanUpgrade":                 methodOf(plumbline.Client.PlanUpgrade),
	"ListNeededFiles":             methodOf(plumbline.Client.ListNeededFiles),
	"ListRules":                   methodOf(plumbline.Client.ListRules),
}

type callCommand struct {
	*backend
	failOn string
}

func newCall() *cobra.Command {
	c := &callCommand{}
	names := slices.Sorted(maps.Keys(methods))
	command := &cobra.Command{
		Use:   "call METHOD [FILE]",
		Short: "Make one RPC from a JSON or YAML request, and print the reply as JSON",
		Long: "Call reads the request from FILE, or from standard input. The methods are:\n\n  " +
			strings.Join(names, "\n  ") +
			"\n\nAs over the network, a reply with findings is a success, unless --fail-on says otherwise.",
		Example: "  plumbline call ValidateNTH examples/requests/nth.json\n" +
			"  plumbline call PlanDisruption change.json --fail-on warning",
		Args: cobra.RangeArgs(1, 2),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return names, cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveDefault
		},
		RunE: func(command *cobra.Command, args []string) error {
			i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, path.Base(args[0])) })
			if i < 0 {
				known := strings.Join(names, ", ")
				return fmt.Errorf("there is no method %s; the methods are %s", quote.Value(args[0]), known)
			}
			file := walk.StdinArgument
			if len(args) > 1 {
				file = args[1]
			}
			return c.run(command, names[i], file)
		},
	}
	command.Flags().SortFlags = false
	choiceFlag(command, &c.failOn, "fail-on", "least severity that exits 1", "never", "error", "warning")
	c.backend = newBackend(command.Flags())
	command.Flags().Var((*count)(&c.limits.Batch), limit.BatchFlag, "most requests in a batch")
	return command
}

func (c *callCommand) run(command *cobra.Command, name, file string) error {
	ctx := command.Context()
	data, err := c.readRequest(command, name, file)
	if err != nil {
		return withExitCode(exitCouldNotCheck, err)
	}
	request, send := methods[name]()
	if err := decode.Document(ctx, data, request, c.limits); err != nil {
		if _, exceeded := errors.AsType[*limit.Exceeded](err); exceeded {
			return withExitCode(exitCouldNotCheck, err)
		}
		return withExitCode(exitUsage, err)
	}
	client, err := c.connect()
	if err != nil {
		return err
	}
	defer func() { _ = client.Close() }() // the reply is in by then
	reply, err := send(ctx, client)
	if err != nil {
		return c.failure(err)
	}
	if err := report.Message(command.OutOrStdout(), reply); err != nil {
		return withExitCode(exitCouldNotCheck, err)
	}
	return c.gate(reply)
}

func (c *callCommand) readRequest(command *cobra.Command, name, file string) ([]byte, error) {
	if file != walk.StdinArgument {
		return walk.ReadFile(file, c.largestFile())
	}
	if name != "ListRules" {
		return walk.ReadAll(command.InOrStdin(), c.largestFile())
	}
	// The one method that needs no request.
	if !isTerminal(command.InOrStdin()) {
		data, err := walk.ReadAll(command.InOrStdin(), c.largestFile())
		if len(data) > 0 || err != nil {
			return data, err
		}
	}
	return []byte("{}"), nil
}

// gate gives the exit code that --fail-on asks for.
func (c *callCommand) gate(reply proto.Message) error {
	if c.failOn == "never" {
		return nil
	}
	answers := slices.Collect(answer.In(reply))
	switch reply := reply.(type) {
	case *pb.CheckResponse:
		answers = []answer.Answer{reply}
	case *pb.PlanUpgradeResponse:
		answers = []answer.Answer{reply}
	case *pb.BatchDecideResponse:
		if len(answers) < len(reply.GetDecisions()) {
			return withExitCode(exitCouldNotCheck, errors.New("a request of the batch was refused"))
		}
	}
	worst := pb.Verdict_VERDICT_PASS
	for _, a := range answers {
		worst = max(worst, a.GetVerdict())
	}
	switch {
	case worst == pb.Verdict_VERDICT_INCOMPLETE:
		return &exit{code: exitCouldNotCheck}
	case worst == pb.Verdict_VERDICT_FAIL, worst == pb.Verdict_VERDICT_WARN && c.failOn == "warning":
		return &exit{code: exitFindings}
	default:
		return nil
	}
}

package cli

import (
	"errors"
	"time"

	"github.com/spf13/pflag"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/service"
)

// checkOptions are the flags that become CheckOptions.
type checkOptions struct {
	options    pb.CheckOptions
	now        string
	conditions string
	// flagByField names the flag that gives each field of the options, so that a refusal can name it.
	flagByField map[string]string
	terraform   terraformFlags
}

func (o *checkOptions) register(flags *pflag.FlagSet) {
	o.flagByField = map[string]string{}
	o.textFlag(flags, &o.options.KopsVersion, "kopsVersion", "kops-version",
		"kOps `release` in use (default: the newest verified)")
	o.listFlag(flags, &o.options.InstanceGroups, "instanceGroups", "instance-group",
		"`names` that the planned kops update is limited to")
	o.listFlag(flags, &o.options.InstanceGroupRoles, "instanceGroupRoles", "instance-group-roles",
		"`roles` that it is limited to; kops reconcile starts with control-plane,apiserver")
	o.textFlag(flags, &o.options.AwsProviderVersion, "awsProviderVersion", "aws-provider-version",
		"hashicorp/aws `release` in use (default: from the lock file)")
	o.textFlag(flags, &o.options.GoogleProviderVersion, "googleProviderVersion", "google-provider-version",
		"hashicorp/google `release` in use (default: from the lock file)")
	o.terraform.register(flags)
	o.flagByField["terraform.varFiles"] = "var-file"
	o.textFlag(flags, &o.options.McmVersion, "mcmVersion", "mcm-version",
		"machine-controller-manager `release` in use (default: the newest verified)")
	o.textFlag(flags, &o.now, "now", "now",
		"`time` by which Machines and waivers are judged, in RFC 3339 (default: this machine's clock)")
	o.registerMCM(flags)
}

func (o *checkOptions) registerMCM(flags *pflag.FlagSet) {
	mcm := &pb.McmSettings{}
	o.options.McmSettings = mcm
	duration := func(value *string, field, flag, byDefault string) {
		o.textFlag(flags, value, "mcmSettings."+field, flag, "MCM's flag, a `duration` (default "+byDefault+")")
	}
	duration(&mcm.MachineHealthTimeout, "machineHealthTimeout", "machine-health-timeout", "10m")
	duration(&mcm.MachineCreationTimeout, "machineCreationTimeout", "machine-creation-timeout", "20m")
	duration(&mcm.MachineInplaceUpdateTimeout, "machineInplaceUpdateTimeout", "machine-inplace-update-timeout", "20m")
	duration(&mcm.MachineDrainTimeout, "machineDrainTimeout", "machine-drain-timeout", "2h")
	flags.StringVar(&o.conditions, "node-conditions", "",
		"MCM's flag, a `list` with commas "+
			"(default: KernelDeadlock, ReadonlyFilesystem, DiskPressure and NetworkUnavailable)")
	o.textFlag(flags, &mcm.SuspensionWarnAfter, "mcmSettings.suspensionWarnAfter", "suspension-warn-after",
		"warn of a health timeout that has been off for this `duration`; 0s never (default 24h)")
}

func (o *checkOptions) textFlag(flags *pflag.FlagSet, value *string, field, flag, usage string) {
	flags.StringVar(value, flag, "", usage)
	o.flagByField[field] = flag
}

func (o *checkOptions) listFlag(flags *pflag.FlagSet, values *[]string, field, flag, usage string) {
	flags.StringArrayVar(values, flag, nil, usage)
	o.flagByField[field] = flag
}

// build returns the options, or says which flag is wrong.
func (o *checkOptions) build(flags *pflag.FlagSet) (*pb.CheckOptions, error) {
	terraform, err := o.terraform.build(flags)
	if err != nil {
		return nil, err
	}
	o.options.Terraform = terraform
	now := time.Now()
	if o.now != "" {
		now, err = time.Parse(time.RFC3339, o.now)
		if err != nil {
			return nil, errors.New("--now must be a time such as 2026-09-14T10:00:00Z")
		}
	}
	o.options.Now = timestamppb.New(now)
	if flags.Changed("node-conditions") { // an empty list is a value
		o.options.McmSettings.NodeConditions = &o.conditions
	}
	if refusal, ok := errors.AsType[*rule.Refusal](service.ValidateOptions(&o.options)); ok {
		return nil, errors.New("--" + o.flagByField[refusal.Field] + " " + refusal.Reason)
	}
	return &o.options, nil
}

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
	options         pb.CheckOptions
	now, conditions string
	flagByField     map[string]string
	terraform       terraformFlags
}

func (o *checkOptions) register(flags *pflag.FlagSet) {
	o.options.McmSettings, o.flagByField = &pb.McmSettings{}, map[string]string{}
	text := func(value *string, field, flag, usage string) {
		flags.StringVar(value, flag, "", usage)
		o.flagByField[field] = flag
	}
	mcm := o.options.GetMcmSettings()
	text(&o.options.KopsVersion, "kopsVersion", "kops-version", "kOps `release` in use (default: the newest verified)")
	flags.StringArrayVar(&o.options.InstanceGroups, "instance-group", nil, "`names` that the planned kops update is limited to")
	flags.StringArrayVar(&o.options.InstanceGroupRoles, "instance-group-roles", nil,
		"`roles` that it is limited to; kops reconcile starts with control-plane,apiserver")
	o.flagByField["instanceGroups"], o.flagByField["instanceGroupRoles"] = "instance-group", "instance-group-roles"
	text(&o.options.AwsProviderVersion, "awsProviderVersion", "aws-provider-version",
		"hashicorp/aws `release` in use (default: from the lock file)")
	text(&o.options.GoogleProviderVersion, "googleProviderVersion", "google-provider-version",
		"hashicorp/google `release` in use (default: from the lock file)")
	o.terraform.register(flags)
	o.flagByField["terraform.varFiles"] = "var-file"
	text(&o.options.McmVersion, "mcmVersion", "mcm-version", "machine-controller-manager `release` in use (default: the newest verified)")
	text(&o.now, "now", "now", "`time` by which Machines and waivers are judged, in RFC 3339 (default: this machine's clock)")
	text(&mcm.MachineHealthTimeout, "mcmSettings.machineHealthTimeout", "machine-health-timeout", "MCM's flag, a `duration` (default 10m)")
	text(&mcm.MachineCreationTimeout, "mcmSettings.machineCreationTimeout", "machine-creation-timeout",
		"MCM's flag, a `duration` (default 20m)")
	text(&mcm.MachineInplaceUpdateTimeout, "mcmSettings.machineInplaceUpdateTimeout", "machine-inplace-update-timeout",
		"MCM's flag, a `duration` (default 20m)")
	text(&mcm.MachineDrainTimeout, "mcmSettings.machineDrainTimeout", "machine-drain-timeout", "MCM's flag, a `duration` (default 2h)")
	flags.StringVar(&o.conditions, "node-conditions", "",
		"MCM's flag, a `list` (default KernelDeadlock,ReadonlyFilesystem,DiskPressure,NetworkUnavailable)")
	text(&mcm.SuspensionWarnAfter, "mcmSettings.suspensionWarnAfter", "suspension-warn-after",
		"warn of a health timeout that has been off for this `duration`; 0s never (default 24h)")
}

func (o *checkOptions) build(flags *pflag.FlagSet) (*pb.CheckOptions, error) {
	var err error
	if o.options.Terraform, err = o.terraform.build(flags); err != nil {
		return nil, err
	}
	now := time.Now()
	if o.now != "" {
		if now, err = time.Parse(time.RFC3339, o.now); err != nil {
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

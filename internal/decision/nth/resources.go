package nth

// The CPU and memory of NTH's container.

import (
	"cmp"
	"math/big"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

var (
	tenCores    = big.NewRat(10, 1)
	oneMebibyte = big.NewRat(1<<20, 1)
)

func (v *validation) checkQuantities() {
	if v.written == nil || cmp.Or(v.written.CpuRequest, v.written.MemoryRequest, v.written.MemoryLimit) == nil {
		return // the defaults are sound
	}
	cpu := v.readQuantity("cpuRequest", v.spec.CpuRequest, defaultCPURequest)
	request := v.readQuantity("memoryRequest", v.spec.MemoryRequest, defaultMemoryRequest)
	limit := v.readQuantity("memoryLimit", v.spec.MemoryLimit, "128Mi")
	if v.mode == disabled {
		return
	}

	if request != nil && limit != nil && limit.Cmp(request) < 0 {
		v.findings.Add(memoryLimitBelowRequest, blockField+".memoryLimit",
			"Kubernetes will refuse NTH's pod, so no node will be drained: "+
				"memoryLimit "+quote.Value(v.spec.GetMemoryLimit())+
				" is below memoryRequest "+quote.Value(v.spec.GetMemoryRequest())+".",
			rule.Say("Raise memoryLimit.").Sets(rule.AtFault, v.spec.GetMemoryRequest()),
			rule.Or(rule.Say("Lower memoryRequest.").Sets(blockField+".memoryRequest", v.spec.GetMemoryLimit())))
	}
	if cpu != nil && cpu.Cmp(tenCores) >= 0 {
		v.findings.Add(quantityUnit, blockField+".cpuRequest",
			"cpuRequest "+quote.Value(v.spec.GetCpuRequest())+" asks for ten or more whole cores, "+
				"so NTH's pod may never be scheduled.",
			rule.Say("If you meant millicores, add the unit, as in cpuRequest: 50m.").Sets(rule.AtFault, "50m"))
	}
	if request != nil && request.Sign() > 0 && request.Cmp(oneMebibyte) < 0 {
		v.findings.Add(quantityUnit, blockField+".memoryRequest",
			"memoryRequest "+quote.Value(v.spec.GetMemoryRequest())+
				" reserves less than 1Mi for NTH's pod: a bare number is bytes, and m is thousandths of a byte.",
			rule.Say("If you meant mebibytes, write Mi, as in memoryRequest: 64Mi.").Sets(rule.AtFault, "64Mi"))
	}
}

// readQuantity returns nil unless the key holds a quantity that the other rules can use.
func (v *validation) readQuantity(key string, text *string, example string) *big.Rat {
	if text == nil {
		return nil
	}
	q := parseQuantity(*text)
	switch {
	case q == nil:
		v.findings.Add(quantityInvalid, blockField+"."+key,
			"kOps will refuse this cluster: "+key+" "+quote.Value(*text)+" is not a Kubernetes quantity.",
			rule.Say("Write it like "+key+": "+example+".").Sets(rule.AtFault, example))
	case q.Sign() >= 0:
		return q
	case v.mode != disabled:
		v.findings.Add(quantityInvalid, blockField+"."+key,
			"Kubernetes will refuse NTH's pod: "+key+" "+quote.Value(*text)+" is negative.",
			rule.Say("Write it like "+key+": "+example+".").Sets(rule.AtFault, example))
	}
	return nil
}

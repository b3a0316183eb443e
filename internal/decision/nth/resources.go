package nth

// The CPU and memory of NTH's container.

import "github.com/plumbline-k8s/plumbline/internal/text/quote"

var (
	tenCores, _    = parseQuantity("10")
	oneMebibyte, _ = parseQuantity("1Mi")
	noQuantity     = quantity{}
)

func (v *validation) checkQuantities() {
	if v.written == nil || v.written.CpuRequest == nil && v.written.MemoryRequest == nil && v.written.MemoryLimit == nil {
		return // the defaults are sound
	}
	cpu, cpuOK := v.readQuantity("cpuRequest", v.spec.CpuRequest, defaultCPURequest)
	request, requestOK := v.readQuantity("memoryRequest", v.spec.MemoryRequest, defaultMemoryRequest)
	limit, limitOK := v.readQuantity("memoryLimit", v.spec.MemoryLimit, "128Mi")
	if v.mode == disabled {
		return
	}

	if requestOK && limitOK && limit.less(request) {
		v.findings.Add(memoryLimitBelowRequest, blockField+".memoryLimit",
			"Kubernetes will refuse NTH's pod, so no node will be drained: memoryLimit "+quote.Value(v.spec.GetMemoryLimit())+
				" is below memoryRequest "+quote.Value(v.spec.GetMemoryRequest())+".",
			"Raise memoryLimit, or lower memoryRequest.")
	}
	if cpuOK && !cpu.less(tenCores) {
		v.findings.Add(quantityUnit, blockField+".cpuRequest",
			"cpuRequest "+quote.Value(v.spec.GetCpuRequest())+" asks for ten or more whole cores, so NTH's pod may never be scheduled.",
			"If you meant millicores, add the unit, as in cpuRequest: 50m.")
	}
	if requestOK && request != noQuantity && request.less(oneMebibyte) {
		v.findings.Add(quantityUnit, blockField+".memoryRequest",
			"memoryRequest "+quote.Value(v.spec.GetMemoryRequest())+" reserves less than 1Mi for NTH's pod: a bare number is bytes, and m is thousandths of a byte.",
			"If you meant mebibytes, write Mi, as in memoryRequest: 64Mi.")
	}
}

// readQuantity reports whether the key holds a quantity that the other rules can use.
func (v *validation) readQuantity(key string, text *string, example string) (quantity, bool) {
	if text == nil {
		return noQuantity, false
	}
	q, parses := parseQuantity(*text)
	switch {
	case !parses:
		v.findings.Add(quantityInvalid, blockField+"."+key,
			"kOps will refuse this cluster: "+key+" "+quote.Value(*text)+" is not a Kubernetes quantity.",
			"Write it like "+key+": "+example+".")
	case q.negative && v.mode != disabled:
		v.findings.Add(quantityInvalid, blockField+"."+key,
			"Kubernetes will refuse NTH's pod: "+key+" "+quote.Value(*text)+" is negative.",
			"Write it like "+key+": "+example+".")
	}
	return q, parses && !q.negative
}

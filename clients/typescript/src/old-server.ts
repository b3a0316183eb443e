// Refusing the answer of a server that has ignored a part of the request, since it is too old to know it.

import { Code } from "@connectrpc/connect";
import { PlumblineError } from "./error.js";
import type { CheckRequest, CheckResponse } from "./gen/plumbline/v1/check_pb.js";

/** Such a server would pass a change that it has not judged, or waive every finding of a rule. */
export function refuseIfOutdated(request: CheckRequest, response: CheckResponse): void {
  if (request.base && !response.scope) {
    throw new PlumblineError(Code.Unimplemented, "the server is too old to judge a change; upgrade it");
  }
  const waivesBlindly = response.findings.some(({ waiverReason, fingerprint }) => waiverReason && !fingerprint);
  if (waivesBlindly && request.waivers.some(({ fingerprint }) => fingerprint)) {
    throw new PlumblineError(Code.Unimplemented, "the server is too old to know a waiver's fingerprint; upgrade it");
  }
}

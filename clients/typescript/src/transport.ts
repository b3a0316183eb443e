import { setTimeout as sleep } from "node:timers/promises";
import { Code, ConnectError, type Transport } from "@connectrpc/connect";
import { fromConnectError, isBusy, PlumblineError } from "./error.js";
import type { Target } from "./options.js";
import type { Replica, Replicas } from "./replicas.js";

// The waits double, and add up to about three seconds: enough for a replica to restart.
const attempts = 7;
const firstWaitMs = 50;
// A busy server is tried until the deadline, at least this often.
const longestWaitMs = 2000;

/** Adds the token, a deadline and retries. Every RPC is a pure function, so any of them may be repeated. */
export function retryingTransport(target: Target, replicas: Replicas): Transport {
  return {
    async unary(method, signal, timeoutMs, header, input, contextValues) {
      if (!target.takesFiles && (hasFiles(input) || ("base" in input && hasFiles(input.base)))) {
        const refusal = "refusing to send files in clear beyond loopback: use TLS, or cleartextFiles";
        throw new PlumblineError(Code.FailedPrecondition, refusal);
      }
      const deadline = Date.now() + (timeoutMs ?? target.timeoutMs);
      const headers = new Headers(header);
      if (target.token) {
        headers.set("authorization", `Bearer ${target.token}`);
      }
      for (let attempt = 1; ; attempt++) {
        let replica: Replica | undefined;
        try {
          replica = await replicas.next();
          const left = Math.max(Math.ceil(deadline - Date.now()), 1);
          return await replica.transport.unary(method, signal, left, headers, input, contextValues);
        } catch (thrown) {
          const error = ConnectError.from(thrown);
          const busy = isBusy(error);
          if (signal?.aborted || !(busy || isUnavailable(error))) {
            throw fromConnectError(error, signal?.aborted ? Code.Canceled : error.code);
          }
          const another = !busy && replica !== undefined && replicas.failed(replica);
          const backoff = Math.min(firstWaitMs * 2 ** (attempt - 1), longestWaitMs);
          const wait = another ? 0 : backoff * (0.8 + 0.4 * Math.random());
          if ((!busy && attempt >= attempts) || Date.now() + wait >= deadline) {
            throw fromConnectError(error, busy ? error.code : Code.Unavailable);
          }
          await sleep(wait, undefined, { signal }).catch(() => undefined); // the next attempt reports an abort
        }
      }
    },
    stream() {
      throw new PlumblineError(Code.Unimplemented, "DecisionService has no streams");
    },
  };
}

/** Connect gives a broken connection several codes, where gRPC's own libraries say UNAVAILABLE. */
function isUnavailable(error: ConnectError): boolean {
  const fromServer = error.metadata.has("grpc-status");
  const broken = [Code.Aborted, Code.Canceled, Code.Internal, Code.Unknown].includes(error.code);
  return error.code === Code.Unavailable || (broken && !fromServer && !error.rawMessage.startsWith("serialize"));
}

function hasFiles(message: unknown): boolean {
  const files = typeof message === "object" && message !== null && "files" in message ? message.files : undefined;
  return Array.isArray(files) && files.length > 0;
}

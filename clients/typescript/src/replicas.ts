import dns, { type LookupAddress } from "node:dns";
import type { LookupFunction } from "node:net";
import { Code, ConnectError, type Transport } from "@connectrpc/connect";
import { createGrpcTransport, Http2SessionManager } from "@connectrpc/connect-node";
import type { Target } from "./options.js";

const maxMessageBytes = 64 << 20;
const resolveEveryMs = 30_000;
const avoidForMs = 2_000;
// Node fails the calls of a connection that it takes to hold more than this, by default 10. Uploads that a busy server
// refused half way keep counting. The figure reserves nothing.
const maxSessionMegabytes = 1 << 30;

export interface Replica {
  transport: Transport;
  session: Http2SessionManager;
  avoidUntil: number;
}

/** One connection to each address of a name. Connect's own transport would keep to the first. */
export class Replicas {
  readonly #target: Target;
  #byAddress = new Map<string, Replica>();
  #resolving: Promise<void> | undefined;
  #resolvedAt = 0;
  #turn = 0;

  constructor(target: Target) {
    this.#target = target;
  }

  /** Takes the replicas in turn, passing over those that failed lately unless all did. */
  async next(): Promise<Replica> {
    if (this.#resolving === undefined || Date.now() - this.#resolvedAt > resolveEveryMs) {
      this.#resolvedAt = Date.now();
      this.#resolving = this.#resolve();
    }
    await this.#resolving;
    const trusted = this.#trusted();
    const candidates = trusted.length > 0 ? trusted : [...this.#byAddress.values()];
    const replica = candidates[this.#turn++ % candidates.length];
    if (replica === undefined) {
      this.#resolving = undefined;
      throw new ConnectError(`${this.#target.host} does not resolve`, Code.Unavailable);
    }
    return replica;
  }

  /** Notes a failure, and says whether another replica is worth trying at once. */
  failed(replica: Replica): boolean {
    replica.avoidUntil = Date.now() + avoidForMs;
    this.#resolving = undefined; // its address may have gone
    return this.#trusted().length > 0;
  }

  close(): void {
    for (const { session } of this.#byAddress.values()) {
      session.abort();
    }
  }

  #trusted(): Replica[] {
    return [...this.#byAddress.values()].filter((replica) => replica.avoidUntil <= Date.now());
  }

  async #resolve(): Promise<void> {
    const found = await dns.promises.lookup(this.#target.host, { all: true }).catch(() => []);
    if (found.length > 0) {
      // A dropped replica finishes its calls, and its session then closes for being idle.
      this.#byAddress = new Map(found.map((at) => [at.address, this.#byAddress.get(at.address) ?? this.#open(at)]));
    }
  }

  #open(at: LookupAddress): Replica {
    const { baseUrl, pem } = this.#target;
    // The URL keeps the name, which certificates and proxies need; only the look-up is pinned.
    const lookup: LookupFunction = (_host, options, done) =>
      process.nextTick(() => (options.all ? done(null, [at]) : done(null, at.address, at.family)));
    const options = { ...pem, lookup, maxSessionMemory: maxSessionMegabytes };
    const session = new Http2SessionManager(baseUrl, { idleConnectionTimeoutMs: 60_000 }, options);
    const transport = createGrpcTransport({
      baseUrl,
      sessionManager: session,
      readMaxBytes: maxMessageBytes,
      writeMaxBytes: maxMessageBytes,
    });
    return { transport, session, avoidUntil: 0 };
  }
}

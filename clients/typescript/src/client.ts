import { create, type DescMethod, type MessageShape, toBinary } from "@bufbuild/protobuf";
import { timestampNow } from "@bufbuild/protobuf/wkt";
import { type CallOptions, createClient } from "@connectrpc/connect";
import { type Inputs, readInputs } from "./files.js";
import { type Decision, type DecisionRequest, DecisionRequestSchema } from "./gen/plumbline/v1/batch_pb.js";
import {
  type CheckOptions,
  CheckOptionsSchema,
  type CheckRequest,
  CheckRequestSchema,
  type CheckResponse,
  type InputFile,
} from "./gen/plumbline/v1/check_pb.js";
import { DecisionService } from "./gen/plumbline/v1/service_pb.js";
import { type PlanUpgradeResponse, UpgradeTargetsSchema } from "./gen/plumbline/v1/upgrade_pb.js";
import { type Input, read } from "./messages.js";
import { refuseIfOutdated } from "./old-server.js";
import { type ConnectOptions, targetOf } from "./options.js";
import { Replicas } from "./replicas.js";
import { retryingTransport } from "./transport.js";

type AnyRequest = Input<typeof DecisionRequestSchema>;

type Methods = typeof DecisionService.method;
type Call<Method extends DescMethod> = (
  request: Input<Method["input"]>,
  call?: CallOptions,
) => Promise<MessageShape<Method["output"]>>;
type Calls = { [Name in keyof Methods]: Call<Methods[Name]> };

/** Every RPC of DecisionService, and conveniences. A failed call rejects with a PlumblineError, and an unknown key with a TypeError. */
export interface Client extends Calls {
  /** Makes any number of decisions, of any kinds, and returns them in order. The options are for each batch. */
  decideAll(requests: Iterable<AnyRequest>, call?: CallOptions): Promise<Decision[]>;
  /**
   * Checks files and folders as `plumbline check` does. `now` defaults to this machine's clock.
   *
   * A file that is found is sent only if it is of a kind that Plumbline reads. Terraform's source, variable files and
   * state hold secrets: those that are not named are sent only if the options have a Terraform mode.
   */
  checkPaths(
    paths: readonly string[],
    options?: Input<typeof CheckOptionsSchema>,
    call?: CallOptions,
  ): Promise<CheckResponse>;
  /** Is `checkPaths` for a change. `baseDir` is a folder that stands for the working folder as it was. */
  checkChange(
    baseDir: string,
    paths: readonly string[],
    options?: Input<typeof CheckOptionsSchema>,
    call?: CallOptions,
  ): Promise<CheckResponse>;
  /** Compares releases as `plumbline upgrade` does, for the files that `checkPaths` would send. */
  planUpgradePaths(
    paths: readonly string[],
    options?: Input<typeof CheckOptionsSchema>,
    targets?: Input<typeof UpgradeTargetsSchema>,
    call?: CallOptions,
  ): Promise<PlanUpgradeResponse>;
  /** Ends the connections. Idle ones don't keep Node from exiting. */
  close(): void;
}

/** Returns a client of every address of "host:port". The first call connects. */
export function connect(address = "localhost:50051", options: ConnectOptions = {}): Client {
  const target = targetOf(address, options);
  const replicas = new Replicas(target);
  const rpc = createClient(DecisionService, retryingTransport(target, replicas));
  const calls = DecisionService.methods.map((method): [string, Call<DescMethod>] => {
    const send = rpc[method.localName as keyof Methods] as Call<DescMethod>;
    return [method.localName, async (request, call) => send(read(method.input, request), call)];
  });
  const readPaths = async (
    baseDir: string | undefined,
    paths: readonly string[],
    given?: Input<typeof CheckOptionsSchema>,
    call?: CallOptions,
  ): Promise<Inputs & { options: CheckOptions }> => {
    const options = read(CheckOptionsSchema, given);
    options.now ??= timestampNow();
    const terraform = options.terraform ?? {};
    const ask = (files: InputFile[]) => rpc.listNeededFiles({ files, options: { terraform } }, call);
    return { ...(await readInputs(paths, baseDir, options.terraform, ask)), options };
  };
  const check = async (request: CheckRequest, call?: CallOptions): Promise<CheckResponse> => {
    const response = await rpc.check(request, call);
    refuseIfOutdated(request, response);
    return response;
  };
  return {
    ...(Object.fromEntries(calls) as unknown as Calls),
    check: async (request, call) => check(read(CheckRequestSchema, request), call),
    async decideAll(requests, call) {
      const decisions: Decision[] = [];
      for (const batch of batches(requests)) {
        decisions.push(...(await rpc.batchDecide({ requests: batch }, call)).decisions);
      }
      return decisions;
    },
    checkPaths: async (paths, options, call) => rpc.check(await readPaths(undefined, paths, options, call), call),
    async checkChange(baseDir, paths, options, call) {
      if (!baseDir) {
        throw new TypeError("baseDir is empty");
      }
      return check(create(CheckRequestSchema, await readPaths(baseDir, paths, options, call)), call);
    },
    async planUpgradePaths(paths, options, givenTargets, call) {
      const targets = read(UpgradeTargetsSchema, givenTargets);
      return rpc.planUpgrade({ ...(await readPaths(undefined, paths, options, call)), targets }, call);
    },
    close: () => replicas.close(),
  };
}

// Batches stay well inside a server's limits, so that each is quick and cheap to retry.
const batchCount = 1000;
const batchBytes = 4 << 20;

function* batches(requests: Iterable<AnyRequest>): Generator<DecisionRequest[]> {
  let batch: DecisionRequest[] = [];
  let size = 0;
  for (const init of requests) {
    const request = read(DecisionRequestSchema, init);
    const bytes = toBinary(DecisionRequestSchema, request).length;
    if (batch.length === batchCount || (batch.length > 0 && size + bytes > batchBytes)) {
      yield batch;
      [batch, size] = [[], 0];
    }
    batch.push(request);
    size += bytes;
  }
  if (batch.length > 0) {
    yield batch;
  }
}

// Requests from the plain objects that callers hold: parsed YAML or JSON, or an SDK's models.

import {
  create,
  type DescField,
  type DescMessage,
  fromJson,
  type JsonObject,
  type JsonValue,
  type MessageShape,
  ScalarType,
} from "@bufbuild/protobuf";
import { timestampFromDate } from "@bufbuild/protobuf/wkt";
import {
  EKSClusterConfigSchema,
  type PlanEKSComputeConfigUpdateRequest,
  PlanEKSComputeConfigUpdateRequestSchema,
} from "./gen/plumbline/v1/eks_pb.js";
import {
  type NormalizeKubeletConfigRequest,
  NormalizeKubeletConfigRequestSchema,
} from "./gen/plumbline/v1/kubelet_pb.js";
import {
  type EvaluateMachineHealthRequest,
  EvaluateMachineHealthRequestSchema,
  type MaintenanceMethod,
  McmMachineSchema,
  McmNodeSchema,
} from "./gen/plumbline/v1/machine_pb.js";
import { type Input, read } from "./messages.js";

/** What stands round a Machine. Give `node` or `nodeMissing`. */
export interface MachineContext {
  node?: object;
  /** True only if the Node was looked up and does not exist: a failed lookup is not a missing Node. */
  nodeMissing?: boolean;
  /** The other Machines of its MachineDeployment. */
  siblings?: readonly object[];
  /** The default is this machine's clock. */
  now?: Date;
  /** With one, the reply has a maintenance plan. */
  maintenanceMethod?: MaintenanceMethod;
}

/** Builds a request from a Gardener Machine, as Kubernetes returns it. */
export function machineRequest(machine: object, context: MachineContext): EvaluateMachineHealthRequest {
  const node = context.node ? convert(McmNodeSchema, context.node) : undefined;
  if (node && !node.metadata?.name) {
    // An empty object, or a response's wrapper, would pass for an unhealthy Node.
    throw new TypeError("node has no metadata.name, so it is not a Node that was found");
  }
  return create(EvaluateMachineHealthRequestSchema, {
    machine: convert(McmMachineSchema, machine),
    node,
    nodeMissing: context.nodeMissing,
    maintenanceMethod: context.maintenanceMethod,
    now: timestampFromDate(context.now ?? new Date()),
    siblings: context.siblings?.map((other) => {
      const { metadata, status } = convert(McmMachineSchema, other);
      const current = status?.currentStatus;
      return { name: metadata?.name, phase: current?.phase, preserveExpiryTime: current?.preserveExpiryTime };
    }),
  });
}

/** Builds a request from the output of DescribeCluster, or the cluster in it, and the settings wanted. */
export function eksRequest(
  description: object,
  desired: Input<typeof EKSClusterConfigSchema>,
): PlanEKSComputeConfigUpdateRequest {
  const outer = plain(description);
  const inner = member(outer, "cluster");
  const cluster = isObject(inner) ? inner : outer;
  const name = member(cluster, "name");
  if (typeof name !== "string" || name === "") {
    throw new TypeError("description has no cluster name, so it is not the output of DescribeCluster");
  }
  const current = convert(EKSClusterConfigSchema, cluster);
  return create(PlanEKSComputeConfigUpdateRequestSchema, {
    name,
    current,
    desired: desired && read(EKSClusterConfigSchema, desired),
  });
}

/** Builds a request from kubelet blocks in any spelling. Of a whole node pool, only that block is kept. */
export function kubeletRequest(desired?: object, observed?: object): NormalizeKubeletConfigRequest {
  return create(NormalizeKubeletConfigRequestSchema, {
    desired: desired && onlyKubelet(plain(desired)),
    observed: observed && onlyKubelet(plain(observed)),
  });
}

/** Drops what stands beside the wrappers that the service enters: a node's metadata can hold secrets. */
function onlyKubelet(block: JsonObject): JsonObject {
  for (const wrapper of ["config", "nodeconfig", "kubeletconfig", "nodekubeletconfig"]) {
    const key = Object.keys(block).find((candidate) => fold(candidate) === wrapper);
    if (key !== undefined) {
      const value = block[key] ?? null;
      const inner = Array.isArray(value) && value.length === 1 ? (value[0] ?? null) : value;
      const isNodeConfig = isObject(inner) && !wrapper.includes("kubelet");
      return { [key]: isNodeConfig ? { kubeletConfig: member(inner, "kubeletconfig") } : inner };
    }
  }
  return block;
}

/** Turns Dates into text and class instances into plain objects. */
function plain(object: object): JsonObject {
  return JSON.parse(JSON.stringify(object));
}

function isObject(value: JsonValue): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function fold(key: string): string {
  return key.replaceAll("_", "").toLowerCase();
}

function member(object: JsonObject, foldedKey: string): JsonValue {
  return Object.entries(object).find(([key]) => fold(key) === foldedKey)?.[1] ?? null;
}

function convert<Desc extends DescMessage>(schema: Desc, object: object): MessageShape<Desc> {
  return fromJson(schema, prune(plain(object), schema));
}

/** Keeps the members that the message has. */
function prune(object: JsonObject, schema: DescMessage): JsonObject {
  return Object.fromEntries(
    schema.fields.map((field) => [field.jsonName, pruneValue(member(object, fold(field.name)), field)]),
  );
}

// It repeats the whole object, whatever that holds.
const lastApplied = "kubectl.kubernetes.io/last-applied-configuration";

function pruneValue(value: JsonValue, field: DescField): JsonValue {
  if (Array.isArray(value)) {
    return value.map((item) => pruneValue(item, field));
  }
  if (typeof value === "boolean" && field.scalar === ScalarType.STRING) {
    return value ? "True" : "False"; // what YAML makes of a condition's unquoted True
  }
  if (isObject(value) && field.fieldKind === "map") {
    const kept = Object.entries(value).filter(([key, text]) => key !== lastApplied && text !== null);
    return Object.fromEntries(kept.map(([key, text]) => [key, String(text)]));
  }
  return isObject(value) && field.message ? prune(value, field.message) : value;
}

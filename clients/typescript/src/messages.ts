// Messages from what callers write, and JSON from what they get.

import {
  create,
  createRegistry,
  type DescField,
  type DescMessage,
  enumFromJson,
  fromJson,
  type JsonObject,
  type Message,
  type MessageInitShape,
  type MessageJsonType,
  type MessageShape,
  toJson as messageToJson,
  ScalarType,
} from "@bufbuild/protobuf";
import { base64Decode } from "@bufbuild/protobuf/wire";
import { DurationSchema, StructSchema, TimestampSchema } from "@bufbuild/protobuf/wkt";
import { DecisionService } from "./gen/plumbline/v1/service_pb.js";

/** A message as protobuf-es shapes it, or as its JSON does. */
export type Input<Desc extends DescMessage> = MessageInitShape<Desc> | MessageJsonType<Desc>;

type Members = Record<string, unknown>;

/** Throws a TypeError for an unknown key, which protobuf-es would drop, and the verdict be for another request. */
export function read<Desc extends DescMessage>(schema: Desc, input: Input<Desc> | undefined): MessageShape<Desc> {
  return create(schema, readMembers(schema, input ?? {}, schema.name) as MessageInitShape<Desc>);
}

function membersOf(value: unknown, path: string): [string, unknown][] {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new TypeError(`${path} must be an object`);
  }
  return Object.entries(value).filter(([, member]) => member !== undefined && member !== null);
}

function readMembers(schema: DescMessage, input: unknown, path: string): Members {
  const members: Members = {};
  for (const [written, given] of membersOf(input, path).filter(([key]) => !key.startsWith("$"))) {
    const isOneof = schema.oneofs.some((oneof) => oneof.localName === written);
    const { case: key, value } = isOneof
      ? (given as { case?: string; value?: unknown })
      : { case: written, value: given };
    if (key === undefined) {
      continue;
    }
    const field = schema.fields.find(({ localName, jsonName, name }) => [localName, jsonName, name].includes(key));
    if (field === undefined) {
      throw new TypeError(`${path}.${key} is not a field of ${schema.name}`);
    }
    const slot = field.oneof?.localName ?? field.localName;
    if (slot in members) {
      throw new TypeError(`${path}.${key} is given twice, or beside another of its kind`);
    }
    const converted = readField(field, value, `${path}.${key}`);
    members[slot] = field.oneof ? { case: field.localName, value: converted } : converted;
  }
  return members;
}

function readField(field: DescField, value: unknown, path: string): unknown {
  if (field.fieldKind === "map") {
    const members = membersOf(value, path).map(([key, member]) => [key, readValue(field, member, `${path}.${key}`)]);
    return Object.fromEntries(members);
  }
  if (field.fieldKind !== "list") {
    return readValue(field, value, path);
  }
  if (!Array.isArray(value)) {
    throw new TypeError(`${path} must be an array`);
  }
  return value.map((item, i) => readValue(field, item, `${path}[${i}]`));
}

const writtenAsText: DescMessage[] = [TimestampSchema, DurationSchema];

function readValue(field: DescField, value: unknown, path: string): unknown {
  const { message } = field;
  if (message === undefined) {
    if (field.enum && typeof value === "string") {
      return enumFromJson(field.enum, value);
    }
    return field.scalar === ScalarType.BYTES && typeof value === "string" ? base64Decode(value) : value;
  }
  if (message.typeName === StructSchema.typeName) {
    return value;
  }
  const text = value instanceof Date ? value.toISOString() : value;
  if (typeof text === "string" && writtenAsText.some(({ typeName }) => typeName === message.typeName)) {
    return fromJson(message, text);
  }
  return readMembers(message, value, path);
}

const { file } = DecisionService;
const schemas = createRegistry(...file.dependencies, ...file.dependencies.flatMap((imported) => imported.dependencies));

/** Gives a reply, or any message in one, as the server's JSON routes would. */
export function toJson(message: Message): JsonObject {
  const schema = schemas.getMessage(message.$typeName);
  if (schema === undefined) {
    throw new TypeError("toJson takes a message of Plumbline's, such as a reply");
  }
  return messageToJson(schema, message, { alwaysEmitImplicit: true }) as JsonObject;
}

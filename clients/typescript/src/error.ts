import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import { Code, type ConnectError } from "@connectrpc/connect";

/** A call that failed. A bad configuration is no error: it is an answer, with findings. */
export class PlumblineError extends Error {
  override readonly name = "PlumblineError";
  readonly code: Code;
  /** Path of the request's field at fault, if the code is InvalidArgument and one is. */
  readonly field: string;

  constructor(code: Code, message: string, field = "", options?: ErrorOptions) {
    super(`${Code[code]}: ${message}`, options);
    this.code = code;
    this.field = field;
  }
}

export function fromConnectError(error: ConnectError, code: Code): PlumblineError {
  let field = "";
  for (const detail of error.details) {
    if ("type" in detail && detail.type === "google.rpc.BadRequest") {
      field = new TextDecoder().decode(firstField(firstField(detail.value)));
    }
  }
  return new PlumblineError(code, error.rawMessage, field, { cause: error });
}

/** Tells a server's load from a request that is too large, which has the same code. */
export function isBusy(error: ConnectError): boolean {
  return error.details.some(
    (detail) =>
      "type" in detail &&
      detail.type === "google.rpc.ErrorInfo" &&
      new TextDecoder().decode(firstField(detail.value)) === "SERVER_BUSY",
  );
}

/** Reads field 1 by its number, which spares the package a copy of google.rpc's protos. */
function firstField(message: Uint8Array): Uint8Array {
  for (const reader = new BinaryReader(message); reader.pos < reader.len; ) {
    const [number, type] = reader.tag();
    if (number === 1 && type === WireType.LengthDelimited) {
      return reader.bytes();
    }
    reader.skip(type, number);
  }
  return new Uint8Array();
}

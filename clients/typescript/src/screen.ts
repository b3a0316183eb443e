// Keeping from a server what the check does not need.

import { create } from "@bufbuild/protobuf";
import { type InputFile, OpenFailureSchema } from "./gen/plumbline/v1/check_pb.js";
import { table } from "./marks.gen.js";
import { Document, splitDocuments } from "./marks.js";

/** Says whether a found file is worth forgetting at once, since nothing of it would be sent. */
export function isLargeAndUnrelated(name: string, data: Buffer): boolean {
  const isOfUse = (document: Buffer) => ["ours", "mixed", "state"].includes(new Document(name, document).kind());
  return data.length > table.largestNeededFile && ![...splitDocuments(data)].some(isOfUse);
}

/** Leaves of a found file only the documents that Plumbline reads, and of a named one all but its credentials. */
export function screen(name: string, data: Buffer, discovered: boolean, inChart: boolean): InputFile["content"] {
  const sent = Buffer.from(data);
  for (const document of splitDocuments(sent)) {
    const kind = new Document(name, document, inChart).kind();
    if (kind === "mixed" && discovered) {
      const failure = { problem: table.texts.mixedProblem, remedy: table.texts.mixedRemedy };
      return { case: "openFailure", value: create(OpenFailureSchema, failure) };
    }
    if (kind === "secret" || (kind !== "ours" && discovered)) {
      // No YAML begins with @, so a damaged file stays as unreadable as it is.
      blank(document, kind === "damaged" ? "@" : " ");
    }
  }
  if (!/[^ \t\r\n]/.test(data.toString("latin1"))) {
    return { case: "data", value: data };
  }
  if (!sent.equals(data) && !/[^-.@ \t\r\n]/.test(sent.toString("latin1"))) {
    return { case: "skipReason", value: table.texts.notOurs };
  }
  return { case: "data", value: sent };
}

/** Keeps a document's size and its number of lines, so that places and fixes are true of the real file. */
function blank(document: Buffer, filler: string): void {
  const lines = document.filter((byte) => byte === 0x0a).length;
  document.fill(filler);
  document.subarray(0, 1).fill(" ");
  document.fill("\n", document.length - lines);
}

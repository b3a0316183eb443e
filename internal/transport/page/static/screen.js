// Keeping from the server what the check does not need.

import { areEqual, asContent, bytewise, lineFeed } from "./bytes.js";
import { isYAMLOrJSON, MarkedText, splitDocuments } from "./marks.js";
import { baseName, folderOf } from "./paths.js";
import { table } from "./served.js";

/** @typedef {import("./types.js").Bytes} Bytes */

const mixedRemedy = "Move the secret to a file of its own. To send it even so, add the file by itself.";

/**
 * Gives the files as they may be sent.
 * @param {import("./collect.js").Collected[]} files
 * @returns {import("./types.js").InputFile[]}
 */
export function screenFiles(files) {
  const charts = files.filter(({ path }) => baseName(path) === table.chartFile).map(({ path }) => folderOf(path));
  return files.map(({ path, role, discovered, content }) => {
    if (!(content instanceof Uint8Array)) {
      return { name: path, discovered, ...content };
    }
    if (role !== "document" || !isYAMLOrJSON(path)) {
      return { name: path, discovered, ...asContent(content) };
    }
    const inChart = charts.some((folder) => folder === "." || path.startsWith(`${folder}/`));
    return { name: path, discovered, ...screen(path, content, discovered, inChart) };
  });
}

/**
 * Leaves of a found file only the documents that Plumbline reads, and of a named one all but its credentials.
 * @param {string} path @param {Bytes} bytes @param {boolean} discovered @param {boolean} inChart
 * @returns {import("./types.js").InputContent}
 */
function screen(path, bytes, discovered, inChart) {
  if (!/[^ \t\r\n]/.test(bytewise(bytes))) {
    return asContent(bytes);
  }
  const sent = bytes.slice();
  for (const part of splitDocuments(sent)) {
    const kind = new MarkedText(path, part, inChart).kind();
    if (kind === "mixed" && discovered) {
      return { openFailure: { problem: table.texts.mixedProblem, remedy: mixedRemedy } };
    }
    if (kind === "secret" || (kind !== "ours" && discovered)) {
      // No YAML begins with @, so a damaged file stays as unreadable as it is.
      blank(part, kind === "damaged" ? "@" : " ");
    }
  }
  const isEmptied = !areEqual(sent, bytes) && !/[^-.@ \t\r\n]/.test(bytewise(sent));
  return isEmptied ? { skipReason: table.texts.notOurs } : asContent(sent);
}

/**
 * Keeps a document's size and its number of lines, so that places and fixes are true of the real file.
 * @param {Bytes} part @param {string} filler
 */
function blank(part, filler) {
  const lines = part.filter((byte) => byte === lineFeed).length;
  part.fill(filler.charCodeAt(0));
  part.subarray(0, 1).fill(" ".charCodeAt(0));
  part.fill(lineFeed, part.length - lines);
}

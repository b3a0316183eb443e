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
  return files.map((file) => {
    const { path, role, discovered, content } = file;
    if (!(content instanceof Uint8Array)) {
      return { name: path, discovered, ...content };
    }
    if (role !== "document" || !isYAMLOrJSON(path)) {
      return { name: path, discovered, ...asContent(content) };
    }
    const inChart = charts.some((folder) => folder === "." || path.startsWith(`${folder}/`));
    return { name: path, discovered, ...screen(file, content, inChart) };
  });
}

/**
 * Leaves of a file that was given by itself all but its credentials, and of any other only what Plumbline reads.
 * @param {import("./collect.js").Collected} file @param {Bytes} bytes @param {boolean} inChart
 * @returns {import("./types.js").InputContent}
 */
function screen({ path, discovered, isOneOfSeveral }, bytes, inChart) {
  if (!/[^ \t\r\n]/.test(bytewise(bytes))) {
    return asContent(bytes);
  }
  const isByItself = !discovered && !isOneOfSeveral;
  const sent = bytes.slice();
  for (const part of splitDocuments(sent)) {
    const kind = new MarkedText(path, part, inChart).kind();
    if (kind === "mixed" && !isByItself) {
      return { openFailure: { problem: table.texts.mixedProblem, remedy: mixedRemedy } };
    }
    const isRead = kind === "ours" || (kind === "state" && !discovered);
    if (kind === "secret" || (!isRead && !isByItself)) {
      // No YAML begins with @, so a damaged file stays as unreadable as it is.
      blank(part, kind === "damaged" ? "@" : " ");
    }
  }
  // A chosen file that is damaged must be reported as unreadable, as a named one is by the command.
  const remains = discovered ? /[^-.@ \t\r\n]/ : /[^-. \t\r\n]/;
  const isEmptied = !areEqual(sent, bytes) && !remains.test(bytewise(sent));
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

// Applies the server's table of names and marks, by which the command and every client tell which files matter.

import { bytesOf, bytewise } from "./bytes.js";
import { baseName } from "./paths.js";
import { table } from "./served.js";

/** @typedef {import("./types.js").Bytes} Bytes */
/**
 * What a file is to Terraform. A needed one is any other that source reads or includes.
 * @typedef {"document" | "source" | "variables" | "state" | "besideSource" | "needed" | "toolVersions"} Role
 */

/** @param {import("./served.js").NamePattern} pattern @param {string} name */
export const fits = (pattern, name) => new RegExp(table[pattern]).test(name);

/** @param {string} path */
export const isYAMLOrJSON = (path) => fits("yamlName", path) || fits("jsonName", path);

/** @param {string} path @returns {Role} */
export function roleOf(path) {
  const name = baseName(path);
  if (name === table.unitFile || fits("sourceName", name)) {
    return "source";
  }
  if (fits("variablesName", name)) {
    return "variables";
  }
  if (fits("stateName", name)) {
    return "state";
  }
  return table.toolFiles.includes(name) ? "toolVersions" : "document";
}

/** @param {string} path */
export const isSettings = (path) => baseName(path) === table.settingsFile;

/** Says whether the command reads a file of this name when it finds one in a folder. @param {string} path */
export function isInput(path) {
  return !isSettings(path) && (baseName(path) === table.lockFile || isYAMLOrJSON(path) || roleOf(path) !== "document");
}

/** A file, or one YAML document of a file, made ready for the marks. */
export class MarkedText {
  #name;
  #text;
  #inChart;

  /** @param {string} path @param {Bytes} bytes */
  constructor(path, bytes, inChart = false) {
    this.#text = plainText(bytewise(bytes));
    this.#name = baseName(path);
    this.#inChart = inChart;
  }

  kind() {
    return table.rules.find(({ needs }) => needs.every((marks) => this.isIn(marks)))?.kind ?? "other";
  }

  /** @param {string} marks */
  isIn(marks) {
    return (table.marks[marks] ?? []).some((mark) => this.#has(mark));
  }

  /** @param {import("./served.js").Mark} mark */
  #has({ name = "", outsideCharts, all = [], none = [] }) {
    if ((outsideCharts && this.#inChart) || !new RegExp(name).test(this.#name)) {
      return false;
    }
    const isFound = (/** @type {string} */ pattern) => new RegExp(pattern).test(this.#text);
    return all.every(isFound) && !none.some(isFound);
  }
}

/** Yields views of a file's YAML documents, without the three characters that part them. @param {Bytes} bytes */
export function* splitDocuments(bytes) {
  const text = bytewise(bytes);
  const documentStart = new RegExp(table.documentStart, "g");
  let start = 0;
  for (let match = documentStart.exec(text); match; match = documentStart.exec(text)) {
    yield bytes.subarray(start, match.index + 1);
    start = documentStart.lastIndex - 1;
    documentStart.lastIndex = start;
  }
  yield bytes.subarray(start);
}

/**
 * Leaves of a version manager's file only kOps' release and the headings of tables, on the lines where they stand.
 * It gives no bytes if the file names no such release.
 * @param {Bytes} bytes
 */
export function onlyKopsRelease(bytes) {
  const text = plainText(bytewise(bytes).replaceAll("\r", ""));
  if (!new RegExp(table.kopsRelease).test(text)) {
    return new Uint8Array();
  }
  const countLines = (/** @type {string} */ part) => part.split("\n").length - 1;
  const lines = new Array(countLines(text)).fill("");
  for (const match of text.matchAll(new RegExp(`${table.kopsRelease}|${table.tableHeading}`, "g"))) {
    const kept = match.slice(1).join("").split("\n");
    lines.splice(countLines(text.slice(0, match.index)), kept.length, ...kept);
  }
  return bytesOf(`${lines.join("\n").trimEnd()}\n`);
}

/**
 * Without zeros and a byte order mark, ASCII is readable in any encoding. Every line follows a line break.
 * @param {string} text with a character for each byte
 */
function plainText(text) {
  const plain = text.replaceAll("\0", "").replaceAll("\r", "\n");
  return `\n${plain.replace(/^[\xef\xbb\xbf\xfe\xff]+/, "")}`;
}

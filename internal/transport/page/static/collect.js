// Choosing and reading files as `plumbline check` does, by the server's table.

import { OpenFailure } from "./held-file.js";
import { isSettings, MarkedText, onlyKopsRelease, roleOf } from "./marks.js";
import { folderOf, join } from "./paths.js";
import { table } from "./served.js";

/** @typedef {import("./marks.js").Role} Role */
/**
 * A file's content is its bytes, or what stands in their place. One that came among several is screened as a found one is.
 * @typedef {{path: string, role: Role, discovered: boolean, isOneOfSeveral?: boolean,
 *   content: import("./types.js").Bytes | import("./types.js").InputContent}} Collected
 */

const notAnInput = "Plumbline reads no file of this name in a folder; add it by itself to have it checked";

/** The files of one side that a check needs. */
export class Collection {
  /** @type {Map<string, Collected>} */
  files = new Map();

  /** @param {import("./tree.js").Tree} tree */
  constructor(tree) {
    this.tree = tree;
  }

  /** Adds what is named or found, and what Terraform keeps beside source. @param {string[]} varFiles */
  async walk(varFiles) {
    for (const path of this.tree.named.filter((named) => !isSettings(named))) {
      await this.add(path, roleOf(path), false);
    }
    for (const path of this.tree.found) {
      await this.add(path, roleOf(path));
    }
    const sources = [...this.files.values()].filter(({ role }) => role === "source");
    for (const folder of new Set(sources.map(({ path }) => folderOf(path)))) {
      for (const name of table.besideSource) {
        await this.add(join(folder, name), "besideSource");
      }
    }
    for (const given of varFiles.flatMap((path) => this.files.get(path) ?? [])) {
      given.role = "variables";
    }
  }

  /** Adds a file, if it is in the tree and not listed yet. @param {string} path @param {Role} role */
  async add(path, role, discovered = true) {
    const held = this.tree.files.get(path);
    if (!held || this.files.has(path)) {
      return;
    }
    const isOneOfSeveral = this.tree.amongSeveral.has(path);
    const file = classified({ path, role, discovered, isOneOfSeveral, content: await held.bytes().catch(standIn) });
    if (file) {
      this.files.set(path, file);
    }
  }

  /** Adds a file that source reads. If the walk has found it, it is no longer screened. @param {string} path */
  async addNeeded(path) {
    const listed = this.files.get(path);
    if (listed?.role === "document" && !isKeptBack(listed)) {
      listed.role = "needed";
    }
    if (roleOf(path) !== "state" && roleOf(path) !== "toolVersions") {
      await this.add(path, "needed");
    }
  }

  /** Gives the files, and those that came among several and were passed over. @returns {Collected[]} */
  all() {
    const skipped = this.tree.skipped.filter((path) => !this.files.has(path) && !isSettings(path));
    const role = /** @type {Role} */ ("document");
    const reports = skipped.map((path) => ({ path, role, discovered: true, content: { skipReason: notAnInput } }));
    return [...this.files.values(), ...reports];
  }
}

/**
 * Looks at a file's content, and gives nothing if it is of no use.
 * @param {Collected} file @returns {Collected | undefined}
 */
function classified(file) {
  const { path, role, discovered, content } = file;
  const isRead = content instanceof Uint8Array;
  if (role === "needed" && (!isRead || content.length > table.largestNeededFile || isKeptBack(file))) {
    return { ...file, content: { skipReason: table.texts.neededKeptBack } };
  }
  if (role === "toolVersions") {
    const kept = isRead ? onlyKopsRelease(content) : new Uint8Array();
    return discovered && kept.length === 0 ? undefined : { ...file, content: isRead ? kept : content };
  }
  const holdsState = isRead && discovered && role === "document" && new MarkedText(path, content).kind() === "state";
  return holdsState ? { ...file, role: "state" } : file;
}

/** Is true of a key that source gives to a provider, say. @param {Collected} file */
function isKeptBack({ path, content }) {
  return !(content instanceof Uint8Array) || new MarkedText(path, content).isIn("holdsCredential");
}

/** @param {unknown} error */
function standIn(error) {
  if (!(error instanceof OpenFailure)) {
    throw error;
  }
  return { openFailure: { problem: error.message, remedy: error.remedy } };
}

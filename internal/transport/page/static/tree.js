// The entries of one side, laid out as a disk would hold them.

import { InputError } from "./failure.js";
import { isInput } from "./marks.js";
import { folderOf, join } from "./paths.js";
import { table } from "./served.js";

/** @typedef {import("./held-file.js").HeldFile} HeldFile */

/** Says whether the command's walk of a folder takes a file. @param {string} path within that folder */
export function isFound(path) {
  const folders = path.split("/").slice(0, -1);
  return isInput(path) && !folders.some((name) => table.skippedFolders.includes(name));
}

/** @param {string} part of a pattern, without a slash */
function asRegExp(part) {
  const literals = part.split("*").map((literal) => literal.replace(/[$()+.?[\]^{|}]/g, "\\$&"));
  return literals.length > 1 ? `(?!\\.)${literals.join("[^/]*")}` : literals.join("");
}

export class Tree {
  /** Every file, whether it is an input or not. @type {Map<string, HeldFile>} */
  files = new Map();
  /** The paths of those that were given by themselves. @type {string[]} */
  named = [];
  /** The paths of the inputs in the folders. @type {string[]} */
  found = [];
  /** The paths of those that came among several, and whose names are no input's. @type {string[]} */
  skipped = [];
  /** The paths of all that came among several, which a user seldom looks at one by one. @type {Set<string>} */
  amongSeveral = new Set();
  /** @type {Map<string, string[]>} */
  #pathsByFolder = new Map();

  /** @param {import("./entries.js").Given[]} entries */
  static async of(entries) {
    const tree = new Tree();
    for (const { name, file, listing, isOneOfSeveral } of entries) {
      if (file) {
        tree.#add(name, file);
        const isSkipped = isOneOfSeveral && !isInput(name);
        (isSkipped ? tree.skipped : tree.named).push(name);
        if (isOneOfSeveral) {
          tree.amongSeveral.add(name);
        }
      }
      const inFolder = await listing?.catch(() => {
        throw new InputError(`The folder ${name} could not be read`, "Remove it, and add it again.");
      });
      for (const [path, held] of [...(inFolder ?? [])].sort(([a], [b]) => (a < b ? -1 : 1))) {
        tree.#add(join(name, path), held);
        if (isFound(path)) {
          tree.found.push(join(name, path));
        }
      }
    }
    return tree;
  }

  /** @param {string} folder */
  pathsIn(folder) {
    return this.#pathsByFolder.get(folder) ?? [];
  }

  /**
   * Gives the ways from a folder to the files that fit a pattern, in which "*" stands for a part of a visible name.
   * @param {string} folder @param {string} pattern
   */
  waysFitting(folder, pattern) {
    if (/^\/|[\\:]/.test(pattern)) {
      return [];
    }
    if (!pattern.includes("*")) {
      return this.files.has(join(folder, pattern)) ? [join(pattern)] : [];
    }
    const [, upwards = "", downwards = ""] = join(pattern).match(/^((?:\.\.\/)*)(.*)$/s) ?? [];
    const top = join(folder, upwards);
    const prefix = top === "." ? "" : `${top}/`;
    const fitting = new RegExp(`^${downwards.split("/").map(asRegExp).join("/")}$`);
    const below = [...this.files.keys()].filter((path) => path.startsWith(prefix));
    const ways = below.map((path) => path.slice(prefix.length)).filter((way) => fitting.test(way));
    return ways.map((way) => upwards + way);
  }

  /** Takes those of another tree's files that this one lacks. @param {Tree} other @param {string[]} paths */
  borrow(other, paths) {
    const inputs = new Set([...other.named, ...other.found]);
    for (const path of paths.filter((wanted) => !this.files.has(wanted))) {
      this.#add(path, /** @type {HeldFile} */ (other.files.get(path)));
      if (inputs.has(path)) {
        (other.named.includes(path) ? this.named : this.found).push(path);
      }
    }
  }

  /** @param {string} path @param {HeldFile} file */
  #add(path, file) {
    if (this.files.has(path)) {
      throw new InputError("Two files have the same name", `Both are ${path}. Rename or remove one.`);
    }
    this.files.set(path, file);
    const siblings = this.pathsIn(folderOf(path));
    siblings.push(path);
    this.#pathsByFolder.set(folderOf(path), siblings);
  }
}

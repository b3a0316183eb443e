// The files as they were before a change, taken as the command takes those of --base-dir.

import { areEqual } from "./bytes.js";
import { fits, MarkedText, roleOf } from "./marks.js";
import { folderOf } from "./paths.js";
import { screenFiles } from "./screen.js";
import { table } from "./served.js";

/** @typedef {import("./collect.js").Collected} Collected */
/** @typedef {import("./collect.js").Collection} Collection */
/** @typedef {import("./entries.js").Given} Given */
/** @typedef {import("./tree.js").Tree} Tree */

/**
 * Where each side has just one folder, or one file of a role, whose name the other side lacks, the earlier one takes
 * the name of the later. A copy of a folder as it was seldom has that folder's name.
 * @param {Given[]} before @param {Given[]} after
 */
export function pair(before, after) {
  const kindOf = (/** @type {Given} */ given) => (given.listing ? "folder" : roleOf(given.name));
  /** @param {Given[]} side @param {Given[]} other @param {string} kind */
  const withoutNamesake = (side, other, kind) =>
    side.filter((given) => kindOf(given) === kind && !other.some(({ name }) => name === given.name));
  /** @type {string[]} */
  const notes = [];
  const paired = before.map((given) => {
    const earlier = withoutNamesake(before, after, kindOf(given));
    const [later, ...others] = withoutNamesake(after, before, kindOf(given));
    if (earlier.length !== 1 || earlier[0] !== given || !later || others.length > 0) {
      return given;
    }
    notes.push(`“${given.name}” was compared with “${later.name}”.`);
    return { ...given, name: later.name };
  });
  return { paired, notes };
}

/**
 * Variable files and downloaded modules are often kept out of Git, so those that the earlier side lacks stand on both.
 * A downloaded module that it has is not mixed with the files of another release.
 * @param {Tree} before @param {Tree} after @param {string[]} added the paths of files that are known to be new
 */
export function borrowUntracked(before, after, added) {
  /** @param {string} path */
  const isBorrowed = (path) => {
    if (!path.split("/").includes(table.dataFolder)) {
      return roleOf(path) === "variables" && !added.includes(path);
    }
    return roleOf(path) !== "source" || before.pathsIn(folderOf(path)).length === 0;
  };
  before.borrow(after, [...after.files.keys()].filter(isBorrowed));
}

/**
 * Gives the base's files. It has no state and no plan of its own, which would be out of date.
 * @param {Collection} before @param {Collection} after
 * @returns {import("./types.js").InputFile[]}
 */
export function baseFiles(before, after) {
  const own = before.all().filter(({ path, role }) => role !== "state" && roleOf(path) !== "state");
  const twins = new Map(after.all().map((file) => [file.path, file]));
  const { same = [], changed = [] } = Object.groupBy(own, (file) =>
    isSame(file, twins.get(file.path)) ? "same" : "changed",
  );
  const states = after.all().filter(({ role }) => role === "state");
  const unchanged = new Set([...same, ...states].map(({ path }) => path));
  const outdated = new Set(changed.filter(isStateOrPlan).map(({ path }) => path));
  // All are screened together, since a file's neighbours say whether it lies in a chart.
  const screened = screenFiles(own).filter(({ name }) => !unchanged.has(name) && !outdated.has(name));
  const discovered = (/** @type {string} */ name) => twins.get(name)?.discovered ?? true;
  return [
    ...screened,
    ...[...unchanged].map((name) => ({ name, discovered: discovered(name), unchanged: /** @type {const} */ (true) })),
  ];
}

/** @param {Collected} file @param {Collected | undefined} twin */
function isSame({ role, content }, twin) {
  if (content instanceof Uint8Array && twin?.content instanceof Uint8Array) {
    return role === twin.role && areEqual(content, twin.content);
  }
  return "skipReason" in content && twin !== undefined && "skipReason" in twin.content;
}

/** @param {Collected} file */
export function isStateOrPlan({ path, role, content }) {
  if (role !== "document" || fits("yamlName", path) || !(content instanceof Uint8Array)) {
    return role === "state";
  }
  const text = new MarkedText(path, content);
  return text.isIn("isPlan") || text.kind() === "state";
}

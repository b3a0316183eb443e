// What the page knows to be missing from a check, and the service's verdict does not count.

import { isStateOrPlan } from "./base.js";
import { fits, MarkedText } from "./marks.js";
import { baseName, folderOf } from "./paths.js";
import { listed } from "./phrase.js";
import { table } from "./served.js";

/** @typedef {import("./request.js").Prepared} Prepared */
/**
 * Any doubt keeps a change from being called harmless. A gap also makes the verdict Incomplete.
 * @typedef {{text: string, isGap: boolean}} Doubt
 */

/** How the service says that it understood a file, and had no need to judge it. */
const untouched = /that the change does not touch/;

/**
 * @param {Prepared} prepared
 * @param {import("./types.js").FileReport[]} reports what became of its files
 * @param {string} side its title, if there are two
 * @returns {Doubt[]}
 */
export function doubtsAbout(prepared, reports, side = "") {
  const doubts = [...unjudgedFiles(prepared, reports), ...missingModules(prepared), ...possibleCopies(prepared)];
  return doubts.map((doubt) => (side ? { ...doubt, text: `Under “${side}”: ${doubt.text}` } : doubt));
}

/**
 * What was pasted or chosen was meant to count. A chosen file that the command would skip too is no gap.
 * @param {Prepared} prepared @param {import("./types.js").FileReport[]} reports @returns {Doubt[]}
 */
function unjudgedFiles({ given, collection }, reports) {
  const skipped = reports.filter(({ status, detail }) => status === "FILE_STATUS_SKIPPED" && !untouched.test(detail));
  const details = new Map(skipped.map(({ name, detail }) => [name, detail]));
  if (!given.some(({ name }) => details.has(name))) {
    return [];
  }
  const roots = collection.all().filter((file) => file.role === "source" || isPlan(file));
  const rootFolders = new Set(roots.map(({ path }) => folderOf(path)));
  return given.flatMap(({ name, pasted, isOneOfSeveral }) => {
    const file = collection.files.get(name);
    const detail = details.get(name);
    if (!file || !detail || file.role === "needed") {
      return [];
    }
    const problem = `${name} was not checked (${detail}).`;
    const isLockFile = baseName(name) === table.lockFile;
    const isPartOfRoot = isLockFile || file.role === "variables" || isStateOrPlan(file);
    if (isPartOfRoot && !rootFolders.has(folderOf(name))) {
      return { text: `${problem} Give its root's source too, and put that root's folder in its name.`, isGap: true };
    }
    if (isLockFile) {
      return []; // it is reported as skipped even if it gave a release
    }
    const isDocument = file.role === "document" && !isPartOfRoot;
    const sentences = [
      problem,
      isDocument && pasted && "Paste a whole file. Variables in JSON need a name such as terraform.tfvars.json.",
      isDocument && isOneOfSeveral && "If it should count, add it by itself.",
    ];
    return { text: sentences.filter(Boolean).join(" "), isGap: pasted !== undefined };
  });
}

/** @param {import("./collect.js").Collected} file */
function isPlan({ path, role, content }) {
  return role === "document" && content instanceof Uint8Array && new MarkedText(path, content).isIn("isPlan");
}

/**
 * The command would read these from the disk. One that a given folder should hold is missing for the command too.
 * @param {Prepared} prepared @returns {Doubt[]}
 */
function missingModules({ given, collection, localModules }) {
  /** @param {string} folder */
  const hasSource = (folder) => collection.tree.pathsIn(folder).some((path) => fits("sourceName", baseName(path)));
  /** @param {string} folder */
  const placeOf = (folder) =>
    given.some(({ name, listing }) => listing && `${folder}/`.startsWith(`${name}/`)) ? "inside" : "outside";
  const missing = localModules.filter((folder) => !hasSource(folder));
  return [...Map.groupBy(missing, placeOf)].map(([place, folders]) => {
    const problem = `Source calls a local module that is not among the files: ${listed(folders)}.`;
    const isGap = place === "outside";
    return { text: isGap ? `${problem} Add the folder that holds both the root and its modules.` : problem, isGap };
  });
}

/** A chosen file may be a newer copy of one in a folder, which it does not replace. @param {Prepared} prepared */
function possibleCopies({ given, collection }) {
  const found = Map.groupBy(collection.tree.found, baseName);
  return given.flatMap(({ name, file, pasted }) => {
    const namesakes = file && pasted === undefined && found.get(name);
    const remedy = "If it is a newer copy, remove it and add the folder again. If not, put a folder in its name.";
    return namesakes ? { text: `${name} does not replace ${listed(namesakes)}. ${remedy}`, isGap: true } : [];
  });
}

/** A change that adds a variable file looks like none if that file stands on both sides. @param {string[]} paths */
export function borrowedVariables(paths) {
  const problem = `Only under “After”, and taken to be unchanged: ${listed(paths)}.`;
  const remedy = "If the change adds such a file, give “Before” one of its name that holds only a comment.";
  return paths.length > 0 ? [{ text: `${problem} ${remedy}`, isGap: false }] : [];
}

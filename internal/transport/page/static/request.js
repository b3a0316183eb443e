// The files of a request, from what the user has given.

import { baseFiles, borrowUntracked, isStateOrPlan, pair } from "./base.js";
import { Collection } from "./collect.js";
import { InputError } from "./failure.js";
import { isSettings } from "./marks.js";
import { isMisnamed, nameForText } from "./naming.js";
import { addNeeds } from "./needs.js";
import { screenFiles } from "./screen.js";
import { call } from "./server.js";
import { Tree } from "./tree.js";

/** @typedef {import("./entries.js").Given} Given */
/** @typedef {import("./types.js").InputFile} InputFile */
/** @typedef {import("./types.js").Options} Options */
/**
 * The notes say what the user should know of how the files were taken.
 * @typedef {{collection: Collection, files: InputFile[], notes: string[]}} Prepared
 */

const settingsMatter = "With its releases, exclusions, severities and waivers, the command may answer otherwise.";

/** @param {Given[]} given */
function refuseMisnamed(given) {
  for (const { name, pasted = "" } of given) {
    if (isMisnamed(name, pasted)) {
      const remedy = `Terraform's files are known by their names. Give it one such as ${nameForText(pasted)}.`;
      throw new InputError(`${name} holds Terraform, but would not be read as such`, remedy);
    }
  }
}

/**
 * A folder that is given alone is taken for a repository's top, so that fingerprints are those of the command there.
 * @param {InputFile[]} files @param {Given[]} given
 */
function withRepositoryPaths(files, [top, ...others]) {
  if (!top?.listing || others.length > 0) {
    return files;
  }
  const prefix = `${top.name}/`;
  return files.map((file) =>
    file.name.startsWith(prefix) ? { ...file, repositoryPath: file.name.slice(prefix.length) } : file,
  );
}

/** @param {Tree} tree @param {Options} options @param {AbortSignal} signal */
async function collect(tree, options, signal) {
  const collection = new Collection(tree);
  await collection.walk(options.terraform.varFiles);
  await addNeeds(collection, (files) => call("v1/needed-files:list", JSON.stringify({ files, options }), signal));
  return collection;
}

/** @param {Given[]} given @param {Options} options @param {AbortSignal} signal @returns {Promise<Prepared>} */
export async function prepareFiles(given, options, signal) {
  refuseMisnamed(given);
  const tree = await Tree.of(given);
  const missing = options.terraform.varFiles.find((path) => !tree.files.has(path));
  if (missing) {
    throw new InputError(`The variable file ${missing} is no longer among the files`, "Choose another, or none.");
  }
  const collection = await collect(tree, options, signal);
  const atTheTop = [...tree.named, ...tree.skipped, ...given.flatMap(({ name }) => tree.pathsIn(name))];
  const notes = atTheTop.filter(isSettings).map((path) => `${path} was not applied. ${settingsMatter}`);
  return { collection, files: withRepositoryPaths(screenFiles(collection.all()), given), notes };
}

/**
 * @param {Given[]} before @param {Given[]} after @param {Prepared} now
 * @param {Options} options @param {AbortSignal} signal
 * @returns {Promise<Prepared>}
 */
export async function prepareBase(before, after, now, options, signal) {
  refuseMisnamed(before);
  const { paired, notes } = pair(before, after);
  const tree = await Tree.of(paired);
  borrowUntracked(tree, now.collection.tree);
  const collection = await collect(tree, options, signal);
  // Without it, every resource would look new, and the change harmless.
  const isMisplaced = collection.all().some((file) => !file.discovered && isStateOrPlan(file));
  if (isMisplaced && !now.collection.all().some(isStateOrPlan)) {
    const remedy = "Give it beside the files after the change: it says by itself what exists.";
    throw new InputError("State and plans are not read under “Before”", remedy);
  }
  return { collection, files: withRepositoryPaths(baseFiles(collection, now.collection), paired), notes };
}

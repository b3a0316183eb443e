// The files of a request, from what the user has given.

import { baseFiles, borrowUntracked, isStateOrPlan, pair } from "./base.js";
import { Collection } from "./collect.js";
import { borrowedVariables, doubtsAbout } from "./doubts.js";
import { InputError } from "./failure.js";
import { isSettings, roleOf } from "./marks.js";
import { isMisnamed, nameForText } from "./naming.js";
import { addNeeds } from "./needs.js";
import { join } from "./paths.js";
import { listed } from "./phrase.js";
import { screenFiles } from "./screen.js";
import { call } from "./server.js";
import { Tree } from "./tree.js";

/** @typedef {import("./entries.js").Given} Given */
/** @typedef {import("./types.js").InputFile} InputFile */
/** @typedef {import("./types.js").Options} Options */
/**
 * The notes say what the user should know of how the files were taken. The local modules are the folders that source
 * calls, whether they were given or not.
 * @typedef {{given: Given[], collection: Collection, localModules: string[], files: InputFile[],
 *   notes: string[]}} Prepared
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
  /** @type {Set<string>} */
  const localModules = new Set();
  await addNeeds(collection, async (files) => {
    /** @type {import("./types.js").NeededFiles} */
    const answer = await call("v1/needed-files:list", JSON.stringify({ files, options }), signal);
    for (const { caller, path } of answer.modules.filter(({ downloaded }) => !downloaded)) {
      localModules.add(join(caller, path));
    }
    return answer;
  });
  return { collection, localModules: [...localModules] };
}

/** @param {Given[]} given @param {Options} options @param {AbortSignal} signal @returns {Promise<Prepared>} */
export async function prepareFiles(given, options, signal) {
  refuseMisnamed(given);
  const tree = await Tree.of(given);
  const missing = options.terraform.varFiles.find((path) => !tree.files.has(path));
  if (missing) {
    throw new InputError(`The variable file ${missing} is no longer among the files`, "Choose another, or none.");
  }
  const { collection, localModules } = await collect(tree, options, signal);
  const atTheTop = [...tree.named, ...tree.skipped, ...given.flatMap(({ name }) => tree.pathsIn(name))];
  const notes = atTheTop.filter(isSettings).map((path) => `${path} was not applied. ${settingsMatter}`);
  const files = withRepositoryPaths(screenFiles(collection.all()), given);
  return { given, collection, localModules, files, notes };
}

/**
 * @param {Given[]} before @param {Prepared} now @param {Options} options @param {AbortSignal} signal
 * @returns {Promise<Prepared & {doubts: import("./doubts.js").Doubt[]}>}
 */
export async function prepareBase(before, now, options, signal) {
  refuseMisnamed(before);
  const { paired, notes } = pair(before, now.given);
  const tree = await Tree.of(paired);
  const lacking = now.collection.all().filter(({ path }) => roleOf(path) === "variables" && !tree.files.has(path));
  // Git may have left a file out of a copy, but nobody's clipboard. The chosen variable file must be on both sides.
  const isAdded = (/** @type {string} */ path) =>
    isPasted(now.given, path) && !options.terraform.varFiles.includes(path);
  const added = lacking.map(({ path }) => path).filter(isAdded);
  const borrowed = lacking.map(({ path }) => path).filter((path) => !isAdded(path));
  if (added.length > 0) {
    notes.push(`Only under “After”, and taken to be new: ${listed(added)}.`);
  }
  borrowUntracked(tree, now.collection.tree, added);
  const { collection, localModules } = await collect(tree, options, signal);
  const files = withRepositoryPaths(baseFiles(collection, now.collection), paired);
  notes.push(...passOverStates(collection, paired, now.collection));
  const base = { given: paired, collection, localModules, files, notes };
  const reports = await reportsOnBase(base, options, signal);
  return { ...base, doubts: [...doubtsAbout(base, reports, "Before"), ...borrowedVariables(borrowed)] };
}

/** @param {Given[]} given @param {string} path */
const isPasted = (given, path) => given.some(({ name, pasted }) => name === path && pasted !== undefined);

/**
 * Gives a note on the state and plans that were pasted or chosen under "Before". It refuses those that were meant to
 * show what exists: without them every resource would look new, and the change harmless.
 * @param {Collection} before @param {Given[]} given @param {Collection} after
 */
function passOverStates(before, given, after) {
  const states = before.all().filter((file) => !file.discovered && isStateOrPlan(file));
  const paths = states.map(({ path }) => path);
  if (paths.length === 0) {
    return [];
  }
  const problem = "State and plans are not read under “Before”";
  const hasSource = before.all().some(({ role, discovered }) => role === "source" && !discovered);
  const isMeant = !hasSource || paths.some((path) => isPasted(given, path));
  if (isMeant && !after.all().some(isStateOrPlan)) {
    throw new InputError(problem, "Give it beside the files after the change: it says by itself what exists.");
  }
  return [`${problem}: ${listed(paths)}.`];
}

/**
 * A reply says nothing of what became of the base's files, and one that is not understood makes all that follows it
 * look new. So a base with pasted or chosen files is first checked by itself.
 * @param {Prepared} base @param {Options} options @param {AbortSignal} signal
 * @returns {Promise<import("./types.js").FileReport[]>}
 */
async function reportsOnBase({ given, collection, files: inBase }, options, signal) {
  const names = new Set(inBase.map(({ name }) => name));
  const files = screenFiles(collection.all().filter((file) => names.has(file.path) && !isStateOrPlan(file)));
  if (files.length === 0 || given.every(({ listing }) => listing)) {
    return [];
  }
  const reply = await call("v1/files:check", JSON.stringify({ files, options }), signal);
  return reply.files;
}

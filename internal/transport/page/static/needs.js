// Asking the service what Terraform source needs, and adding the modules, state and other files that it names.

import { asContent, textOf } from "./bytes.js";
import { fits, MarkedText, roleOf } from "./marks.js";
import { baseName, folderOf, join } from "./paths.js";
import { table } from "./served.js";
import { spells } from "./spelling.js";

/** @typedef {import("./collect.js").Collected} Collected */
/** @typedef {import("./collect.js").Collection} Collection */
/** @typedef {import("./types.js").InputFile} InputFile */
/** @typedef {import("./types.js").NeededFiles} NeededFiles */

/**
 * Asks about all the source at once, and again for as long as an answer adds any.
 * @param {Collection} collection @param {(files: InputFile[]) => Promise<NeededFiles>} ask
 */
export async function addNeeds(collection, ask) {
  const states = collection.all().filter(mayBeUnneededState);
  let shown = collection.all().filter(tellsOfNeeds);
  if (states.length === 0 && shown.every(({ role }) => role === "variables")) {
    return;
  }
  let answer = await ask(requestFor(shown, states));
  await followStates(collection, states, answer); // only the walk finds roots
  for (;;) {
    await addModules(collection, answer);
    await addNeededFiles(collection, shown, answer);
    const telling = collection.all().filter(tellsOfNeeds);
    if (telling.length === shown.length) {
      return;
    }
    shown = telling;
    answer = await ask(requestFor(shown, []));
  }
}

/** A downloaded module does not: Terraform has listed what that calls. @param {Collected} file */
function tellsOfNeeds({ path, role, content }) {
  const isOwnSource = role === "source" && !path.split("/").includes(table.dataFolder);
  const isTelling = isOwnSource || role === "besideSource" || mayNameFiles({ path, role, content });
  return content instanceof Uint8Array && isTelling;
}

/**
 * Is true of a variable file, an included one, and a template that reads another.
 * @param {Pick<Collected, "path" | "role" | "content">} file
 */
function mayNameFiles({ path, role, content }) {
  if (role !== "needed" || !(content instanceof Uint8Array)) {
    return role === "variables";
  }
  return fits("includedName", path) || roleOf(path) === "variables" || new MarkedText(path, content).isIn("readsFiles");
}

/** Is false of damaged JSON that is only like state: it may be a plan, so Check must see it. @param {Collected} file */
function mayBeUnneededState({ path, role, discovered, content }) {
  if (role !== "state" || !discovered) {
    return false;
  }
  return roleOf(path) === "state" || (content instanceof Uint8Array && new MarkedText("", content).isIn("isWholeJSON"));
}

/** It holds no state's content. @param {Collected[]} shown @param {Collected[]} states @returns {InputFile[]} */
function requestFor(shown, states) {
  const read = shown.flatMap(({ path: name, discovered, content }) =>
    content instanceof Uint8Array ? { name, discovered, ...asContent(content) } : [],
  );
  return [...read, ...states.map(({ path: name, discovered }) => ({ name, discovered, withheld: {} }))];
}

/** @param {Collection} collection @param {Collected[]} states @param {NeededFiles} answer */
async function followStates(collection, states, answer) {
  const reasons = new Map(answer.unneededStates.map(({ name, reason }) => [name, reason]));
  for (const file of states) {
    const skipReason = reasons.get(file.path);
    if (skipReason) {
      file.role = "document";
      file.content = { skipReason };
    }
  }
  for (const { root, path } of answer.states.filter((state) => !state.path.startsWith("/"))) {
    await collection.add(join(root, path), "state");
  }
}

/** @param {Collection} collection @param {NeededFiles} answer */
async function addModules(collection, { modules }) {
  const paths = modules.flatMap(({ caller, path }) => collection.tree.pathsIn(join(caller, path)));
  for (const source of paths.filter((path) => fits("sourceName", baseName(path)))) {
    await collection.add(source, "source");
  }
}

/** @param {Collection} collection @param {Collected[]} shown @param {NeededFiles} answer */
async function addNeededFiles(collection, shown, { files, modules }) {
  const naming = new Set(shown.filter(mayNameFiles));
  for (const [folder, needs] of Map.groupBy(files, ({ reader }) => folderOf(reader))) {
    const reached = withModules(folder, modules);
    const spelling = shown.filter((file) => reached.has(folderOf(file.path)) || naming.has(file));
    const source = {
      texts: spelling.map(({ content }) => (content instanceof Uint8Array ? textOf(content) : "")),
      hasIncludes: spelling.some(({ path }) => fits("includedName", path)),
    };
    const ways = needs.flatMap(({ pattern }) =>
      collection.tree.waysFitting(folder, pattern).slice(0, table.mostMatches),
    );
    for (const way of ways.filter((fitting) => spells(source, fitting))) {
      await collection.addNeeded(join(folder, way));
    }
  }
}

/** Gives a folder, and those of the modules below it. @param {string} folder @param {NeededFiles["modules"]} modules */
function withModules(folder, modules) {
  const reached = new Set([folder]);
  for (const caller of reached) {
    for (const { path } of modules.filter((called) => called.caller === caller)) {
      reached.add(join(caller, path));
    }
  }
  return reached;
}

// The names of Terraform's variables in source.

import { textOf } from "./bytes.js";
import { InputError } from "./failure.js";
import { fits } from "./marks.js";
import { baseName } from "./paths.js";

const declarationOrUse = /(?:^\s*variable\s+"?|var\.)([\p{L}\p{N}_-]+)/gmu;

/** Gives the members of a JSON object, and none of any other text. @param {string} text */
function membersOf(text) {
  try {
    const value = JSON.parse(text);
    return value?.constructor === Object ? value : {};
  } catch {
    return {};
  }
}

/** Gives the variables that source declares or uses. @param {string} source */
function variablesIn(source) {
  const inBlocks = [...source.matchAll(declarationOrUse)].map(([, name]) => name);
  return [...inBlocks, ...Object.keys(membersOf(source).variable ?? {})];
}

/** Says whether a text is a JSON object whose keys are all variables. @param {string[]} sources @param {string} text */
export function setsVariablesOf(sources, text) {
  const keys = Object.keys(membersOf(text));
  const variables = new Set(keys.length > 0 ? sources.flatMap(variablesIn) : []);
  return keys.length > 0 && keys.every((key) => variables.has(key));
}

/**
 * Refuses a misspelt name in the field Variables, as the command refuses one in --var: the default would be judged in
 * its place. Source that could not be read may declare any name.
 * @param {import("./types.js").Options} options @param {import("./collect.js").Collected[]} files of both sides
 */
export function refuseUnknownVariables({ terraform: { vars = {} } }, files) {
  const names = Object.keys(vars);
  const contents = files.filter(({ path }) => fits("sourceName", baseName(path))).map(({ content }) => content);
  if (names.length === 0 || contents.length === 0 || !contents.every((content) => content instanceof Uint8Array)) {
    return;
  }
  const known = new Set(contents.map(textOf).flatMap(variablesIn));
  const unknown = names.find((name) => !known.has(name));
  if (unknown) {
    const problem = `The field “Variables” names ${unknown}, which no source declares or uses`;
    throw new InputError(problem, "Correct the name, or remove its line.");
  }
}

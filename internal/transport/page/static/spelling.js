// Whether source spells the name of a file. The command sends no other for a pattern, however wide that is.

import { table } from "./served.js";

/** @typedef {{texts: string[], hasIncludes: boolean}} Source */

/** @param {Source} source @param {string[]} choices */
const has = ({ texts }, ...choices) => texts.some((text) => choices.some((choice) => text.includes(choice)));

/**
 * Each folder on the way must be written, or stand where the source has a placeholder beside a name that is.
 * @param {Source} source @param {string} way
 */
export function spells(source, way) {
  const parts = way.split("/");
  /** @param {string} folder @param {number} i */
  const spellsFolder = (folder, i) => {
    if (folder === ".." || has(source, `"${folder}"`, `/${folder}"`, `"${folder}/`, `/${folder}/`)) {
      return true;
    }
    const before = parts[i - 1] ?? "..";
    const isPlaceholder = has(source, `}/${parts[i + 1]}`) || (before !== ".." && has(source, `${before}/$`));
    return isPlaceholder && !folder.startsWith(".");
  };
  return parts.slice(0, -1).every(spellsFolder) && spellsName(source, parts.at(-1) ?? "");
}

/**
 * The name must end a string, or its extension must after a placeholder.
 * @param {Source} source @param {string} name
 */
function spellsName(source, name) {
  if (has(source, `"${name}"`, `/${name}"`)) {
    return true;
  }
  if (name === table.unitFile) {
    return source.hasIncludes; // Terragrunt looks for it where it is given no name
  }
  for (let start = 1; start <= name.lastIndexOf(".") && !name.startsWith("."); start++) {
    if (has(source, ...table.placeholders.map((placeholder) => `${placeholder}${name.slice(start)}"`))) {
      return true;
    }
  }
  return false;
}

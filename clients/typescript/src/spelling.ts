// Whether source spells the name of a file, as it must of any that a server says it reads.

import { type File, isIncludable } from "./file.js";
import { table } from "./marks.gen.js";

type Text = Pick<File, "path" | "content">;

/** Each folder must be written, or stand where the source has a placeholder beside a name that is. */
export function spells(source: readonly Text[], way: string): boolean {
  const parts = way.split("/");
  const spellsFolder = (folder: string, i: number): boolean => {
    if (folder === ".." || has(source, `"${folder}"`, `/${folder}"`, `"${folder}/`, `/${folder}/`)) {
      return true;
    }
    const before = parts[i - 1] ?? "..";
    const isPlaceholder = has(source, `}/${parts[i + 1]}`) || (before !== ".." && has(source, `${before}/$`));
    return isPlaceholder && !folder.startsWith(".");
  };
  return parts.slice(0, -1).every(spellsFolder) && spellsName(source, parts.at(-1) ?? "");
}

/** Says whether a file's name ends a string, or at least its extension does after a placeholder. */
function spellsName(source: readonly Text[], name: string): boolean {
  if (has(source, `"${name}"`, `/${name}"`)) {
    return true;
  }
  if (name === table.unitFile) {
    // Terragrunt looks for it where it is given no name.
    return source.some(isIncludable);
  }
  for (let start = 1; start <= name.lastIndexOf(".") && !name.startsWith("."); start++) {
    if (has(source, ...table.placeholders.map((placeholder) => `${placeholder}${name.slice(start)}"`))) {
      return true;
    }
  }
  return false;
}

function has(source: readonly Text[], ...choices: string[]): boolean {
  return source.some(({ content }) => Buffer.isBuffer(content) && choices.some((choice) => content.includes(choice)));
}

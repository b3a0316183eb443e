// Names for what is pasted or added. The service knows Terraform's files only by their names.

import { isYAMLOrJSON, roleOf } from "./marks.js";
import { baseName } from "./paths.js";
import { table } from "./served.js";
import { setsVariablesOf } from "./variables.js";

const leadingComments = /^(\s|(#|\/\/)[^\n]*\n|\/\*[\s\S]*?\*\/)*/;
const sourceBlock = /(resource|module|data|variable|output|provider|locals|terraform|moved|removed|import|check)/
  .source;
const blockStart = `${sourceBlock}([ \\t]+("[^"\\n]*"|[\\w-]+))*[ \\t]*\\{`;

/** The first pattern that the text fits, after its leading comments, gives the name. @type {[RegExp, string][]} */
const namesByText = [
  [/^provider "[^"\n]+\/[^"\n]+"\s*\{/, table.lockFile],
  [/^(include( +"[^"\n]*")?[ \t]*\{|inputs[ \t]*=|terraform\s*\{\s*source[ \t]*=)/m, table.unitFile],
  [new RegExp(`^${blockStart}`), "main.tf"],
  [new RegExp(`^\\{\\s*"(//|${sourceBlock})"\\s*:`), "main.tf.json"],
  [/^[[{]\s*["{]/, "pasted.json"],
  [new RegExp(`\\n${blockStart}`), "main.tf"],
  [/^[\w-]+[ \t]*=/, "terraform.tfvars"],
];

/** @param {string} text @param {string[]} neighbours the other texts that are pasted on its side */
export function nameForText(text, neighbours = []) {
  if (setsVariablesOf(neighbours, text)) {
    return "terraform.tfvars.json";
  }
  const start = text.replace(leadingComments, "");
  return namesByText.find(([pattern]) => pattern.test(start))?.[1] ?? "pasted.yaml";
}

/**
 * Says whether Terraform's text has a name under which it would be read as YAML.
 * @param {string} name @param {string} text
 */
export function isMisnamed(name, text) {
  const isReadAsDocument = roleOf(name) === "document" && (isYAMLOrJSON(name) || !baseName(name).includes("."));
  return isReadAsDocument && !nameForText(text).startsWith("pasted.");
}

/**
 * Numbers a taken name, as in main-2.tf, so that the file stays in its folder. A name that must be exact moves.
 * @param {string} name @param {string[]} taken
 */
export function numbered(name, taken) {
  let candidate = name;
  for (let number = 2; taken.includes(candidate); number++) {
    candidate =
      name === table.lockFile || name === table.unitFile ? `${number}/${name}` : name.replace(".", `-${number}.`);
  }
  return candidate;
}

/** Gives the name of a folder in which none of the names lies. @param {string[]} taken */
export function unusedFolder(taken) {
  let number = 2;
  while (taken.some((name) => `${name}/`.startsWith(`${number}/`))) {
    number++;
  }
  return String(number);
}

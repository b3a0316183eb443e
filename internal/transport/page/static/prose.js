// The service's sentences as elements: code is set apart, and the command's flags become the form's fields.

import { isCode, quotedOrCode } from "./code.js";
import { element } from "./dom.js";
import { fieldForFlag, labelOf, unfold } from "./options.js";

/** Each leaves only the flag of the ways to give an option, or fits a verb to a field. @type {[RegExp, string][]} */
const rewordings = [
  [/: kopsVersion, or (?=--)/g, ", in "],
  [/\bsuspensionWarnAfter, or (?=--)/g, ""],
  [/, or as \w+ in the options or in \.plumbline\.yaml/g, ""],
  [/--var-file (\S+), or under varFiles in \.plumbline\.yaml/g, "--var-file, set to $1"],
  [/with --base-dir\b/g, "under “Before and after”"],
  [/(?:give |(?<=or ))--assume-new/g, "tick --assume-new"],
];

/** Users' text is never changed: it stands in quotes, or is one word that is no flag. @param {string} text */
export function prose(text) {
  return text.split(quotedOrCode).flatMap((part, i) => {
    if (i % 2 === 0) {
      return withFields(rewordings.reduce((words, [pattern, instead]) => words.replace(pattern, instead), part));
    }
    return isCode(part) ? inPlaceOfCommand(part.slice(1, -1)) : part;
  });
}

/** A flag that has no field, such as one of kOps, stays. @param {string} words @returns {(Node | string)[]} */
function withFields(words) {
  return words.split(/(?<=^|\s)(--[a-z-]+)(?![\w/=])/).flatMap((part, i) => {
    const field = i % 2 === 1 ? fieldForFlag(part) : undefined;
    if (!field) {
      return part;
    }
    return [field.type === "checkbox" ? "the box " : "the field ", linkTo(field)];
  });
}

/** @param {string} code @returns {(Node | string)[]} */
function inPlaceOfCommand(code) {
  const [, flag = "", release] = code.match(/^plumbline check (--[a-z-]+) (\S+)$/) ?? [];
  if (fieldForFlag(flag)) {
    return withFields(`Check with ${release} in ${flag}`);
  }
  const [, rule] = code.match(/^plumbline explain (\S+)$/) ?? [];
  if (rule) {
    return [element("code", {}, rule), " in the Rules tab"];
  }
  const instead = new Map([
    ["plumbline upgrade", "“Compare releases”"],
    ["plumbline check . state.json", "adding it as a file by itself"],
  ]);
  return [instead.get(code) ?? element("code", {}, code)];
}

/** @param {import("./options.js").Field} field */
function linkTo(field) {
  const link = element("a", { href: "#files" }, labelOf(field));
  link.addEventListener("click", (event) => {
    unfold(field);
    if (field.closest("[hidden]")) {
      addEventListener("hashchange", () => field.focus(), { once: true });
    } else {
      event.preventDefault();
      field.focus();
    }
  });
  return link;
}

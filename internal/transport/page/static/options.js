// The form's fields, as the options of a request. A field's name is its path in the request.

import { byId, element } from "./dom.js";
import { InputError } from "./failure.js";
import { roleOf } from "./marks.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

const form = byId("files-form", HTMLFormElement);
const varFile = byId("var-file", HTMLSelectElement);
const fields = /** @type {Field[]} */ ([...form.querySelectorAll("[name^='options.'], [name^='targets.']")]);

/** @returns {{options: import("./types.js").Options, targets: object}} */
export function readOptions() {
  const terraform = { mode: "TERRAFORM_MODE_STANDARD", varFiles: [] };
  const request = { options: { now: new Date().toISOString(), terraform }, targets: {} };
  for (const field of fields) {
    const isSet = field.type === "checkbox" ? field.matches(":checked") : field.value.trim() !== "";
    if (isSet) {
      setAt(request, field.name.split("."), valueIn(field));
    }
  }
  return request;
}

/** @param {Record<string, any>} object @param {string[]} path @param {unknown} value */
function setAt(object, [key = "", ...rest], value) {
  if (rest.length === 0) {
    object[key] = value;
    return;
  }
  object[key] ??= {};
  setAt(object[key], rest, value);
}

/** @param {Field} field */
function valueIn(field) {
  switch (field.type === "checkbox" ? "switch" : field.dataset.holds) {
    case "switch":
      return true;
    case "path":
      return [field.value];
    case "list":
      return field.value.split(/[\s,]+/).filter(Boolean);
    case "assignments":
      return assignmentsIn(field);
    default:
      return field.value.trim();
  }
}

/** @param {Field} field */
function assignmentsIn(field) {
  const pairs = field.value.split("\n").flatMap((line, i) => {
    const [, name, value] = line.match(/^\s*([\w-]+)\s*=\s*(.*?)\s*$/) ?? [];
    if (name === undefined && line.trim() !== "") {
      markInvalid(field.name);
      throw new InputError(`Line ${i + 1} of “${labelOf(field)}” sets no variable`, "Write each as NAME=VALUE.");
    }
    return name === undefined ? [] : [[name, value]];
  });
  return Object.fromEntries(pairs);
}

/** @param {Field} field */
export const labelOf = (field) => field.closest("label")?.querySelector("span")?.textContent ?? "";

/** Gives the field that stands for one of the command's flags. @param {string} flag */
export const fieldForFlag = (flag) => fields.find((field) => field.dataset.flag === flag);

/** Gives the field that holds a value of the request. @param {string} path such as options.instanceGroups[1] */
export function fieldAt(path) {
  return fields.find(({ name }) => path === name || path.startsWith(`${name}[`) || path.startsWith(`${name}.`));
}

/** @param {Field} field */
export function unfold(field) {
  field.closest("details")?.setAttribute("open", "");
}

/** Marks the field at a path, and no other. @param {string} path */
export function markInvalid(path) {
  const invalid = fieldAt(path);
  for (const field of fields) {
    field.ariaInvalid = String(field === invalid);
  }
  if (invalid) {
    unfold(invalid);
  }
}

/** Lets the user choose among the variable files of some paths. @param {string[]} paths */
export function offerVariableFiles(paths) {
  const chosen = varFile.value;
  // One that has gone stays chosen, so that the check says so and does not go on without it.
  const offered = new Set([...paths.filter((path) => roleOf(path) === "variables"), ...(chosen ? [chosen] : [])]);
  const choices = [...offered].map((path) => element("option", { value: path }, path));
  varFile.replaceChildren(element("option", { value: "" }, "None chosen"), ...choices);
  varFile.value = chosen;
}

export function clearOptions() {
  for (const field of fields) {
    if (field instanceof HTMLInputElement && field.type === "checkbox") {
      field.checked = false;
    } else {
      field.value = "";
    }
  }
}

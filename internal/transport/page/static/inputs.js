// The list of files: pasted ones, which can be edited, and chosen or dropped ones, which go as their bytes.

import { byId, element } from "./dom.js";

/** @typedef {{name: string, content: Blob}} Input */

const list = byId("file-list", HTMLUListElement);
/** @type {WeakMap<Element, () => Input>} */
const readers = new WeakMap();
let pasted = 0;

/** Puts a file in a folder of its own if its name is taken, since the name says what it is. @param {string} name */
function unusedName(name) {
  const taken = new Set([...list.querySelectorAll("input")].map((input) => input.value));
  let candidate = name;
  for (let folder = 2; taken.has(candidate); folder++) {
    candidate = `${folder}/${name}`;
  }
  return candidate;
}

/** @param {string} wanted @param {HTMLElement} body @param {() => Blob} content */
function addEntry(wanted, body, content) {
  const name = unusedName(wanted);
  const nameInput = element("input", { value: name, ariaLabel: "File name", spellcheck: false, required: true });
  const remove = element("button", { type: "button", ariaLabel: `Remove ${name}` }, "Remove");
  const entry = element("li", { className: "file" }, element("div", { className: "row" }, nameInput, remove), body);
  remove.addEventListener("click", () => {
    entry.remove();
    announceChange();
    byId("add-text", HTMLButtonElement).focus();
  });
  readers.set(entry, () => ({ name: nameInput.value, content: content() }));
  list.append(entry);
  announceChange();
}

/** Tells the form, as typing in it would. */
function announceChange() {
  list.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {string} text @param {string} [name] */
export function addText(text, name = `pasted-${++pasted}`) {
  const placeholder = "Paste YAML, JSON or HCL";
  const editor = element("textarea", { value: text, rows: 9, wrap: "off", spellcheck: false, placeholder, ariaLabel: "File content" });
  addEntry(name, editor, () => new Blob([editor.value]));
  return editor;
}

/** @param {Iterable<File>} files */
export function addFiles(files) {
  for (const file of files) {
    removeBlankEditors();
    const size = file.size < 1000 ? `${file.size} bytes` : `${Math.round(file.size / 1000).toLocaleString("en")} kB`;
    addEntry(file.name, element("p", { className: "hint" }, size), () => file);
  }
}

export function removeBlankEditors() {
  for (const editor of list.querySelectorAll("textarea")) {
    if (editor.value.trim() === "") {
      editor.parentElement?.remove();
    }
  }
}

/** Leaves out an editor with nothing in it, but not an empty file, which may be a failed command's. @returns {Input[]} */
export function readInputs() {
  const filled = [...list.children].filter((entry) => entry.querySelector("textarea")?.value.trim() !== "");
  return filled.flatMap((entry) => readers.get(entry)?.() ?? []);
}

/** Reads UTF-8, and UTF-16 with its byte order mark, as the server does. @param {Blob} content @returns {Promise<string>} */
export function textOf(content) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(String(reader.result)));
    reader.addEventListener("error", () => reject(reader.error));
    reader.readAsText(content);
  });
}

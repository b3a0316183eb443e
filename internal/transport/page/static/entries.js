// One line in a list of files: pasted text, a chosen file or a folder.

import { bytesOf, textOf } from "./bytes.js";
import { element, hint, reportInput } from "./dom.js";
import { HeldFile } from "./held-file.js";
import { join } from "./paths.js";
import { counted, describeSize } from "./phrase.js";
import { isFound } from "./tree.js";

/**
 * What a user has given: a file or a folder's listing, under a name.
 * @typedef {{name: string, file?: HeldFile, listing?: Promise<import("./disk.js").Listing>,
 *   isOneOfSeveral?: boolean, pasted?: string}} Given
 */

export class Entry {
  /** @type {HTMLTextAreaElement | undefined} */
  editor;
  /** The name that the browser gave; empty for pasted text. */
  nameOnDisk = "";
  #content;

  /** @param {Given} given @param {HTMLElement} body */
  constructor({ name, ...content }, body) {
    this.#content = content;
    const ariaLabel = content.listing ? "Folder name" : "File name";
    this.nameInput = element("input", { value: name, ariaLabel, spellcheck: false, required: true });
    this.removeButton = element("button", { type: "button", className: "small" }, "Remove");
    const heading = element("div", { className: "row" }, this.nameInput, this.removeButton);
    this.element = element("li", { className: "file" }, heading, body);
    this.nameInput.addEventListener("input", () => this.#labelButton());
    content.file?.addEventListener("replace", () => reportInput(this.element));
    this.#labelButton();
  }

  get name() {
    return join(this.nameInput.value.trim().replaceAll("\\", "/"));
  }

  set name(name) {
    this.nameInput.value = name;
    this.#labelButton();
  }

  /** An editor with nothing in it is no input. An empty file is one, since a failed command may have left it. */
  get isBlank() {
    return this.editor?.value.trim() === "";
  }

  /** @returns {Given} */
  get given() {
    return { name: this.name, pasted: this.editor?.value, ...this.#content };
  }

  #labelButton() {
    this.removeButton.ariaLabel = `Remove ${this.nameInput.value}`;
  }
}

/** @param {string} name @param {string} value */
export function textEntry(name, value) {
  const placeholder = "Paste YAML, JSON or Terraform";
  const editor = element("textarea", { value, rows: 9, wrap: "off", spellcheck: false, placeholder });
  editor.ariaLabel = "File content";
  const file = new HeldFile(() => new Blob([editor.value]));
  editor.addEventListener("input", () => file.replace(bytesOf(editor.value), []));
  file.addEventListener("replace", (event) => {
    const bytes = /** @type {CustomEvent} */ (event).detail;
    // Setting the same text again would move the caret, and end the browser's own undo.
    if (textOf(bytes) !== editor.value.replace(/^\ufeff/, "")) {
      editor.value = textOf(bytes);
    }
  });
  const entry = new Entry({ name, file }, editor);
  entry.editor = editor;
  return entry;
}

const asReadNow = () => `as read at ${new Date().toLocaleTimeString("en", { hourCycle: "h23" })}`;

/** @param {string} name @param {File} chosen @param {boolean} isOneOfSeveral */
export function fileEntry(name, chosen, isOneOfSeveral) {
  const file = new HeldFile(() => chosen);
  file.preload();
  const asRead = `${describeSize(chosen.size)}, ${asReadNow()}`;
  const description = hint(asRead);
  file.addEventListener("replace", () => {
    description.textContent = file.fixes.length > 0 ? `${asRead}, and then fixed here` : asRead;
  });
  return new Entry({ name, file, isOneOfSeveral }, description);
}

/** @param {string} name @param {Promise<import("./disk.js").Listing>} listing */
export function folderEntry(name, listing) {
  const description = hint("Reading the folder…");
  const entry = new Entry({ name, listing }, description);
  /** @param {import("./disk.js").Listing} files */
  const describe = (files) => {
    const inputs = [...files.keys()].filter(isFound);
    description.textContent = `A folder with ${counted(inputs.length, "file")} to look at, ${asReadNow()}`;
    for (const file of files.values()) {
      file.addEventListener("replace", () => reportInput(entry.element));
    }
  };
  listing.then(describe, () => description.replaceChildren("The browser could not read this folder."));
  return entry;
}

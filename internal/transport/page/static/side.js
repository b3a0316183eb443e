// The list of files on one side of a change, and the ways to add to it.

import { dropped, pickedFolders } from "./disk.js";
import { button, byId, element, hint, reportInput } from "./dom.js";
import { fileEntry, folderEntry, textEntry } from "./entries.js";
import { nameForText, numbered, unusedFolder } from "./naming.js";

/** @typedef {import("./entries.js").Entry} Entry */

export class Side {
  /** @type {Entry[]} */
  #entries = [];
  #list = element("ul", { className: "plain stack" });
  #pasteButton = button("Paste another", () => this.addText("").editor?.focus(), { className: "small" });

  /** @param {string} id */
  constructor(id) {
    const filePicker = picker({ multiple: true }, (files) => this.#addFiles(files));
    const folderPicker = picker({ webkitdirectory: true }, (files) => this.#addFolders(pickedFolders(files)));
    const ways = element(
      "div",
      { className: "drop" },
      button("Choose files", () => filePicker.click(), { className: "small" }),
      button("Choose a folder", () => folderPicker.click(), { className: "small" }),
      this.#pasteButton,
      hint("or drop files and folders here"),
    );
    this.element = byId(id, HTMLFieldSetElement);
    this.element.append(this.#list, ways, filePicker, folderPicker);
    this.addText("");
  }

  given() {
    return this.#entries.filter((entry) => !entry.isBlank).map((entry) => entry.given);
  }

  /** Leaves only one editor. @param {string} text */
  reset(text) {
    for (const entry of this.#entries) {
      this.#remove(entry);
    }
    this.addText(text);
  }

  /** Until its user gives it a name, the text is named for what it holds. @param {string} text */
  addText(text) {
    const entry = textEntry(numbered(nameForText(text), this.#names()), text);
    const followText = () => {
      const others = this.#entries.filter((other) => other !== entry).map(({ name }) => name);
      entry.name = numbered(nameForText(entry.editor?.value ?? ""), others);
    };
    entry.editor?.addEventListener("input", followText);
    entry.nameInput.addEventListener("input", () => entry.editor?.removeEventListener("input", followText));
    this.#add(entry);
    return entry;
  }

  /** @param {DataTransfer} transfer */
  addDropped(transfer) {
    const { files, folders } = dropped(transfer);
    this.#addFolders(folders);
    this.#addFiles(files);
  }

  /**
   * A browser does not say where a file lies. So those that come at another time are kept in another folder: two roots
   * that were merged could pass where each would fail.
   * @param {File[]} files
   */
  #addFiles(files) {
    if (files.length === 0) {
      return;
    }
    this.#removeBlankEditors();
    const hasLooseFiles = this.#entries.some(({ editor, given }) => !editor && given.file && !given.name.includes("/"));
    const isApart = hasLooseFiles || files.some(({ name }) => this.#names().includes(name));
    const folder = isApart ? `${unusedFolder(this.#names())}/` : "";
    for (const file of files) {
      const name = this.#unused(folder + file.name);
      this.#addApart(fileEntry(name, file, files.length > 1), file.name);
    }
  }

  /** @param {import("./disk.js").Folder[]} folders */
  #addFolders(folders) {
    for (const { name, listing } of folders) {
      this.#removeBlankEditors();
      this.#addApart(folderEntry(this.#unused(name), listing), name);
    }
  }

  /** Offers an entry its own name, if it got another. @param {Entry} entry @param {string} ownName */
  #addApart(entry, ownName) {
    if (entry.name !== ownName) {
      const offer = element("p", { className: "hint" }, "It was added separately, so it counts as in another folder. ");
      const takeName = () => {
        for (const namesake of this.#entries.filter((other) => other !== entry && other.name === ownName)) {
          this.#remove(namesake);
        }
        entry.name = ownName;
        entry.nameInput.focus();
        offer.remove();
        reportInput(this.#list);
      };
      const label = this.#names().includes(ownName) ? `Replace ${ownName}` : "Put it with the first files";
      offer.append(button(label, takeName, { className: "link" }));
      entry.nameInput.addEventListener("input", () => offer.remove());
      entry.element.append(offer);
    }
    this.#add(entry);
  }

  /** @param {Entry} entry */
  #add(entry) {
    entry.removeButton.addEventListener("click", () => {
      this.#remove(entry);
      this.#pasteButton.focus();
    });
    this.#entries.push(entry);
    this.#list.append(entry.element);
    reportInput(this.#list);
  }

  /** @param {Entry} entry */
  #remove(entry) {
    this.#entries = this.#entries.filter((other) => other !== entry);
    entry.element.remove();
    reportInput(this.#list);
  }

  #removeBlankEditors() {
    for (const entry of this.#entries.filter(({ isBlank }) => isBlank)) {
      this.#remove(entry);
    }
  }

  #names() {
    return this.#entries.map(({ name }) => name);
  }

  /** @param {string} name */
  #unused(name) {
    return this.#names().includes(name) ? `${unusedFolder(this.#names())}/${name}` : name;
  }
}

/** @param {Partial<HTMLInputElement>} kind @param {(files: File[]) => void} take */
function picker(kind, take) {
  const input = element("input", { type: "file", hidden: true, ...kind });
  input.addEventListener("change", () => {
    take([...(input.files ?? [])]);
    input.value = ""; // or the same file could not be chosen again
  });
  return input;
}

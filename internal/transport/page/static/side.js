// The list of files on one side of a change, and the ways to add to it.

import { dropped, pickedFolders } from "./disk.js";
import { button, byId, element, hint, reportInput } from "./dom.js";
import { fileEntry, folderEntry, textEntry } from "./entries.js";
import { InputError } from "./failure.js";
import { nameForText, numbered, unusedFolder } from "./naming.js";
import { listed } from "./phrase.js";
import { placementQuestion, placesForFiles, placesForFolder } from "./placement.js";

/** @typedef {import("./entries.js").Entry} Entry */
/** @typedef {import("./placement.js").Place} Place */

export class Side {
  /** @type {Entry[]} */
  #entries = [];
  /** The open question of each entry whose place is not known. @type {Map<Entry, HTMLElement>} */
  #questions = new Map();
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

  /** Throws while a question is open. */
  requirePlaces() {
    const names = [...this.#questions.keys()].map(({ nameOnDisk }) => nameOnDisk);
    if (names.length > 0) {
      throw new InputError(`The place of ${listed(names)} is not known`, "Answer the question in the list of files.");
    }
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
      const others = this.#entries.filter((other) => other !== entry);
      const texts = others.flatMap(({ editor }) => editor?.value ?? []);
      const taken = others.map(({ name }) => name);
      entry.name = numbered(nameForText(entry.editor?.value ?? "", texts), taken);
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

  /** Files that come after others lie in a folder of their own until their user places them. @param {File[]} files */
  #addFiles(files) {
    if (files.length === 0) {
      return;
    }
    this.#removeBlankEditors();
    const earlier = this.#entries.slice();
    const added = files.map((file) => {
      const entry = fileEntry(file.name, file, files.length > 1);
      entry.nameOnDisk = file.name;
      return entry;
    });
    const places = placesForFiles(added, earlier);
    const folder = places.length > 0 ? `${unusedFolder(this.#names())}/` : "";
    for (const entry of added) {
      entry.name = this.#unused(folder + entry.nameOnDisk);
      this.#add(entry);
    }
    this.#ask(added, places);
  }

  /** @param {import("./disk.js").Folder[]} folders */
  #addFolders(folders) {
    for (const { name, listing } of folders) {
      this.#removeBlankEditors();
      const entry = folderEntry(this.#unused(name), listing);
      entry.nameOnDisk = name;
      const places = placesForFolder(entry, this.#entries);
      this.#add(entry);
      this.#ask([entry], places);
    }
  }

  /** Asks where new entries belong, if there is a choice. @param {Entry[]} added @param {Place[]} places */
  #ask(added, places) {
    if (places.length === 0) {
      return;
    }
    const question = placementQuestion(added, places, this.#names(), (place) => {
      for (const entry of added.filter((unplaced) => this.#questions.has(unplaced))) {
        this.#rename(entry, place.get(entry) ?? entry.name);
        this.#settle(entry);
        entry.nameInput.focus();
      }
      reportInput(this.#list);
    });
    for (const entry of added) {
      this.#questions.set(entry, question);
      entry.nameInput.addEventListener("input", () => this.#settle(entry));
    }
    this.#list.append(question);
    question.focus();
    question.scrollIntoView({ block: "center" });
  }

  /** Takes a question away once each of its entries is placed, renamed or removed. @param {Entry} entry */
  #settle(entry) {
    const question = this.#questions.get(entry);
    this.#questions.delete(entry);
    if (question && ![...this.#questions.values()].includes(question)) {
      question.remove();
    }
  }

  /** Any other entry of that name gives way. @param {Entry} entry @param {string} name */
  #rename(entry, name) {
    for (const namesake of this.#entries.filter((other) => other !== entry && other.name === name)) {
      this.#remove(namesake);
    }
    entry.name = name;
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
    this.#settle(entry);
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

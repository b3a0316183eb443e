// The question where files or a folder belong that were added after others. A browser does not say where they lie, and
// either guess can give a false pass: two roots that are merged, or an old copy that is judged in a new one's place.

import { button, element } from "./dom.js";
import { folderOf, join } from "./paths.js";
import { listed } from "./phrase.js";

/** @typedef {import("./entries.js").Entry} Entry */
/** A place for new entries: the name that each would have there. @typedef {Map<Entry, string>} Place */

/** Gives a place in each folder that has chosen files, or a namesake. @param {Entry[]} added @param {Entry[]} earlier */
export function placesForFiles(added, earlier) {
  const isNamesake = (/** @type {Entry} */ entry) => added.some(({ nameOnDisk }) => nameOnDisk === entry.name);
  const neighbours = earlier.filter((entry) => (entry.nameOnDisk && entry.given.file) || isNamesake(entry));
  return [...Map.groupBy(neighbours, ({ name }) => folderOf(name))].map(([folder, inFolder]) => {
    /** @param {Entry} entry */
    const nameThere = ({ nameOnDisk }) =>
      inFolder.find((copy) => copy.nameOnDisk === nameOnDisk)?.name ?? join(folder, nameOnDisk);
    return new Map(added.map((entry) => [entry, nameThere(entry)]));
  });
}

/** Gives the place of each namesake. @param {Entry} added @param {Entry[]} earlier */
export function placesForFolder(added, earlier) {
  const namesakes = earlier.filter(({ name, nameOnDisk }) => [name, nameOnDisk].includes(added.nameOnDisk));
  return namesakes.map(({ name }) => new Map([[added, name]]));
}

/**
 * @param {Entry[]} added @param {Place[]} places @param {string[]} taken the names of the earlier entries
 * @param {(place: Place) => void} answer gets an empty place if the entries stay apart
 */
export function placementQuestion(added, places, taken, answer) {
  const isOne = added.length === 1;
  /** @param {Place} place */
  const labelOf = (place) => {
    const names = [...place.values()];
    const replaced = names.filter((name) => taken.includes(name));
    if (replaced.length > 0) {
      return `Replace ${listed(replaced)}`;
    }
    const folder = folderOf(names[0] ?? "");
    return `Put ${isOne ? "it" : "them"} ${folder === "." ? "with the first files" : `in ${folder}`}`;
  };
  const choices = places.map((place) => button(labelOf(place), () => answer(place), { className: "small" }));
  const apart = button("Keep apart, as another folder's", () => answer(new Map()), { className: "small" });
  const title = `Where ${isOne ? "does" : "do"} ${listed(added.map(({ nameOnDisk }) => nameOnDisk))} belong?`;
  return element(
    "li",
    { className: "notice warning question", tabIndex: -1 },
    element("strong", {}, title),
    element("p", {}, "A browser does not say where a file lies. Nothing is checked until you answer."),
    element("div", { className: "row" }, ...choices, apart),
  );
}

// Applying a fix to the page's copy of a file, and showing and saving the result.

import { linesOf, textOf } from "./bytes.js";
import { codeLine } from "./code-lines.js";
import { button, element, hint } from "./dom.js";
import { edited, hunksOf } from "./edits.js";
import { baseName } from "./paths.js";

/** @typedef {import("./held-file.js").HeldFile} HeldFile */
/** @typedef {import("./tree.js").Tree} Tree */

/** @param {import("./types.js").Fix} fix @param {Tree} tree @param {() => void} checkAgain */
export function fixOffer({ description, edits }, tree, checkAgain) {
  const apply = async () => {
    offer.disabled = true; // the edits fit the file only once
    for (const [path, inFile] of Map.groupBy(edits, ({ file }) => file)) {
      const file = /** @type {HeldFile} */ (tree.files.get(path)); // the service edits only what it was sent
      const before = await file.bytes();
      file.replace(edited(before, inFile), [...file.fixes, { description, before, edits: inFile }]);
    }
    checkAgain();
  };
  const offer = button("Apply fix", apply, { className: "small", ariaLabel: `Apply fix: ${description}` });
  return element("div", { className: "row" }, offer, hint(description));
}

/** Gives a card for each file that was fixed. @param {Tree} tree @param {() => void} checkAgain */
export function fixedFiles(tree, checkAgain) {
  const fixed = [...tree.files].filter(([, file]) => file.fixes.length > 0);
  return fixed.map(([path, file]) => {
    const undo = () => {
      const last = file.fixes.at(-1);
      if (last) {
        file.replace(last.before, file.fixes.slice(0, -1));
      }
      checkAgain();
    };
    const actions = element(
      "div",
      { className: "row" },
      button("Download", () => download(path, file), { className: "small primary", ariaLabel: `Download ${path}` }),
      button("Undo", undo, { className: "small", ariaLabel: `Undo the last fix in ${path}` }),
    );
    const heading = element("header", {}, element("h3", {}, `Fixed: ${path}`), actions);
    const caution = element(
      "p",
      { className: "more hint" },
      "Only the page's copy has changed. Download it to keep it.",
    );
    return element(
      "div",
      { className: "card listing difference" },
      heading,
      ...file.fixes.flatMap(difference),
      caution,
    );
  });
}

/** @param {import("./held-file.js").AppliedFix} fix */
function difference({ description, before, edits }) {
  const lines = linesOf(textOf(before));
  const hunks = hunksOf(before, edits).flatMap(({ line, removed, added }) => {
    const column = firstDifference(removed[0] ?? "", added[0] ?? "");
    return [
      ...(line > 1 ? [codeLine(String(line - 1), lines[line - 2] ?? "", 0)] : []),
      ...removed.map((text) => codeLine("−", text, column, "error")),
      ...added.map((text) => codeLine("+", text, column, "pass")),
    ];
  });
  return [element("p", { className: "more" }, description), ...hunks];
}

/** @param {string} a @param {string} b */
function firstDifference(a, b) {
  let column = 0;
  while (column < a.length && a[column] === b[column]) {
    column++;
  }
  return column;
}

/** @param {string} path @param {HeldFile} file */
async function download(path, file) {
  // With any type of text, a browser may add .txt to the name.
  const href = URL.createObjectURL(new Blob([await file.bytes()], { type: "application/octet-stream" }));
  element("a", { href, download: baseName(path) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // the browser reads it after the click has returned
}

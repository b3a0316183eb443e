// A file's card: its findings, each under its line.

import { codeLine, isLong } from "./code-lines.js";
import { badge, element } from "./dom.js";
import { findingView, gravestFirst, inBatches, severityOf, totalOf } from "./finding.js";
import { counted } from "./phrase.js";
import { prose } from "./prose.js";

/** @typedef {import("./types.js").Finding} Finding */
/**
 * @typedef {object} FileFindings
 * @property {string} name
 * @property {string} detail
 * @property {string[]} lines
 * @property {Finding[]} findings in the order of their lines
 */

const contextLines = 2;
const nouns = new Map([
  ["error", "error"],
  ["warning", "warning"],
  ["info", "note"],
]);

export class Listing {
  /** The findings that are shown. @type {Map<Finding, HTMLElement>} */
  #views = new Map();
  #file;
  #extrasOf;

  /**
   * The heading counts all findings, however few are shown at first.
   * @param {FileFindings} file
   * @param {Set<Finding>} shownAtFirst
   * @param {(finding: Finding) => Node[]} extrasOf
   */
  constructor(file, shownAtFirst, extrasOf) {
    this.#file = file;
    this.#extrasOf = extrasOf;
    const counts = [...nouns].map(([severity, noun]) => {
      const count = totalOf(file.findings, severity);
      return count > 0 && badge(severity, counted(count, noun));
    });
    const title = element("div", { className: "row" }, element("h3", {}, file.name), ...counts);
    const heading = element("header", {}, title, element("span", { className: "hint" }, ...prose(file.detail)));
    const first = file.findings.filter((f) => shownAtFirst.has(f));
    const later = gravestFirst(file.findings.filter((f) => !shownAtFirst.has(f)));
    const body = inBatches([...first, ...later], first.length, "finding", (batch) => this.#besideLines(batch));
    this.element = element("div", { className: "card listing" }, heading, ...body);
  }

  /** Scrolls to a finding, and shows it first if it must. @param {Finding} finding */
  show(finding) {
    while (!this.#views.has(finding) && this.element.querySelector(".more > button")) {
      /** @type {HTMLElement} */ (this.element.querySelector(".more > button")).click();
    }
    this.#views.get(finding)?.scrollIntoView({ block: "center" });
    this.#views.get(finding)?.focus({ preventScroll: true });
  }

  /** @param {Finding[]} findings */
  #besideLines(findings) {
    const { lines } = this.#file;
    const nodes = [];
    let shownUpTo = 0;
    for (const finding of findings.toSorted((a, b) => (a.location?.line ?? 0) - (b.location?.line ?? 0))) {
      const { line = 0, column = 0, subject = "", file } = finding.location ?? {};
      const first = isLong(lines[line - 1] ?? "") ? line : Math.max(line - contextLines, shownUpTo + 1, 1);
      for (let number = first; number < Math.min(line, lines.length); number++) {
        nodes.push(codeLine(String(number), lines[number - 1] ?? "", 0));
      }
      if (first <= line && line <= lines.length) {
        nodes.push(codeLine(String(line), lines[line - 1] ?? "", column, severityOf(finding)));
      }
      shownUpTo = line;
      const view = findingView(finding, subject === file ? "" : subject, ...this.#extrasOf(finding));
      this.#views.set(finding, view);
      nodes.push(view);
    }
    return nodes;
  }
}

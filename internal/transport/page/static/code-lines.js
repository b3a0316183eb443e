// Lines of a user's file.

import { element } from "./dom.js";

// A plan is one line of many megabytes.
const longestLine = 140;

/** @param {string} line */
export const isLong = (line) => line.length > longestLine;

/**
 * A long line is cut to what surrounds a column.
 * @param {string} label its number, or its sign in a difference
 * @param {string} line @param {number} column
 * @param {string} [tone] marks it
 */
export function codeLine(label, line, column, tone) {
  const start = isLong(line) ? Math.max(column - 20, 0) : 0;
  const end = start + longestLine;
  const text = `${start > 0 ? "…" : ""}${line.slice(start, end)}${end < line.length ? "…" : ""}`;
  const className = tone ? `code-line marked ${tone}` : "code-line";
  return element("div", { className }, element("span", {}, label), element("span", {}, text));
}

// Making a fix's edits in a file's bytes, and finding the lines that they change.

import { bytesOf, lineFeed, linesOf, textOf } from "./bytes.js";

/** @typedef {import("./types.js").Bytes} Bytes */
/** @typedef {import("./types.js").Edit} Edit */
/** The line is the first removed one's, from 1. @typedef {{line: number, removed: string[], added: string[]}} Hunk */

/** @param {Bytes} bytes @param {Edit[]} edits in order, and all between start and end */
export function edited(bytes, edits, start = 0, end = bytes.length) {
  const pieces = [];
  let position = start;
  for (const { startByte, endByte, newText } of edits) {
    pieces.push(bytes.subarray(position, Number(startByte)), bytesOf(newText));
    position = Number(endByte);
  }
  pieces.push(bytes.subarray(position, end));
  const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let filled = 0;
  for (const piece of pieces) {
    whole.set(piece, filled);
    filled += piece.length;
  }
  return whole;
}

/** @param {Bytes} bytes @param {Edit[]} edits @returns {Hunk[]} */
export function hunksOf(bytes, edits) {
  /** Whole lines, with the edits in them. @type {{start: number, end: number, edits: Edit[]}[]} */
  const ranges = [];
  for (const edit of edits) {
    const start = bytes.subarray(0, Number(edit.startByte)).lastIndexOf(lineFeed) + 1;
    const end = bytes.indexOf(lineFeed, Number(edit.endByte)) + 1 || bytes.length;
    const last = ranges.at(-1);
    if (last && start < last.end) {
      last.end = end;
      last.edits.push(edit);
    } else {
      ranges.push({ start, end, edits: [edit] });
    }
  }
  return ranges.map(({ start, end, edits: within }) => {
    const line = linesOf(textOf(bytes.subarray(0, start))).length;
    const removed = linesOf(textOf(bytes.subarray(start, end)));
    const added = linesOf(textOf(edited(bytes, within, start, end)));
    return withoutCommonLines({ line, removed, added });
  });
}

/** @param {Hunk} hunk */
function withoutCommonLines(hunk) {
  const { removed, added } = hunk;
  while (removed.length > 0 && removed.at(-1) === added.at(-1)) {
    removed.pop();
    added.pop();
  }
  while (removed.length > 0 && removed[0] === added[0]) {
    removed.shift();
    added.shift();
    hunk.line++;
  }
  return hunk;
}

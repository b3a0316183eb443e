// Between a file's bytes and text.

/** @typedef {import("./types.js").Bytes} Bytes */

export const lineFeed = 0x0a;

/** @param {string} text */
export const bytesOf = (text) => new TextEncoder().encode(text);

/** Reads UTF-8, and UTF-16 with its byte order mark, as the server does. @param {Bytes} bytes */
export function textOf(bytes) {
  const encodings = new Map([
    ["255,254", "utf-16le"],
    ["254,255", "utf-16be"],
  ]);
  return new TextDecoder(encodings.get(bytes.subarray(0, 2).join()) ?? "utf-8").decode(bytes);
}

/** Gives one character for each byte, so that a position in the text is one in the file. @param {Bytes} bytes */
export const bytewise = (bytes) => new TextDecoder("latin1").decode(bytes);

/** @param {string} text */
export const linesOf = (text) => text.split(/\r\n|\r|\n/);

/** @param {Bytes} a @param {Bytes} b */
export const areEqual = (a, b) => a.length === b.length && a.every((byte, i) => byte === b[i]);

/**
 * Gives the content of an InputFile. Text is preferred, since base64 takes a third more of the server's limit.
 * @param {Bytes} bytes
 * @returns {import("./types.js").InputContent}
 */
export function asContent(bytes) {
  try {
    return { text: new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes) };
  } catch {
    const pieceSize = 8192; // a call takes only so many arguments
    let binary = "";
    for (let start = 0; start < bytes.length; start += pieceSize) {
      binary += String.fromCharCode(...bytes.subarray(start, start + pieceSize));
    }
    return { data: btoa(binary) };
  }
}

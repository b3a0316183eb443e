// Code in the service's sentences.

import { element } from "./dom.js";

// Backticks set code apart, but not within double quotes, where users' own text stands.
export const quotedOrCode = /("(?:\\.|[^"\\])*"|`[^`]+`)/;
export const isCode = (/** @type {string} */ part) => /^`[^`]+`$/.test(part);

/** @param {string} text */
export function codeIn(text) {
  const code = text.split(quotedOrCode).filter(isCode);
  return code.map((part) => part.slice(1, -1));
}

/** @param {string} text */
export function withCode(text) {
  return text.split(quotedOrCode).map((part) => (isCode(part) ? element("code", {}, part.slice(1, -1)) : part));
}

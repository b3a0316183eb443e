// Shows the section that the address names. Nothing else ever goes into the address.

import { openCalls } from "./calls.js";
import { byId } from "./dom.js";
import "./files.js";
import { openRules } from "./rules.js";

/** @type {Map<string, () => void>} */
const views = new Map([
  ["files", () => undefined],
  ["api", openCalls],
  ["rules", openRules],
]);

function showView() {
  const shown = views.has(location.hash.slice(1)) ? location.hash.slice(1) : "files";
  for (const name of views.keys()) {
    byId(`${name}-view`, HTMLElement).hidden = name !== shown;
  }
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${shown}` ? "page" : null;
  }
  views.get(shown)?.();
}

addEventListener("hashchange", showView);
showView();

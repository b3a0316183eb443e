// Searching the rules. The words go in a request's body, since a pasted error may hold secrets.

import { Area } from "./area.js";
import { withCode } from "./code.js";
import { badge, byId, element, emptyState } from "./dom.js";
import { findingView, severityOf } from "./finding.js";
import { counted } from "./phrase.js";
import { call } from "./server.js";

const form = byId("rules-form", HTMLFormElement);
const query = byId("query", HTMLInputElement);
const result = new Area("rules-result", form, () => [], query);
const typingPause = 200;
let isShown = false;
let typing = 0;

export function openRules() {
  if (!isShown) {
    search();
  }
}

function search() {
  clearTimeout(typing);
  isShown = false;
  void result.run("Searching…", async (signal) => {
    /** @type {{rules: import("./types.js").Rule[]}} */
    const { rules } = await call("v1/rules:search", JSON.stringify({ query: query.value }), signal);
    isShown = true;
    if (rules.length === 0) {
      const advice = "Try fewer, or only the sentence of the error that says what went wrong.";
      return [emptyState("No rule has those words", advice)];
    }
    const views = rules.map((rule) => ruleView(rule, rules.length === 1));
    return [
      element("p", { className: "hint" }, counted(rules.length, "rule")),
      element("div", { className: "card listing" }, ...views),
    ];
  });
}

/** @param {import("./types.js").Rule} rule @param {boolean} open */
function ruleView(rule, open) {
  const sources = rule.sources.map((href) =>
    element("p", {}, element("a", { href, target: "_blank", rel: "noreferrer" }, href)),
  );
  const example = element("div", { className: "card listing" }, findingView(rule.example, "for example"));
  return element(
    "details",
    { className: "rule", open },
    element(
      "summary",
      {},
      element("code", {}, rule.id),
      badge(severityOf(rule), severityOf(rule)),
      element("span", {}, rule.summary),
    ),
    element("div", { className: "stack" }, element("p", {}, ...withCode(rule.explanation)), example, ...sources),
  );
}

form.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(search, typingPause);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});

// Searching the rules. The words go in a request's body, since a pasted error may hold secrets.

import { badge, byId, counted, element, emptyState, withCode } from "./dom.js";
import { findingView, severityOf } from "./finding.js";
import { Area, call } from "./server.js";

const query = byId("query", HTMLInputElement);
const result = new Area("rules-result");
let isLoaded = false;
let typing = 0;

export function openRules() {
  if (!isLoaded) {
    search();
  }
}

function search() {
  clearTimeout(typing);
  void result.run("Searching…", async (signal) => {
    /** @type {{rules: import("./types.js").Rule[]}} */
    const { rules } = await call("v1/rules:search", JSON.stringify({ query: query.value }), signal);
    isLoaded = true;
    if (rules.length === 0) {
      return [emptyState("No rule has those words", "Try fewer, or only the sentence of the error that says what went wrong.")];
    }
    const views = rules.map((rule) => ruleView(rule, rules.length === 1));
    return [element("p", { className: "hint" }, counted(rules.length, "rule")), element("div", { className: "card listing" }, ...views)];
  });
}

/** @param {import("./types.js").Rule} rule @param {boolean} open */
function ruleView(rule, open) {
  const sources = rule.sources.map((href) => element("p", {}, element("a", { href, target: "_blank", rel: "noreferrer" }, href)));
  const example = element("div", { className: "card listing" }, findingView(rule.example, "for example"));
  return element(
    "details",
    { className: "rule", open },
    element("summary", {}, element("code", {}, rule.id), badge(severityOf(rule), severityOf(rule)), element("span", {}, rule.summary)),
    element("div", { className: "stack" }, element("p", {}, ...withCode(rule.explanation)), example, ...sources),
  );
}

query.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(search, 200);
});
byId("rules-form", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});

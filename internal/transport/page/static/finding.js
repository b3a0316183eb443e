// One finding, and the verdict over several.

import { badge, codeIn, copyable, counted, element, notice, withCode } from "./dom.js";

/** @typedef {import("./types.js").Finding} Finding */

/** Gives "error", "warning" or "info", which are also the names of the colours. @param {{severity: string}} of */
export const severityOf = (of) => of.severity.replace("SEVERITY_", "").toLowerCase();

/** @param {number} errors @param {number} warnings */
export function describeCounts(errors, warnings) {
  const parts = [errors > 0 && counted(errors, "error"), warnings > 0 && counted(warnings, "warning")];
  return parts.filter(Boolean).join(", ") || "no errors or warnings";
}

/** @param {Finding[]} findings */
export function describeFindings(findings) {
  const count = (/** @type {string} */ severity) => findings.filter((f) => severityOf(f) === severity).length;
  return describeCounts(count("error"), count("warning"));
}

const verdicts = new Map([
  ["VERDICT_PASS", { tone: "pass", word: "Pass" }],
  ["VERDICT_WARN", { tone: "warning", word: "Warn" }],
  ["VERDICT_FAIL", { tone: "error", word: "Fail" }],
]);

/** @param {string} verdict @param {string} summary @param {import("./dom.js").Child[]} details */
export function verdictNotice(verdict, summary, ...details) {
  const { tone, word } = verdicts.get(verdict) ?? { tone: "error", word: "Incomplete" };
  return notice(tone, `${word}: ${summary}`, ...details);
}

/** @param {Finding} finding @param {string} place @param {Node[]} extras */
export function findingView(finding, place, ...extras) {
  const severity = severityOf(finding);
  const commands = codeIn(finding.remedy).filter((part) => /^(kubectl|kops|aws|gcloud|terraform|tofu) .* /.test(part));
  return element(
    "div",
    { className: `finding ${severity}` },
    element(
      "div",
      { className: "row" },
      badge(severity, severity),
      element("code", {}, finding.rule),
      element("span", { className: "hint" }, place),
    ),
    element("p", {}, finding.message),
    element("p", { className: "remedy" }, element("strong", {}, "What to do: "), ...withCode(finding.remedy)),
    finding.fix && element("p", { className: "hint" }, ...withCode(`\`plumbline check --fix\` does this: ${finding.fix.description}.`)),
    ...[...new Set(commands)].map((command) => copyable("Command", command)),
    ...extras,
  );
}

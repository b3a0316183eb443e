// One finding, and counts of several.

import { codeIn } from "./code.js";
import { badge, button, copyable, element, hint } from "./dom.js";
import { counted } from "./phrase.js";
import { prose } from "./prose.js";

/** @typedef {import("./types.js").Finding} Finding */

/** Gives "error", "warning" or "info", which are also the names of the colours. @param {{severity: string}} of */
export const severityOf = (of) => of.severity.replace("SEVERITY_", "").toLowerCase();

/** @param {Finding[]} findings */
export function gravestFirst(findings) {
  return ["error", "warning", "info"].flatMap((severity) => findings.filter((f) => severityOf(f) === severity));
}

/** Counts those too that the service has left out. @param {Finding[]} findings */
export const total = (findings) => findings.reduce((sum, { unlisted = 0 }) => sum + 1 + unlisted, 0);

/** @param {Finding[]} findings @param {string} severity */
export const totalOf = (findings, severity) => total(findings.filter((f) => severityOf(f) === severity));

/** @param {number} errors @param {number} warnings */
export function describeCounts(errors, warnings) {
  const parts = [errors > 0 && counted(errors, "error"), warnings > 0 && counted(warnings, "warning")];
  return parts.filter(Boolean).join(", ") || "no errors or warnings";
}

/** Counts those that count toward a verdict. @param {Finding[]} findings */
export function describeFindings(findings) {
  const counting = findings.filter(({ existing, waiverReason }) => !existing && !waiverReason);
  return describeCounts(totalOf(counting, "error"), totalOf(counting, "warning"));
}

/** @param {Finding} finding */
export function placeOf({ location }) {
  return location ? [location.file, location.line].filter(Boolean).join(":") : "";
}

const waiverAtEnd = /- \{rule: [\w/-]+, fingerprint: "\w+", reason: WHY\}$/;

/** @param {Finding} finding @param {string} place @param {import("./dom.js").Child[]} extras */
export function findingView(finding, place, ...extras) {
  const severity = severityOf(finding);
  const commands = codeIn(finding.remedy).filter((part) => /^(kubectl|kops|aws|gcloud|terraform|tofu) .* /.test(part));
  const { unlisted = 0 } = finding;
  const [waiver = ""] = finding.remedy.match(waiverAtEnd) ?? [];
  const remedy = finding.remedy.slice(0, finding.remedy.length - waiver.length);
  return element(
    "div",
    { className: `finding ${severity}`, tabIndex: -1 },
    element("div", { className: "row" }, badge(severity, severity), element("code", {}, finding.rule), hint(place)),
    element("p", {}, finding.message),
    element("p", { className: "remedy" }, element("strong", {}, "What to do: "), ...prose(remedy.trimEnd())),
    waiver && copyable("Waiver", waiver),
    unlisted > 0 && hint(`This object has ${counted(unlisted, "more finding")} of this rule.`),
    ...[...new Set(commands)].map((command) => copyable("Command", command)),
    ...extras,
  );
}

const batchSize = 100;

/**
 * Shows the first of a long list, and a button that adds more. Thousands at once would stall the browser.
 * @template Item
 * @param {Item[]} items @param {number} atFirst @param {string} noun @param {(batch: Item[]) => Node[]} view
 * @returns {Node[]}
 */
export function inBatches(items, atFirst, noun, view) {
  const rest = items.slice(atFirst);
  const shown = view(items.slice(0, atFirst));
  if (rest.length === 0) {
    return shown;
  }
  const more = element("p", { className: "more" }, hint(`Not shown yet: ${counted(rest.length, noun)}.`));
  const showMore = () => {
    const added = element("div", { className: "batch", tabIndex: -1 }, ...inBatches(rest, batchSize, noun, view));
    more.replaceWith(added);
    added.focus({ preventScroll: true });
  };
  more.append(button(`Show ${Math.min(rest.length, batchSize)}`, showMore, { className: "small" }));
  return [...shown, more];
}

// PlanUpgrade's reply: the way from one release to another.

import { badge, element, hint } from "./dom.js";
import { describeCounts, findingView, inBatches, placeOf, total } from "./finding.js";
import { counted } from "./phrase.js";
import { staysPut, upgradeVerdict, withEffect } from "./verdict.js";

/** @typedef {import("./types.js").Finding} Finding */
/** @typedef {import("./types.js").Upgrade} Upgrade */

const findingsAtFirst = 50;

/**
 * @param {import("./types.js").UpgradeReply} reply
 * @param {import("./doubts.js").Doubt[]} doubts @param {string[]} notes
 */
export function upgradeResult(reply, doubts, notes) {
  const { upgrades, findings } = reply;
  const isPredicted = upgrades.some(({ includesPlans }) => includesPlans);
  const unverified = findings.filter(({ rule }) => rule === "release/unverified");
  /** @param {Upgrade} upgrade */
  const isVerified = ({ tool, target }) => !unverified.some(({ message }) => message.startsWith(`${tool} ${target} `));
  return [
    upgradeVerdict(
      reply,
      doubts,
      ...notes.map((note) => element("strong", {}, note)),
      isPredicted && "What later releases would plan is a prediction. Terraform source gives the exact answer.",
      hint("This covers only what Plumbline knows. It is no substitute for the release notes."),
    ),
    ...section("About the comparison", findings),
    ...upgrades.flatMap((upgrade) => {
      const { current, target } = upgrade;
      const remaining = withEffect([upgrade], "REMAINS");
      if (staysPut(upgrade)) {
        return section(`${titleOf(upgrade)} ${current}, which is in use, has`, remaining);
      }
      return [
        way(upgrade, isVerified(upgrade)),
        ...section(`${target} introduces`, withEffect([upgrade], "INTRODUCED")),
        ...section(`${target} still has`, remaining),
        ...section(`${target} fixes`, withEffect([upgrade], "FIXED")),
        ...section("Only releases on the way have", withEffect([upgrade], "ON_THE_WAY")),
      ];
    }),
  ];
}

/** @param {Upgrade} upgrade */
const titleOf = ({ tool }) => tool.replace("kops", "kOps").replace("machine-controller-manager", "MCM");

/** @param {string} title @param {Finding[]} findings */
function section(title, findings) {
  const views = inBatches(findings, findingsAtFirst, "finding", (batch) =>
    batch.map((f) => findingView(f, placeOf(f))),
  );
  const heading = element("header", {}, element("h2", {}, title), hint(counted(total(findings), "finding")));
  return findings.length > 0 ? [element("div", { className: "card listing" }, heading, ...views)] : [];
}

/** @param {Upgrade} upgrade @param {boolean} isVerified */
function way(upgrade, isVerified) {
  const stops = upgrade.spans.map((span, i) => {
    const earlier = upgrade.spans.slice(0, i);
    const before = earlier.at(-1)?.first ?? span.first;
    const isWorse = earlier.some(({ errors }) => errors < span.errors);
    const summary = element(
      "div",
      { className: "row" },
      describeCounts(span.errors, span.warnings),
      i === 0 && badge("info", "now"),
      span.first === upgrade.recommended && badge("pass", "recommended"),
      isWorse && badge("error", "avoid"),
    );
    const changes = [
      ...onlyIn(upgrade, before, span.first, "pass", "−"),
      ...onlyIn(upgrade, span.first, before, "error", "+"),
    ];
    return stop(toneOf(span), span.first, element("div", {}, summary, ...changes));
  });
  const last = upgrade.spans.at(-1);
  if (!isVerified) {
    stops.push(stop("unknown", upgrade.target, hint("the target; Plumbline does not know what it changes")));
  } else if (last && last.first !== upgrade.target) {
    stops.push(stop(toneOf(last), upgrade.target, hint("the target; nothing more changes")));
  }
  const title = `${titleOf(upgrade)} ${upgrade.current} → ${upgrade.target}`;
  return element(
    "div",
    { className: "card stack" },
    element("h2", {}, title),
    element("ol", { className: "way plain" }, ...stops),
  );
}

/** @param {import("./types.js").Span} span */
function toneOf({ errors, warnings }) {
  if (errors > 0) {
    return "error";
  }
  return warnings > 0 ? "warning" : "pass";
}

/** @param {string} tone @param {string} release @param {Node} description */
function stop(tone, release, description) {
  return element("li", { className: tone }, element("strong", {}, release), description);
}

/**
 * Counts by rule the findings that one span has and the other lacks.
 * @param {Upgrade} upgrade @param {string} span @param {string} other @param {string} tone @param {string} sign
 */
function onlyIn(upgrade, span, other, tone, sign) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { finding } of upgrade.findings.filter(({ spans }) => spans.includes(span) && !spans.includes(other))) {
    counts.set(finding.rule, (counts.get(finding.rule) ?? 0) + 1);
  }
  return [...counts].map(([rule, count]) =>
    element("p", { className: `change ${tone}` }, `${sign} ${rule} (${count})`),
  );
}

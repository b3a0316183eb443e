// PlanUpgrade's reply: the way from one release to another.

import { badge, counted, element } from "./dom.js";
import { describeCounts, describeFindings, findingView, verdictNotice } from "./finding.js";

/** @typedef {import("./types.js").Finding} Finding */
/** @typedef {import("./types.js").Upgrade} Upgrade */

const mostInSection = 100;

/** @param {Upgrade[]} upgrades @param {string} effect */
function withEffect(upgrades, effect) {
  return upgrades.flatMap(({ findings }) => findings.filter((f) => f.effect === `UPGRADE_EFFECT_${effect}`).map((f) => f.finding));
}

/** @param {import("./types.js").UpgradeReply} reply */
export function upgradeResult({ verdict, upgrades, findings }) {
  const [introduced, fixed] = [withEffect(upgrades, "INTRODUCED"), withEffect(upgrades, "FIXED")];
  const describe = (/** @type {Finding[]} */ some) => (some.length > 0 ? describeFindings(some) : "nothing");
  const outcome =
    upgrades.length > 0 ? `the upgrade introduces ${describe(introduced)} and fixes ${describe(fixed)}` : "nothing to compare";
  return [
    verdictNotice(
      verdict,
      verdict === "VERDICT_INCOMPLETE" ? "something could not be compared" : outcome,
      "This covers only what Plumbline knows. It is no substitute for the release notes.",
      upgrades.some((u) => u.includesPlans) && "What later releases would plan is a prediction. Terraform source gives the exact answer.",
    ),
    ...section("About the comparison", findings),
    ...upgrades.flatMap((upgrade) => [
      way(upgrade),
      ...section(`${upgrade.target} introduces`, withEffect([upgrade], "INTRODUCED")),
      ...section(`${upgrade.target} fixes`, withEffect([upgrade], "FIXED")),
      ...section("Only releases on the way have", withEffect([upgrade], "ON_THE_WAY")),
    ]),
  ];
}

/** @param {string} title @param {Finding[]} findings */
function section(title, findings) {
  const views = findings.slice(0, mostInSection).map((f) => findingView(f, f.location ? `${f.location.file}:${f.location.line}` : ""));
  const shown = findings.length > mostInSection ? `the first ${mostInSection} of ` : "";
  const count = element("span", { className: "hint" }, shown + counted(findings.length, "finding"));
  const heading = element("header", {}, element("h2", {}, title), count);
  return findings.length > 0 ? [element("div", { className: "card listing" }, heading, ...views)] : [];
}

/** @param {Upgrade} upgrade */
function way(upgrade) {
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
    const changes = [...onlyIn(upgrade, before, span.first, "pass", "−"), ...onlyIn(upgrade, span.first, before, "error", "+")];
    return stop(span, span.first, element("div", {}, summary, ...changes));
  });
  const last = upgrade.spans.at(-1);
  if (last && last.first !== upgrade.target) {
    stops.push(stop(last, upgrade.target, element("span", { className: "hint" }, "the target; nothing more changes")));
  }
  const title = `${upgrade.tool.replace("kops", "kOps")} ${upgrade.current} → ${upgrade.target}`;
  return element("div", { className: "card stack" }, element("h2", {}, title), element("ol", { className: "way plain" }, ...stops));
}

/** @param {import("./types.js").Span} span @param {string} release @param {Node} description */
function stop(span, release, description) {
  const tone = span.errors > 0 ? "error" : span.warnings > 0 ? "warning" : "pass";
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
  return [...counts].map(([rule, count]) => element("p", { className: `change ${tone}` }, `${sign} ${rule} (${count})`));
}

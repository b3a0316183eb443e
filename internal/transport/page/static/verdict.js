// The verdict of a reply, with what qualifies it.

import { element, notice } from "./dom.js";
import { describeFindings, gravestFirst, severityOf, total } from "./finding.js";
import { describeHarms } from "./harms.js";
import { counted } from "./phrase.js";
import { prose } from "./prose.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./types.js").CheckReply} CheckReply */
/** @typedef {import("./doubts.js").Doubt} Doubt */
/** @typedef {import("./types.js").Finding} Finding */
/** @typedef {import("./types.js").Upgrade} Upgrade */

const verdicts = new Map([
  ["VERDICT_PASS", { tone: "pass", word: "Pass" }],
  ["VERDICT_WARN", { tone: "warning", word: "Warn" }],
  ["VERDICT_FAIL", { tone: "error", word: "Fail" }],
]);

/** @param {string} verdict @param {string} summary @param {Child[]} details */
export function verdictNotice(verdict, summary, ...details) {
  const { tone, word } = verdicts.get(verdict) ?? { tone: "error", word: "Incomplete" };
  return notice(tone, `${word}: ${summary}`, ...details);
}

const mostReasons = 3;

/** @param {Finding[]} gaps */
function reasons(gaps) {
  const sentences = gaps.map(({ location, message }) => (location?.file ? `${location.file}: ${message}` : message));
  const distinct = [...new Set(sentences)];
  const unnamed = distinct.length - mostReasons;
  return [...distinct.slice(0, mostReasons), unnamed > 0 && `The findings give ${counted(unnamed, "more reason")}.`];
}

/** @param {import("./types.js").FileReport[]} files */
const countChecked = (files) => files.filter(({ status }) => status === "FILE_STATUS_CHECKED").length;
const nothingOfOurs = "no file holds anything that Plumbline judges";
const noDisruption = "Plumbline sees no disruption of a running cluster or pool in this change.";
const nothingTouched = "Nothing was checked: the two sides differ in nothing that Plumbline judges.";

/** These notes fail nothing, but a pass means less with them. */
const caveatsByRule = new Map([
  ["terraform/no-state", "Changes were not judged where no state shows what exists."],
  ["terraform/not-compared", "Some values are unknown, and were not compared with what exists."],
]);

/** @param {Finding[]} findings */
function caveats(findings) {
  return [...caveatsByRule].filter(([id]) => findings.some(({ rule }) => rule === id)).map(([, caveat]) => caveat);
}

/** @param {string} verdict @param {Doubt[]} doubts */
const withDoubts = (verdict, doubts) => (doubts.some(({ isGap }) => isGap) ? "VERDICT_INCOMPLETE" : verdict);

const mostDoubts = 6;

/** Puts the gaps first. @param {Doubt[]} doubts */
function describeDoubts(doubts) {
  const shown = doubts.toSorted((a, b) => Number(b.isGap) - Number(a.isGap)).slice(0, mostDoubts);
  const unnamed = doubts.length - shown.length;
  return [
    ...shown.map(({ text }) => element("strong", {}, ...prose(text))),
    unnamed > 0 && `And ${unnamed} more of the kind.`,
  ];
}

/** @param {CheckReply} reply @param {Doubt[]} doubts @param {Child[]} details */
export function checkVerdict(reply, doubts, ...details) {
  const { findings, files, harms, scope, unreadModules } = reply;
  const verdict = withDoubts(reply.verdict, doubts);
  const isIncomplete = verdict === "VERDICT_INCOMPLETE";
  const gaps = isIncomplete ? gravestFirst(findings.filter((f) => f.incomplete && !f.existing)) : [];
  const isEmpty = reply.verdict === "VERDICT_INCOMPLETE" && gaps.length === 0 && countChecked(files) === 0;
  const parts = [isIncomplete && "something could not be checked", describeHarms(reply) || describeFindings(findings)];
  const isQuiet = scope && harms.length === 0 && !isIncomplete && caveats(findings).length + doubts.length === 0;
  const existing = total(findings.filter((f) => f.existing));
  const counts = [
    harms.length > 0 && `Findings: ${describeFindings(findings)}.`,
    `Checked ${countChecked(files)} of ${counted(files.length, "file")}.`,
    scope && scope.roots > 0 && `${scope.changedRoots} of ${counted(scope.roots, "Terraform root")} changed.`,
    existing > 0 && `There before, and failing nothing: ${counted(existing, "finding")}.`,
    unreadModules.length > 0 && `Not read: ${counted(unreadModules.length, "module")} with no sign of a cluster.`,
  ];
  return verdictNotice(
    verdict,
    isEmpty ? nothingOfOurs : parts.filter(Boolean).join("; "),
    ...reasons(gaps),
    ...describeDoubts(doubts),
    reply.verdict === "VERDICT_INCOMPLETE" && !isEmpty && gaps.length === 0 && "The findings say what.",
    isQuiet && (countChecked(files) > 0 ? noDisruption : nothingTouched),
    counts.filter(Boolean).join(" "),
    ...caveats(findings),
    ...details,
  );
}

/** Says whether the target is the release in use, as 1.33.0 is 1.33. @param {Upgrade} upgrade */
export function staysPut({ current, target }) {
  const inFull = (/** @type {string} */ release) => release.replace(/^\d+\.\d+$/, "$&.0");
  return inFull(current) === inFull(target);
}

/** @param {Upgrade[]} upgrades @param {string} effect */
export function withEffect(upgrades, effect) {
  const all = upgrades.flatMap(({ findings }) => findings);
  return all.filter((f) => f.effect === `UPGRADE_EFFECT_${effect}`).map((f) => f.finding);
}

/** @param {import("./types.js").UpgradeReply} reply @param {Doubt[]} doubts @param {Child[]} details */
export function upgradeVerdict(reply, doubts, ...details) {
  const { upgrades, findings, files } = reply;
  const verdict = withDoubts(reply.verdict, doubts);
  const compared = upgrades.filter((upgrade) => !staysPut(upgrade));
  const describe = (/** @type {string} */ effect) => {
    const some = withEffect(compared, effect);
    return some.length > 0 ? describeFindings(some) : "nothing";
  };
  const outcome = `the upgrade introduces ${describe("INTRODUCED")} and fixes ${describe("FIXED")}`;
  const unverified = findings.filter(({ rule }) => rule === "release/unverified");
  const loud = findings.filter((f) => severityOf(f) !== "info");
  const remarks = [
    ...reasons([...loud, ...unverified]),
    ...describeDoubts(doubts),
    withEffect(compared, "REMAINS").length > 0 && `Both now and at the target: ${describe("REMAINS")}.`,
    ...caveats(findings),
    ...details,
  ];
  if (verdict === "VERDICT_INCOMPLETE") {
    const isEmpty = loud.length === 0 && countChecked(files) === 0;
    return verdictNotice(verdict, isEmpty ? nothingOfOurs : "something could not be compared", ...remarks);
  }
  // The service passes these two, since it has found nothing wrong. In green they would look like a safe upgrade.
  if (verdict === "VERDICT_PASS" && compared.length === 0) {
    const why =
      upgrades.length > 0 ? "Plumbline knows no later release up to the target" : "no release matters to these files";
    return notice("info", `Nothing was compared: ${why}`, ...remarks);
  }
  if (verdict === "VERDICT_PASS" && unverified.length > 0) {
    const known = `As far as Plumbline knows the releases, ${outcome}.`;
    return notice("warning", "Not verified: a release is newer than any that Plumbline knows", known, ...remarks);
  }
  return verdictNotice(verdict, outcome, ...remarks);
}

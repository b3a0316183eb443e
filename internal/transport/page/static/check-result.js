// Check's reply: the verdict, what happens to clusters and pools, and each file's findings.

import { linesOf, textOf } from "./bytes.js";
import { commandsOf, decisionsByFinding, describeReleases } from "./decisions.js";
import { element } from "./dom.js";
import { findingView, gravestFirst, inBatches, placeOf, total } from "./finding.js";
import { fixedFiles, fixOffer } from "./fixes.js";
import { harmsPicture } from "./harms.js";
import { Listing } from "./listing.js";
import { counted } from "./phrase.js";
import { prose } from "./prose.js";
import { checkVerdict } from "./verdict.js";

/** @typedef {import("./types.js").CheckReply} CheckReply */
/** @typedef {import("./types.js").Finding} Finding */
/** @typedef {import("./request.js").Prepared} Prepared */

const findingsAtFirst = 300;
const foldedAtFirst = 50;

/**
 * @param {CheckReply} reply @param {Prepared} now @param {Prepared | undefined} base
 * @param {import("./doubts.js").Doubt[]} doubts @param {() => void} checkAgain
 */
export async function checkResult(reply, now, base, doubts, checkAgain) {
  const { tree } = now.collection;
  const brought = reply.findings.filter(({ existing }) => !existing);
  const shownAtFirst = new Set(gravestFirst(brought).slice(0, findingsAtFirst));
  const decisions = decisionsByFinding(reply);
  /** @param {Finding} finding */
  const extrasOf = (finding) => [
    ...(decisions.get(finding) ?? []).flatMap(commandsOf),
    ...(finding.fix ? [fixOffer(finding.fix, tree, checkAgain)] : []),
  ];
  const details = new Map(reply.files.map(({ name, detail }) => [name, detail]));
  /** @type {Map<string, Listing>} */
  const listings = new Map();
  for (const [title, findings] of Map.groupBy(brought, titleOf)) {
    const { file = "", inBase } = findings[0]?.location ?? {};
    const held = (inBase ? base?.collection.tree : tree)?.files.get(file);
    const bytes = await held?.bytes().catch(() => undefined); // its finding says why it can't be read
    const lines = bytes ? linesOf(textOf(bytes)) : [];
    const detail = inBase ? "" : (details.get(file) ?? "");
    listings.set(title, new Listing({ name: title, detail, findings, lines }, shownAtFirst, extrasOf));
  }
  const reported = new Set(brought.map(({ location }) => location?.file));
  /** @param {number} index */
  const showFinding = (index) => {
    const finding = /** @type {Finding} */ (reply.findings[index]);
    listings.get(titleOf(finding))?.show(finding);
  };
  const notes = [...now.notes, ...(base?.notes ?? [])].map((note) => element("strong", {}, note));
  return [
    checkVerdict(reply, doubts, ...notes, ...describeReleases(reply.subjects)),
    ...(reply.harms.length > 0 ? [harmsPicture(reply, showFinding)] : []),
    ...fixedFiles(tree, checkAgain),
    ...[...listings.values()].map((listing) => listing.element),
    ...existingFindings(reply.findings.filter(({ existing }) => existing)),
    ...otherFiles(
      reply.files.filter(({ name }) => !reported.has(name)),
      base !== undefined,
    ),
  ];
}

/** Gives the title of a finding's card. @param {Finding} finding */
function titleOf({ location }) {
  return location?.inBase ? `${location.file}, as it was before` : location?.file || "The request";
}

/** @param {Finding[]} findings */
function existingFindings(findings) {
  const views = inBatches(gravestFirst(findings), foldedAtFirst, "finding", (batch) =>
    batch.map((finding) => findingView(finding, placeOf(finding))),
  );
  const title = `There before the change, and failing nothing: ${counted(total(findings), "finding")}`;
  return findings.length > 0 ? [folded(title, views)] : [];
}

/** @param {import("./types.js").FileReport[]} files @param {boolean} hasBase */
function otherFiles(files, hasBase) {
  /** @param {import("./types.js").FileReport} file */
  const row = ({ name, detail }) =>
    element(
      "p",
      { className: "more" },
      element("code", {}, name),
      element("span", { className: "hint" }, ...prose(detail)),
    );
  const titles = new Map([
    ["FILE_STATUS_CHECKED", hasBase ? "Checked, with nothing new" : "Checked, with nothing to report"],
    ["FILE_STATUS_SKIPPED", "Skipped"],
    ["FILE_STATUS_UNREADABLE", "Unreadable"],
  ]);
  return [...titles].flatMap(([status, title]) => {
    const some = files.filter((file) => file.status === status);
    const rows = inBatches(some, foldedAtFirst, "file", (batch) => batch.map(row));
    return some.length > 0 ? [folded(`${title}: ${counted(some.length, "file")}`, rows)] : [];
  });
}

/** @param {string} title @param {Node[]} content */
function folded(title, content) {
  return element("details", { className: "card listing" }, element("summary", {}, title), ...content);
}

// Check's reply: each file's findings, beside their lines.

import { describeHarms } from "./disruption.js";
import { copyable, counted, element } from "./dom.js";
import { describeFindings, findingView, severityOf, verdictNotice } from "./finding.js";
import { textOf } from "./inputs.js";

/** @typedef {import("./types.js").Finding} Finding */

const contextLines = 2;
// A plan is one line of many megabytes.
const longestLine = 140;
const mostFindings = 300;

/**
 * @param {import("./types.js").CheckReply} reply
 * @param {import("./inputs.js").Input[]} inputs in the order of the reply's files
 */
export async function checkResult(reply, inputs) {
  const extras = commandsByFinding(reply);
  const listed = mostSevere(reply.findings);
  const listings = reply.files.map(async (file, i) => {
    const findings = listed.filter((f) => f.location?.file === file.name);
    const input = inputs[i];
    const lines = input && findings.length > 0 ? (await textOf(input.content)).split(/\r\n|\r|\n/) : [];
    const status = file.status === "FILE_STATUS_SKIPPED" ? `Skipped: ${file.detail}` : file.detail;
    const heading = element("header", {}, element("h3", {}, input?.name), element("span", { className: "hint" }, status));
    return element("div", { className: "card listing" }, heading, ...besideLines(findings, lines, extras));
  });
  return [summary(reply, reply.findings.length - listed.length), ...(await Promise.all(listings))];
}

const tools = new Map([
  ["eksComputeConfig", "hashicorp/aws"],
  ["kubeletConfig", "hashicorp/google"],
  ["machineHealth", "MCM"],
]);

/** @param {import("./types.js").Subject} subject */
function toolOf({ decision, location }) {
  // PlanDisruption serves several tools, and only the resource's address says which.
  const type = decision.disruption && location?.subject.match(/(?:^|\.)(aws|google)_(?:eks|container)_/);
  return type ? `hashicorp/${type[1]}` : (tools.get(Object.keys(decision)[0] ?? "") ?? "kOps");
}

/** @param {import("./types.js").Subject} subject */
const releaseOf = (subject) => `${toolOf(subject)} ${subject.release}`;

/** @param {Finding[]} findings */
const bySeverity = (findings) => ["error", "warning", "info"].flatMap((severity) => findings.filter((f) => severityOf(f) === severity));

/** Keeps the order. @param {Finding[]} findings */
function mostSevere(findings) {
  const kept = new Set(bySeverity(findings).slice(0, mostFindings));
  return findings.filter((f) => kept.has(f));
}

/** @param {import("./types.js").CheckReply} reply @param {number} unlisted */
function summary(reply, unlisted) {
  const checked = reply.files.filter(({ status }) => status === "FILE_STATUS_CHECKED").length;
  const assumed = new Set(reply.subjects.filter((s) => s.releaseOrigin === "RELEASE_ORIGIN_ASSUMED").map(releaseOf));
  const counts = describeFindings(reply.findings);
  const whyIncomplete =
    reply.findings.length > 0 ? `something could not be checked; ${counts}` : "no file holds anything that Plumbline judges";
  return verdictNotice(
    reply.verdict,
    reply.verdict === "VERDICT_INCOMPLETE" ? whyIncomplete : counts,
    `Checked ${checked} of ${counted(reply.files.length, "file")}.`,
    describeHarms(reply.subjects),
    assumed.size > 0 && `Assumed: ${[...assumed].join(", ")}. Name the release in use: an older one may have more defects.`,
    unlisted > 0 && `Not shown: ${counted(unlisted, "more finding")}. The command lists all.`,
  );
}

/** Puts each decision's commands and block under its most severe finding. @param {import("./types.js").CheckReply} reply */
function commandsByFinding(reply) {
  /** @type {Map<Finding | undefined, Node[]>} */
  const byFinding = new Map();
  for (const { decision, findingIndexes } of reply.subjects) {
    const steps = decision.eksComputeConfig?.steps ?? [];
    const nodes = steps.map(({ command, destructive }, i) => {
      const step = steps.length > 1 ? `, step ${i + 1} of ${steps.length}` : "";
      return copyable(`To make the change in place${step}${destructive ? ". This terminates nodes" : ""}`, command);
    });
    const kubelet = decision.kubeletConfig?.verdict === "VERDICT_PASS" ? undefined : decision.kubeletConfig;
    if (kubelet?.update) {
      nodes.push(copyable("To send the update yourself", kubelet.update.command));
    }
    if (kubelet?.terraformBlock) {
      nodes.push(copyable("The block that leaves an empty plan", kubelet.terraformBlock));
    }
    byFinding.set(bySeverity(findingIndexes.flatMap((i) => reply.findings[i] ?? []))[0], nodes);
  }
  return byFinding;
}

/** @param {Finding[]} findings in order of their lines @param {string[]} lines @param {Map<Finding | undefined, Node[]>} extras */
function besideLines(findings, lines, extras) {
  const nodes = [];
  let shownUpTo = 0;
  for (const finding of findings) {
    const { line = 0, column = 0, subject = "", file } = finding.location ?? {};
    const isLong = (lines[line - 1]?.length ?? 0) > longestLine;
    const first = isLong ? line : Math.max(line - contextLines, shownUpTo + 1, 1);
    for (let number = first; number <= Math.min(line, lines.length); number++) {
      const className = number === line ? `code-line marked ${severityOf(finding)}` : "code-line";
      const text = excerpt(lines[number - 1] ?? "", number === line ? column : 0);
      nodes.push(element("div", { className }, element("span", {}, String(number)), element("span", {}, text)));
    }
    shownUpTo = line;
    nodes.push(findingView(finding, subject === file ? "" : subject, ...(extras.get(finding) ?? [])));
  }
  return nodes;
}

/** @param {string} line @param {number} column */
function excerpt(line, column) {
  const start = line.length > longestLine ? Math.max(column - 20, 0) : 0;
  return `${start > 0 ? "…" : ""}${line.slice(start, start + longestLine)}${start + longestLine < line.length ? "…" : ""}`;
}

// What a Check's decisions add to its findings: commands to copy, and the releases that were given or assumed.

import { copyable } from "./dom.js";
import { gravestFirst } from "./finding.js";

/** @typedef {import("./types.js").Subject} Subject */

const tools = new Map([
  ["eksComputeConfig", "hashicorp/aws"],
  ["kubeletConfig", "hashicorp/google"],
  ["machineHealth", "MCM"],
]);

/** @param {Subject} subject */
function toolOf({ decision, location }) {
  // PlanDisruption serves several tools, and only the resource's address says which.
  const type = decision.disruption && location?.subject.match(/(?:^|\.)(aws|google)_(?:eks|container)_/);
  return type ? `hashicorp/${type[1]}` : (tools.get(Object.keys(decision)[0] ?? "") ?? "kOps");
}

/** @param {Subject[]} subjects @param {string} origin */
function releasesFrom(subjects, origin) {
  const some = subjects.filter(({ releaseOrigin }) => releaseOrigin === origin);
  return [...new Set(some.map((subject) => `${toolOf(subject)} ${subject.release}`))].join(", ");
}

/** Names the releases that did not come from the files. @param {Subject[]} subjects */
export function describeReleases(subjects) {
  const given = releasesFrom(subjects, "RELEASE_ORIGIN_OPTION");
  const assumed = releasesFrom(subjects, "RELEASE_ORIGIN_ASSUMED");
  return [
    given && `From “Releases in use”: ${given}. A field overrules any release that the files name.`,
    assumed && `Assumed: ${assumed}. Name the release in use: an older one may have more defects.`,
  ];
}

/** Gives each decision to its gravest finding. @param {import("./types.js").CheckReply} reply */
export function decisionsByFinding({ subjects, findings }) {
  /** @param {Subject} subject */
  const gravestOf = ({ findingIndexes }) => gravestFirst(findingIndexes.flatMap((i) => findings[i] ?? []))[0];
  return Map.groupBy(subjects, gravestOf);
}

/** @param {Subject} subject */
export function commandsOf({ decision }) {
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
  return nodes;
}

// What a change does to running clusters and pools: in words, and as a picture.

import { element, hint } from "./dom.js";
import { inBatches, severityOf } from "./finding.js";
import { counted } from "./phrase.js";

/** @typedef {import("./types.js").Finding} Finding */
/** @typedef {import("./types.js").Harm} Harm */

/** What can happen. Its nodes are those of the drawing after the arrow. */
const fates = {
  deleted: { nodes: ["gone", "gone", "gone"], meaning: "It is destroyed." },
  replaced: { nodes: ["gone", "gone", "gone", "new", "new", "new"], meaning: "It is destroyed and made anew." },
  rolled: { nodes: ["new", "turning", "old"], meaning: "Its nodes are replaced, a few at a time." },
  refused: { nodes: ["barrier"], meaning: "The change will be refused." },
};

/** @param {import("./types.js").Disruption} harm @returns {keyof typeof fates} */
function fateOf({ effect, refused }) {
  if (refused) {
    return "refused";
  }
  if (effect === "EFFECT_DELETE") {
    return "deleted";
  }
  return effect === "EFFECT_REPLACE" ? "replaced" : "rolled";
}

const effects = new Map([
  ["EFFECT_NONE", "Nothing changes."],
  ["EFFECT_CREATE", "Something new is made."],
  ["EFFECT_UPDATE", "The change is made in place."],
  ["EFFECT_ROLL", "Nodes are rolled, a few at a time."],
  ["EFFECT_REPLACE", "A cluster or a pool is destroyed and made anew."],
  ["EFFECT_DELETE", "A cluster or a pool is destroyed."],
]);

/** Gives nothing but for PlanDisruption's reply. @param {Partial<import("./types.js").Disruption>} reply */
export function describeEffect({ effect, refused }) {
  return refused ? fates.refused.meaning : effects.get(effect ?? "");
}

/** @param {Harm} harm */
function nounOf({ refused, isPool }) {
  if (refused) {
    return "change";
  }
  return isPool ? "pool" : "cluster";
}

/** @param {Harm} harm */
const fateInWords = (harm) => (harm.uncertain ? `may be ${fateOf(harm)}` : fateOf(harm));

/**
 * Gives, for example, "1 cluster replaced, 3 pools rolled". Each cluster and pool counts once, for its gravest harm.
 * @param {import("./types.js").CheckReply} reply
 */
export function describeHarms({ harms, findings }) {
  /** @param {Harm} harm */
  const targetOf = (harm) => {
    const isNamed = harm.cluster !== "" && (harm.pool !== "" || !harm.isPool);
    const subject = isNamed ? "" : findings[harm.findingIndex]?.location?.subject;
    return JSON.stringify([harm.folder, harm.environment, nounOf(harm), harm.cluster, harm.pool, subject]);
  };
  const gravest = [...Map.groupBy(harms, targetOf).values()].flatMap((ofOne) => ofOne.slice(0, 1));
  const alike = Map.groupBy(gravest, (harm) => `${nounOf(harm)} ${fateInWords(harm)}`);
  return [...alike].map(([words, some]) => words.replace(/^\w+/, (noun) => counted(some.length, noun))).join(", ");
}

const clustersAtFirst = 24;
const harmsAtFirst = 60;

/**
 * Draws each cluster as a frame, with a tile for each thing that happens in it. A tile has its finding's colour.
 * @param {import("./types.js").CheckReply} reply
 * @param {(findingIndex: number) => void} showFinding
 */
export function harmsPicture({ harms, findings }, showFinding) {
  const byCluster = Map.groupBy(harms, (harm) => JSON.stringify([harm.folder, harm.environment, harm.cluster]));
  /** @param {Harm} harm */
  const findingOf = (harm) => /** @type {Finding} */ (findings[harm.findingIndex]);
  const frames = inBatches([...byCluster.values()], clustersAtFirst, "cluster", (clusters) =>
    clusters.map((inCluster) => frame(inCluster, findingOf, showFinding)),
  );
  return element("section", { className: "picture", ariaLabel: "What happens to clusters and pools" }, ...frames);
}

/**
 * @param {Harm[]} harms of one cluster
 * @param {(harm: Harm) => Finding} findingOf @param {(findingIndex: number) => void} showFinding
 */
function frame(harms, findingOf, showFinding) {
  const tileOf = (/** @type {Harm} */ harm) => tile(harm, findingOf(harm), showFinding);
  const { cluster = "", folder = "", environment = "" } = harms[0] ?? {};
  const own = harms.filter(({ isPool }) => !isPool);
  const certain = own.find(({ uncertain }) => !uncertain);
  const title = cluster ? ["Cluster ", element("code", {}, cluster)] : ["A cluster whose name is not known"];
  const place = [folder !== "." && folder, environment && `with ${environment}`].filter(Boolean).join(", ");
  const ordered = [...own, ...harms.filter(({ isPool }) => isPool)];
  return element(
    "div",
    { className: certain ? `cluster struck ${severityOf(findingOf(certain))}` : "cluster" },
    element("header", {}, element("h3", {}, ...title), hint(place)),
    element("div", { className: "tiles" }, ...inBatches(ordered, harmsAtFirst, "pool", (some) => some.map(tileOf))),
  );
}

/** @param {Harm} harm @param {Finding} finding @param {(findingIndex: number) => void} showFinding */
function tile(harm, finding, showFinding) {
  const { nodes, meaning } = fates[fateOf(harm)];
  const subject = finding.location?.subject;
  const node = (/** @type {string} */ kind) => element("i", { className: `node ${kind}` });
  const drawing = ["old", "old", "old", "arrow", ...nodes].map(node);
  const name = harm.isPool ? ["Pool ", element("code", {}, harm.pool || subject)] : ["The whole cluster"];
  const classes = ["tile", severityOf(finding), !harm.isPool && "whole", harm.uncertain && "uncertain"];
  return element(
    "button",
    { type: "button", className: classes.filter(Boolean).join(" "), onclick: () => showFinding(harm.findingIndex) },
    element("span", { className: "name" }, ...name),
    element("strong", { className: "fate" }, fateInWords(harm)),
    element("span", { className: "drawing", ariaHidden: "true" }, ...drawing),
    hint(harm.uncertain ? "The files can't show whether it happens." : meaning),
    harm.cause && element("span", { className: "cause" }, harm.cause),
  );
}

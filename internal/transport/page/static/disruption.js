// What a change does to what is running, in words.

import { counted } from "./dom.js";

/** @typedef {import("./types.js").Disruption} Disruption */

const effects = new Map([
  ["EFFECT_NONE", "Nothing changes."],
  ["EFFECT_CREATE", "Something new is made."],
  ["EFFECT_UPDATE", "The change is made in place."],
  ["EFFECT_ROLL", "Nodes are rolled, a few at a time."],
  ["EFFECT_REPLACE", "A cluster or a pool is destroyed and made anew."],
  ["EFFECT_DELETE", "A cluster or a pool is destroyed."],
]);

/** Gives nothing for the reply of another method. @param {Partial<Disruption>} reply */
export function describeEffect({ effect, refused }) {
  return refused ? "The change will be refused." : effects.get(effect ?? "");
}

/** Counts the harms among a run's decisions; false if there are none. @param {import("./types.js").Subject[]} subjects */
export function describeHarms(subjects) {
  const changes = subjects.flatMap(({ decision }) => decision.disruption ?? []);
  const having = (/** @type {string} */ effect) => changes.filter((change) => change.effect === effect).length;
  const counts = new Map([
    ["deletion", having("EFFECT_DELETE")],
    ["replacement", having("EFFECT_REPLACE")],
    ["roll", having("EFFECT_ROLL")],
    ["refusal", changes.filter(({ refused }) => refused).length],
  ]);
  const parts = [...counts].filter(([, count]) => count > 0).map(([noun, count]) => counted(count, noun));
  return parts.length > 0 && `Among clusters and pools: ${parts.join(", ")}.`;
}

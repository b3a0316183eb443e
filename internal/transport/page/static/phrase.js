// Counts and sizes in words.

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} bytes */
export function describeSize(bytes) {
  return bytes < 1000 ? counted(bytes, "byte") : `${Math.round(bytes / 1000).toLocaleString("en")} kB`;
}

const mostListed = 3;

/** Gives, for example, "a, b, c and 2 more". @param {string[]} names */
export function listed(names) {
  const first = names.slice(0, mostListed).join(", ");
  return names.length > mostListed ? `${first} and ${names.length - mostListed} more` : first;
}

// Paths with forward slashes, as they stand in a request.

/** @param {string} path */
export const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);

/** Gives "." for a path without a folder. @param {string} path */
export const folderOf = (path) => join(path, "..");

/** Joins paths, and removes each "." and ".." that it can. @param {string[]} paths */
export function join(...paths) {
  /** @type {string[]} */
  const kept = [];
  for (const part of paths.flatMap((path) => path.split("/"))) {
    if (part === ".." && kept.length > 0 && kept.at(-1) !== "..") {
      kept.pop();
    } else if (part !== "" && part !== ".") {
      kept.push(part);
    }
  }
  return kept.join("/") || ".";
}

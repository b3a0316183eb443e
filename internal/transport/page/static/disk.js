// Taking files and folders from a picker or a drop.

import { HeldFile } from "./held-file.js";
import { isInput } from "./marks.js";
import { table } from "./served.js";

/** A folder's files, by their paths within it. @typedef {Map<string, HeldFile>} Listing */
/** @typedef {{name: string, listing: Promise<Listing>}} Folder */

// Of the folders that the command skips, only Terraform's own holds anything that source may need.
const unneededFolders = table.skippedFolders.filter((name) => name !== table.dataFolder);

/** @param {Listing} listing @param {string} path @param {() => Blob | Promise<Blob>} open */
function hold(listing, path, open) {
  const file = new HeldFile(open);
  if (isInput(path)) {
    file.preload();
  }
  listing.set(path, file);
}

/** @param {File[]} files of a picker of folders, which gives each its path @returns {Folder[]} */
export function pickedFolders(files) {
  /** @type {Map<string, Listing>} */
  const listings = new Map();
  for (const file of files) {
    const [name = "", ...parts] = file.webkitRelativePath.split("/");
    const listing = listings.get(name) ?? new Map();
    listings.set(name, listing);
    if (!parts.slice(0, -1).some((part) => unneededFolders.includes(part))) {
      hold(listing, parts.join("/"), () => file);
    }
  }
  return [...listings].map(([name, listing]) => ({ name, listing: Promise.resolve(listing) }));
}

/** It must be called during the event, after which the browser empties the transfer. @param {DataTransfer} transfer */
export function dropped(transfer) {
  /** @type {{files: File[], folders: Folder[]}} */
  const found = { files: [], folders: [] };
  for (const item of transfer.items) {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) {
      found.folders.push({ name: entry.name, listing: list(entry, "", new Map()) });
    } else if (file) {
      found.files.push(file);
    }
  }
  return found;
}

/** @param {FileSystemEntry} folder @param {string} prefix @param {Listing} listing */
async function list(folder, prefix, listing) {
  for await (const entry of entriesOf(/** @type {FileSystemDirectoryEntry} */ (folder))) {
    if (entry.isFile) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      hold(listing, prefix + entry.name, () => new Promise((resolve, reject) => file.file(resolve, reject)));
    } else if (!unneededFolders.includes(entry.name)) {
      await list(entry, `${prefix}${entry.name}/`, listing);
    }
  }
  return listing;
}

/** A reader gives at most a hundred entries at a time. @param {FileSystemDirectoryEntry} folder */
async function* entriesOf(folder) {
  const reader = folder.createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await next(); entries.length > 0; entries = await next()) {
    yield* entries;
  }
}

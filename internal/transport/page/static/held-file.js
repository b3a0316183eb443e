// A file that the page holds.

import { describeSize } from "./phrase.js";
import { server } from "./served.js";

/** @typedef {import("./types.js").Bytes} Bytes */
/** @typedef {{description: string, before: Bytes, edits: import("./types.js").Edit[]}} AppliedFix */

/** Why a file's content is missing, as a clause, with what to do. */
export class OpenFailure extends Error {
  /** @param {string} problem @param {string} remedy */
  constructor(problem, remedy) {
    super(problem);
    this.remedy = remedy;
  }
}

/** It is read once and then kept, because a browser refuses to read a file that has changed since it was chosen. */
export class HeldFile extends EventTarget {
  #open;
  /** @type {Promise<Bytes> | undefined} */
  #bytes;
  /** The fixes that led to its content, the oldest first. @type {AppliedFix[]} */
  fixes = [];

  /** @param {() => Blob | Promise<Blob>} open */
  constructor(open) {
    super();
    this.#open = open;
  }

  /** Rejects with an OpenFailure. */
  bytes() {
    this.#bytes ??= this.#read();
    return this.#bytes;
  }

  /** Reads the file now. A failure is reported when the file is used. */
  preload() {
    this.bytes().catch(() => undefined);
  }

  /** @param {Bytes} bytes @param {AppliedFix[]} fixes */
  replace(bytes, fixes) {
    this.#bytes = Promise.resolve(bytes);
    this.fixes = fixes;
    this.dispatchEvent(new CustomEvent("replace", { detail: bytes }));
  }

  async #read() {
    try {
      const blob = await this.#open();
      if (blob.size > server.maxRequestSize) {
        const problem = `it is larger than the ${describeSize(server.maxRequestSize)} that this server takes`;
        throw new OpenFailure(problem, "Check it with the command, which takes larger files.");
      }
      return new Uint8Array(await blob.arrayBuffer());
    } catch (error) {
      if (error instanceof DOMException) {
        const problem = "the browser could not read it; it may have changed since it was added";
        throw new OpenFailure(problem, "Add the file, or its folder, again.");
      }
      throw error;
    }
  }
}

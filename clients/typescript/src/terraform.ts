// The files that go with Terraform source. The Go and Python clients find the same ones, by the same patterns.

import { createReadStream } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { isFile } from "./is-file.js";

const dataFolder = ".terraform";
const defaultState = "terraform.tfstate";
const workspacesFolder = "terraform.tfstate.d";

const largestSource = 4 << 20;
const stateHead = 4 << 10;
// The paths by which symbolic links may lead to one folder.
const mostAliases = 8;

const localSource = /\bsource"?\s*[=:]\s*"(\.\.?(?:[/\\][^"\n]*)?)"/g;
const backend = /^[ \t]*(?:backend\s+"?(\w+)"?|cloud)\s*\{|"backend"\s*:\s*\{\s*"(\w+)"|"cloud"\s*:\s*\{/gm;
const stateStart = /"lineage"\s*:|"terraform_version"\s*:\s*"[^"]*",\s*"values"/;

export function isTerraform(file: string): boolean {
  return /^[^.].*\.(tf|tofu|tfvars|tfstate)(\.json)?$/.test(path.basename(file));
}

function isSource(file: string): boolean {
  return /^[^.].*\.(tf|tofu)(\.json)?$/.test(path.basename(file));
}

function isDownloaded(file: string): boolean {
  return file.split(path.sep).includes(dataFolder);
}

/** Returns the start of a file for the patterns to search. UTF-16 is ASCII between zeros. */
async function head(file: string, most = largestSource): Promise<string> {
  // Reading the file for the request reports a failure.
  const start = await buffer(createReadStream(file, { end: most - 1 })).catch(() => "");
  return start.toString().replaceAll("\0", "");
}

async function filesIn(folder: string, accepts: (file: string) => boolean): Promise<string[]> {
  // A module that cannot be listed is reported as not sent.
  const names = await readdir(folder).catch((): string[] => []);
  const files: string[] = [];
  for (const file of names.sort().map((name) => path.join(folder, name))) {
    if (accepts(file) && (await isFile(file))) {
      files.push(file);
    }
  }
  return files;
}

export async function isState(file: string): Promise<boolean> {
  return /\.tfstate(\.json)?$/.test(file) || (file.endsWith(".json") && stateStart.test(await head(file, stateHead)));
}

function workspaceState(folder: string, workspace: string): string {
  return workspace === "" || workspace === "default"
    ? path.join(folder, defaultState)
    : path.join(folder, workspacesFolder, workspace, defaultState);
}

/** Is false of empty state, of another workspace's, and of what a move to a remote backend left behind. */
export async function isCurrentState(file: string, workspace: string): Promise<boolean> {
  if ((await stat(file)).size === 0) {
    return false;
  }
  let folder = path.dirname(file);
  if (path.basename(path.dirname(folder)) === workspacesFolder) {
    folder = path.dirname(path.dirname(folder));
  } else if (path.basename(file) !== defaultState) {
    return true;
  }
  for (const source of await filesIn(folder, isSource)) {
    if ([...(await head(source)).matchAll(backend)].some((match) => (match[1] ?? match[2]) !== "local")) {
      return false;
    }
  }
  return file === workspaceState(folder, workspace);
}

/** Returns the rest of a named source file's root. */
export async function companions(named: string, workspace: string): Promise<string[]> {
  if (!isSource(named)) {
    return [];
  }
  const state = workspaceState(path.dirname(named), workspace);
  return [...(await filesIn(path.dirname(named), isTerraform)), ...((await isFile(state)) ? [state] : [])];
}

/** Yields only files of source and manifests, so that a module's path cannot have anything else sent. */
export async function* calledModules(files: readonly string[]): AsyncGenerator<string> {
  const queue = files.filter(isSource);
  const callers = new Set<string>();
  const modules = new Set<string>();
  const aliases = new Map<string, number>();
  for (const source of queue) {
    if (isDownloaded(source) || !(await isFile(source))) {
      continue;
    }
    const caller = path.dirname(source);
    for (const [, called = ""] of (await head(source)).matchAll(localSource)) {
      const folder = path.join(caller, called.replaceAll("\\", "/"), ".");
      const target = await realpath(folder).catch(() => folder);
      const count = aliases.get(target) ?? 0;
      if (!modules.has(folder) && count < mostAliases) {
        modules.add(folder);
        aliases.set(target, count + 1);
        const found = await filesIn(folder, isSource);
        queue.push(...found);
        yield* found;
      }
    }
    if (!callers.has(caller)) {
      callers.add(caller);
      yield* downloadedModules(caller);
    }
  }
}

async function* downloadedModules(root: string): AsyncGenerator<string> {
  const manifest = path.join(root, dataFolder, "modules", "modules.json");
  if (!(await isFile(manifest))) {
    return;
  }
  let folders: string[];
  try {
    const listed: { Modules: { Dir: string }[] } = JSON.parse(await head(manifest));
    folders = listed.Modules.map((module) => path.normalize(module.Dir));
  } catch {
    return; // its modules count as not downloaded
  }
  yield manifest;
  for (const folder of folders) {
    if (!path.isAbsolute(folder) && !folder.split(path.sep).includes("..") && isDownloaded(folder)) {
      yield* await filesIn(path.join(root, folder), isSource);
    }
  }
}

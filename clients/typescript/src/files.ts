import { readdir, readFile, stat } from "node:fs/promises";
import path from "node:path";
import { create } from "@bufbuild/protobuf";
import { type InputFile, InputFileSchema } from "./gen/plumbline/v1/check_pb.js";

const lockFile = ".terraform.lock.hcl";
const skippedFolders = new Set([".git", ".terraform", ".terragrunt-cache", "node_modules"]);

/** Finds files as `plumbline check` does: the lock file beside a plan, and YAML and JSON in a folder. */
export async function readInputs(paths: readonly string[]): Promise<InputFile[]> {
  const discovered = new Map<string, boolean>();
  for (const named of paths.map((given) => path.normalize(given))) {
    for await (const file of filesOf(named)) {
      discovered.set(file, (discovered.get(file) ?? true) && file !== named);
    }
  }
  const inputs: InputFile[] = [];
  for (const [file, found] of discovered) {
    const content =
      found && !(await isFile(file))
        ? ({ case: "skipReason", value: await describeLink(file) } as const)
        : ({ case: "data", value: await readFile(file) } as const);
    inputs.push(create(InputFileSchema, { name: file.split(path.sep).join("/"), content, discovered: found }));
  }
  return inputs;
}

async function* filesOf(named: string): AsyncGenerator<string> {
  if (!(await stat(named)).isDirectory()) {
    yield named;
    const lock = path.join(path.dirname(named), lockFile);
    if (!/\.ya?ml$/i.test(named) && (await isFile(lock))) {
      yield lock;
    }
    return;
  }
  const entries = await readdir(named, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const found = path.join(named, entry.name);
    if (entry.isDirectory() && !skippedFolders.has(entry.name)) {
      yield* filesOf(found);
    } else if ((await isFile(found)) ? isInput(entry.name) : entry.isSymbolicLink()) {
      yield found;
    }
  }
}

async function describeLink(link: string): Promise<string> {
  const target = await stat(link).catch(() => undefined);
  if (target === undefined) {
    return "a symbolic link that leads nowhere";
  }
  return target.isDirectory()
    ? "a symbolic link to a folder; name it to have it checked"
    : "a symbolic link to something that is not a file";
}

function isInput(name: string): boolean {
  return name === lockFile || (/\.(ya?ml|json)$/i.test(name) && name !== ".plumbline.yaml");
}

async function isFile(file: string): Promise<boolean> {
  return (await stat(file).catch(() => undefined))?.isFile() ?? false;
}

import { readdir, readFile, stat } from "node:fs/promises";
import path from "node:path";
import { create } from "@bufbuild/protobuf";
import {
  type InputFile,
  InputFileSchema,
  OpenFailureSchema,
  TerraformMode,
  type TerraformOptions,
} from "./gen/plumbline/v1/check_pb.js";
import { isFile } from "./is-file.js";
import * as terraform from "./terraform.js";

const lockFile = ".terraform.lock.hcl";
const skippedFolders = new Set([".git", ".terraform", ".terragrunt-cache", "node_modules"]);
const leftOutWarning =
  "plumbline: Terraform's source, variable files and state hold secrets, so they were not sent and not checked. " +
  "Give the Terraform mode strict or lenient to send them, or off to leave them out without this warning.";

/** Finds files as `plumbline check` does. */
export async function readInputs(paths: readonly string[], options?: TerraformOptions): Promise<InputFile[]> {
  // Terraform's files hold secrets, so those that nobody named are sent only if a mode asks for them.
  const sendsTerraform = options?.mode === TerraformMode.STRICT || options?.mode === TerraformMode.LENIENT;
  const workspace = options?.workspace ?? "";
  const isWanted = async (file: string): Promise<boolean> => {
    if (!(await isFile(file))) {
      return true;
    }
    if (await terraform.isState(file)) {
      return sendsTerraform && terraform.isCurrentState(file, workspace);
    }
    return sendsTerraform || !terraform.isTerraform(file);
  };

  const discovered = new Map<string, boolean>();
  const leftOut: string[] = [];
  for (const named of paths.map((given) => path.normalize(given))) {
    for await (const file of filesOf(named, workspace)) {
      if (file === named || (await isWanted(file))) {
        discovered.set(file, (discovered.get(file) ?? true) && file !== named);
      } else {
        leftOut.push(file);
      }
    }
  }
  for (const file of (options?.varFiles ?? []).map((given) => path.normalize(given))) {
    discovered.set(file, discovered.get(file) ?? false);
  }
  for await (const file of terraform.calledModules(sendsTerraform ? [...discovered.keys()] : [])) {
    discovered.set(file, discovered.get(file) ?? true);
  }
  const inputs: InputFile[] = [];
  for (const [file, found] of discovered) {
    const name = file.split(path.sep).join("/");
    inputs.push(create(InputFileSchema, { name, content: await contentOf(file, found), discovered: found }));
  }
  if (!options?.mode && leftOut.some((file) => !discovered.has(file))) {
    process.emitWarning(leftOutWarning);
  }
  for (const file of options?.mode ? [] : await withheld(discovered, workspace)) {
    const failure = create(OpenFailureSchema, {
      problem: "it belongs with a file that was named, but may hold secrets and was not sent",
      remedy: "To send it, give the Terraform mode strict or lenient (--terraform-mode).",
    });
    const name = file.split(path.sep).join("/");
    inputs.push(create(InputFileSchema, { name, content: { case: "openFailure", value: failure }, discovered: true }));
  }
  return inputs;
}

/** Lists what named source needs and lacks, without which the rest of its root would be judged wrongly. */
async function withheld(discovered: ReadonlyMap<string, boolean>, workspace: string): Promise<Set<string>> {
  const files = new Set<string>();
  for (const [named, found] of discovered) {
    for (const file of found ? [] : await terraform.companions(named, workspace)) {
      const isStale = (await terraform.isState(file)) && !(await terraform.isCurrentState(file, workspace));
      if (!discovered.has(file) && (await isFile(file)) && !isStale) {
        files.add(file);
      }
    }
  }
  return files;
}

async function contentOf(file: string, discovered: boolean): Promise<InputFile["content"]> {
  if (discovered && !(await isFile(file))) {
    return { case: "skipReason", value: await describeLink(file) };
  }
  try {
    return { case: "data", value: await readFile(file) };
  } catch (error) {
    if (discovered && terraform.isTerraform(file)) {
      // Whether that fails the check depends on the mode.
      return { case: "openFailure", value: create(OpenFailureSchema) };
    }
    throw error;
  }
}

/** Yields a file with those that go with it, or the inputs in a folder. */
async function* filesOf(named: string, workspace: string): AsyncGenerator<string> {
  if (!(await stat(named)).isDirectory()) {
    yield named;
    const lock = path.join(path.dirname(named), lockFile);
    if (!/\.ya?ml$/i.test(named) && (await isFile(lock))) {
      yield lock;
    }
    yield* await terraform.companions(named, workspace);
    return;
  }
  const entries = await readdir(named, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const found = path.join(named, entry.name);
    if (entry.isDirectory() && !skippedFolders.has(entry.name)) {
      yield* filesOf(found, workspace);
    } else if ((await isFile(found)) ? isInput(entry.name) || terraform.isTerraform(found) : entry.isSymbolicLink()) {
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

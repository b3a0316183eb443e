// Collecting files as `plumbline check` does. The table and the service decide; this only walks and reads.

import { realpath } from "node:fs/promises";
import path from "node:path";
import { create } from "@bufbuild/protobuf";
import { type Content, documentOf, type File, inputOf, isIncludable, isYAMLOrJSON } from "./file.js";
import { type InputFile, TerraformMode, type TerraformOptions, WithheldSchema } from "./gen/plumbline/v1/check_pb.js";
import { table } from "./marks.gen.js";
import { fits } from "./marks.js";
import { type Ask, Needs } from "./needs.js";
import { screen } from "./screen.js";
import { BaseTree, Tree } from "./tree.js";
import { Walk } from "./walk.js";

export interface Inputs {
  files: InputFile[];
  base?: { files: InputFile[] };
}

/** Returns the files at some paths as they may be sent, with what their source needs; and the same from a base. */
export async function readInputs(
  given: readonly string[],
  baseDir: string | undefined,
  options: TerraformOptions | undefined,
  ask: Ask,
): Promise<Inputs> {
  const paths = given.map((named) => path.normalize(named));
  const mode = options?.mode ?? TerraformMode.UNSPECIFIED;
  const varFiles = options?.varFiles ?? [];
  const working = new Tree(await realpath("."));
  const former = baseDir === undefined ? undefined : await BaseTree.open(baseDir, working);
  const change = new Walk(working, mode, former);
  await change.addPaths(paths, varFiles);
  const values = [...Object.values(options?.vars ?? {}), ...Object.values(options?.envVars ?? {})];
  const needs = new Needs(change, ask, values);
  await needs.add();
  const files = [...change.files.values()];
  let baseFiles: File[] = [];
  if (former) {
    const base = new Walk(former, mode, working, change);
    await base.addPaths(await covered(paths, working, former), varFiles);
    await new Needs(base, ask, values, needs).add();
    baseFiles = withPresentState([...base.files.values()], files);
  }
  if ([...files, ...baseFiles].some((file) => file.isWithheld)) {
    process.emitWarning(table.texts.withheld);
  }
  return former ? { files: inputsOf(files), base: { files: inputsOf(baseFiles) } } : { files: inputsOf(files) };
}

/** Returns the paths that the base knows. Any other file belongs to the change alone. */
async function covered(paths: readonly string[], working: Tree, former: BaseTree): Promise<string[]> {
  const known: string[] = [];
  for (const named of paths) {
    if (await former.covers(named)) {
      known.push(named);
    } else if (await working.isFolder(named)) {
      throw new RangeError(`${named}: it lies outside the folder that the base stands for`);
    }
  }
  return known;
}

/** Returns the base's files, with the change's state in place of its own state and plans, which are out of date. */
function withPresentState(base: readonly File[], change: readonly File[]): File[] {
  const states = change.filter(({ role }) => role === "state").map((state) => ({ ...state, isUnchanged: true }));
  return [...base.filter((file) => file.role !== "state" && !isOutdated(file)), ...states];
}

function isOutdated(file: File): boolean {
  if (file.isUnchanged || file.role !== "document" || !Buffer.isBuffer(file.content) || fits("yamlName", file.path)) {
    return false;
  }
  return documentOf(file).isIn("isPlan") || documentOf(file).kind() === "state";
}

function inputsOf(files: readonly File[]): InputFile[] {
  const charts = files.filter((file) => path.basename(file.path) === table.chartFile);
  const chartFolders = new Set(charts.map((chart) => path.dirname(chart.path)));
  return files.map((file) => inputOf(file, contentToSend(file, chartFolders)));
}

function contentToSend(file: File, chartFolders: ReadonlySet<string>): Content {
  const { content, role } = file;
  const name = path.basename(file.path);
  if (file.isUnchanged) {
    return { case: "unchanged", value: true };
  }
  if (!Buffer.isBuffer(content)) {
    return content;
  }
  if (file.isWithheld) {
    const mayNameCluster = role === "source" || role === "state" || isIncludable(file);
    const namesCluster =
      mayNameCluster && ["namesCluster", "hidesItsModule"].some((marks) => documentOf(file).isIn(marks));
    return { case: "withheld", value: create(WithheldSchema, { namesCluster }) };
  }
  if (role === "document" && isYAMLOrJSON(name)) {
    return screen(name, content, file.discovered, isInAny(file.path, chartFolders));
  }
  return { case: "data", value: content };
}

function isInAny(file: string, folders: ReadonlySet<string>): boolean {
  const folder = path.dirname(file);
  return folder !== file && (folders.has(folder) || isInAny(folder, folders));
}

// Finding files as `plumbline check` does. The table and the service decide; this only walks and reads.

import { readdir, readFile, realpath, stat } from "node:fs/promises";
import path from "node:path";
import { create } from "@bufbuild/protobuf";
import {
  type InputFile,
  InputFileSchema,
  OpenFailureSchema,
  TerraformMode,
  type TerraformOptions,
  WithheldSchema,
} from "./gen/plumbline/v1/check_pb.js";
import type { ListNeededFilesResponse } from "./gen/plumbline/v1/needed_files_pb.js";
import { table } from "./marks.gen.js";
import { Document, fits } from "./marks.js";
import { screen } from "./screen.js";

/** What a file is to Terraform. All but a document may be sent only with a mode. */
type Role = "document" | "source" | "variables" | "state" | "besideSource";
type Content = InputFile["content"];

interface File {
  path: string;
  role: Role;
  discovered: boolean;
  /** The file as it is on disk, or what stands in its place. */
  content: Buffer | Content;
  isWithheld?: boolean;
}

/** Returns the files at some paths as they may be sent, with the modules and the state that their source needs. */
export async function readInputs(
  paths: readonly string[],
  options: TerraformOptions | undefined,
  listNeededFiles: (files: InputFile[]) => Promise<ListNeededFilesResponse>,
): Promise<InputFile[]> {
  const collector = new Collector(options?.mode ?? TerraformMode.UNSPECIFIED);
  await collector.walk(paths, options?.varFiles ?? []);
  for (let question = collector.question(); question.length > 0; question = collector.question()) {
    await collector.follow(await listNeededFiles(question));
  }
  return collector.inputs();
}

/** An answer is not trusted: it can add only files that are named as source is, and state that a root points to. */
class Collector {
  private readonly files = new Map<string, File>();
  /** The files that the next question is about, by path. */
  private readonly fresh = new Map<string, File>();
  private isFirstAnswer = true;

  constructor(private readonly mode: TerraformMode) {}

  async walk(paths: readonly string[], varFiles: readonly string[]): Promise<void> {
    for (const named of paths.map((given) => path.normalize(given))) {
      await ((await stat(named)).isDirectory() ? this.addFolder(named) : this.addNamed(named));
    }
    for (const { folder } of this.freshSource().values()) {
      for (const name of table.besideSource) {
        await this.addFound(path.join(folder, name), "besideSource");
      }
    }
    for (const given of varFiles) {
      await this.addGivenVariables(path.normalize(given));
    }
  }

  /** Holds no state's content, and nothing that is withheld. It is empty once there is nothing more to ask. */
  question(): InputFile[] {
    const listed: InputFile[] = [];
    for (const file of this.fresh.values()) {
      const { content, role } = file;
      if (mayBeUnneededState(file)) {
        listed.push(inputOf(file, { case: "withheld", value: create(WithheldSchema) }));
      } else if (Buffer.isBuffer(content) && (role === "source" || role === "besideSource")) {
        listed.push(inputOf(file, file.isWithheld ? modulePathsOf(content) : { case: "data", value: content }));
      }
    }
    return listed;
  }

  async follow(answer: ListNeededFilesResponse): Promise<void> {
    const sourceIn = this.freshSource();
    if (this.isFirstAnswer) {
      // Only the walk finds roots.
      this.leaveOut(new Map(answer.unneededStates.map(({ name, reason }) => [name, reason])));
      for (const state of answer.states) {
        const root = sourceIn.get(state.root);
        if (root) {
          await this.addState(root.folder, root.texts, path.posix.normalize(state.path));
        }
      }
    }
    this.isFirstAnswer = false;
    for (const module of answer.modules) {
      const caller = sourceIn.get(module.caller);
      if (caller && module.downloaded) {
        await this.addSource(path.join(caller.folder, module.path));
      }
    }
    this.fresh.clear();
    for (const module of answer.modules) {
      const caller = sourceIn.get(module.caller);
      if (caller && !module.downloaded) {
        await this.addLocalModule(caller.folder, module.path);
      }
    }
  }

  inputs(): InputFile[] {
    const files = [...this.files.values()];
    if (files.some((file) => file.isWithheld)) {
      process.emitWarning(table.texts.withheld);
    }
    const charts = files.filter((file) => path.basename(file.path) === table.chartFile);
    const chartFolders = new Set(charts.map((chart) => path.dirname(chart.path)));
    return files.map((file) => inputOf(file, contentToSend(file, chartFolders)));
  }

  /** Is by the name that the service gives a folder. */
  private freshSource(): Map<string, { folder: string; texts: Buffer[] }> {
    const byFolder = new Map<string, { folder: string; texts: Buffer[] }>();
    for (const file of this.fresh.values()) {
      if (file.role === "source" && Buffer.isBuffer(file.content)) {
        const name = path.posix.dirname(file.path.replaceAll("\\", "/"));
        const source = byFolder.get(name) ?? { folder: path.dirname(file.path), texts: [] };
        source.texts.push(file.content);
        byFolder.set(name, source);
      }
    }
    return byFolder;
  }

  private list(file: File): void {
    this.files.set(file.path, file);
    this.fresh.set(file.path, file);
  }

  private async addNamed(named: string): Promise<void> {
    this.list({ path: named, role: roleOf(named), discovered: false, content: await readFile(named) });
    const folder = path.dirname(named);
    if (!fits("yamlName", named)) {
      // Anything else may be a plan.
      await this.addFound(path.join(folder, table.lockFile), "document");
    }
    for (const companion of roleOf(named) === "source" ? await entriesOf(folder) : []) {
      if (roleOf(companion) !== "document") {
        await this.addFound(companion, roleOf(companion));
      }
    }
  }

  private async addFolder(folder: string): Promise<void> {
    const entries = await readdir(folder, { withFileTypes: true });
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const found = path.join(folder, entry.name);
      if (entry.isDirectory()) {
        if (!table.skippedFolders.includes(entry.name)) {
          await this.addFolder(found);
        }
      } else if (entry.isSymbolicLink() && !(await isFile(found))) {
        const content: Content = { case: "skipReason", value: await describeLink(found) };
        this.list(this.files.get(found) ?? { path: found, role: "document", discovered: true, content });
      } else if (isInput(entry.name)) {
        await this.addFound(found, roleOf(found));
      }
    }
  }

  private async addFound(found: string, roleByName: Role): Promise<void> {
    if (this.files.has(found) || !(await isFile(found))) {
      return;
    }
    let content = await readFile(found).catch((error: unknown): Content => {
      if (roleByName === "document") {
        throw error;
      }
      // Whether that fails the check depends on the mode.
      return { case: "openFailure", value: create(OpenFailureSchema) };
    });
    const role = roleByName === "document" && holdsState(found, content) ? "state" : roleByName;
    if (role !== "document" && this.mode === TerraformMode.OFF) {
      content = { case: "skipReason", value: table.texts.modeOff };
    }
    const isWithheld = role !== "document" && this.mode === TerraformMode.UNSPECIFIED && Buffer.isBuffer(content);
    this.list({ path: found, role, discovered: true, content, isWithheld });
  }

  /** To give a variable file is to name it. */
  private async addGivenVariables(given: string): Promise<void> {
    const found = this.files.get(given);
    if (found && Buffer.isBuffer(found.content) && !found.isWithheld) {
      found.role = "variables";
    } else {
      this.list({ path: given, role: "variables", discovered: false, content: await readFile(given) });
    }
  }

  private leaveOut(reasons: ReadonlyMap<string, string>): void {
    for (const file of this.fresh.values()) {
      const reason = reasons.get(nameOf(file.path));
      if (reason && file.role === "state" && file.discovered) {
        file.content = { case: "skipReason", value: reason };
        file.isWithheld = false;
      }
    }
  }

  /** Adds a root's state, if that lies where it usually does or where the root's own text says. */
  private async addState(root: string, source: readonly Buffer[], way: string): Promise<void> {
    const isWritten = (place: string): boolean =>
      !["", ".", ".."].includes(path.posix.basename(place)) &&
      source.some((text) => text.includes(`${place}"`) || text.includes(`${place}/"`));
    const workspacesFolder = path.posix.dirname(path.posix.dirname(way));
    const state = path.isAbsolute(way) ? path.normalize(way) : path.join(root, way);
    if (!(fits("usualStatePath", way) || isWritten(way) || isWritten(workspacesFolder)) || !(await isFile(state))) {
      return;
    }
    if (roleOf(state) === "state" || holdsState(state, await readFile(state).catch(() => undefined))) {
      await this.addFound(state, "state");
    }
  }

  /** Adds the source in a folder, and says whether there is any. */
  private async addSource(folder: string): Promise<boolean> {
    const source = (await entriesOf(folder)).filter((file) => roleOf(file) === "source");
    for (const file of source) {
      await this.addFound(file, "source");
    }
    return source.length > 0;
  }

  /** Adds a module under the name of its real folder, from which Terraform follows the module's own calls. */
  private async addLocalModule(caller: string, way: string): Promise<void> {
    const written = path.join(caller, way, ".");
    const target = await realFolder(caller, way).catch(() => undefined);
    if (target !== undefined && (await this.addSource(target)) && target !== written) {
      const content: Content = { case: "linkTarget", value: nameOf(target) };
      this.list({ path: written, role: "document", discovered: true, content });
    }
  }
}

function contentToSend(file: File, chartFolders: ReadonlySet<string>): Content {
  const { content, role } = file;
  const name = path.basename(file.path);
  if (!Buffer.isBuffer(content)) {
    return content;
  }
  if (file.isWithheld) {
    const namesCluster = (role === "source" || role === "state") && new Document(name, content).isIn("namesCluster");
    return { case: "withheld", value: create(WithheldSchema, { namesCluster }) };
  }
  if (role === "document" && isYAMLOrJSON(name)) {
    return screen(name, content, file.discovered, isInAny(file.path, chartFolders));
  }
  return { case: "data", value: content };
}

/** Is false of damaged JSON that is only like state: it may be a plan, so Check must see it. */
function mayBeUnneededState({ path: state, role, discovered, content }: File): boolean {
  if (role !== "state" || !discovered) {
    return false;
  }
  if (!Buffer.isBuffer(content)) {
    return content.case !== "skipReason";
  }
  return roleOf(state) === "state" || new Document("", content).isIn("isWholeJSON");
}

function modulePathsOf(data: Buffer): Content {
  return { case: "withheld", value: create(WithheldSchema, { modulePaths: new Document("", data).modulePaths() }) };
}

function inputOf(file: File, content: Content): InputFile {
  return create(InputFileSchema, { name: nameOf(file.path), content, discovered: file.discovered });
}

function nameOf(file: string): string {
  return file.split(path.sep).join("/");
}

function roleOf(file: string): Role {
  const name = path.basename(file);
  if (fits("sourceName", name)) {
    return "source";
  }
  if (fits("variablesName", name)) {
    return "variables";
  }
  return fits("stateName", name) ? "state" : "document";
}

function holdsState(file: string, content: unknown): boolean {
  return Buffer.isBuffer(content) && new Document(path.basename(file), content).kind() === "state";
}

function isYAMLOrJSON(name: string): boolean {
  return fits("yamlName", name) || fits("jsonName", name);
}

function isInput(name: string): boolean {
  return name !== table.settingsFile && (name === table.lockFile || isYAMLOrJSON(name) || roleOf(name) !== "document");
}

function isInAny(file: string, folders: ReadonlySet<string>): boolean {
  const folder = path.dirname(file);
  return folder !== file && (folders.has(folder) || isInAny(folder, folders));
}

async function isFile(file: string): Promise<boolean> {
  return (await stat(file).catch(() => undefined))?.isFile() ?? false;
}

async function entriesOf(folder: string): Promise<string[]> {
  // Check reports a module that is missing from its files.
  const names = await readdir(folder).catch((): string[] => []);
  return names.sort().map((name) => path.join(folder, name));
}

/** Follows symbolic links. The result begins as the folder does if it can, so that a module keeps its name. */
async function realFolder(folder: string, way: string): Promise<string> {
  const start = await realpath(folder);
  const target = await realpath(path.join(start, way));
  const fromFolder = path.join(folder, path.relative(start, target), ".");
  if ((await realpath(fromFolder).catch(() => undefined)) === target) {
    return fromFolder;
  }
  return path.isAbsolute(folder) ? target : path.relative(await realpath("."), target) || ".";
}

async function describeLink(link: string): Promise<string> {
  const target = await stat(link).catch(() => undefined);
  if (target === undefined) {
    return table.texts.brokenLink;
  }
  return target.isDirectory() ? table.texts.folderLink : table.texts.otherLink;
}

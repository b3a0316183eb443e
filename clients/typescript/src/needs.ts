// Asking the service what Terraform source needs, and following its answers. An answer is not trusted: it can add only
// files that are named as source is, state that a root points to, and files within the bounds that the source spells.

import { readFile } from "node:fs/promises";
import path from "node:path";
import { create } from "@bufbuild/protobuf";
import { documentOf, type File, inputOf, mayNameFiles, nameOf, roleOf, skipped } from "./file.js";
import { type InputFile, WithheldSchema } from "./gen/plumbline/v1/check_pb.js";
import type { ListNeededFilesResponse, NeededFile, NeededModule } from "./gen/plumbline/v1/needed_files_pb.js";
import { table } from "./marks.gen.js";
import { fits } from "./marks.js";
import { spells } from "./spelling.js";
import type { Walk } from "./walk.js";

export type Ask = (files: InputFile[]) => Promise<ListNeededFilesResponse>;

/** The service's response to one request, by folder and by reader. */
interface Reply {
  shown: Set<string>;
  modules: Map<string, NeededModule[]>;
  files: Map<string, NeededFile[]>;
}

/** The source in one folder. It grows by its includes, and by the modules and other files that may give a path. */
class Question {
  readonly source: File[];
  /** The folders of the local modules that the source calls. */
  calls: string[] = [];
  hasDownloads = false;
  private isReading: boolean | undefined;

  /** `folder` is the service's name for it. */
  constructor(
    readonly folder: string,
    public files: File[],
  ) {
    this.source = files.filter(({ role }) => role === "source");
  }

  key(): string {
    return [this.folder, ...this.files.map((file) => file.path).sort()].join("\0");
  }

  /** Adds files, and says whether any is new. */
  show(files: readonly File[]): boolean {
    const count = this.files.length;
    this.files = [...new Set([...this.files, ...files])];
    return this.files.length > count;
  }

  /** Returns the source of all the modules below, if one reads files: its paths may be the caller's to give. */
  readingModules(byFolder: ReadonlyMap<string, Question>): File[] {
    const reached = new Set<Question>([this]);
    for (const caller of reached) {
      for (const module of caller.calls.flatMap((folder) => byFolder.get(folder) ?? [])) {
        reached.add(module);
      }
    }
    const modules = [...reached].slice(1);
    return modules.some((module) => module.readsFiles()) ? modules.flatMap(({ source }) => source) : [];
  }

  readsFiles(): boolean {
    this.isReading ??= this.source.some((file) => !file.isWithheld && documentOf(file).isIn("readsFiles"));
    return this.isReading;
  }
}

/** Adds to a walk what its source needs. The base's asks nothing that the change's has asked. */
export class Needs {
  /** The reply that answers each question, by its key. */
  private readonly replies = new Map<string, Reply>();
  private lastReply: Reply = { shown: new Set(), modules: new Map(), files: new Map() };
  private readonly byFolder: Map<string, Question>;
  private readonly variableFiles: File[];
  private neededCount = 0;

  /** `values` are those that the options give to variables, which may spell a path as source does. */
  constructor(
    private readonly walk: Walk,
    private readonly ask: Ask,
    private readonly values: readonly string[],
    private readonly change?: Needs,
  ) {
    this.byFolder = questionsAbout([...walk.files.values()]);
    this.variableFiles = [...walk.files.values()].filter(
      ({ role, content, isWithheld }) => role === "variables" && Buffer.isBuffer(content) && !isWithheld,
    );
  }

  async add(): Promise<void> {
    let questions = [...this.byFolder.values()];
    // Only the walk finds roots, and a base has no state of its own.
    let states = this.change ? undefined : [...this.walk.files.values()].filter(mayBeUnneededState);
    while (questions.length > 0 || states?.length) {
      const recalled = new Map(questions.map((question) => [question, this.recall(question)]));
      const unanswered = questions.filter((question) => !recalled.get(question));
      const request = requestFor(unanswered, states ?? []);
      if (request.length > 0) {
        const response = await this.ask(request);
        this.lastReply = replyOf(request, response);
        if (states) {
          await this.followStates(states, response);
        }
      }
      states = undefined;
      const withSource = questions.filter(({ source }) => source.length > 0);
      questions = await this.follow(new Map(withSource.map((q) => [q, recalled.get(q) ?? this.lastReply])));
    }
  }

  /** Finds the reply if the last request held all of a question, or the changed side has asked the same. */
  private recall(question: Question): Reply | undefined {
    if (question.files.every((file) => !Buffer.isBuffer(file.content) || this.lastReply.shown.has(nameOf(file.path)))) {
      return this.lastReply;
    }
    return question.files.every((file) => file.isUnchanged) ? this.change?.replies.get(question.key()) : undefined;
  }

  private async followStates(states: readonly File[], response: ListNeededFilesResponse): Promise<void> {
    const reasons = new Map(response.unneededStates.map(({ name, reason }) => [name, reason]));
    for (const file of states) {
      const reason = reasons.get(nameOf(file.path));
      if (reason) {
        file.content = skipped(reason);
        file.role = "document";
        file.isWithheld = false;
      }
    }
    for (const state of response.states) {
      await this.addState(this.byFolder.get(state.root)?.source ?? [], path.posix.normalize(state.path));
    }
  }

  /** Adds what the replies name, and returns the questions that have grown or are new. */
  private async follow(replies: ReadonlyMap<Question, Reply>): Promise<Question[]> {
    const hasGrown = new Map<Question, boolean>();
    for (const [question, reply] of replies) {
      this.replies.set(question.key(), reply);
      hasGrown.set(question, question.show(await this.followFiles(question, reply)));
    }
    const knownCount = this.walk.files.size;
    for (const [question, reply] of replies) {
      await this.followCalls(question, reply);
    }
    const modules = questionsAbout([...this.walk.files.values()].slice(knownCount));
    for (const [folder, module] of modules) {
      this.byFolder.set(folder, module);
    }
    const next: Question[] = [];
    for (const question of this.byFolder.values()) {
      const shown = question.readingModules(this.byFolder);
      if (shown.length > 0 || question.readsFiles() || question.hasDownloads) {
        shown.push(...this.variableFilesFor(question));
      }
      if (question.show(shown) || hasGrown.get(question) || modules.has(question.folder)) {
        next.push(question);
      }
    }
    return next;
  }

  /** Returns those that may be sent, and that lie in or below a question's folder or are given. */
  private variableFilesFor(question: Question): File[] {
    if (!question.source[0] || question.source[0].isWithheld) {
      return [];
    }
    const isBelow = (file: File) => path.relative(folderOf(question), file.path).split(path.sep)[0] !== "..";
    return this.variableFiles.filter((file) => this.walk.givenVariables.has(file.path) || isBelow(file));
  }

  /** Adds downloaded modules and the files that source reads, and returns those that may name others. */
  private async followFiles(question: Question, reply: Reply): Promise<File[]> {
    const folder = folderOf(question);
    for (const module of reply.modules.get(question.folder) ?? []) {
      if (module.downloaded) {
        question.hasDownloads = true;
        await this.addSource(path.join(folder, module.path));
      }
    }
    const matches: File[] = [];
    for (const { pattern } of question.source.flatMap((reader) => reply.files.get(nameOf(reader.path)) ?? [])) {
      matches.push(...(await this.addMatches(folder, pattern, question.files)));
    }
    return matches.filter(mayNameFiles);
  }

  private async followCalls(question: Question, reply: Reply): Promise<void> {
    question.calls = [];
    for (const module of reply.modules.get(question.folder) ?? []) {
      const folder = module.downloaded ? undefined : await this.addLocalModule(folderOf(question), module.path);
      if (folder !== undefined) {
        question.calls.push(nameOf(folder));
      }
    }
  }

  /** Adds a root's state, if that lies where it usually does or where the root's own text says. */
  private async addState(source: readonly File[], way: string): Promise<void> {
    const has = (text: string) => source.some(({ content }) => Buffer.isBuffer(content) && content.includes(text));
    const isWritten = (place: string): boolean =>
      !["", ".", ".."].includes(path.posix.basename(place)) && (has(`${place}"`) || has(`${place}/"`));
    const workspacesFolder = path.posix.dirname(path.posix.dirname(way));
    if (!source[0] || !(fits("usualStatePath", way) || isWritten(way) || isWritten(workspacesFolder))) {
      return;
    }
    const state = path.isAbsolute(way) ? path.normalize(way) : path.join(path.dirname(source[0].path), way);
    if (roleOf(state) === "state" || (await this.holdsState(state))) {
      await this.walk.addFound(state, "state");
    }
  }

  private async holdsState(file: string): Promise<boolean> {
    const { tree, bounds } = this.walk;
    if (!(await tree.isFile(file)) || (await bounds.areLeftBy(tree, file))) {
      return false;
    }
    const content = await readFile(file).catch(() => undefined);
    return content !== undefined && documentOf({ path: file, content }).kind() === "state";
  }

  /** Adds the source in a folder, and says whether there is any. */
  private async addSource(folder: string): Promise<boolean> {
    const paths = await this.walk.tree.pathsInOrNone(folder);
    const source = paths.filter((file) => fits("sourceName", path.basename(file)));
    for (const file of source) {
      await this.walk.addFound(file, "source");
    }
    return source.length > 0;
  }

  /** Adds a module under the name of its real folder, from which Terraform follows the module's own calls. */
  private async addLocalModule(caller: string, way: string): Promise<string | undefined> {
    const { tree, bounds, files } = this.walk;
    const written = path.join(caller, way, ".");
    const target = await tree.realFolder(caller, way);
    if (target === undefined) {
      return undefined;
    }
    if (await bounds.areLeftBy(tree, path.join((await tree.realPath(caller)) ?? caller, way))) {
      if (!files.has(written)) {
        await this.walk.list(written, "document", skipped(table.texts.linkOut));
      }
      return undefined;
    }
    const hasSource = await this.addSource(target);
    if (hasSource && target !== written) {
      await this.walk.list(written, "document", { case: "linkTarget", value: nameOf(target) });
    }
    return target;
  }

  /** Returns the files of a pattern that are now listed. */
  private async addMatches(folder: string, pattern: string, source: readonly File[]): Promise<File[]> {
    const files: File[] = [];
    const spelling = [...source, ...this.values.map((value) => ({ path: "", content: Buffer.from(`"${value}"`) }))];
    for (const way of await this.expand(folder, pattern)) {
      const needed = path.join(folder, way);
      const isWanted = (await this.walk.tree.isFile(needed)) && spells(spelling, way);
      const file = isWanted ? await this.addNeeded(needed) : undefined;
      if (file) {
        files.push(file);
      }
    }
    return files;
  }

  /** Returns the ways from a folder that fit a pattern. A "*" fits no hidden name. */
  private async expand(folder: string, pattern: string): Promise<string[]> {
    let ways = /^\/|[\\:\0]/.test(pattern) ? [] : ["."];
    for (const part of path.posix.normalize(pattern).split("/")) {
      const longer: string[] = [];
      for (const way of ways) {
        const names = part.includes("*") ? await this.namesFor(path.join(folder, way), part) : [part];
        longer.push(...names.slice(0, table.mostMatches).map((name) => path.posix.join(way, name)));
      }
      ways = longer.slice(0, table.mostMatches);
    }
    return ways;
  }

  private async namesFor(folder: string, part: string): Promise<string[]> {
    const names = (await this.walk.tree.pathsInOrNone(folder)).map((file) => path.basename(file));
    return names.filter((name) => !name.startsWith(".") && fitsPart(part, name));
  }

  /** Returns nothing if the file is not to be read. */
  private async addNeeded(needed: string): Promise<File | undefined> {
    const { tree, bounds, files } = this.walk;
    const listed = files.get(needed);
    if (!bounds.hold(await tree.realPath(needed))) {
      if (listed?.discovered && listed.role === "document") {
        // Or the service would read it from there.
        await this.walk.list(needed, "document", skipped(table.texts.linkOut));
      }
      return undefined;
    }
    if (listed) {
      await this.walk.restore(listed);
      this.walk.sendWhole(listed);
    } else if (!["state", "toolVersions"].includes(roleOf(needed)) && this.neededCount < table.mostNeededFiles) {
      this.neededCount++;
      await this.walk.addFound(needed, "needed");
    }
    return files.get(needed);
  }
}

/** Takes a part of a pattern that has a "*". It uses no regular expression, which a server could make slow. */
function fitsPart(part: string, name: string): boolean {
  const [first = "", ...rest] = part.split("*");
  const last = rest.pop() ?? "";
  let position = name.startsWith(first) ? first.length : Number.POSITIVE_INFINITY;
  for (const literal of rest) {
    const found = position > name.length ? -1 : name.indexOf(literal, position);
    position = found < 0 ? Number.POSITIVE_INFINITY : found + literal.length;
  }
  return position <= name.length - last.length && name.endsWith(last);
}

function groupBy<Item>(items: readonly Item[], keyFor: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(keyFor(item)) ?? [];
    group.push(item);
    groups.set(keyFor(item), group);
  }
  return groups;
}

function replyOf(request: readonly InputFile[], response: ListNeededFilesResponse): Reply {
  return {
    shown: new Set(request.map(({ name }) => name)),
    modules: groupBy(response.modules, ({ caller }) => caller),
    files: groupBy(response.files, ({ reader }) => reader),
  };
}

function questionsAbout(files: readonly File[]): Map<string, Question> {
  const tellsOfNeeds = ({ role, content }: File) =>
    Buffer.isBuffer(content) && ["source", "besideSource"].includes(role);
  const byFolder = groupBy(files.filter(tellsOfNeeds), sourceFolderOf);
  return new Map([...byFolder].map(([folder, source]) => [folder, new Question(folder, source)]));
}

/** Returns the path of a question's folder. */
function folderOf({ source, folder }: Question): string {
  return source[0] ? path.dirname(source[0].path) : folder;
}

/** Returns the service's name for the folder whose source a file is, or lies beside. */
function sourceFolderOf(file: File): string {
  const name = file.path.replaceAll("\\", "/");
  const way = file.role === "besideSource" ? table.besideSource.find((beside) => name.endsWith(beside)) : undefined;
  return way ? path.posix.join(name.slice(0, -way.length), ".") : path.posix.dirname(name);
}

/** Holds no state's content, and nothing that is withheld. */
function requestFor(questions: readonly Question[], states: readonly File[]): InputFile[] {
  const withheld = (file: File, modulePaths: string[]) =>
    inputOf(file, { case: "withheld", value: create(WithheldSchema, { modulePaths }) });
  const request: InputFile[] = [];
  for (const file of new Set(questions.flatMap(({ files }) => files))) {
    if (file.isWithheld) {
      request.push(withheld(file, documentOf(file).modulePaths()));
    } else if (Buffer.isBuffer(file.content)) {
      request.push(inputOf(file, { case: "data", value: file.content }));
    }
  }
  return [...request, ...states.map((state) => withheld(state, []))];
}

/** Is false of damaged JSON that is only like state: it may be a plan, so Check must see it. */
function mayBeUnneededState(file: File): boolean {
  if (file.role !== "state" || !file.discovered) {
    return false;
  }
  if (!Buffer.isBuffer(file.content)) {
    return file.content.case !== "skipReason";
  }
  return roleOf(file.path) === "state" || documentOf(file).isIn("isWholeJSON");
}

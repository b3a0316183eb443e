// Finding and reading the files of one side, as `plumbline check` does.

import { readFile, stat } from "node:fs/promises";
import path from "node:path";
import { create } from "@bufbuild/protobuf";
import { Bounds } from "./bounds.js";
import {
  type Content,
  documentOf,
  type File,
  isInput,
  isTerraforms,
  isYAMLOrJSON,
  nameOf,
  type Role,
  roleOf,
  skipped,
} from "./file.js";
import { OpenFailureSchema, TerraformMode } from "./gen/plumbline/v1/check_pb.js";
import { table } from "./marks.gen.js";
import { fits, onlyKopsRelease } from "./marks.js";
import { isLargeAndUnrelated } from "./screen.js";
import { BaseTree, type Tree } from "./tree.js";

/** The files of one side, by path. A named path need be on only one side of a change. */
export class Walk {
  readonly files = new Map<string, File>();
  /** The paths of the variable files that the options give. */
  readonly givenVariables = new Set<string>();
  readonly bounds: Bounds;
  private readonly baseCopy: string | undefined;

  /** `change` is the walk of the changed side, if this one is the base's. */
  constructor(
    readonly tree: Tree,
    private readonly mode: TerraformMode,
    private readonly otherSide?: Tree,
    private readonly change?: Walk,
  ) {
    this.bounds = change?.bounds ?? new Bounds();
    this.baseCopy = [tree, otherSide].find((side) => side instanceof BaseTree)?.copy;
  }

  async addPaths(paths: readonly string[], varFiles: readonly string[]): Promise<void> {
    for (const named of paths) {
      const folder = await this.folderOf(named);
      await this.bounds.add(this.tree, folder, folder !== named && roleOf(named) !== "source");
    }
    for (const named of paths) {
      await this.addPath(named);
    }
    const source = [...this.files.values()].filter(
      ({ role, content }) => role === "source" && Buffer.isBuffer(content),
    );
    for (const folder of new Set(source.map((file) => path.dirname(file.path)))) {
      for (const name of table.besideSource) {
        await this.addFound(path.join(folder, name), "besideSource");
      }
    }
    for (const named of paths) {
      await this.addToolVersionsAbove(await this.folderOf(named));
    }
    for (const given of varFiles) {
      await this.addGivenVariables(path.normalize(given));
    }
  }

  /** Adds a file, or a path that is only listed. */
  async list(listed: string, role: Role, content: File["content"], discovered = true): Promise<File> {
    const repositoryPath = nameOf(await this.tree.pathInRepository(listed));
    const file: File = { path: listed, repositoryPath, role, discovered, content };
    file.isWithheld = discovered && isTerraforms(role) && Buffer.isBuffer(content) && this.withholdsTerraform();
    this.files.set(listed, file);
    this.compare(file);
    return file;
  }

  /** Adds a file that nobody named, if it is a regular one. */
  async addFound(found: string, roleByName: Role): Promise<void> {
    if (this.files.has(found) || !(await this.tree.isFile(found)) || (this.change && roleByName === "state")) {
      return;
    }
    const content = await this.readFound(found, roleByName);
    const isRead = Buffer.isBuffer(content);
    if (roleByName === "toolVersions" && (isRead ? content.length === 0 : content.case === "openFailure")) {
      return;
    }
    const name = path.basename(found);
    if (roleByName === "document" && isRead && isYAMLOrJSON(name) && isLargeAndUnrelated(name, content)) {
      const file = await this.list(found, roleByName, skipped(table.texts.notOurs));
      file.isForgotten = true;
      return;
    }
    const isState = roleByName === "document" && isRead && documentOf({ path: found, content }).kind() === "state";
    const role = isState ? "state" : roleByName;
    const isOff = isTerraforms(role) && this.mode === TerraformMode.OFF;
    await this.list(found, role, isOff ? skipped(table.texts.modeOff) : content);
  }

  /** Gives a file that was forgotten its content again, since source reads it. */
  async restore(file: File): Promise<void> {
    if (file.isForgotten) {
      file.isForgotten = false;
      file.isUnchanged = false;
      file.content = await this.read(file.path, file.role);
      this.compare(file);
    }
  }

  /** Keeps a document that source reads from being screened, if Terraform's files may be sent. */
  sendWhole(file: File): void {
    const maySend = file.role === "document" && Buffer.isBuffer(file.content) && !this.withholdsTerraform();
    if (!maySend || documentOf(file).isIn("holdsCredential")) {
      return;
    }
    file.role = "needed";
    const twin = this.change?.files.get(file.path);
    if (twin && file.isUnchanged) {
      twin.role = "needed";
    }
  }

  private withholdsTerraform(): boolean {
    return this.mode === TerraformMode.UNSPECIFIED;
  }

  private async folderOf(named: string): Promise<string> {
    return (await this.tree.isFolder(named)) || (await this.otherSide?.isFolder(named)) ? named : path.dirname(named);
  }

  private async addPath(named: string): Promise<void> {
    if (await this.tree.isFolder(named)) {
      await this.addFolder(named);
    } else if ((await this.tree.realPath(named)) || !(await this.otherSide?.realPath(named))) {
      await this.addNamed(named, roleOf(named));
      await this.addCompanions(named);
    } else if ((await this.folderOf(named)) !== named) {
      await this.addCompanions(named);
    }
  }

  private async addNamed(named: string, role: Role): Promise<void> {
    const folder = (await this.tree.realPath(path.dirname(named))) ?? path.dirname(named);
    if (await this.bounds.areLeftBy(this.tree, path.join(folder, path.basename(named)))) {
      throw new RangeError(`${named}: it is ${table.texts.linkOut}`);
    }
    await this.list(named, role, await this.read(named, role), false);
  }

  /** Adds the files that Terraform reads with a named one. */
  private async addCompanions(named: string): Promise<void> {
    const folder = path.dirname(named);
    if (!fits("yamlName", named)) {
      // Anything else may be a plan.
      await this.addFound(path.join(folder, table.lockFile), "document");
    }
    for (const companion of roleOf(named) === "source" ? await this.tree.pathsInOrNone(folder) : []) {
      if (isTerraforms(roleOf(companion))) {
        await this.addFound(companion, roleOf(companion));
      }
    }
  }

  private async addFolder(folder: string): Promise<void> {
    for (const found of await this.tree.pathsIn(folder)) {
      const name = path.basename(found);
      if ((await this.tree.isLink(found)) && !(await this.tree.isFile(found))) {
        if (!this.files.has(found)) {
          await this.list(found, "document", skipped(await this.describeLink(found)));
        }
      } else if (await this.tree.isFolder(found)) {
        if (!table.skippedFolders.includes(name) && (await this.tree.realPath(found)) !== this.baseCopy) {
          await this.addFolder(found);
        }
      } else if (isInput(name)) {
        await this.addFound(found, roleOf(found));
      }
    }
  }

  private async describeLink(link: string): Promise<string> {
    if ((await this.tree.realPath(link)) === undefined) {
      return table.texts.brokenLink;
    }
    return (await this.tree.isFolder(link)) ? table.texts.folderLink : table.texts.otherLink;
  }

  /** Adds those in a folder, and above it up to its repository's top. */
  private async addToolVersionsAbove(folder: string): Promise<void> {
    for (const name of table.toolFiles) {
      await this.addFound(path.join(folder, name), "toolVersions");
    }
    const absolute = path.resolve(this.tree.workingFolder, folder);
    if (((await this.tree.repositoryOf(absolute)) ?? absolute) !== absolute) {
      await this.addToolVersionsAbove(path.join(folder, ".."));
    }
  }

  /** To give a variable file is to name it. One that the base lacks is read from the working tree. */
  private async addGivenVariables(given: string): Promise<void> {
    this.givenVariables.add(given);
    const found = this.files.get(given);
    if (found && Buffer.isBuffer(found.content) && !found.isWithheld) {
      found.role = "variables";
    } else {
      await this.addNamed(given, "variables");
    }
  }

  private async read(file: string, role: Role): Promise<Buffer> {
    const data = await readFile(await this.tree.onDisk(file));
    return role === "toolVersions" ? onlyKopsRelease(data) : data;
  }

  private async readFound(found: string, role: Role): Promise<File["content"]> {
    if (await this.bounds.areLeftBy(this.tree, found)) {
      return skipped(table.texts.linkOut);
    }
    if (role === "needed") {
      return (await this.readNeeded(found).catch(() => undefined)) ?? skipped(table.texts.neededKeptBack);
    }
    return this.read(found, role).catch((error: unknown): Content => {
      if (role === "document") {
        throw error;
      }
      // Whether that fails the check depends on the mode.
      return { case: "openFailure", value: create(OpenFailureSchema) };
    });
  }

  /** Returns nothing for a file that is kept back. */
  private async readNeeded(needed: string): Promise<Buffer | undefined> {
    if ((await stat(await this.tree.onDisk(needed))).size > table.largestNeededFile) {
      return undefined;
    }
    const content = await this.read(needed, "needed");
    return documentOf({ path: needed, content }).isIn("holdsCredential") ? undefined : content;
  }

  /** Finds out whether a file of the base is the same as the change's. */
  private compare(file: File): void {
    const twin = this.change?.files.get(file.path);
    if (!twin) {
      return;
    }
    const [former, current] = [file.content, twin.content];
    if (!Buffer.isBuffer(former) || !Buffer.isBuffer(current)) {
      const areListed = !Buffer.isBuffer(former) && !Buffer.isBuffer(current) && former.case === current.case;
      file.isUnchanged = areListed && (former.case === "openFailure" || former.value === current.value);
    } else if (former.equals(current)) {
      if (file.role === "needed" && twin.role === "document") {
        this.change?.sendWhole(twin);
        file.role = twin.role;
        file.isWithheld = false;
      }
      file.content = current;
      file.isUnchanged = Boolean(file.isWithheld) === Boolean(twin.isWithheld);
    }
  }
}

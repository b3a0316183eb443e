// The files of one side of a change, with symbolic links followed within that side.

import type { Stats } from "node:fs";
import { lstat, readdir, readlink, realpath } from "node:fs/promises";
import path from "node:path";
import { roleOf } from "./file.js";
import { table } from "./marks.gen.js";

/** Where a path leads once symbolic links are followed. */
interface Place {
  path: string;
  stats: Stats;
}

/** As many as Linux follows for one path. */
const mostLinks = 40;

/** Says whether a path is a folder or lies in it. Both are absolute and normal. */
export function isWithin(folder: string, file: string): boolean {
  return file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);
}

async function statsOf(file: string | undefined): Promise<Stats | undefined> {
  return file === undefined ? undefined : lstat(file).catch(() => undefined);
}

/** The working tree. A real path is absolute, and has no symbolic link. */
export class Tree {
  private readonly folders = new Map<string, Place>();
  private readonly repositories = new Map<string, string | undefined>();

  /** Takes a real path. */
  constructor(readonly workingFolder: string) {}

  async realPath(file: string): Promise<string | undefined> {
    return (await this.locate(file))?.path;
  }

  async isFile(file: string): Promise<boolean> {
    return (await this.locate(file))?.stats.isFile() ?? false;
  }

  async isFolder(file: string): Promise<boolean> {
    return (await this.locate(file))?.stats.isDirectory() ?? false;
  }

  async isLink(file: string): Promise<boolean> {
    const folder = await this.realPath(path.dirname(file));
    const onDisk = folder === undefined ? undefined : await this.entryOnDisk(path.join(folder, path.basename(file)));
    return (await statsOf(onDisk))?.isSymbolicLink() ?? false;
  }

  /** Returns them in name order. */
  async pathsIn(folder: string): Promise<string[]> {
    const names = await this.namesIn((await this.realPath(folder)) ?? folder);
    return names.sort().map((name) => path.join(folder, name));
  }

  async pathsInOrNone(folder: string): Promise<string[]> {
    // Check reports a module that is missing from its files.
    return (await this.isFolder(folder)) ? this.pathsIn(folder).catch((): string[] => []) : [];
  }

  /** Returns the path at which a file is opened. */
  async onDisk(file: string): Promise<string> {
    return file;
  }

  /** Returns the nearest folder with a .git, from an absolute folder upwards. */
  async repositoryOf(folder: string): Promise<string | undefined> {
    if (!this.repositories.has(folder)) {
      const parent = path.dirname(folder);
      if (await statsOf(path.join(folder, ".git"))) {
        this.repositories.set(folder, folder);
      } else {
        this.repositories.set(folder, parent === folder ? undefined : await this.repositoryOf(parent));
      }
    }
    return this.repositories.get(folder);
  }

  /** Outside any repository, the working folder takes the place of its top; outside that too, the result is empty. */
  async pathInRepository(file: string): Promise<string> {
    const folder = (await this.realPath(path.dirname(file))) ?? path.resolve(this.workingFolder, path.dirname(file));
    // The working folder's repository comes first: a file in a submodule is known by its path in the outer one.
    const tops = [await this.repositoryOf(this.workingFolder), await this.repositoryOf(folder), this.workingFolder];
    const top = tops.find((candidate) => candidate !== undefined && isWithin(candidate, folder));
    return top === undefined ? "" : path.relative(top, path.join(folder, path.basename(file)));
  }

  /** Follows symbolic links. The result begins as the folder does if it can, so that a module keeps its name. */
  async realFolder(folder: string, way: string): Promise<string | undefined> {
    const start = await this.realPath(folder);
    const target = start === undefined ? undefined : await this.realPath(path.join(start, way));
    if (start === undefined || target === undefined) {
      return undefined;
    }
    const fromFolder = path.join(folder, path.relative(start, target), ".");
    if ((await this.realPath(fromFolder)) === target) {
      return fromFolder;
    }
    return path.isAbsolute(folder) ? target : path.relative(this.workingFolder, target) || ".";
  }

  /** Takes a name in a real folder. */
  protected async entryOnDisk(file: string): Promise<string | undefined> {
    return file;
  }

  protected namesIn(folder: string): Promise<string[]> {
    return readdir(folder);
  }

  protected targetOf(linkOnDisk: string): Promise<string> {
    return readlink(linkOnDisk);
  }

  private locate(file: string): Promise<Place | undefined> {
    return this.resolve(continued(this.workingFolder, file), []);
  }

  private async resolve(file: string, followed: string[]): Promise<Place | undefined> {
    const known = this.folders.get(file);
    if (known) {
      return known;
    }
    const folder = path.dirname(file) === file ? file : (await this.resolve(path.dirname(file), followed))?.path;
    const place = folder === undefined ? undefined : await this.step(folder, path.basename(file), followed);
    if (place?.stats.isDirectory()) {
      this.folders.set(file, place);
    }
    return place;
  }

  /** Returns where a name in a real folder leads. */
  private async step(folder: string, name: string, followed: string[]): Promise<Place | undefined> {
    const found = path.join(folder, name);
    const onDisk = await this.entryOnDisk(found);
    const stats = await statsOf(onDisk);
    if (onDisk === undefined || stats === undefined || followed.length > mostLinks) {
      return undefined;
    }
    if (!stats.isSymbolicLink()) {
      return { path: found, stats };
    }
    followed.push(found);
    return this.resolve(continued(folder, await this.targetOf(onDisk)), followed);
  }
}

/** Joins without normalising, which would undo a link before a "..". */
function continued(folder: string, way: string): string {
  return path.isAbsolute(way) ? way : folder + path.sep + way;
}

/**
 * A folder that stands for the working folder as it was. So do the folders above the two, as far as their names are
 * alike. State, variable files and downloaded modules that it lacks are taken from the working tree, and so is all that
 * lies outside it.
 */
export class BaseTree extends Tree {
  private constructor(
    private readonly working: Tree,
    private readonly top: string,
    readonly copy: string,
  ) {
    super(working.workingFolder);
  }

  static async open(folder: string, working: Tree): Promise<BaseTree> {
    await readdir(folder); // it rejects for anything but a folder
    let top = working.workingFolder;
    let copy = await realpath(folder);
    while (top !== copy && path.basename(top) !== "" && path.basename(top) === path.basename(copy)) {
      top = path.dirname(top);
      copy = path.dirname(copy);
    }
    return new BaseTree(working, top, copy);
  }

  /** Says whether the base knows what a path was. */
  async covers(file: string): Promise<boolean> {
    const reals = [await this.working.realPath(file), await this.realPath(file)].filter((real) => real !== undefined);
    return reals.length > 0 && reals.every((real) => isWithin(this.top, real));
  }

  override async onDisk(file: string): Promise<string> {
    const real = await this.realPath(file);
    return (real === undefined ? undefined : await this.entryOnDisk(real)) ?? file;
  }

  protected override async entryOnDisk(file: string): Promise<string | undefined> {
    if (!isWithin(this.top, file)) {
      return file;
    }
    if (await statsOf(this.inCopy(file))) {
      return this.inCopy(file);
    }
    return (await this.isRealFolder(path.dirname(file))) && (await this.borrows(file)) ? file : undefined;
  }

  protected override async namesIn(folder: string): Promise<string[]> {
    if (!isWithin(this.top, folder)) {
      return readdir(folder);
    }
    const names = new Set((await statsOf(this.inCopy(folder))) ? await readdir(this.inCopy(folder)) : []);
    for (const name of (await this.isRealFolder(folder)) ? await readdir(folder) : []) {
      if (!names.has(name) && (await this.borrows(path.join(folder, name)))) {
        names.add(name);
      }
    }
    return [...names];
  }

  protected override async targetOf(linkOnDisk: string): Promise<string> {
    const target = await readlink(linkOnDisk);
    return isWithin(this.copy, target) ? this.top + target.slice(this.copy.length) : target;
  }

  private inCopy(file: string): string {
    return path.join(this.copy, path.relative(this.top, file));
  }

  /** Is true of any folder, for the sake of what it holds. A downloaded module is taken whole or not at all. */
  private async borrows(file: string): Promise<boolean> {
    const isDownloaded = path.relative(this.top, file).split(path.sep).includes(table.dataFolder);
    const role = roleOf(file);
    if (isDownloaded && role === "source") {
      return (await statsOf(this.inCopy(path.dirname(file)))) === undefined;
    }
    return isDownloaded || role === "state" || role === "variables" || this.isRealFolder(file);
  }

  private async isRealFolder(file: string): Promise<boolean> {
    return (await this.working.isFolder(file)) && (await this.working.realPath(file)) === file;
  }
}

// Keeping a walk inside the checked folders and their repository.

import path from "node:path";
import { isWithin, type Tree } from "./tree.js";

export class Bounds {
  private readonly folders = new Set<string>();

  /** Lets the walk read in a folder, and in its repository. */
  async add(tree: Tree, checked: string, onlyRepository: boolean): Promise<void> {
    const folder = await tree.realPath(checked);
    if (folder === undefined) {
      return;
    }
    // The folder may be a submodule's, within the working folder's repository.
    for (const top of [
      onlyRepository ? undefined : folder,
      await tree.repositoryOf(folder),
      await tree.repositoryOf(tree.workingFolder),
    ]) {
      if (top !== undefined && isWithin(top, folder)) {
        this.folders.add(top);
      }
    }
  }

  /** Says whether a real path lies within them, and is not Git's own. */
  hold(real: string | undefined): boolean {
    if (real === undefined || this.folders.has(real)) {
      return real !== undefined;
    }
    const parent = path.dirname(real);
    return parent !== real && path.basename(real).toLowerCase() !== ".git" && this.hold(parent);
  }

  /** Says whether a path leaves them through a symbolic link of their repository. */
  async areLeftBy(tree: Tree, file: string): Promise<boolean> {
    const real = await tree.realPath(file);
    if (real === undefined || this.hold(real)) {
      return false;
    }
    for (let link = file; path.dirname(link) !== link; link = path.dirname(link)) {
      const folder = await tree.realPath(path.dirname(link));
      if (folder !== undefined && this.hold(folder) && (await tree.isLink(link)) && (await tree.repositoryOf(folder))) {
        return true;
      }
    }
    return false;
  }
}

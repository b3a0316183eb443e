import { stat } from "node:fs/promises";

/** Says whether a path leads to a regular file. */
export async function isFile(file: string): Promise<boolean> {
  return (await stat(file).catch(() => undefined))?.isFile() ?? false;
}

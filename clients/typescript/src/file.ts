// One file of a check, and what its name says of it.

import path from "node:path";
import { create } from "@bufbuild/protobuf";
import { type InputFile, InputFileSchema } from "./gen/plumbline/v1/check_pb.js";
import { table } from "./marks.gen.js";
import { Document, fits } from "./marks.js";

/** What a file is to Terraform. A needed one is any other that source reads or includes. */
export type Role = "document" | "source" | "variables" | "state" | "besideSource" | "needed" | "toolVersions";
export type Content = InputFile["content"];

export interface File {
  path: string;
  repositoryPath: string;
  role: Role;
  discovered: boolean;
  /** The file as it is on disk, or what stands in its place. */
  content: Buffer | Content;
  isWithheld?: boolean;
  /** True of a file of the base that is the same as the change's. */
  isUnchanged?: boolean;
  /** True of a large document whose content was dropped as soon as it was read. */
  isForgotten?: boolean;
}

export function roleOf(file: string): Role {
  const name = path.basename(file);
  if (name === table.unitFile || fits("sourceName", name)) {
    return "source";
  }
  if (table.toolFiles.includes(name)) {
    return "toolVersions";
  }
  if (fits("variablesName", name)) {
    return "variables";
  }
  return fits("stateName", name) ? "state" : "document";
}

/** Says whether a file may be sent only with a mode. */
export function isTerraforms(role: Role): boolean {
  return role !== "document" && role !== "toolVersions";
}

/** Says whether a file is one of Terragrunt's, which can name others. */
export function isIncludable(file: Pick<File, "path">): boolean {
  return fits("includedName", file.path);
}

/** Says whether a file may give the path of another. A template or a variable file must be one that is sent. */
export function mayNameFiles(file: File): boolean {
  if (isIncludable(file)) {
    return true;
  }
  if (!isTerraforms(file.role) || file.role === "state" || file.isWithheld) {
    return false;
  }
  return roleOf(file.path) === "variables" || documentOf(file).isIn("readsFiles");
}

export function isYAMLOrJSON(name: string): boolean {
  return fits("yamlName", name) || fits("jsonName", name);
}

export function isInput(name: string): boolean {
  return name !== table.settingsFile && (name === table.lockFile || isYAMLOrJSON(name) || roleOf(name) !== "document");
}

/** Returns an empty one for a file that has not been read. */
export function documentOf({ path: file, content }: Pick<File, "path" | "content">): Document {
  return new Document(path.basename(file), Buffer.isBuffer(content) ? content : Buffer.alloc(0));
}

export function skipped(reason: string): Content {
  return { case: "skipReason", value: reason };
}

export function inputOf(file: File, content: Content): InputFile {
  const { discovered, repositoryPath } = file;
  return create(InputFileSchema, { name: nameOf(file.path), content, discovered, repositoryPath });
}

/** Returns a path as it stands in requests and findings. */
export function nameOf(file: string): string {
  return file.split(path.sep).join("/");
}

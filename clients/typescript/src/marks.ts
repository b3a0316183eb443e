// Applies the table of names and marks, which is generated from the Go package internal/text/marks.

import { table } from "./marks.gen.js";

type Kind = "ours" | "state" | "secret" | "mixed" | "damaged" | "other";
type NamePattern =
  "yamlName" | "jsonName" | "sourceName" | "variablesName" | "stateName" | "includedName" | "usualStatePath";
type Text =
  | "notOurs"
  | "modeOff"
  | "mixedProblem"
  | "mixedRemedy"
  | "brokenLink"
  | "folderLink"
  | "otherLink"
  | "linkOut"
  | "neededKeptBack";

interface Mark {
  name?: string;
  outsideCharts?: boolean;
  all?: string[];
  none?: string[];
}

export interface Table extends Record<NamePattern, string> {
  skippedFolders: string[];
  settingsFile: string;
  lockFile: string;
  chartFile: string;
  dataFolder: string;
  besideSource: string[];
  unitFile: string;
  toolFiles: string[];
  documentStart: string;
  marks: Record<string, Mark[]>;
  rules: { needs: string[]; kind: Kind }[];
  modulePath: string;
  kopsRelease: string;
  tableHeading: string;
  placeholders: string[];
  mostMatches: number;
  mostNeededFiles: number;
  largestNeededFile: number;
  texts: Record<Text | "withheld", string>;
}

/** Says whether one of the table's patterns for names is found in a name. */
export function fits(pattern: NamePattern, name: string): boolean {
  return new RegExp(table[pattern]).test(name);
}

/** A file, or one YAML document of a file, made ready for the marks. */
export class Document {
  private readonly text: string;

  constructor(
    private readonly name: string,
    data: Buffer,
    private readonly inChart = false,
  ) {
    this.text = plainText(data.toString("latin1"));
  }

  kind(): Kind {
    return table.rules.find(({ needs }) => needs.every((marks) => this.isIn(marks)))?.kind ?? "other";
  }

  isIn(marks: string): boolean {
    return (table.marks[marks] ?? []).some((mark) => this.has(mark));
  }

  modulePaths(): string[] {
    const matches = this.text.matchAll(new RegExp(table.modulePath, "g"));
    return [...matches].map(([, path = ""]) => Buffer.from(path, "latin1").toString());
  }

  private has({ name = "", outsideCharts, all = [], none = [] }: Mark): boolean {
    if ((outsideCharts && this.inChart) || !new RegExp(name).test(this.name)) {
      return false;
    }
    const isFound = (pattern: string): boolean => new RegExp(pattern).test(this.text);
    return all.every(isFound) && !none.some(isFound);
  }
}

/** Yields views of a file's YAML documents, without the three characters that part them. */
export function* splitDocuments(data: Buffer): Generator<Buffer> {
  const text = data.toString("latin1");
  const documentStart = new RegExp(table.documentStart, "g");
  let start = 0;
  for (let match = documentStart.exec(text); match; match = documentStart.exec(text)) {
    yield data.subarray(start, match.index + 1);
    start = documentStart.lastIndex - 1;
    documentStart.lastIndex = start;
  }
  yield data.subarray(start);
}

/** Leaves of a file of tool versions only kOps' release and the headings of tables; nothing if it names none. */
export function onlyKopsRelease(data: Buffer): Buffer {
  const text = plainText(data.toString("latin1").replaceAll("\r", ""));
  if (!new RegExp(table.kopsRelease).test(text)) {
    return Buffer.alloc(0);
  }
  const countLines = (part: string): number => part.split("\n").length - 1;
  const lines = new Array<string>(countLines(text)).fill("");
  for (const match of text.matchAll(new RegExp(`${table.kopsRelease}|${table.tableHeading}`, "g"))) {
    const kept = match.slice(1).join("").split("\n");
    lines.splice(countLines(text.slice(0, match.index)), kept.length, ...kept);
  }
  return Buffer.from(`${lines.join("\n").trimEnd()}\n`, "latin1");
}

/** Without zeros and a byte order mark, ASCII is readable in any encoding. Every line follows a line break. */
function plainText(latin1: string): string {
  const text = latin1.replaceAll("\0", "").replaceAll("\r", "\n");
  return `\n${text.replace(/^[\xef\xbb\xbf\xfe\xff]+/, "")}`;
}

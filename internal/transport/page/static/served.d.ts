// The types of served.js, which page.go writes for each request.

/** As page.Server. */
export const server: {
  grpcPort: number;
  maxRequestSize: number;
  hasTLS: boolean;
  needsToken: boolean;
  needsCertificate: boolean;
  hasCertificate: boolean;
};

export type NamePattern = "yamlName" | "jsonName" | "sourceName" | "variablesName" | "stateName" | "includedName";

export interface Mark {
  name?: string;
  outsideCharts?: boolean;
  all?: string[];
  none?: string[];
}

/** As marks.Table. */
export const table: Record<NamePattern, string> & {
  skippedFolders: string[];
  settingsFile: string;
  lockFile: string;
  dataFolder: string;
  chartFile: string;
  unitFile: string;
  toolFiles: string[];
  kopsRelease: string;
  tableHeading: string;
  placeholders: string[];
  mostMatches: number;
  largestNeededFile: number;
  besideSource: string[];
  documentStart: string;
  marks: Record<string, Mark[]>;
  rules: { needs: string[]; kind: "ours" | "state" | "secret" | "mixed" | "damaged" | "other" }[];
  texts: Record<"notOurs" | "mixedProblem" | "neededKeptBack", string>;
};

// The parts of the requests and replies that the page uses. The protos are the reference.

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {{text: string} | {data: string} | {skipReason: string} | {unchanged: true} | {withheld: object} |
 *   {openFailure: {problem: string, remedy: string}}} InputContent
 * @typedef {{name: string, discovered: boolean, repositoryPath?: string} & InputContent} InputFile
 * @typedef {{terraform: {varFiles: string[], vars?: Record<string, string>}}} Options
 * @typedef {{modules: {caller: string, path: string, downloaded: boolean}[], states: {root: string, path: string}[],
 *   unneededStates: {name: string, reason: string}[], files: {reader: string, pattern: string}[]}} NeededFiles
 *
 * @typedef {{file: string, line: number, column: number, subject: string, inBase?: boolean}} Location
 * @typedef {{file: string, startByte: string, endByte: string, newText: string}} Edit
 * @typedef {{description: string, edits: Edit[]}} Fix
 * @typedef {{rule: string, severity: string, field: string, message: string, remedy: string, location?: Location,
 *   waiverReason: string, existing: boolean, fix?: Fix, unlisted?: number, incomplete?: boolean}} Finding
 * @typedef {{name: string, status: string, detail: string}} FileReport
 * @typedef {{effect: string, refused: boolean}} Disruption
 * @typedef {{disruption?: Disruption, eksComputeConfig?: {steps: {command: string, destructive: boolean}[]},
 *   kubeletConfig?: {verdict: string, terraformBlock: string, update?: {command: string}}}} Decision
 * @typedef {{location?: Location, findingIndexes: number[], decision: Decision, release: string,
 *   releaseOrigin: string}} Subject
 * @typedef {{findingIndex: number, effect: string, refused: boolean, uncertain: boolean, isPool: boolean,
 *   cluster: string, pool: string, cause: string, folder: string, environment: string}} Harm
 * @typedef {{verdict: string, findings: Finding[], files: FileReport[], subjects: Subject[], harms: Harm[],
 *   unreadModules: Location[], scope?: {roots: number, changedRoots: number}}} CheckReply
 *
 * @typedef {{first: string, errors: number, warnings: number}} Span
 * @typedef {{tool: string, current: string, target: string, recommended: string, includesPlans: boolean, spans: Span[],
 *   findings: {finding: Finding, effect: string, spans: string[]}[]}} Upgrade
 * @typedef {{verdict: string, findings: Finding[], upgrades: Upgrade[], files: FileReport[]}} UpgradeReply
 * @typedef {{id: string, severity: string, summary: string, explanation: string, sources: string[],
 *   example: Finding}} Rule
 */

export {};

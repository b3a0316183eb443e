// The parts of the replies that the page reads. The protos are the reference.

/**
 * @typedef {{file: string, line: number, column: number, subject: string}} Location
 * @typedef {{rule: string, severity: string, field: string, message: string, remedy: string, location?: Location,
 *   fix?: {description: string}}} Finding
 * @typedef {{name: string, status: string, detail: string}} FileReport
 * @typedef {{effect: string, refused: boolean}} Disruption
 * @typedef {{disruption?: Disruption, eksComputeConfig?: {steps: {command: string, destructive: boolean}[]},
 *   kubeletConfig?: {verdict: string, terraformBlock: string, update?: {command: string}}}} Decision
 * @typedef {{location?: Location, findingIndexes: number[], decision: Decision, release: string,
 *   releaseOrigin: string}} Subject
 * @typedef {{verdict: string, findings: Finding[], files: FileReport[], subjects: Subject[]}} CheckReply
 * @typedef {{first: string, errors: number, warnings: number}} Span
 * @typedef {{tool: string, current: string, target: string, recommended: string, includesPlans: boolean, spans: Span[],
 *   findings: {finding: Finding, effect: string, spans: string[]}[]}} Upgrade
 * @typedef {{verdict: string, findings: Finding[], upgrades: Upgrade[]}} UpgradeReply
 * @typedef {{id: string, severity: string, summary: string, explanation: string, sources: string[], example: Finding}} Rule
 */

export {};

import { readFileSync } from "node:fs";
import { isIPv4 } from "node:net";

/** How to connect. `caFile` and a client certificate imply `tls`. */
export interface ConnectOptions {
  /** Connect with TLS, trusting the system's authorities. */
  tls?: boolean;
  /** A PEM file of the only authorities to trust. */
  caFile?: string;
  /** A PEM file of a client certificate; needs `keyFile`. */
  certFile?: string;
  keyFile?: string;
  /** A bearer token. Without TLS it goes only to loopback. */
  token?: string;
  /** Lets the token go anywhere without TLS, as is reasonable inside a mesh that encrypts. */
  cleartextToken?: boolean;
  /** Lets files go anywhere without TLS. Otherwise a call with files is refused beyond loopback. */
  cleartextFiles?: boolean;
  /** The deadline of a call that sets none, retries included. The default is 30 seconds. */
  timeoutMs?: number;
}

/** The options, checked, with their files read. */
export interface Target {
  baseUrl: string;
  host: string;
  pem: { ca?: Buffer; cert?: Buffer; key?: Buffer };
  token: string;
  takesFiles: boolean;
  timeoutMs: number;
}

export function targetOf(address: string, options: ConnectOptions): Target {
  const host = /^\[([\da-f:.]+)\]:\d+$|^([\w.-]+):\d+$/i.exec(address)?.slice(1).find(Boolean);
  if (host === undefined) {
    throw new TypeError("the address is the gRPC port as host:port, not a URL");
  }
  const { caFile, certFile, keyFile } = options;
  if ((certFile === undefined) !== (keyFile === undefined)) {
    throw new TypeError("certFile and keyFile must be given together");
  }
  const secure = Boolean(options.tls || caFile || certFile);
  const token = options.token?.trim() ?? "";
  if (!/^[!-~]*$/.test(token)) {
    throw new TypeError("a token is printable ASCII without spaces");
  }
  const loopback = host === "localhost" || host === "::1" || (isIPv4(host) && host.startsWith("127."));
  if (token && !(secure || loopback || options.cleartextToken)) {
    throw new TypeError("refusing to send a token in clear beyond loopback: use TLS, or cleartextToken");
  }
  const read = (path?: string): Buffer | undefined => (path ? readFileSync(path) : undefined);
  return {
    baseUrl: `${secure ? "https" : "http"}://${address}`,
    host,
    pem: { ca: read(caFile), cert: read(certFile), key: read(keyFile) },
    token,
    takesFiles: secure || loopback || Boolean(options.cleartextFiles),
    timeoutMs: options.timeoutMs ?? 30_000,
  };
}

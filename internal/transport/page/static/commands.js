// A call as a command for a POSIX shell. Credentials are named by variables, so that none reaches a shell's history.

import { withCode } from "./code.js";
import { copyable, element } from "./dom.js";
import { server } from "./served.js";

export const usesTLS = location.protocol === "https:";

/** @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** @param {{name: string, path: string}} method @param {string} request @param {boolean} hasPrivateAuthority */
export function commandsFor({ name, path }, request, hasPrivateAuthority) {
  // Both programs take these flags.
  const needs = [
    server.needsToken && {
      flags: '-H "Authorization: Bearer $PLUMBLINE_TOKEN"',
      meaning: "`PLUMBLINE_TOKEN` to your token",
    },
    server.needsCertificate && {
      flags: '--cert "$PLUMBLINE_CLIENT_CERT" --key "$PLUMBLINE_CLIENT_KEY"',
      meaning: "`PLUMBLINE_CLIENT_CERT` and `PLUMBLINE_CLIENT_KEY` to the PEM files of your certificate and its key",
    },
    hasPrivateAuthority && {
      flags: '--cacert "$PLUMBLINE_SERVER_CA"',
      meaning: "`PLUMBLINE_SERVER_CA` to the PEM file of the server's authority",
    },
  ].filter((need) => need !== false);
  const flags = needs.map((need) => need.flags);
  const body = quoted(request.replace(/\n\s*/g, " ")); // no string of JSON holds a line break
  const curl = ["curl -sS", ...flags, quoted(new URL(path, location.href).href), "--data-raw", body];
  const grpcurl = [
    server.hasTLS ? "grpcurl" : "grpcurl -plaintext",
    ...flags,
    `-emit-defaults -d ${body}`,
    quoted(`${location.hostname}:${server.grpcPort}`),
    `plumbline.v1.DecisionService/${name}`,
  ];
  const variables = `In your shell, first set ${needs.map((need) => need.meaning).join("; ")}.`;
  return [
    ...(needs.length > 0 ? [element("p", { className: "hint" }, ...withCode(variables))] : []),
    copyable("With curl", curl.join(" ")),
    copyable("With grpcurl, at the port that the server listens on", grpcurl.join(" ")),
  ];
}

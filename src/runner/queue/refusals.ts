import { messageOf, RunError } from "../../base/errors.js";

/** What to do about each refusal that a Redis server may give. */
const FIXES: readonly [RegExp, string][] = [
  [/NOAUTH/, "It needs a password: put it in the URL"],
  [/WRONGPASS/, "Check the user and the password in the URL"],
  [
    /NOPERM|can't run this command|can't access/,
    "Give the user that right, for example with: ACL SETUSER NAME ~caddie:* +@all -@dangerous +info +client|setname",
  ],
  [/\bOOM\b/, "The server is full: free some memory, or raise its maxmemory"],
  [/CROSSSLOT|MOVED|CLUSTERDOWN|cluster mode/, "Cluster mode is not supported: use a single server"],
  [/READONLY/, "It is a replica: use the primary"],
  [/MISCONF/, "The server cannot save to its disk: mend that, or turn saving off"],
  [/certificate/i, "For a private certificate, name its authority's file in NODE_EXTRA_CA_CERTS"],
];

/** An error's cause in words, with the fix if one is known. A host with several addresses gives an error for each. */
export function explainRedis(error: unknown): { cause: string; fix?: string } {
  const causes = error instanceof AggregateError && error.errors.length > 0 ? error.errors : [error];
  const cause = causes.map((one) => messageOf(one).replace(/ script: [0-9a-f]{40}.*|\.$/, "")).join("; ");
  return { cause, fix: FIXES.find(([pattern]) => pattern.test(cause))?.[1] };
}

/** The error that ends the work, if Redis has refused a command for good. It refuses some for a moment as it starts. */
export function fatalRedisError(error: unknown): RunError | undefined {
  const { cause, fix } = explainRedis(error);
  if (/LOADING|NOSCRIPT|BUSY/.test(cause) || ((error as Error)?.name !== "ReplyError" && !fix)) return undefined;
  return new RunError(`Redis refused a command: ${cause}.${fix ? ` ${fix}.` : ""}`);
}

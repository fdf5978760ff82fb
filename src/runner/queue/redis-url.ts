import { InputError, option, words } from "../../base/errors.js";

/** A Redis server. Only `label` may ever be printed or saved: the URL can hold a password. */
export interface RedisAddress {
  label: string;
  options: {
    host: string;
    port: number;
    db: number;
    username?: string;
    password?: string;
    tls?: { servername?: string };
  };
}

function decode(text: string): string | undefined {
  try {
    return decodeURIComponent(text) || undefined;
  } catch {
    return text;
  }
}

/** `redis://[user:password@]host[:port][/db]`, `rediss://` for TLS, or just `host:port`. */
export function parseRedisUrl(typed: string): RedisAddress {
  const text = String(typed).trim();
  const full = /^[a-z]+:\/\//i.test(text) ? text : `redis://${text}`;
  const url = URL.canParse(full) ? new URL(full) : undefined;
  const db = Number(url?.pathname.slice(1));
  // A stray @ after the host means that a password was split at a / ? or #, and part of it would pass for the host.
  if (!url?.hostname || !/^rediss?:$/.test(url.protocol) || !Number.isInteger(db) || db < 0 || url.search || url.hash) {
    throw new InputError(
      words`${option("redis")} takes a URL such as redis://:password@host:6379/0. Percent-encode any of / ? # in the password. (What was given is not shown.)`,
    );
  }
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const port = Number(url.port || 6379);
  const tls = url.protocol === "rediss:" ? { servername: /^[\d.]+$|:/.test(host) ? undefined : host } : undefined;
  return {
    label: `${url.hostname}:${port}`,
    options: { host, port, db, username: decode(url.username), password: decode(url.password), tls },
  };
}

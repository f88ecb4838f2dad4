/** The way into WebAssembly, whose objects must be freed, whose integers would wrap, and whose strings go unchecked. */

import * as native from "../wasm/native.js";

/** `lex` is the same in every release, `any` is the quickest, and `random` is varied but not uniform. */
export type Order = "lex" | "any" | "random";

/** The tuned chain, the classic one, or that without a driver. */
export type Engine = "auto" | "plain" | "relay";

export interface Timeout {
  /** Seconds, after which the call throws an error named `TimeoutError`. */
  timeout?: number;
}

/** What every question takes. */
export interface AskOptions extends Timeout {
  /**
   * Answer under the rules that were read, though the puzzle has unread ones. Without it that throws,
   * unless it has one solution already.
   */
  ignoreUnread?: boolean;
}

export const ASK_OPTIONS = ["timeout", "ignoreUnread"] as const;

export interface Seed {
  /** Within a release, the same seed gives the same results. Without one, each call differs. */
  seed?: number | bigint;
}

export interface SolveOptions extends AskOptions, Seed {
  order?: Order;
  engine?: Engine;
}

/** A misspelt option would otherwise have another question answered. */
export function allow<T extends object>(options: T, ...names: (keyof T & string)[]): T {
  if (typeof options !== "object") throw new TypeError("the options must be an object");
  const unknown = Object.keys(options).find((key) => !names.some((name) => name === key));
  if (unknown === undefined) return options;
  throw new TypeError(`found the option ${unknown}, expected one of ${names.join(", ")}`);
}

export function solver({ timeout, seed, order, engine = "auto" }: SolveOptions): native.Solver {
  const own = whole("seed", seed ?? Math.floor(Math.random() * 2 ** 53), 64);
  return new native.Solver(timeout, own, maybeString("order", order), string("engine", engine));
}

export function freeing<Own extends { free(): void }, T>(own: Own, use: (own: Own) => T): T {
  try {
    return use(own);
  } finally {
    own.free();
  }
}

export function string(name: string, value: unknown): string {
  if (typeof value === "string") return value;
  throw new TypeError(`${name} must be a string, not ${typeof value}`);
}

export function maybeString(name: string, value: unknown): string | undefined {
  return value === undefined ? undefined : string(name, value);
}

/** A string such as "false" must not switch a safeguard off. */
export function flag(name: string, value: unknown): boolean {
  if (value === undefined || typeof value === "boolean") return value ?? false;
  throw new TypeError(`${name} must be a boolean, not ${typeof value}`);
}

export function whole(name: string, value: number | bigint, bits: number): bigint {
  const isExact = typeof value === "bigint" || Number.isSafeInteger(value);
  if (!isExact || BigInt.asUintN(bits, BigInt(value)) !== BigInt(value)) {
    throw new RangeError(
      `${name} must be an exact integer from 0 and below 2^${bits}, not ${value}`,
    );
  }
  return BigInt(value);
}

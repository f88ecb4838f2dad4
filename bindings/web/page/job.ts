/**
 * Work that the page waits for. WebAssembly cannot be interrupted, so each job has a worker of its own,
 * and is stopped by ending that.
 */

import { signal } from "@preact/signals";
import { wrap, type Remote } from "comlink";

import { attempt } from "./messages";
import { module } from "./module";
import type { Engine } from "./worker";

interface Thread {
  worker: Worker;
  engine: Remote<Engine>;
  /** It is rejected if the worker's script does not load. */
  ready: Promise<void>;
}

export class Job {
  /** When the work began, while it goes on. */
  readonly since = signal<number | null>(null);
  #thread?: Thread;
  #end = (): void => {};

  /**
   * Stops any earlier work. What `work` awaits from a stopped engine never comes, so it ends there. The promise
   * is kept when the work ends in any way.
   */
  run(work: (engine: Remote<Engine>) => Promise<void>): Promise<void> {
    this.stop();
    const thread = (this.#thread ??= start());
    this.since.value = performance.now();
    const done = attempt(async () => {
      let isSound = false;
      try {
        await thread.ready;
        isSound = true;
        await work(thread.engine);
      } catch (error) {
        // After a trap, such as a lack of memory, the instance is of no more use.
        if (!isSound || (error instanceof Error && error.name === "RuntimeError")) this.stop();
        throw error;
      } finally {
        if (this.#thread === thread) this.since.value = null;
      }
    });
    return Promise.race([done, new Promise<void>((end) => (this.#end = end))]);
  }

  stop(): void {
    if (this.since.peek() === null) return;
    this.#thread?.worker.terminate();
    this.#thread = undefined;
    this.since.value = null;
    this.#end();
  }
}

function start(): Thread {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const engine = wrap<Engine>(worker);
  const ready = new Promise<void>((resolve, reject) => {
    worker.onerror = () =>
      reject(new Error("A part of this page did not load. Check the connection, and try again."));
    engine.start(module).then(resolve, reject);
  });
  return { worker, engine, ready };
}

/** An answer, or null if its time ran out. */
export async function unlessLate<T>(answer: Promise<T>): Promise<T | null> {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof Error && error.name === "TimeoutError") return null;
    throw error;
  }
}

// Hands requests to the Worker, and replaces it when it dies or is busy with a dead question.
//
// A running engine hears no message, and shared memory needs headers that not every host can send.
// So the one way to stop it is to end its Worker. The compiled module stays here, and a new Worker
// starts from it at once.

import engineUrl from "../../wasm/odds_web_bg.wasm?url";
import { type English, language, t } from "../words/index.ts";
import type { FromWorker, Reply, Request, ToWorker } from "./types.ts";

/** Work that is no longer wanted gets this long to finish, which is cheaper than a new Worker. */
const GRACE_MS = 100;
/** And this long, where a new Worker would take about as long to solve the same games again. */
const GRACE_WITH_SOLVED_GAMES_MS = 1500;

interface Options {
  /** Once this aborts, no reply comes. */
  signal?: AbortSignal;
  onTrialsRun?: (trials: number) => void;
}

interface Job extends Options {
  request: Request;
  settle: (reply: Reply<unknown>) => void;
}

/** Jobs wait here while the Worker is busy, so that those no longer wanted never reach it. */
const waiting: Job[] = [];
/** The Worker's jobs, of which it is running the first. They go together, so as not to wait for frames. */
const sent: Job[] = [];
let worker: Worker | undefined;
let graceMs = GRACE_MS;
let compiled: Promise<WebAssembly.Module> | undefined;

export function request<T>(call: Request, options: Options = {}): Promise<Reply<T>> {
  return new Promise((resolve) => {
    const settle = (reply: Reply<unknown>): void => {
      if (!options.signal?.aborted) resolve(reply as Reply<T>);
    };
    options.signal?.addEventListener("abort", endIfUnwanted);
    waiting.push({ ...options, request: call, settle });
    void sendWaiting();
  });
}

async function compile(): Promise<WebAssembly.Module> {
  // Streaming would need the host to know the media type of WebAssembly.
  return WebAssembly.compile(await (await fetch(engineUrl)).arrayBuffer());
}

export function loadEngine(): Promise<WebAssembly.Module> {
  return (compiled ??= compile());
}

async function sendWaiting(): Promise<void> {
  const module = await loadEngine().catch(() => undefined);
  if (!module) {
    compiled = undefined;
    const reply = failure(
      "The engine could not be loaded. Check the connection, or try a newer browser.",
    );
    for (const job of waiting.splice(0)) job.settle(reply);
    return;
  }
  if (sent.length > 0) return;
  for (const job of waiting.splice(0).filter(({ signal }) => !signal?.aborted)) {
    sent.push(job);
    worker ??= startWorker(module);
    worker.postMessage({ request: job.request, language: language.peek() } satisfies ToWorker);
  }
}

function startWorker(module: WebAssembly.Module): Worker {
  const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const onDeath = (): void => {
    if (worker !== started) return;
    sent[0]?.settle(
      failure("The engine stopped, perhaps for lack of memory. Nothing that you typed is lost."),
    );
    replaceWorker();
  };
  started.addEventListener("error", (event) => {
    event.preventDefault();
    onDeath();
  });
  started.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => {
    if (worker !== started) return;
    if ("reply" in data) {
      if (data.hasSolvedGames) graceMs = GRACE_WITH_SOLVED_GAMES_MS;
      sent.shift()?.settle(data.reply);
      endIfUnwanted();
      void sendWaiting();
    } else if ("trialsRun" in data) {
      sent[0]?.onTrialsRun?.(data.trialsRun);
    } else {
      void navigator.locks.request(data.holds, onDeath);
    }
  });
  started.postMessage({ module, lock: `odds-worker-${Math.random()}` } satisfies ToWorker);
  return started;
}

function endIfUnwanted(): void {
  const [running] = sent;
  if (!running?.signal?.aborted) return;
  setTimeout(() => {
    if (sent[0] === running) replaceWorker();
  }, graceMs);
}

/** Drops the running job. Those behind it go to a new Worker. */
function replaceWorker(): void {
  worker?.terminate();
  worker = undefined;
  graceMs = GRACE_MS;
  waiting.unshift(...sent.splice(0).slice(1));
  void sendWaiting();
}

function failure(message: English): Reply<never> {
  return { problem: { message: t(message), isFailure: true } };
}

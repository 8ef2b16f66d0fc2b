// Asks the engine a question whenever it changes, and keeps the last good answer meanwhile.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Files } from "../state/files.ts";
import { language } from "../words/index.ts";
import { freshSeed } from "./args.ts";
import { request } from "./queue.ts";
import type { Answer, Problem } from "./types.ts";

/** One block of the simulator's, which even the slowest game runs in a blink. */
const FIRST_DRAFT_TRIALS = 4096;
/** Each draft starts afresh, so with this growth the drafts add a seventh to the work. */
const DRAFT_GROWTH = 8;

/** Work shows no sign of itself for this long, so that a quick answer does not flicker. */
const PATIENCE_MS = 250;

/** Exactly what the engine is asked. */
export interface Posed {
  args: string[];
  files: Files;
  seed: number;
  mostTrials: number;
  /** Whether only the gist is wanted: the sentence, the card, and the first row of the first table. */
  isBrief: boolean;
}

export interface Answered {
  answer: Answer;
  posed: Posed;
}

export interface Asked {
  /** The last good answer, which is to an earlier question if it `isStale`. */
  last: Answered | undefined;
  isStale: boolean;
  problem: Problem | undefined;
  state: "working" | "stopped" | "done";
  /** Whether the work began only a moment ago, so that the screen should stay as it is. */
  hasJustBegun: boolean;
  /** The share of a simulation that is done. */
  progress: number | undefined;
  stop: () => void;
  askAgain: () => void;
}

interface Heard {
  last?: Answered & { key: string };
  problem?: Problem;
  progress?: number;
  /** The attempt that has outlasted the reader's patience. */
  slow?: string;
  /** The attempt that has ended, and how. */
  ended?: { attempt: string; state: "stopped" | "done" };
}

/** With no arguments, nothing is asked. */
export function useAnswer(
  args: string[] | undefined,
  files: Files = {},
  { isBrief = false } = {},
): Asked {
  const key = args ? JSON.stringify({ args, files, isBrief }) : "";
  const [tries, setTries] = useState(0);
  const attempt = `${tries} ${language.value} ${key}`;
  const [heard, setHeard] = useState<Heard>({});
  const work = useRef<AbortController | undefined>(undefined);
  // A question keeps its seed when it is asked again, so its figures do not move with the language.
  const seeded = useRef({ key: "", seed: 0 });

  // An ordinary effect would wait for the next frame before it asked.
  useLayoutEffect(() => {
    if (!key) return;
    if (seeded.current.key !== key) seeded.current = { key, seed: freshSeed() };
    const controller = (work.current = new AbortController());
    const asked = {
      ...(JSON.parse(key) as Omit<Posed, "seed" | "mostTrials">),
      seed: seeded.current.seed,
    };
    const done = { attempt, state: "done" } as const;
    // Mostly there is nothing to forget, and so no need to draw again.
    setHeard((old) =>
      old.ended?.attempt === attempt || old.progress !== undefined
        ? { last: old.last, problem: old.problem }
        : old,
    );
    // By then the last problem is no longer news, and may be mended.
    const timer = setTimeout(
      () =>
        setHeard((old) =>
          old.ended?.attempt === attempt ? old : { ...old, problem: undefined, slow: attempt },
        ),
      PATIENCE_MS,
    );
    void sharpen(asked, controller.signal, {
      onProgress: (progress) => setHeard((old) => ({ ...old, progress })),
      onProblem: (problem) => setHeard((old) => ({ last: old.last, problem, ended: done })),
      onAnswer: (answered) => {
        const ended = answered.answer.trialsInFull === null ? done : undefined;
        setHeard(({ progress, slow }) => ({
          last: { ...answered, key },
          progress,
          ended,
          slow: ended ? undefined : slow,
        }));
      },
    });
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [key, attempt]);

  const ending = heard.ended?.attempt === attempt ? heard.ended.state : "working";
  return {
    last: heard.last,
    isStale: heard.last !== undefined && heard.last.key !== key,
    problem: key ? heard.problem : undefined,
    state: key ? ending : "done",
    hasJustBegun: key !== "" && ending === "working" && heard.slow !== attempt,
    progress: heard.progress,
    stop: () => {
      work.current?.abort();
      setHeard(({ last }) => ({ last, ended: { attempt, state: "stopped" } }));
    },
    askAgain: () => setTries(tries + 1),
  };
}

/** Whether to show that the last answer is to an earlier question. */
export function looksStale({ isStale, hasJustBegun, problem }: Asked): boolean {
  return isStale && (!hasJustBegun || problem !== undefined);
}

/** A question that the page itself has found fault with, and so has not asked. */
export function refused(asked: Asked, message: string): Asked {
  return { ...asked, problem: { message } };
}

interface Listener {
  onAnswer: (answered: Answered) => void;
  onProblem: (problem: Problem) => void;
  onProgress: (share: number) => void;
}

/** Asks for ever finer drafts, up to the answer. Other questions get their turns in between. */
async function sharpen(
  asked: Omit<Posed, "mostTrials">,
  signal: AbortSignal,
  listener: Listener,
): Promise<void> {
  let trialsInFull: number | null = null;
  let furthest = 0;
  const onTrialsRun = (trials: number): void => {
    furthest = Math.max(furthest, trials);
    if (trialsInFull && !signal.aborted) listener.onProgress(Math.min(1, furthest / trialsInFull));
  };
  for (let mostTrials = FIRST_DRAFT_TRIALS; ; mostTrials *= DRAFT_GROWTH) {
    const posed = { ...asked, mostTrials };
    const question = JSON.stringify(posed);
    const reply = await request<Answer>({ call: "answer", question }, { signal, onTrialsRun });
    if ("problem" in reply) {
      listener.onProblem(reply.problem);
      return;
    }
    listener.onAnswer({ answer: reply.ok, posed });
    trialsInFull = reply.ok.trialsInFull;
    if (trialsInFull === null) return;
  }
}

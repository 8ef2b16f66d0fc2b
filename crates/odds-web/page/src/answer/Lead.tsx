// The answer in a sentence, with how its figures are known. It stays in sight while the player taps.

import type { JSX } from "preact";
import { problemsBesideFields } from "../controls/field.ts";
import { ProblemText } from "../controls/ProblemText.tsx";
import type { Answer, FigureKind } from "../engine/types.ts";
import { type Asked, looksStale } from "../engine/useAnswer.ts";
import { type English, t } from "../words/index.ts";
import { Status } from "./Status.tsx";

const KINDS: Record<FigureKind, English> = {
  exact: "Exact",
  computed: "Exact but for rounding",
  simulated: "Simulated, with 95% intervals",
  published: "† Published input",
};

interface Props {
  asked: Asked;
  /** What to say in place of the answer. */
  prompt?: string;
  /** The screen's own sentence for an answer, in place of the engine's. */
  say?: (answer: Answer) => string;
}

export function Lead({ asked, prompt, say }: Props): JSX.Element {
  const { problem, state, isStale } = asked;
  const answer = prompt ? undefined : asked.last?.answer;
  const sentence = prompt ?? (answer && (say?.(answer) ?? answer.headline ?? answer.chart?.title));
  const isQuiet =
    !answer || state === "stopped" || (isStale && (state === "done" || problem !== undefined));
  return (
    <section
      class="lead"
      aria-label={t("The answer")}
      data-stale={looksStale(asked) && !prompt}
      data-state={state}
    >
      <p class="headline" aria-live="polite" aria-busy={state === "working"}>
        {sentence ? <Sentences text={sentence} /> : state === "working" && t("Working it out…")}
      </p>
      {problem && problemsBesideFields.value === 0 && <ProblemText problem={problem} />}
      <div class="marks">
        {!isQuiet && <Badges answer={answer} />}
        {!prompt && <Status asked={asked} />}
      </div>
    </section>
  );
}

/** Gives each sentence a line where there is room, and sets the percentages in bold. */
function Sentences({ text }: { text: string }): JSX.Element {
  const emphasised = (sentence: string): (JSX.Element | string)[] =>
    sentence
      .split(/(\d[\d,.]*(?:e-?\d+)?%)/)
      .map((part, at) => (at % 2 === 1 ? <strong key={at}>{part}</strong> : part));
  return (
    <>
      {text.split(/(?<=[.。] )/).map((sentence, at) => (
        <span key={at}>{emphasised(sentence)}</span>
      ))}
    </>
  );
}

function Badges({ answer }: { answer: Answer }): JSX.Element {
  const cells = answer.blocks.flatMap((block) => {
    if (block.kind === "fields") return block.fields.map(({ cell }) => cell);
    return block.kind === "table" ? block.rows.flat() : [];
  });
  const kinds = cells.flatMap(({ figure }) => figure?.kind ?? []);
  const doubtful = (["simulated", "published"] as const).filter((kind) => kinds.includes(kind));
  // The first figure is the main one. Where any is in doubt, "exact" would speak for that one too.
  const shown = doubtful.length > 0 ? doubtful : kinds.slice(0, 1);
  const showNotes = (): void => document.querySelector<HTMLElement>(".notes")?.focus();
  return (
    <>
      {shown.map((kind) => (
        <span key={kind} class={`badge ${kind}`}>
          {t(KINDS[kind])}
        </span>
      ))}
      {answer.notes.length > 0 && (
        <button type="button" class="badge caveat" onClick={showNotes}>
          {t("Caveats: {count}", { count: answer.notes.length })}
        </button>
      )}
    </>
  );
}

// The answer in a sentence, with how its figures are known. It stays in sight while the player taps.

import type { JSX } from "preact";
import { problemsBesideFields } from "../controls/field.ts";
import { ProblemText } from "../controls/ProblemText.tsx";
import type { Answer, FigureKind } from "../engine/types.ts";
import type { Asked } from "../engine/useAnswer.ts";
import { type English, t } from "../words/index.ts";
import { Status } from "./Status.tsx";

const KINDS: [FigureKind, English][] = [
  ["exact", "Exact"],
  ["computed", "Exact but for rounding"],
  ["simulated", "Simulated, with 95% intervals"],
  ["published", "† Published input"],
];

interface Props {
  asked: Asked;
  /** What to say in place of the answer. */
  prompt?: string;
  /** What the answer is about, where its sentence does not say. */
  subject?: string;
}

export function Lead({ asked, prompt, subject }: Props): JSX.Element {
  const { problem, state, isStale } = asked;
  const answer = prompt ? undefined : asked.last?.answer;
  const sentence = prompt ?? answer?.headline ?? answer?.chart?.title;
  const isQuiet = !answer || state === "stopped" || (isStale && state === "done");
  return (
    <section
      class="lead"
      aria-label={t("The answer")}
      data-stale={isStale && !prompt}
      data-state={state}
    >
      <p class="headline" aria-live="polite" aria-busy={state === "working"}>
        {subject && answer && <span class="subject">{subject}</span>}
        {sentence ? <Emphasised text={sentence} /> : state === "working" && t("Working it out…")}
      </p>
      {problem && problemsBesideFields.value === 0 && <ProblemText problem={problem} />}
      <div class="marks">
        {!isQuiet && <Badges answer={answer} />}
        {!prompt && <Status asked={asked} />}
      </div>
    </section>
  );
}

/** Sets each percentage in bold, since that is what the eye looks for. */
function Emphasised({ text }: { text: string }): JSX.Element {
  const parts = text.split(/(\d[\d,.]*(?:e-?\d+)?%)/);
  return <>{parts.map((part, at) => (at % 2 === 1 ? <strong key={at}>{part}</strong> : part))}</>;
}

function Badges({ answer }: { answer: Answer }): JSX.Element {
  const cells = answer.blocks.flatMap((block) => {
    if (block.kind === "fields") return block.fields.map(({ cell }) => cell);
    return block.kind === "table" ? block.rows.flat() : [];
  });
  const present = KINDS.filter(([kind]) => cells.some(({ figure }) => figure?.kind === kind));
  const showNotes = (): void => document.querySelector<HTMLElement>(".notes")?.focus();
  return (
    <>
      {/* Where some figures are less than exact, to say "exact" here would speak for them too. */}
      {present
        .filter(([kind]) => kind !== "exact" || present.length === 1)
        .map(([kind, words]) => (
          <span key={kind} class={`badge ${kind}`}>
            {t(words)}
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

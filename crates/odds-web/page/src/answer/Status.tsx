import type { JSX } from "preact";
import { type Asked, looksStale } from "../engine/useAnswer.ts";
import { t } from "../words/index.ts";

/** How far the work has come, with the way to stop it; or why the answer shown is not the last word. */
export function Status({ asked }: { asked: Asked }): JSX.Element {
  const { state, isStale, progress, problem, last } = asked;
  if (state === "working" && !asked.hasJustBegun) {
    return (
      <span class="working">
        <progress value={progress} aria-label={t("Progress")} />
        <button type="button" class="small" onClick={asked.stop}>
          {t("Stop")}
        </button>
      </span>
    );
  }
  const isDraft = !isStale && Boolean(last?.answer.trialsInFull);
  return (
    <>
      {looksStale(asked) && (
        <span class="badge stale">{t("Stale: this answers an earlier question")}</span>
      )}
      {state === "stopped" && !isStale && (
        <span class="badge simulated">
          {isDraft ? t("Stopped: fewer trials, wider intervals") : t("Stopped")}
        </span>
      )}
      {(state === "stopped" || problem?.isFailure) && (
        <button type="button" class="small" onClick={asked.askAgain}>
          {t("Try again")}
        </button>
      )}
    </>
  );
}

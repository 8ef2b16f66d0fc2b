import type { ComponentChildren, JSX } from "preact";
import { FormProblem } from "../controls/field.ts";
import type { Answer } from "../engine/types.ts";
import type { Asked } from "../engine/useAnswer.ts";
import { t } from "../words/index.ts";
import { Details } from "./Details.tsx";
import { Lead } from "./Lead.tsx";

interface Props {
  asked: Asked;
  controls: ComponentChildren;
  /** What to say where nothing is asked yet. */
  prompt?: string;
  /** The screen's own sentence for an answer, in place of the engine's. */
  say?: (answer: Answer) => string;
  /** Whether its sentence is only a title, which need not stay in sight. */
  isPlain?: boolean;
  /** What follows the answer's sentence. By default it is all the rest of the answer. */
  children?: ComponentChildren;
}

/** The shape of most screens: the answer in a sentence, the controls, and then the figures. */
export function Workbench({ asked, controls, prompt, say, isPlain, children }: Props): JSX.Element {
  return (
    <div class={isPlain ? "workbench plain" : "workbench"}>
      <Lead asked={asked} prompt={prompt} say={say} />
      <section class="panel controls" aria-label={t("The question")}>
        <FormProblem value={asked.problem}>{controls}</FormProblem>
      </section>
      <div class="results">{children ?? <Details asked={asked} />}</div>
    </div>
  );
}

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Problem } from "../engine/types.ts";
import { type Field, problemsBesideFields } from "./field.ts";
import { Prose } from "./Prose.tsx";

/** The engine begins with the argument at fault, as in `--gold <N>: `. Beside its field, that is plain. */
const ARGUMENT = /^(?:--[\w-]+ )?[<[][^\s：]+(?:: |：)/;

/** What is wrong, and under it the fix. */
export function ProblemText({ problem, id }: { problem: Problem; id?: string }): JSX.Element {
  return (
    <div class="problem" role="alert" id={id}>
      <p>
        <Prose text={problem.message} />
      </p>
      {problem.hint && (
        <p class="hint">
          <Prose text={problem.hint} />
        </p>
      )}
    </div>
  );
}

/** A field's problem, if it has one. */
export function FieldProblem({
  problem,
  problemId,
}: Pick<Field, "problem" | "problemId">): JSX.Element | null {
  const holder = useRef<HTMLDivElement>(null);
  const isShown = problem !== undefined;
  useLayoutEffect(() => {
    if (!isShown) return;
    holder.current?.closest("details")?.setAttribute("open", "");
    problemsBesideFields.value += 1;
    return () => {
      problemsBesideFields.value -= 1;
    };
  }, [isShown]);
  return problem ? (
    <div class="field-problem" ref={holder}>
      <ProblemText
        problem={{ ...problem, message: problem.message.replace(ARGUMENT, "") }}
        id={problemId}
      />
    </div>
  ) : null;
}

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { request } from "../engine/queue.ts";
import type { Problem } from "../engine/types.ts";
import { isShortEnough } from "../state/current.ts";
import { t } from "../words/index.ts";
import { ProblemText } from "./ProblemText.tsx";

/** Past what the engine reads, so that it refuses a larger file without all of it in memory. */
const MOST_BYTES_READ = 1_000_000;

interface Props {
  label: string;
  onOpen: (name: string, text: string) => void;
}

/** A button that opens a text file, and reads it as the command would. */
export function OpenFile({ label, onOpen }: Props): JSX.Element {
  const [problem, setProblem] = useState<Problem | undefined>(undefined);
  const open = async (input: HTMLInputElement): Promise<void> => {
    const chosen = input.files?.[0];
    if (!chosen) return;
    const bytes = await chosen
      .slice(0, MOST_BYTES_READ)
      .arrayBuffer()
      .catch(() => undefined);
    // Otherwise choosing the same file again would not count as a change.
    input.value = "";
    const reply = bytes
      ? await request<string>({ call: "decode", file: new Uint8Array(bytes) })
      : { problem: { message: t("it cannot be read; choose it again") } };
    if ("problem" in reply) {
      setProblem({ ...reply.problem, message: `${chosen.name}: ${reply.problem.message}` });
      return;
    }
    setProblem(undefined);
    if (isShortEnough(reply.ok)) onOpen(chosen.name, reply.ok);
  };
  return (
    <>
      <label class="button">
        <input
          type="file"
          class="for-readers"
          onChange={(event) => void open(event.currentTarget)}
        />
        {label}
      </label>
      {problem && <ProblemText problem={problem} />}
    </>
  );
}

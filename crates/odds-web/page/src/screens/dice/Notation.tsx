import type { JSX } from "preact";
import { step } from "../../state/current.ts";
import { type English, t } from "../../words/index.ts";

const EXAMPLES: [string, English][] = [
  ["2d20kh1+5", "Keep the highest"],
  ["4d6dl1", "Drop the lowest"],
  ["2d6ro<3", "Reroll once"],
  ["1d8!", "Explode"],
  ["5d10cs>=8", "Count successes"],
  ["2d6>=7", "A comparison"],
  ["max(1d8,1d6)", "Functions"],
  ["2d[1,1,2]", "Your own faces"],
  ["CC(1)<=50", "A check with a bonus die"],
];

/** The notation by example. A tap tries one, and Back undoes it. */
export function Notation(): JSX.Element {
  return (
    <ul class="notation wide">
      {EXAMPLES.map(([line, meaning]) => (
        <li key={line}>
          <button
            type="button"
            class="quiet"
            onClick={() => step({ dice: [line], total: "", show: "" })}
          >
            <code>{line}</code>
            {t(meaning)}
          </button>
        </li>
      ))}
    </ul>
  );
}

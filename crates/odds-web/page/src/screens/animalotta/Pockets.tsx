import type { JSX } from "preact";
import { range } from "../../state/question.ts";
import { t } from "../../words/index.ts";
import { type Pad, hitsIn } from "./positions.ts";

interface Props {
  pad: Pad;
  pockets: number;
  taps: number[];
  onTap: (pocket: number) => void;
}

/** The pockets of a wheel, or a row or grid of them, to tap. */
export function Pockets({ pad, pockets, taps, onTap }: Props): JSX.Element {
  const prompt = t(pad.prompt);
  return (
    <div
      class="pockets wide"
      data-shape={pad.shape}
      role="group"
      aria-label={prompt}
      style={{ "--count": pockets }}
    >
      <p class="pockets-prompt" aria-hidden="true">
        {pad.shape === "ring" && <b>{`${new Set(taps).size} / ${pockets}`}</b>}
        {prompt}
      </p>
      {range(1, pockets).map((pocket) => {
        const hits = hitsIn(taps, pocket);
        return (
          <button
            key={pocket}
            type="button"
            style={{ "--place": pocket - 1 }}
            data-lit={hits > 0}
            aria-pressed={pad.counts ? undefined : hits > 0}
            aria-label={
              pad.counts
                ? t("Pocket {pocket}, hits: {hits}", { pocket, hits })
                : t("Pocket {pocket}", { pocket })
            }
            onClick={() => onTap(pocket)}
          >
            {pad.counts && pad.shape === "row" ? hits : pocket}
            {pad.counts && pad.shape === "ring" && hits > 1 && <span class="hits">{hits}</span>}
          </button>
        );
      })}
    </div>
  );
}

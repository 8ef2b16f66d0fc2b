import type { ComponentChildren, JSX } from "preact";
import { BALLS } from "./card.ts";

interface Props {
  label: string;
  /** The keys that are down. Without this, no key stays down. */
  down?: readonly number[];
  /** The numbers that are on the card already, where none can come twice. */
  used?: readonly (number | null)[];
  onPress: (number: number) => void;
  /** Further keys, after 25. */
  children?: ComponentChildren;
}

/** A key for each number, so that each takes one tap. */
export function Keypad({ label, down, used, onPress, children }: Props): JSX.Element {
  return (
    <div class="keypad" role="group" aria-label={label}>
      {BALLS.map((number) => (
        <button
          key={number}
          type="button"
          aria-pressed={down?.includes(number)}
          data-used={used?.includes(number)}
          onClick={() => onPress(number)}
        >
          {number}
        </button>
      ))}
      {children}
    </div>
  );
}

import type { ComponentChildren, JSX } from "preact";
import { IconButton } from "./Icon.tsx";

interface Props {
  legend: ComponentChildren;
  removeLabel: string;
  /** Without this, the row cannot be removed. */
  onRemove: (() => void) | undefined;
  children: ComponentChildren;
}

/** The controls of one row of a list, such as a unit or an offer. */
export function Group({ legend, removeLabel, onRemove, children }: Props): JSX.Element {
  return (
    <fieldset class="group wide">
      <legend>{legend}</legend>
      {onRemove && <IconButton icon="close" label={removeLabel} onClick={onRemove} />}
      <div class="controls">{children}</div>
    </fieldset>
  );
}

import type { JSX } from "preact";
import { wholeNumber } from "../state/question.ts";
import { t } from "../words/index.ts";
import { type FieldProps, useField } from "./field.ts";
import { Icon } from "./Icon.tsx";
import { FieldProblem } from "./ProblemText.tsx";

interface Props extends FieldProps {
  /** Where the buttons stop. What is typed goes to the engine, which knows the real limits. */
  min?: number;
  max?: number;
  step?: number;
  /** What an empty field stands for. */
  placeholder?: number;
}

/** A whole number, to tap up and down or to type. */
export function Stepper({
  min = 0,
  max = Infinity,
  step = 1,
  placeholder,
  ...props
}: Props): JSX.Element {
  const field = useField(props);
  const { label } = props;
  const number = wholeNumber(field.value) ?? placeholder;
  const move = (by: number): void =>
    field.set(String(Math.max(min, Math.min(max, number === undefined ? min : number + by))));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    move(event.key === "ArrowUp" ? step : -step);
  };
  return (
    <>
      <div class="field">
        <label for={field.id}>{label}</label>
        <div class="stepper">
          {/* The arrow keys do what these do, so Tab passes over them. */}
          <button
            type="button"
            tabIndex={-1}
            aria-label={t("Lower: {label}", { label })}
            onClick={() => move(-step)}
          >
            <Icon name="minus" />
          </button>
          <input
            {...field.attributes}
            inputMode="numeric"
            autocomplete="off"
            value={field.value}
            placeholder={placeholder?.toString()}
            onInput={(event) => field.set(event.currentTarget.value)}
            onFocus={(event) => event.currentTarget.select()}
            onKeyDown={onKeyDown}
          />
          <button
            type="button"
            tabIndex={-1}
            aria-label={t("Raise: {label}", { label })}
            onClick={() => move(step)}
          >
            <Icon name="plus" />
          </button>
        </div>
      </div>
      <FieldProblem {...field} />
    </>
  );
}

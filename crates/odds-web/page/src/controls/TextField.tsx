import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type FieldProps, useField } from "./field.ts";
import { FieldProblem } from "./ProblemText.tsx";

interface Props extends FieldProps {
  placeholder?: string;
  isNarrow?: boolean;
  /** What stands before the text, and after it. */
  before?: ComponentChildren;
  children?: ComponentChildren;
}

/** A line of text, in which an error is underlined where it lies. */
export function TextField({
  placeholder,
  isNarrow,
  hidesLabel,
  before,
  children,
  ...props
}: Props): JSX.Element {
  const field = useField(props);
  const place = field.problem?.place;
  const input = useRef<HTMLInputElement>(null);
  // An input cannot underline a part of its text, so an invisible copy over it does.
  const copy = useRef<HTMLDivElement>(null);
  const align = (): void => copy.current?.scrollTo(input.current?.scrollLeft ?? 0, 0);
  useLayoutEffect(align);
  return (
    <>
      <div class={isNarrow ? "field" : "field wide"}>
        <label for={field.id} class={hidesLabel ? "for-readers" : undefined}>
          {props.label}
        </label>
        <div class="row">
          {before}
          <div class="line-input">
            <input
              {...field.attributes}
              ref={input}
              autocomplete="off"
              autocapitalize="off"
              spellcheck={false}
              value={field.value}
              placeholder={placeholder}
              onInput={(event) => field.set(event.currentTarget.value)}
              onScroll={align}
            />
            {place?.kind === "span" && (
              <div class="underlined" ref={copy} aria-hidden="true">
                {place.text.slice(0, place.from)}
                <mark>{place.text.slice(place.from, place.to) || " "}</mark>
                {place.text.slice(place.to)}
              </div>
            )}
          </div>
          {children}
        </div>
      </div>
      <FieldProblem {...field} />
    </>
  );
}

import { useEffect, useRef } from "preact/hooks";

/** A lone 1 or 2 is taken as it stands after this long. */
const WAIT_MS = 700;

/**
 * Reads numbers from 1 to 25 off a real keyboard, wherever the focus is but in a text field.
 * Any other key goes to `onKey`, which says whether it used it.
 */
export function useTypedNumbers(
  onNumber: (number: number) => void,
  onKey: (key: string) => boolean,
): void {
  const latest = useRef({ onNumber, onKey });
  latest.current = { onNumber, onKey };
  useEffect(() => {
    let tens = 0;
    // While numbers are being typed, Space and Enter part them, and must not press a button.
    let isTyping = false;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const flush = (): void => {
      clearTimeout(timer);
      if (tens > 0) latest.current.onNumber(tens);
      tens = 0;
    };
    const onDigit = (digit: number): void => {
      if (tens > 0 && 10 * tens + digit <= 25) {
        tens = 10 * tens + digit;
        flush();
        return;
      }
      flush();
      tens = digit;
      if (digit > 2) flush();
      else timer = setTimeout(flush, WAIT_MS);
    };
    const onKeyDown = (event: KeyboardEvent): void => {
      const isInField =
        event.target instanceof Element && event.target.matches("input:not([type=radio]), select");
      if (isInField || event.ctrlKey || event.metaKey || event.altKey) return;
      const key = event.key.normalize("NFKC");
      if (/^\d$/.test(key)) {
        isTyping = true;
        onDigit(Number(key));
        return;
      }
      if (key === "Tab") isTyping = false;
      const endsNumber = isTyping && [" ", "Enter", ",", "."].includes(key);
      flush();
      if (endsNumber || latest.current.onKey(key)) event.preventDefault();
    };
    addEventListener("keydown", onKeyDown);
    return () => {
      clearTimeout(timer);
      removeEventListener("keydown", onKeyDown);
    };
  }, []);
}

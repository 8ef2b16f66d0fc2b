import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { notify } from "../state/notices.ts";
import { t } from "../words/index.ts";

const CONFIRMATION_MS = 1500;

export function CopyButton({
  text,
  children,
}: {
  text: () => string;
  children: ComponentChildren;
}): JSX.Element {
  const [isCopied, setIsCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [isCopied]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      setIsCopied(true);
    } catch {
      notify("The browser would not copy that. Select it, and copy it by hand.");
    }
  };
  return (
    <button type="button" class="quiet" aria-live="polite" onClick={() => void copy()}>
      {isCopied ? t("Copied") : children}
    </button>
  );
}

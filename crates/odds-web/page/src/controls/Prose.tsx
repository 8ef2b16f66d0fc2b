import type { JSX } from "preact";

/** The engine's words, with what it quotes in backticks set as code. Nothing else is markup. */
export function Prose({ text }: { text: string }): JSX.Element {
  const parts = text.split(/`([^`]+)`/);
  return <>{parts.map((part, at) => (at % 2 === 1 ? <code key={at}>{part}</code> : part))}</>;
}

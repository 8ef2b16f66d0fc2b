import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "../controls/Icon.tsx";
import { question } from "../state/current.ts";
import { t } from "../words/index.ts";
import { SECTIONS, type Section } from "./sections.ts";

/** The screen of each section that was shown last, which is where its tab leads. */
const lastShown = new Map<Section, string>();

function currentSection(): Section | undefined {
  return SECTIONS.find(({ screens }) => screens.some(({ id }) => id === question.value.screen));
}

export function SectionTabs(): JSX.Element {
  const current = currentSection();
  if (current) lastShown.set(current, question.value.screen);
  return (
    <nav class="sections" aria-label={t("Sections")}>
      {SECTIONS.map((section) => (
        <a
          key={section.title}
          href={`#/${lastShown.get(section) ?? section.screens[0]?.id ?? ""}`}
          aria-current={section === current}
        >
          <Icon name={section.icon} />
          {t(section.title)}
        </a>
      ))}
    </nav>
  );
}

export function ScreenTabs(): JSX.Element | null {
  const section = currentSection();
  const { screen } = question.value;
  const tabs = useRef<HTMLElement>(null);
  useEffect(() => {
    // `scrollIntoView` would also move the point from which Tab starts.
    const tab = tabs.current?.querySelector<HTMLElement>("[aria-current=page]");
    if (tab)
      tabs.current?.scrollTo(tab.offsetLeft - (tabs.current.clientWidth - tab.clientWidth) / 2, 0);
  }, [screen]);
  if (!section || section.screens.length < 2) return null;
  return (
    <nav class="screens" aria-label={t(section.title)} ref={tabs}>
      {section.screens.map(({ id, title }) => (
        <a key={id} href={`#/${id}`} aria-current={id === screen && "page"}>
          {t(title)}
        </a>
      ))}
    </nav>
  );
}

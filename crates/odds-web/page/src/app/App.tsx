import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { CopyButton } from "../controls/CopyButton.tsx";
import { Icon } from "../controls/Icon.tsx";
import { question, screenNamed } from "../state/current.ts";
import { switchLanguage } from "../state/settings.ts";
import { language, t } from "../words/index.ts";
import { ScreenTabs, SectionTabs } from "./navigation.tsx";
import { Borrowed, Notices } from "./notices.tsx";

export function App(): JSX.Element {
  const screen = screenNamed(question.value.screen);
  const title = screen ? t(screen.title) : "";
  const id = screen?.id;
  useEffect(() => {
    document.title = `${title} · odds`;
  }, [title]);
  useEffect(() => scrollTo(0, 0), [id]);
  const isJapanese = language.value === "ja";
  return (
    <>
      <header class="masthead">
        <span class="brand">
          <img src="icon.svg" alt="" width={26} height={26} />
          odds
        </span>
        <SectionTabs />
        <CopyButton text={() => location.href}>
          <Icon name="link" />
          {t("Copy link")}
        </CopyButton>
        <button
          type="button"
          class="quiet"
          lang={isJapanese ? "en" : "ja"}
          onClick={switchLanguage}
        >
          {isJapanese ? "English" : "日本語"}
        </button>
      </header>
      <main>
        <h1 class="for-readers">{title}</h1>
        <ScreenTabs />
        <Borrowed />
        {screen && <screen.View key={id} />}
        <Notices />
      </main>
    </>
  );
}

import type { JSX } from "preact";
import { IconButton } from "../controls/Icon.tsx";
import { isBorrowed, keepBorrowed, question, visitOwn } from "../state/current.ts";
import { dismiss, notices } from "../state/notices.ts";
import { t } from "../words/index.ts";

export function Notices(): JSX.Element {
  return (
    <div class="notices">
      {notices.value.map((notice) => (
        <div key={notice} class="notice" role="alert">
          <p>{t(notice)}</p>
          <IconButton icon="close" label={t("Dismiss")} onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}

/** Says that a link's question has not replaced the player's own. */
export function Borrowed(): JSX.Element | null {
  if (!isBorrowed.value) return null;
  return (
    <div class="borrowed" role="status">
      <p>{t("This came from a link. What you had on this screen is still kept.")}</p>
      <button type="button" class="small" onClick={() => visitOwn(question.value.screen)}>
        {t("Back to mine")}
      </button>
      <button type="button" class="small" onClick={keepBorrowed}>
        {t("Keep this instead")}
      </button>
    </div>
  );
}

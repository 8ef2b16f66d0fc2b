import type { Plugin } from "vite";
import { publish } from "./tables/publish.ts";

export { tableTopics } from "./tables/publish.ts";
export type { Block, Page } from "./tables/page.ts";

/** Emits the pages of `docs/tables` in English and Japanese, and the data that they link to. */
export function publishedTables(): Plugin {
  return {
    name: "published-tables",
    apply: "build",
    generateBundle(): void {
      const { files, problems } = publish();
      // An unused entry harms no reader, so it is left to the tests.
      const fatal = [...problems.missing, ...problems.mismatched];
      if (fatal.length > 0) this.error(fatal.join("\n"));
      for (const [fileName, source] of files) this.emitFile({ type: "asset", fileName, source });
    },
  };
}

import { useEffect, useState } from "preact/hooks";
import { notify } from "../state/notices.ts";

/** A part of the page that is fetched only once it is needed. `load` must not change between draws. */
export function useLoaded<T>(load: () => Promise<T>): T | undefined {
  const [loaded, setLoaded] = useState<{ part: T } | undefined>(undefined);
  useEffect(() => {
    let isWanted = true;
    load().then(
      (part) => isWanted && setLoaded({ part }),
      () => notify("A part of the page could not be loaded. Check the connection, and reload."),
    );
    return () => {
      isWanted = false;
    };
  }, [load]);
  return loaded?.part;
}

import { signal } from "@preact/signals";

/** Whether every file of the page is stored for use with no connection. */
export const isReadyOffline = signal(false);

/**
 * Stores the page for use offline. A newer version takes over once every tab of the old one is
 * closed, so no tab ever mixes the two.
 */
export async function keepOffline(): Promise<void> {
  try {
    await navigator.serviceWorker.register("sw.js");
    await navigator.serviceWorker.ready;
    isReadyOffline.value = true;
  } catch {
    // An address that is not secure has no service worker. The page works, and About says so.
  }
}

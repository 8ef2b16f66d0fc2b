import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { publishedTables, tableTopics } from "./build/published-tables.ts";

export default defineConfig({
  // Every address is relative, so the files work from any folder of any host.
  base: "./",
  define: { TABLE_TOPICS: JSON.stringify(tableTopics()) },
  worker: { format: "es" },
  build: { modulePreload: { polyfill: false } },
  plugins: [
    publishedTables(),
    VitePWA({
      injectRegister: false,
      manifestFilename: "odds.webmanifest",
      manifest: {
        name: "odds",
        short_name: "odds",
        description: "What are my odds, and what should I do?",
        theme_color: "#f6f5f1",
        background_color: "#f6f5f1",
        icons: [
          { src: "icon-192.png", sizes: "192x192", type: "image/png" },
          { src: "icon-512.png", sizes: "512x512", type: "image/png" },
          { src: "icon-512.png", sizes: "512x512", type: "image/png", purpose: "maskable" },
        ],
      },
      workbox: {
        globPatterns: ["**/*.{html,js,css,wasm,svg,json,csv}"],
        maximumFileSizeToCacheInBytes: 32_000_000,
        clientsClaim: true,
        // The page has one address, and other pages of the same host are not ours to answer for.
        navigateFallback: null,
      },
    }),
  ],
});

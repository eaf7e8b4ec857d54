import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  root: "ui",
  plugins: [react()],
  clearScreen: false,
  build: {
    outDir: "dist",
    // These are the oldest web views that tauri.conf.json and packaging/control allow. macOS 14.5 has Safari 17.5.
    target: ["safari17.5", "chrome123"],
    // The content security policy allows no inline or data: scripts.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
  },
});

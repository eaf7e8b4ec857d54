import { defineText } from "../i18n";

export const useText = defineText({
  en: { cancel: "Cancel", close: "Close", copy: "Copy", copied: "Copied", retry: "Try again" },
  de: {
    cancel: "Abbrechen",
    close: "Schließen",
    copy: "Kopieren",
    copied: "Kopiert",
    retry: "Erneut versuchen",
  },
});

import { defineText } from "../i18n";

export const useText = defineText({
  en: {
    title: "Search",
    field: "Search all sessions",
    hint: 'Finds sessions that hold all of your words, those from the terminal too. Put "a phrase" in quotes.',
    found: (count: number) => (count === 1 ? "1 session" : `${count} sessions`),
    foundMore: (count: number) => `The ${count} most recent sessions`,
    nothing: "No session holds all of these words",
    tryFewer: "Try fewer or shorter words.",
    more: "Show more",
    untitled: "Untitled session",
    terminal: "Terminal",
    archived: "Archived",
  },
  de: {
    title: "Suche",
    field: "Alle Sitzungen durchsuchen",
    hint: 'Findet Sitzungen, die alle deine Wörter enthalten, auch die aus dem Terminal. Setze "eine Wortfolge" in Anführungszeichen.',
    found: (count: number) => (count === 1 ? "1 Sitzung" : `${count} Sitzungen`),
    foundMore: (count: number) => `Die ${count} neuesten Sitzungen`,
    nothing: "Keine Sitzung enthält alle diese Wörter",
    tryFewer: "Versuche es mit weniger oder kürzeren Wörtern.",
    more: "Mehr anzeigen",
    untitled: "Unbenannte Sitzung",
    terminal: "Terminal",
    archived: "Archiviert",
  },
});

import { defineText } from "../i18n";
import type { Standing } from "../state";

export const useText = defineText({
  en: {
    sessions: "Sessions",
    inbox: "Needs you",
    pinned: "Pinned",
    archived: "Archived",
    rehearsals: "Rehearsals",
    empty: "No sessions yet. Open a folder to start one.",
    newIn: (folder: string) => `New session in ${folder}`,
    standing: {
      notice: "Action held",
      approval: "Needs approval",
      questions: "Has a question",
      plan: "Plan to review",
      trust: "Needs trust",
      finished: "Finished",
      failed: "Failed",
      interrupted: "Interrupted",
      working: "Working",
      idle: "Idle",
    } satisfies Record<Standing, string>,
  },
  de: {
    sessions: "Sitzungen",
    inbox: "Wartet auf dich",
    pinned: "Angeheftet",
    archived: "Archiviert",
    rehearsals: "Proben",
    empty: "Noch keine Sitzungen. Öffne einen Ordner, um eine zu starten.",
    newIn: (folder) => `Neue Sitzung in ${folder}`,
    standing: {
      notice: "Aktion angehalten",
      approval: "Braucht Freigabe",
      questions: "Hat eine Frage",
      plan: "Plan zu prüfen",
      trust: "Braucht Vertrauen",
      finished: "Fertig",
      failed: "Fehlgeschlagen",
      interrupted: "Unterbrochen",
      working: "Arbeitet",
      idle: "Bereit",
    },
  },
});

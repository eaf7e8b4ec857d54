import type { Fault } from "../backend";
import { defineText } from "../i18n";

export const useText = defineText({
  en: {
    title: "Start a session",
    intro:
      "Holdpoint runs your own Claude Code. If a gateway drops auto mode's free server checks, it holds the next action and asks you before any check is billed.",
    work: "Work in a folder",
    folder: "Folder",
    folderHint: "Type a path, or leave it empty to browse.",
    browse: "Browse…",
    recent: "Recent folders",
    worktree: "Use its own git worktree",
    worktreeHint: "The session works on a new branch in a separate checkout.",
    open: "Open a folder",
    rehearse: "Rehearse with a scripted gateway",
    rehearseHint:
      "The real Claude Code runs in a scratch folder against a scripted API on this machine. Nothing is billed, and your own files and settings stay untouched.",
    gateway: "Gateway",
    tryIt: "Try it without an account",
    faults: {
      healthy: ["Healthy", "Passes everything on. The server checks each action for free."],
      drops_field: ["Drops the field", "Removes safeguards from requests. The action is held."],
      drops_beta: ["Drops the beta header", "The API rejects the request for checks. The action is held."],
      drops_results: ["Drops the results", "Removes the verdicts from replies. The action is held."],
      rewrites_ids: ["Rewrites ids", "Verdicts no longer match their calls. The action is denied."],
      cuts_stream: ["Cuts the stream", "The reply ends before its verdict. The action is denied."],
      not_rolled_out: ["Not rolled out", "The platform has no server checks yet. The action is held."],
    } satisfies Record<Fault, [name: string, effect: string]>,
  },
  de: {
    title: "Sitzung starten",
    intro:
      "Holdpoint führt dein eigenes Claude Code aus. Verwirft ein Gateway die kostenlosen Serverprüfungen des Auto-Modus, hält Holdpoint die nächste Aktion an und fragt dich, bevor eine Prüfung berechnet wird.",
    work: "In einem Ordner arbeiten",
    folder: "Ordner",
    folderHint: "Gib einen Pfad ein oder lass das Feld leer, um auszuwählen.",
    browse: "Auswählen …",
    recent: "Zuletzt verwendet",
    worktree: "Eigenen Git-Worktree verwenden",
    worktreeHint: "Die Sitzung arbeitet auf einem neuen Branch in einem eigenen Checkout.",
    open: "Ordner öffnen",
    rehearse: "Mit einem simulierten Gateway proben",
    rehearseHint:
      "Das echte Claude Code läuft in einem Wegwerfordner gegen eine API, die auf diesem Rechner einem Skript folgt. Nichts wird berechnet, deine Dateien und Einstellungen bleiben unberührt.",
    gateway: "Gateway",
    tryIt: "Ohne Konto ausprobieren",
    faults: {
      healthy: ["Intakt", "Reicht alles weiter. Der Server prüft jede Aktion kostenlos."],
      drops_field: ["Verwirft das Feld", "Entfernt safeguards aus Anfragen. Die Aktion wird angehalten."],
      drops_beta: [
        "Verwirft den Beta-Header",
        "Die API lehnt die Prüfanfrage ab. Die Aktion wird angehalten.",
      ],
      drops_results: [
        "Verwirft die Ergebnisse",
        "Entfernt die Urteile aus Antworten. Die Aktion wird angehalten.",
      ],
      rewrites_ids: [
        "Schreibt IDs um",
        "Urteile passen nicht mehr zu ihren Aufrufen. Die Aktion wird abgelehnt.",
      ],
      cuts_stream: ["Kappt den Stream", "Die Antwort endet vor ihrem Urteil. Die Aktion wird abgelehnt."],
      not_rolled_out: [
        "Noch nicht eingeführt",
        "Die Plattform hat noch keine Serverprüfungen. Die Aktion wird angehalten.",
      ],
    },
  },
});

import type { Fault } from "../backend";
import { defineText } from "../i18n";

export const useText = defineText({
  en: {
    title: "New session",
    intro:
      "Holdpoint runs your own Claude Code, and asks you before auto mode's safety checks start to cost money.",
    work: "Work in a folder",
    folder: "Folder",
    folderHint: "Type a path, or leave it empty to browse.",
    browse: "Browse…",
    recent: "Your folders",
    worktree: "Use its own git worktree",
    worktreeHint: "The session works on a new branch in a separate checkout.",
    open: "Open a folder",
    rehearse: "See it in a rehearsal",
    rehearseHint:
      "A scripted session shows what happens when a gateway loses the free checks. Nothing is billed, and your own files stay untouched.",
    gateway: "Choose what the gateway does",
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
    title: "Neue Sitzung",
    intro:
      "Holdpoint führt dein eigenes Claude Code aus und fragt dich, bevor die Sicherheitsprüfungen des Auto-Modus Geld kosten.",
    work: "In einem Ordner arbeiten",
    folder: "Ordner",
    folderHint: "Gib einen Pfad ein oder lass das Feld leer, um auszuwählen.",
    browse: "Auswählen …",
    recent: "Deine Ordner",
    worktree: "Eigenen Git-Worktree verwenden",
    worktreeHint: "Die Sitzung arbeitet auf einem neuen Branch in einem eigenen Checkout.",
    open: "Ordner öffnen",
    rehearse: "In einer Probe ansehen",
    rehearseHint:
      "Eine Sitzung nach Skript zeigt, was passiert, wenn ein Gateway die kostenlosen Prüfungen verliert. Nichts wird berechnet, und deine Dateien bleiben unberührt.",
    gateway: "Wählen, was das Gateway tut",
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

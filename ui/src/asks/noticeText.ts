import { defineText } from "../i18n";

export const useText = defineText({
  en: {
    bar: "An action is held and waits for your decision. Nothing has run or been billed for it.",
    review: "Review",
    title: {
      fallback: "Server checks do not reach this session",
      daily_limit: "The daily limit on billed checks is reached",
      classifier_gone: "Claude Code has no classifier of its own any more",
    },
    fallback: (gateway: string | null, builtIn: boolean) =>
      `Auto mode's free server checks are not ${gateway ? `getting through ${gateway}` : "arriving"}. Auto mode keeps working if you continue: ${builtIn ? "Holdpoint's built-in classifier" : "Claude Code's own classifier"} then checks each action, and its requests count as token usage.`,
    dailyLimit: (gateway: string | null, limit: number) =>
      `Today's limit of ${limit} billed ${limit === 1 ? "check" : "checks"}${gateway ? ` for ${gateway}` : ""} is used up. Continue allows this one check past the limit, and it counts as token usage. You can change the limit on the Usage page.`,
    classifierGone: (gateway: string | null, builtIn: boolean) =>
      `Server checks are not ${gateway ? `getting through ${gateway}` : "arriving"}, and this Claude Code cannot check actions by itself. ${builtIn ? "Continue with Holdpoint's built-in classifier" : "Choose Holdpoint's built-in classifier"}, whose requests count as token usage, or approve each action yourself.`,
    held: "Held, not run",
    endsTasks: (count: number) =>
      `Continue restarts Claude Code, which ends ${count === 1 ? "one background task" : `${count} background tasks`}.`,
    askAdmin: (gateway: string) => `To get free checks back, ask the admin or vendor of ${gateway} to`,
    requests: [
      "forward request headers and body fields as they are, unknown ones such as `safeguards` included;",
      "return replies and stream events with every key, `safeguard_results` included;",
      "leave tool-use ids alone.",
    ],
    afterFix: "New sessions then use server checks again.",
    whyTitle: "Why this happens",
    why: "A proxy may be in the path. Otherwise server checks have not reached this platform, region or credential yet. Support or your admin can confirm it, and Claude Code's `/feedback` reports it.",
    acknowledges: (gateway: string) =>
      `After Continue, no session shows this notice for ${gateway} for 24 hours.`,
    thisSessionOnly: "Continue applies to this session only.",
    stopAsking: "Continue and stop asking this gateway",
    stopAskingHint: (gateway: string) =>
      `Sessions on ${gateway} then start with CLAUDE_CODE_AUTO_MODE_SERVER=0: always billed checks, and no notice. You can undo it in Settings.`,
    approveEach: "Approve each action myself",
    cancel: "Cancel",
    continue: "Continue",
  },
  de: {
    bar: "Eine Aktion ist angehalten und wartet auf deine Entscheidung. Für sie wurde nichts ausgeführt oder berechnet.",
    review: "Ansehen",
    title: {
      fallback: "Serverprüfungen erreichen diese Sitzung nicht",
      daily_limit: "Das Tageslimit für berechnete Prüfungen ist erreicht",
      classifier_gone: "Claude Code hat keinen eigenen Klassifikator mehr",
    },
    fallback: (gateway, builtIn) =>
      `Die kostenlosen Serverprüfungen des Auto-Modus kommen ${gateway ? `über ${gateway} ` : ""}nicht an. Wenn du fortfährst, arbeitet der Auto-Modus weiter: Dann prüft ${builtIn ? "Holdpoints eingebauter Klassifikator" : "der eigene Klassifikator von Claude Code"} jede Aktion, und seine Anfragen zählen als Token-Verbrauch.`,
    dailyLimit: (gateway, limit) =>
      `Das heutige Limit von ${limit} berechneten ${limit === 1 ? "Prüfung" : "Prüfungen"}${gateway ? ` für ${gateway}` : ""} ist aufgebraucht. Fortfahren erlaubt diese eine Prüfung darüber hinaus, und sie zählt als Token-Verbrauch. Das Limit änderst du auf der Seite Verbrauch.`,
    classifierGone: (gateway, builtIn) =>
      `Serverprüfungen kommen ${gateway ? `über ${gateway} ` : ""}nicht an, und dieses Claude Code kann Aktionen nicht selbst prüfen. ${builtIn ? "Nutze" : "Wähle"} Holdpoints eingebauten Klassifikator, dessen Anfragen als Token-Verbrauch zählen, oder gib jede Aktion selbst frei.`,
    held: "Angehalten, nicht ausgeführt",
    endsTasks: (count) =>
      `Fortfahren startet Claude Code neu und beendet damit ${count === 1 ? "eine Hintergrundaufgabe" : `${count} Hintergrundaufgaben`}.`,
    askAdmin: (gateway) => `Für kostenlose Prüfungen bitte den Admin oder Anbieter von ${gateway},`,
    requests: [
      "Header und Felder von Anfragen unverändert weiterzureichen, auch unbekannte wie `safeguards`;",
      "Antworten und Stream-Ereignisse mit allen Schlüsseln zurückzugeben, auch `safeguard_results`;",
      "Tool-Use-IDs nicht zu verändern.",
    ],
    afterFix: "Neue Sitzungen nutzen dann wieder Serverprüfungen.",
    whyTitle: "Woran das liegt",
    why: "Vielleicht liegt ein Proxy auf dem Weg. Sonst gibt es Serverprüfungen für diese Plattform, Region oder diese Zugangsdaten noch nicht. Der Support oder dein Admin kann das bestätigen, und mit `/feedback` in Claude Code meldest du es.",
    acknowledges: (gateway) =>
      `Nach dem Fortfahren zeigt 24 Stunden lang keine Sitzung diesen Hinweis für ${gateway}.`,
    thisSessionOnly: "Fortfahren gilt nur für diese Sitzung.",
    stopAsking: "Fortfahren und dieses Gateway nicht mehr fragen",
    stopAskingHint: (gateway) =>
      `Sitzungen über ${gateway} starten dann mit CLAUDE_CODE_AUTO_MODE_SERVER=0: immer berechnete Prüfungen, kein Hinweis. In den Einstellungen machst du das rückgängig.`,
    approveEach: "Jede Aktion selbst freigeben",
    cancel: "Abbrechen",
    continue: "Fortfahren",
  },
});

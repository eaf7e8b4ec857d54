import { defineText } from "../i18n";

// Words between backticks are set as code. Until something is unfolded, a notice has at most 60 words.
export const useText = defineText({
  en: {
    bar: "An action is held and waits for your decision. Nothing has run or been billed for it.",
    review: "Review",
    title: {
      billed: "Auto mode's safety checks would now be billed",
      limit: "Today's limit on billed safety checks is reached",
      unchecked: "Auto mode cannot check this action",
      fixed: "Auto mode's safety checks are free again",
      restart: "Free safety checks need a restart",
    },
    fallback: (gateway: string | null) =>
      `The free ones ${gateway ? `don't get through \`${gateway}\`` : "don't reach this session"}. Auto mode keeps working.`,
    dailyLimit: (gateway: string | null, limit: number) =>
      `Your limit${gateway ? ` for \`${gateway}\`` : ""} is ${limit} a day. You can change it under Usage.`,
    classifierGone: (gateway: string | null) =>
      `Free checks ${gateway ? `don't get through \`${gateway}\`` : "don't reach this session"}, and Claude Code no longer offers billed ones.`,
    fixed: (gateway: string | null) =>
      `They ${gateway ? `get through \`${gateway}\`` : "arrive"} now. Claude will try the action again.`,
    restart: "You asked for free checks again. Claude Code has to restart for that.",
    held: "Held, not run",
    cost: (amount: string, basis: string) => `About ${amount} a check (${basis})`,
    basis: { measured: "measured", estimated: "estimated" },
    tokens: (count: string) => `About ${count} tokens a check`,
    costUnknown: "A check's cost is unknown",
    scope: {
      gateway: "Continuing covers this session, and this gateway for 24 hours.",
      session: "Continuing covers this session only.",
      rehearsal: "This is a rehearsal: nothing is really billed.",
    },
    ends: (work: string) => `Continuing ends ${work}.`,
    continue: "Continue with billed checks",
    continueOnce: "Continue with one billed check",
    continueFree: "Continue with free checks",
    approveEach: "Approve each action myself",
    cancel: "Cancel",
    stayBilled: "Stay with billed checks",
    staysRunning: "Nothing restarts, so the background work goes on.",
    getFree: "Get free checks back",
    askAdmin: "Send this to the gateway's admin or vendor",
    copy: "Copy",
    message: (gateway: string) =>
      [
        `Claude Code's free auto mode checks don't get through ${gateway}. Please:`,
        "- forward request headers and body fields as they are, unknown ones such as `safeguards` included;",
        "- return replies and stream events with every key, `safeguard_results` included;",
        "- leave tool-use ids alone.",
        "New sessions then use server checks again.",
      ].join("\n"),
    why: "A proxy may be in the path. Otherwise server checks have not reached this platform, region or credential yet. Support or your admin can confirm it, and Claude Code's `/feedback` reports it.",
    doctorHint: "Finds what is broken, or that it is fixed.",
    builtInHint: "Holdpoint's own check: billed too, but far smaller.",
    stopAsking: "Continue and stop asking this gateway",
    stopAskingHint: "Always billed, with no notice. Undo it in Settings.",
  },
  de: {
    bar: "Eine Aktion ist angehalten und wartet auf deine Entscheidung. Für sie wurde nichts ausgeführt oder berechnet.",
    review: "Ansehen",
    title: {
      billed: "Die Sicherheitsprüfungen des Auto-Modus wären jetzt kostenpflichtig",
      limit: "Das Tageslimit für kostenpflichtige Sicherheitsprüfungen ist erreicht",
      unchecked: "Der Auto-Modus kann diese Aktion nicht prüfen",
      fixed: "Die Sicherheitsprüfungen des Auto-Modus sind wieder kostenlos",
      restart: "Kostenlose Sicherheitsprüfungen brauchen einen Neustart",
    },
    fallback: (gateway) =>
      `Die kostenlosen ${gateway ? `kommen über \`${gateway}\` nicht an` : "erreichen diese Sitzung nicht"}. Der Auto-Modus funktioniert weiter.`,
    dailyLimit: (gateway, limit) =>
      `Dein Limit${gateway ? ` für \`${gateway}\`` : ""} liegt bei ${limit} am Tag. Du änderst es unter Verbrauch.`,
    classifierGone: (gateway) =>
      `Kostenlose Prüfungen kommen ${gateway ? `über \`${gateway}\` ` : ""}nicht an, und Claude Code bietet keine kostenpflichtigen mehr.`,
    fixed: (gateway) =>
      `Sie kommen jetzt ${gateway ? `über \`${gateway}\` ` : ""}an. Claude versucht die Aktion noch einmal.`,
    restart: "Du möchtest wieder kostenlose Prüfungen. Dafür muss Claude Code neu starten.",
    held: "Angehalten, nicht ausgeführt",
    cost: (amount, basis) => `Etwa ${amount} je Prüfung (${basis})`,
    basis: { measured: "gemessen", estimated: "geschätzt" },
    tokens: (count) => `Etwa ${count} Tokens je Prüfung`,
    costUnknown: "Die Kosten einer Prüfung sind unbekannt",
    scope: {
      gateway: "Gilt für diese Sitzung und 24 Stunden für dieses Gateway.",
      session: "Gilt nur für diese Sitzung.",
      rehearsal: "Das ist eine Probe: Nichts wird wirklich berechnet.",
    },
    ends: (work) => `Fortfahren beendet ${work}.`,
    continue: "Kostenpflichtig fortfahren",
    continueOnce: "Einmal kostenpflichtig fortfahren",
    continueFree: "Kostenlos fortfahren",
    approveEach: "Jede Aktion selbst freigeben",
    cancel: "Abbrechen",
    stayBilled: "Bei kostenpflichtigen Prüfungen bleiben",
    staysRunning: "Nichts startet neu, die Arbeit im Hintergrund läuft also weiter.",
    getFree: "Kostenlose Prüfungen zurückholen",
    askAdmin: "Schick das dem Admin oder Anbieter des Gateways",
    copy: "Kopieren",
    message: (gateway) =>
      [
        `Die kostenlosen Auto-Modus-Prüfungen von Claude Code kommen über ${gateway} nicht an. Bitte:`,
        "- Header und Felder von Anfragen unverändert weiterreichen, auch unbekannte wie `safeguards`;",
        "- Antworten und Stream-Ereignisse mit allen Schlüsseln zurückgeben, auch `safeguard_results`;",
        "- Tool-Use-IDs nicht verändern.",
        "Neue Sitzungen nutzen dann wieder Serverprüfungen.",
      ].join("\n"),
    why: "Vielleicht liegt ein Proxy auf dem Weg. Sonst gibt es Serverprüfungen für diese Plattform, Region oder diese Zugangsdaten noch nicht. Der Support oder dein Admin kann das bestätigen, und mit `/feedback` in Claude Code meldest du es.",
    doctorHint: "Findet, was defekt ist, oder dass es behoben ist.",
    builtInHint: "Holdpoints eigene Prüfung: auch kostenpflichtig, aber viel kleiner.",
    stopAsking: "Fortfahren und dieses Gateway nicht mehr fragen",
    stopAskingHint: "Immer kostenpflichtig, ohne Hinweis. In den Einstellungen nimmst du das zurück.",
  },
});

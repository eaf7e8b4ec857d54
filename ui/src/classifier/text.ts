import { defineText } from "../i18n";

export const useText = defineText({
  en: {
    title: "Fallback classifier",
    intro:
      "The server's checks always come first. This classifier checks actions where they do not reach a session.",
    claudeCode: "Claude Code's own",
    claudeCodeHint: "Anthropic's check. Each one is a large, billed request.",
    builtIn: "Holdpoint's built-in",
    builtInHint:
      "A billed request under a tenth of the size, and no restart. It needs an API key or a gateway's token.",
    offer: "Use the built-in classifier…",
    confirmTitle: "Use the built-in classifier?",
    confirm: "Use the built-in classifier",
    continueWith: "Continue with the built-in classifier",
    statement: {
      whose: "This is Holdpoint's check, not Anthropic's. It decides what runs on this machine.",
      billed: "Each check is a request to your gateway or API, and is billed.",
      accuracy: "It can be wrong. Its accuracy is what this command shows for your model:",
      scope: "The choice applies to all sessions. You can undo it in the settings.",
    },
    model: "Model",
    modelHint: "A full model id that your gateway offers. Left empty, each session uses its own model.",
    hosts: "Trusted hosts",
    hostsHint: "One on each line. The project's data may go to them, and code may come from them.",
    rules: "Your own rules",
    rulesHint: "One on each line, in plain words. They can allow or forbid.",
    rulesExample: "Never run terraform apply.",
    save: "Save",
    saved: "Saved",
    measure: "Measure it on your model:",
  },
  de: {
    title: "Ersatz-Klassifikator",
    intro:
      "Die Prüfungen des Servers haben immer Vorrang. Dieser Klassifikator prüft Aktionen, wo sie eine Sitzung nicht erreichen.",
    claudeCode: "Der von Claude Code",
    claudeCodeHint: "Die Prüfung von Anthropic. Jede ist eine große, kostenpflichtige Anfrage.",
    builtIn: "Der eingebaute von Holdpoint",
    builtInHint:
      "Eine kostenpflichtige Anfrage von weniger als einem Zehntel der Größe, ohne Neustart. Braucht einen API-Schlüssel oder das Token eines Gateways.",
    offer: "Eingebauten Klassifikator nutzen …",
    confirmTitle: "Den eingebauten Klassifikator nutzen?",
    confirm: "Eingebauten Klassifikator nutzen",
    continueWith: "Mit dem eingebauten Klassifikator fortfahren",
    statement: {
      whose:
        "Das ist die Prüfung von Holdpoint, nicht die von Anthropic. Sie entscheidet, was auf diesem Rechner läuft.",
      billed: "Jede Prüfung ist eine Anfrage an dein Gateway oder deine API und wird berechnet.",
      accuracy: "Sie kann sich irren. Wie genau sie mit deinem Modell ist, zeigt dieser Befehl:",
      scope: "Die Wahl gilt für alle Sitzungen. In den Einstellungen kannst du sie zurücknehmen.",
    },
    model: "Modell",
    modelHint:
      "Eine vollständige Modell-ID, die dein Gateway anbietet. Bleibt das Feld leer, nutzt jede Sitzung ihr eigenes Modell.",
    hosts: "Vertrauenswürdige Hosts",
    hostsHint: "Einer pro Zeile. Daten des Projekts dürfen dorthin gehen, und Code darf von dort kommen.",
    rules: "Deine eigenen Regeln",
    rulesHint: "Eine pro Zeile, in einfachen Worten. Sie können erlauben oder verbieten.",
    rulesExample: "Führe nie terraform apply aus.",
    save: "Speichern",
    saved: "Gespeichert",
    measure: "Miss ihn mit deinem Modell:",
  },
});

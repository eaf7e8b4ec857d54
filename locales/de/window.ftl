# The window's words. `ui/src/i18n/catalogues.test.ts` checks them against the code and against English.

## Everywhere

cancel = Abbrechen
close = Schließen
copy = Kopieren
copied = Kopiert
retry = Erneut versuchen
save = Speichern

## The window, its commands and its keys

app-back = Zurück
app-waiting =
    { $count ->
        [one] { $count } wartet
       *[other] { $count } warten
    }
app-type-ahead = Wird geöffnet … Du kannst schon schreiben.
app-nothing-waits = Nichts wartet auf dich.
app-command =
    { $name ->
        [palette] Suche und Befehle
        [newSession] Neue Sitzung
        [nextWaiting] Nächste wartende Sitzung
        [find] In dieser Sitzung suchen
        [search] Alle Sitzungen durchsuchen
        [previous] Vorherige Sitzung
        [next] Nächste Sitzung
        [composer] Zum Eingabefeld
        [status] Statusbereich
        [changes] Änderungen durchsehen
        [terminal] Terminal
        [sidebar] Sitzungsliste
        [zoomIn] Vergrößern
        [zoomOut] Verkleinern
        [zoomReset] Originalgröße
        [usage] Verbrauch
        [settings] Einstellungen
       *[shortcuts] Tastenkürzel
    }
app-this-session = Diese Sitzung
app-palette-hint = Titel, Branch, Wörter aus einer Sitzung oder Befehl
app-palette-empty = Nichts gefunden. Versuche es mit weniger oder kürzeren Wörtern.
# A modifier key: Ctrl, Shift or ⌘.
app-key =
    { $name ->
        [Ctrl] Strg
        [Shift] Umschalt
       *[other] { $name }
    }
app-keys-anywhere = Überall
app-keys-nth-session = Sitzung 1 bis 9 der Liste
app-keys-cycle-sessions = Durch die Sitzungen
app-keys-in-composer = Im Eingabefeld
app-keys-in-notice = Im Hinweis
app-keys-send = Senden, auch mitten im Durchgang
app-keys-new-line = Neue Zeile
app-keys-mode = Nächster Berechtigungsmodus
app-keys-stop = Durchgang stoppen
app-keys-history = Frühere Nachrichten
app-keys-command = Befehle
app-keys-file = Datei erwähnen
app-keys-image = Bild oder Datei einfügen
app-keys-press = Fokussierte Schaltfläche drücken
app-quit-title =
    { $count ->
        [one] Eine Sitzung arbeitet noch
       *[other] { $count } Sitzungen arbeiten noch
    }
app-quit-about = Die Arbeit kann ohne Fenster weitergehen, und du wirst benachrichtigt, wenn eine Sitzung dich braucht. Stoppen beendet laufende Befehle und bricht angehaltene Aktionen ab.
app-quit-remember = Nicht mehr fragen
app-quit-keep = Weiterarbeiten
app-quit-stop = Stoppen
app-keys-queue = Nach dem Durchgang senden
app-keys-shell = Eigenen Befehl ausführen

## The link to the service

link-on = Auf { $host }
link-connecting = Verbindung zu { $host } wird aufgebaut…
link-copying = Holdpoint wird nach { $host } kopiert…
link-starting = Holdpoints Dienst startet…
link-lost = Die Verbindung zu { $host } ist abgerissen. Dort geht die Arbeit weiter, und dieses Fenster verbindet sich von selbst neu.
link-start-again = Neu starten
link-connect = Verbinden
link-copy = Holdpoint dorthin kopieren
link-copy-about = Das legt die Kommandozeile auf diesem Host in `~/.local/bin` ab.
link-install = Installiere dort die Kommandozeile: Entpacke Holdpoints tar.gz für dieses System nach `~/.local/bin`, oder führe in seinem Quellordner `cargo install --locked --path . --no-default-features` aus.
link-asks = ssh fragt, für { $host }
link-yes = Ja, verbinden
link-leave-title = Schließen, ohne zu senden?
link-leave-about = Es gibt keine Verbindung. Was du zuletzt geschrieben oder gewählt hast, ist vielleicht nicht angekommen.
link-leave = Trotzdem schließen
link-other-machine = Auf einem anderen Rechner arbeiten
link-host = Host
link-host-hint = Gib einen Host aus deiner ssh-Konfiguration oder benutzer@host ein. Er öffnet sich in einem eigenen Fenster.
link-folder-title = Ordner auf { $host } wählen
link-folder-up = Nach oben
link-folder-empty = Enthält keine Ordner.
link-folder-choose = Diesen Ordner wählen

## Start page

start-title = Neue Sitzung
start-intro = Holdpoint führt dein eigenes Claude Code aus und fragt dich, bevor die Sicherheitsprüfungen des Auto-Modus Geld kosten.
start-task = Aufgabe
start-task-hint = Beschreibe eine Aufgabe und drücke Enter
start-folder = Ordner
start-in-folder = In { $folder } arbeiten
start-browse = Auswählen …
start-type-path = Pfad eingeben …
start-worktree = Neuer Worktree
start-worktree-hint = Die Sitzung arbeitet auf einem neuen Branch in einem eigenen Checkout.
start-open = Ordner öffnen
start-start = Starten
start-rehearse = In einer Probe ansehen
start-rehearse-hint = Eine Sitzung nach Skript zeigt, was passiert, wenn ein Gateway die kostenlosen Prüfungen verliert. Nichts wird berechnet, und deine Dateien bleiben unberührt.
start-gateway = Wählen, was das Gateway tut
start-try-it = Ohne Konto ausprobieren
start-fault =
    { $fault ->
        [healthy] Intakt
        [drops_field] Verwirft das Feld
        [drops_beta] Verwirft den Beta-Header
        [drops_results] Verwirft die Ergebnisse
        [rewrites_ids] Schreibt IDs um
        [cuts_stream] Kappt den Stream
        [classifier_ended] Nach dem 16. Februar 2027
       *[not_rolled_out] Noch nicht eingeführt
    }
start-fault-effect =
    { $fault ->
        [healthy] Das Gateway reicht alles weiter. Der Server prüft jede Aktion kostenlos.
        [drops_field] Das Gateway entfernt die Prüfanfrage. Die Aktion wird angehalten.
        [drops_beta] Die API lehnt die Prüfanfrage ab. Die Aktion wird angehalten.
        [drops_results] Das Gateway entfernt die Prüfergebnisse. Die Aktion wird angehalten.
        [rewrites_ids] Die Prüfergebnisse passen nicht mehr zu ihren Aufrufen. Die Aktion wird abgelehnt.
        [cuts_stream] Die Antwort endet vor dem Prüfergebnis. Die Aktion wird abgelehnt.
        [classifier_ended] Das Gateway entfernt die Prüfergebnisse, und Claude Code hat keinen Klassifikator. Die Aktion wird angehalten.
       *[not_rolled_out] Die Plattform hat noch keine Serverprüfungen. Die Aktion wird angehalten.
    }
start-branch = Branch
start-branch-default = Nach der Aufgabe benannt
start-base = Basis-Branch
start-base-default = Der aktuelle

## Session list

sidebar-sessions = Sitzungen
sidebar-group =
    { $group ->
        [pinned] Angeheftet
        [archived] Archiviert
        [scripts] Aus Skripten
       *[rehearsals] Proben
    }
sidebar-empty = Noch keine Sitzungen.
sidebar-new-in = Neue Sitzung in { $folder }
sidebar-standing =
    { $standing ->
        [blocked] Blockiert
        [notice] Aktion angehalten
        [approval] Braucht Freigabe
        [questions] Hat eine Frage
        [elicitation] Ein Server hat eine Frage
        [plan] Plan zu prüfen
        [trust] Braucht Vertrauen
        [finished] Fertig
        [failed] Fehlgeschlagen
        [check_failed] Check fehlgeschlagen
        [commented] Neuer Kommentar
        [interrupted] Unterbrochen
       *[working] Arbeitet
    }
sidebar-activity =
    { $activity ->
        [starting] Startet
        [compacting] Verdichtet das Gespräch
       *[retrying] Fragt die API erneut
    }
sidebar-step =
    { $verb ->
        [run] Läuft: { $subject }
        [edit] Ändert { $subject }
        [read] Liest { $subject }
       *[search] Sucht { $subject }
    }
sidebar-changed-lines =
    { $scope ->
        [branch] Auf ihrem Branch geänderte Zeilen
       *[turn] Im letzten Durchgang geänderte Zeilen
    }
sidebar-beside = Daneben öffnen
sidebar-older =
    { $count ->
        [one] { $count } ältere Sitzung
       *[other] { $count } ältere
    }

## Session

session-untitled = Unbenannte Sitzung
session-actions-for = Aktionen für { $title }
session-scripted = Probe nach Skript
session-archived = Archiviert
session-rename = Umbenennen
session-name = Name
session-pin = Anheften
session-unpin = Lösen
session-archive = Archivieren
session-unarchive = Aus dem Archiv holen
session-fork = Abzweigen
session-is-fork = Abzweigung
session-export = Als Markdown exportieren
session-terminal = Im Terminal fortsetzen
session-terminal-copied = Befehl kopiert. Füge ihn in ein Terminal ein.
session-terminal-copied-for = Befehl kopiert. Füge ihn in ein Terminal auf { $host } ein.
session-remove-worktree = Worktree entfernen
session-delete = Löschen
session-delete-and-discard = Arbeit verwerfen und löschen
session-also-worktree = Auch ihren Worktree entfernen
session-delete-title = Diese Sitzung löschen?
session-delete-warning = „{ $title }“ wird samt Entwurf und Warteschlange gelöscht und gestoppt, falls sie arbeitet. Auch der eigene Verlauf von Claude Code wird gelöscht, sodass sich die Unterhaltung im Terminal nicht mehr fortsetzen lässt. Das lässt sich nicht rückgängig machen.
session-rewind-loading = Änderungen werden gesucht …
session-rewind-warning = Diese Dateien kehren zum Stand vor dieser Nachricht zurück. Jede spätere Änderung daran geht verloren, ob sie von Claude, einem Befehl oder dir stammt.
session-rewind-stays = Im Menü der Sitzung kannst du das rückgängig machen.
session-rewound = Dateien zurückgesetzt
session-rewound-in-part = Diese Dateien ließen sich nicht zurücksetzen und bleiben, wie sie sind: { $files }. Die anderen wurden zurückgesetzt.
session-undo-rewind = Letztes Zurücksetzen rückgängig machen
session-rewind-undone = Zurücksetzen rückgängig gemacht
session-choose-folder = Anderen Ordner wählen
session-folder-chosen = Die Sitzung arbeitet jetzt in diesem Ordner.
session-todos = Aufgaben: { $done } von { $all } erledigt
session-todo =
    { $status ->
        [pending] Offen
        [in_progress] In Arbeit
       *[completed] Erledigt
    }
session-activity =
    { $activity ->
        [starting] Claude Code startet …
        [working] Arbeitet …
       *[compacting] Das Gespräch wird verdichtet …
    }
session-retrying =
    { $status ->
        [none] Die API ist nicht erreichbar. Versuch { $attempt } von { $of } um { $at }.
        [429] Zu viele Anfragen (429). Versuch { $attempt } von { $of } um { $at }.
       *[other] Die API antwortete mit { $status }. Versuch { $attempt } von { $of } um { $at }.
    }
session-limit-reached = Das Nutzungslimit ist erreicht.
session-limit-near = Das Nutzungslimit ist fast erreicht.
session-resets = Es wird zurückgesetzt: { $at }.
session-tasks =
    { $tasks ->
        [one] { $tasks } Hintergrundaufgabe
       *[other] { $tasks } Hintergrundaufgaben
    }
session-schedules =
    { $schedules ->
        [one] { $schedules } Zeitplan
       *[other] { $schedules } Zeitpläne
    }
session-work =
    { $tasks ->
        [0] { session-schedules }
       *[other]
            { $schedules ->
                [0] { session-tasks }
               *[other] { session-tasks } und { session-schedules }
            }
    }
session-end-work-title = Die Arbeit im Hintergrund beenden?
session-restarts = Das startet Claude Code neu.
# $work is session-work.
session-end-work-warning = Das startet Claude Code neu und beendet { $work }.
session-end-work = Beenden und fortfahren
session-unfinished =
    { $unfinished ->
        [blocked] Der Durchgang endete mit einer blockierten Aktion.
        [failed] Der letzte Durchgang schlug fehl.
       *[interrupted] Die Arbeit wurde unterbrochen, als Holdpoint endete.
    }
session-go-on = Weitermachen
session-restart-for-settings = Mit den neuen Einstellungen neu starten
session-go-on-with = Mit „{ $title }“ weitermachen
session-aside = Diese Nebenfrage bleibt außerhalb des Gesprächs.
session-aside-waits = Wird gefragt …
session-aside-empty = Schreib deine Frage hinter /btw.
session-status-line = Deine Statuszeile
session-close-side = Diese Seite schließen

## Transcript

transcript-transcript = Verlauf
transcript-latest = Zum Ende springen
transcript-welcome = Woran soll Claude arbeiten?
transcript-welcome-hint = Schreib unten und drücke Enter. Mit / wählst du Befehle, mit @ Dateien, mit ! die Shell.
transcript-rehearsal = Probe: { $gateway }
transcript-rehearsal-hint = Die Antworten folgen einem Skript, egal was du schreibst, und nichts wird berechnet.
transcript-suggestion = Füge einer Datei eine Zeile hinzu
transcript-send-suggestion = „{ $prompt }“ senden
transcript-you = Du:
transcript-remote-image = Bild: { $alt }
transcript-remote-image-unnamed = Bild
transcript-thinking = Überlegung
transcript-compacted = Gespräch verdichtet
transcript-compacted-from = Gespräch von { $tokens } Tokens verdichtet
transcript-show-all = Alles zeigen
transcript-show-less = Weniger zeigen
transcript-omitted = Weitere { $bytes } Bytes der Ausgabe werden nicht gezeigt.
transcript-subagent = Subagent
transcript-earlier = Frühere Schritte zeigen
transcript-later = Spätere Schritte zeigen
transcript-tool =
    { $kind ->
        [read] Lesen
        [edit] Ändern
        [write] Schreiben
        [search] Suchen
        [fetch] Webseite
        [web_search] Websuche
        [subagent] Subagent
        [report] Bericht
        [skill] Skill
        [workflow] Workflow
        [question] Frage
        [plan] Plan
        [begin_plan] Planung beginnen
        [todos] Aufgaben
        [load_tools] Werkzeuge laden
        [schedule] Zeitplan
        [end_schedule] Zeitplan beenden
        [list_schedules] Zeitpläne auflisten
        [stop_task] Hintergrundaufgabe stoppen
        [task_output] Hintergrundaufgabe lesen
       *[command] Befehl
    }
transcript-state =
    { $state ->
        [checking] Wird geprüft
        [waiting] Wartet auf dich
        [running] Läuft
        [done] Fertig
        [failed] Fehlgeschlagen
        [denied] Abgelehnt
        [flagged] Beanstandet
        [no_verdict] Kein Urteil
        [check_failed] Prüfung fehlgeschlagen
        [cancelled] Abgebrochen
        [interrupted] Unterbrochen
       *[sent_back] Zurückgegeben
    }
transcript-decider =
    { $decider ->
        [server] vom Server
        [fallback] vom Ersatz-Klassifikator
        [built_in] vom eingebauten Klassifikator
        [rule] durch eine Regel
        [hook] durch deinen Hook
        [user] von dir
        [sandbox] in der Sandbox
       *[no_check] keine Prüfung nötig
    }
transcript-sent-back = Sie lief nicht. Claude soll sie nach dem Wechsel der Prüfungen erneut senden.
transcript-not-run = Die Aktion lief nicht, weil ihre Sicherheitsprüfung keine Antwort gab.
transcript-not-unsafe = Sie wurde nicht als unsicher eingestuft, und keine Prüfung wurde berechnet.
transcript-not-flagged = Sie wurde nicht als unsicher eingestuft.
transcript-use-billed = Kostenpflichtig fortfahren
transcript-allow-once = Einmal erlauben
transcript-leave-auto = Auto-Modus verlassen
transcript-taken-back = Zurückgesetzt
transcript-in-terminal = Im Terminal öffnen
transcript-billed = Berechnet
transcript-background =
    { $state ->
        [running] im Hintergrund
        [stopped] gestoppt
       *[ended] beendet
    }
transcript-open = { $path } im Editor öffnen
transcript-no-file = Die Datei { $path } gibt es nicht.
transcript-steps =
    { $count ->
        [one] { $count } Schritt
       *[other] { $count } Schritte
    }
transcript-steps-at-least = { $count }+ Schritte
transcript-turn-files =
    { $count ->
        [one] { $count } Datei geändert
       *[other] { $count } Dateien geändert
    }
transcript-turn-free =
    { $count ->
        [0] Keine Prüfungen
        [one] { $count } kostenlose Prüfung
       *[other] { $count } kostenlose Prüfungen
    }
transcript-turn-billed =
    { $count ->
        [one] { $count } berechnete Prüfung
       *[other] { $count } berechnete Prüfungen
    }
transcript-found =
    { $count ->
        [0] Nicht gefunden
       *[other] { $at } von { $count }
    }
transcript-find-earlier = Früher
transcript-find-later = Später

## Composer

composer-message = Nachricht
composer-placeholder = Nachricht an Claude
composer-placeholder-working =
    { $escape ->
        [closes] Enter sendet sofort, Alt+Enter reiht ein
       *[stops] Enter sendet sofort, Alt+Enter reiht ein, Esc stoppt
    }
composer-refuses =
    { $kind ->
        [plan] Enter plant weiter, mit diesem Text als Rückmeldung.
       *[approval] Enter lehnt die Aktion ab, mit diesem Text als Begründung.
    }
composer-not-an-answer = Enter sendet das wie gewohnt. Die Frage oben wartet weiter.
composer-placeholder-refusal =
    { $kind ->
        [plan] Was soll sich am Plan ändern?
       *[approval] Ablehnen und Claude sagen, warum
    }
composer-send = Senden
composer-stop = Stopp
composer-suggestions = Vorschläge
composer-history = Frühere Nachrichten
composer-history-none = Keine frühere Nachricht enthält diese Wörter. Esc beendet die Suche.
composer-history-search = Tippe, um frühere Nachrichten zu durchsuchen
composer-status-command = Statusbereich öffnen
composer-attach = Anhängen
composer-image = Bild { $number }
composer-images =
    { $count ->
        [one] { $count } Bild
       *[other] { $count } Bilder
    }
composer-remove-image = Bild { $number } entfernen
composer-too-large = { $name } ist größer als { $megabytes } MiB. Erwähne die Datei stattdessen mit @.
composer-default-model = Standardmodell
composer-model = Modell: { $name }
composer-model-title = Modell
composer-effort = Aufwand
composer-default-effort = Standardaufwand
composer-queue = Eingereihte Nachrichten
composer-queue-waits =
    { $when ->
        [step] Geht beim nächsten Schritt an Claude
        [both] Einige gehen beim nächsten Schritt an Claude, die anderen nach diesem Durchgang
        [trust] Geht an Claude, sobald du dem Ordner vertraust
       *[turn] Wird nach diesem Durchgang gesendet
    }
composer-queue-stalled = Eingereiht, nicht gesendet
composer-queue-held = Wartet, bis du mit dem Bearbeiten fertig bist
composer-send-queue = Jetzt senden
composer-edit = Eingereihte Nachricht bearbeiten
composer-withdraw = Zurückziehen
composer-attach-files = Dateien oder Bilder …
composer-attach-folder = Ordner …
composer-attaching = Wird angehängt …
composer-pasted =
    { $lines ->
        [one] Text { $number }: { $lines } Zeile
       *[other] Text { $number }: { $lines } Zeilen
    }
composer-unfold = Zeigen, wofür das steht
composer-shell = Läuft ungeprüft als dein Befehl. Claude sieht die Ausgabe mit deiner nächsten Nachricht.
composer-no-reply = Es gibt noch keine Antwort zum Kopieren.
composer-context = Kontext: zu { $percent } voll, { $used } Token
composer-context-full = { $percent } voll
composer-compact = Kontext verdichten ({ $percent } voll)
composer-context-details = Zeigen, was ihn füllt
composer-command =
    { $name ->
        [add-dir] Claude auch in einem weiteren Ordner arbeiten lassen
        [background] Diese Sitzung weiterarbeiten lassen und eine neue beginnen
        [branch] Von dieser Sitzung abzweigen
        [btw] Eine Nebenfrage stellen, die nicht ins Gespräch eingeht
        [cd] Diese Sitzung in einen anderen Ordner verlegen
        [copy] Die letzte Antwort kopieren
        [diff] Die Änderungen prüfen
        [exit] Diese Sitzung verlassen
        [export] Diese Sitzung als Markdown speichern
        [feedback] Rückmeldung zu Claude Code senden
        [fork] Von dieser Sitzung abzweigen
        [help] Die Tastenkürzel zeigen
        [hooks] Die Hooks zeigen
        [keybindings] Die Tastenkürzel zeigen
        [login] Anmelden
        [logout] Abmelden
        [mcp] MCP-Server verwalten
        [memory] Die Gedächtnisdateien bearbeiten
        [model] Modell, Aufwand und Gateway wählen
        [permissions] Die Berechtigungsregeln zeigen
        [plan] In den Planmodus wechseln
        [plugin] Plugins verwalten
        [resume] Zu einer anderen Sitzung gehen
        [rewind] Gespräch oder Dateien zurücksetzen
        [sandbox] Die Sandbox einrichten
        [skills] Die Skills zeigen
        [status] Statusbereich öffnen
        [statusline] Die Statuszeile einrichten
        [stop] Den Durchgang stoppen
        [tasks] Hintergrundaufgaben und Zeitpläne zeigen
        [theme] Die Einstellungen öffnen
       *[workflows] Laufende Workflows zeigen
    }
composer-model-without-auto = { $name } (kein Auto-Modus)

## Approvals, questions, plans and trust

ask-title =
    { $kind ->
        [approval] Diese Aktion erlauben?
        [questions] Claude hat eine Frage
        [plan] Prüfe den Plan
       *[trust] Vertraust du diesem Ordner?
    }
ask-more =
    { $count ->
        [one] { $count } weitere wartet
       *[other] { $count } weitere warten
    }
ask-length =
    { $lines ->
        [one] { $lines } Zeile, { $characters } Zeichen
       *[other] { $lines } Zeilen, { $characters } Zeichen
    }
ask-allow-once = Einmal erlauben
ask-allow-always = Immer erlauben
ask-rule =
    { $reach ->
        [session] in dieser Sitzung, bis Claude Code neu startet
        [folder] in diesem Ordner, bis du die Regel entfernst
        [project] für alle in diesem Projekt, bis die Regel entfernt wird
       *[user] in all deinen Ordnern, bis du die Regel entfernst
    }
ask-accepts-edits = Lässt Claude für den Rest dieser Sitzung Dateien ohne Nachfrage ändern.
ask-deny = Ablehnen
ask-own-answer = Oder deine eigene Antwort
ask-answer = Antworten
ask-skip = Überspringen
ask-preview = Vorschau für { $option }
ask-accept-auto = Im Auto-Modus starten
ask-accept-edits = Änderungen annehmen
ask-accept-ask = Jedes Mal fragen
ask-keep-planning = Weiter planen
ask-trust = Claude Code kann lesen, ändern und ausführen, was darin liegt. Die Einstellungen des Ordners können Befehle ausführen und deine Zugangsdaten an einen anderen Host senden. Vertraue ihm nur, wenn du weißt, woher er stammt.
ask-trust-it = Diesem Ordner vertrauen
ask-trust-changed-title = Den Einstellungen dieses Ordners zustimmen?
ask-trust-changed = Du vertraust diesem Ordner, hast aber den folgenden Einstellungen nicht zugestimmt. Sie können deine Anfragen und Zugangsdaten an einen anderen Host senden, Befehle ausführen oder die kostenlosen Prüfungen abschalten. Hier startet nichts, bis du zustimmst.
ask-trust-setup = Dieses Repository richtet jeden neuen Worktree mit dem folgenden Befehl ein. Er ist neu oder geändert und läuft ohne Prüfung. Claude beginnt, sobald er beendet ist.
ask-trust-accept = Diesen Einstellungen zustimmen
ask-trust-settings = Die Einstellungen des Ordners
ask-trust-removed = Entfernt
ask-trust-unreadable = Holdpoint kann diese Datei nicht lesen, prüfe sie daher selbst.
ask-server-title = { $server } hat eine Frage
ask-open-page = Seite öffnen
ask-page-done = Ich bin dort fertig
ask-decline = Ablehnen

## The notice
## Words between backticks are set as code. Until something is unfolded, a notice has at most 60 words.

notice-bar = Eine Aktion ist angehalten und wartet auf deine Entscheidung. Für sie wurde nichts ausgeführt oder berechnet.
notice-review = Ansehen
notice-title-billed = Die Sicherheitsprüfungen des Auto-Modus wären jetzt kostenpflichtig
notice-title-limit = Das Tageslimit für kostenpflichtige Sicherheitsprüfungen ist erreicht
notice-title-unchecked = Der Auto-Modus kann diese Aktion nicht prüfen
notice-title-fixed = Die Sicherheitsprüfungen des Auto-Modus sind wieder kostenlos
notice-title-restart = Kostenlose Sicherheitsprüfungen brauchen einen Neustart
notice-title-review = Die Sicherheitsprüfung der Arbeit eines Subagenten wäre kostenpflichtig
notice-fallback =
    { $route ->
        [gateway] Die kostenlosen kommen über `{ $gateway }` nicht an. Der Auto-Modus funktioniert weiter.
       *[unnamed] Die kostenlosen erreichen diese Sitzung nicht. Der Auto-Modus funktioniert weiter.
    }
notice-limit-checks =
    { $limit ->
        [one] 1 Prüfung
       *[other] { $limit } Prüfungen
    }
notice-daily-limit =
    { $route ->
        [gateway] Dein Limit für `{ $gateway }` liegt bei { notice-limit-checks } am Tag. Du änderst es unter Verbrauch.
       *[unnamed] Dein Limit liegt bei { notice-limit-checks } am Tag. Du änderst es unter Verbrauch.
    }
notice-classifier-gone =
    { $route ->
        [gateway] Die kostenlosen Prüfungen kommen nicht durch `{ $gateway }`, und den Klassifikator von Claude Code gibt es nicht mehr. Deine Organisation erlaubt Holdpoints Klassifikator nicht.
       *[unnamed] Die kostenlosen Prüfungen erreichen diese Sitzung nicht, und den Klassifikator von Claude Code gibt es nicht mehr. Deine Organisation erlaubt Holdpoints Klassifikator nicht.
    }
notice-built-in = Es prüft Holdpoint, nicht Anthropic. Genauigkeit nicht gemessen.
notice-daily-limit-managed = Deine Organisation erlaubt { notice-limit-checks } am Tag.
notice-fixed =
    { $route ->
        [gateway] Sie kommen jetzt über `{ $gateway }` an. Claude versucht die Aktion noch einmal.
       *[unnamed] Sie kommen jetzt an. Claude versucht die Aktion noch einmal.
    }
notice-restart = Du möchtest wieder kostenlose Prüfungen. Dafür muss Claude Code neu starten.
notice-reviewed = Claude Code prüft die Arbeit eines Subagenten, bevor Claude sie liest. Holdpoint kennt dafür keine kostenlose Prüfung.
notice-held = Angehalten, nicht ausgeführt
notice-cost =
    { $basis ->
        [measured] Etwa { $amount } je Prüfung (gemessen)
       *[estimated] Etwa { $amount } je Prüfung (geschätzt)
    }
notice-tokens = Etwa { $count } Tokens je Prüfung
notice-cost-unknown = Die Kosten einer Prüfung sind unbekannt
notice-scope =
    { $scope ->
        [gateway] Keine Rückfragen. Gilt für diese Sitzung, fürs Gateway 24 Stunden.
        [session] Keine Rückfragen. Gilt nur für diese Sitzung.
        [gateway_at_limit] Tageslimit erreicht. Gilt für diese Sitzung, fürs Gateway 24 Stunden.
        [session_at_limit] Tageslimit erreicht, jede Prüfung fragt. Gilt nur für diese Sitzung.
        [review] Gilt für diesen Subagenten oder jeden Agenten seines Workflows.
       *[rehearsal] Das ist eine Probe: Nichts wird wirklich berechnet.
    }
# $work is session-work.
notice-ends = Fortfahren beendet { $work }.
notice-continue = Kostenpflichtig fortfahren
notice-continue-once = Einmal kostenpflichtig fortfahren
notice-continue-review = Kostenpflichtig prüfen
notice-continue-free = Kostenlos fortfahren
notice-approve-each = Jede Aktion selbst freigeben
notice-stay-billed = Bei kostenpflichtigen Prüfungen bleiben
notice-stays-running = Nichts startet neu, die Arbeit im Hintergrund läuft also weiter.
notice-get-free = Kostenlose Prüfungen zurückholen
notice-ask-admin = Schick das dem Admin oder Anbieter des Gateways
notice-message =
    Die kostenlosen Auto-Modus-Prüfungen von Claude Code kommen über { $gateway } nicht an. Bitte:
    - Header und Felder von Anfragen unverändert weiterreichen, auch unbekannte wie `safeguards`;
    - Antworten und Stream-Ereignisse mit allen Schlüsseln zurückgeben, auch `safeguard_results`;
    - Tool-Use-IDs nicht verändern.
    Neue Sitzungen nutzen dann wieder Serverprüfungen.
notice-why = Vielleicht verwirft ein Proxy die Prüfungen, oder es gibt Serverprüfungen für diese Plattform, Region oder diese Zugangsdaten noch nicht. Der Support oder dein Admin kann das bestätigen, und mit `/feedback` in Claude Code meldest du es.
notice-doctor-hint = Das findet den Fehler oder zeigt, dass er behoben ist.
notice-built-in-hint = Holdpoints eigene Prüfungen kosten auch, aber ihre Anfragen sind viel kleiner.
notice-stop-asking = Fortfahren und dieses Gateway nicht mehr fragen
notice-stop-asking-hint = Prüfungen über dieses Gateway sind dann immer kostenpflichtig, ohne Hinweis. In den Einstellungen nimmst du das zurück.
notice-forbidden =
    { $route ->
        [gateway] Kostenlose Prüfungen kommen über `{ $gateway }` nicht an, und deine Organisation erlaubt keine kostenpflichtigen.
       *[unnamed] Kostenlose Prüfungen kommen nicht an, und deine Organisation erlaubt keine kostenpflichtigen.
    }
notice-review-forbidden = Holdpoint kennt für diese Arbeit keine kostenlose Prüfung, und deine Organisation erlaubt keine kostenpflichtigen.
notice-contact = Wer es beheben kann: { $contact }
notice-free-unasked = Kostenlos, keine Rückfragen
notice-approve-each-terms = Kostenlos, viele Rückfragen
notice-more-billed = Weitere kostenpflichtige Wege

## The sandbox

sandbox-work = In einer Sandbox arbeiten
sandbox-terms = Kostenlos, wenige Rückfragen
sandbox-more = Mehr zur Sandbox
sandbox-about = Befehle können nur in diesem Ordner schreiben und weder die Git-Historie ändern noch deine Zugangsdaten lesen. Du wirst gefragt, bevor ein Befehl einen Host erreicht oder außerhalb der Sandbox läuft. Ihre Änderungen lassen sich zurücksetzen, außer in Dateien, die Git ignoriert.
sandbox-always = Für dieses Gateway immer die Sandbox nutzen
sandbox-always-hint = Du siehst dann keinen Hinweis mehr. In den Einstellungen nimmst du das zurück.
sandbox-asks-to-leave = Dieser Befehl will außerhalb der Sandbox laufen.
sandbox-stopped = Die Sandbox hat diesen Befehl aufgehalten.
sandbox-run-outside = Einmal außerhalb ausführen
sandbox-back-to-auto = Zurück zum Auto-Modus
sandbox-gateways = Gateways mit Sandbox
sandbox-gateways-about = Kommen kostenlose Prüfungen über eines dieser Gateways nicht an, arbeiten Sitzungen ohne Hinweis in der Sandbox weiter.
sandbox-folders = Aus der Sandbox erlaubt
sandbox-folders-about = In diesen Ordnern erreichen Sitzungen aus der Sandbox diese Hosts und führen diese Befehle aus, ohne zu fragen.

## Status panel

status-panel = Status
status-close = Bereich schließen
status-server = Auto-Modus-Server
status-value =
    { $value ->
        [enabled] Aktiviert
        [disabled] Deaktiviert
        [no_verdicts] Keine Urteile
        [not_checked] Noch nicht geprüft
       *[not_in_auto_mode] Nicht im Auto-Modus
    }
status-chip =
    { $checks ->
        [free] Prüfungen: kostenlos
        [billed] Prüfungen: kostenpflichtig
        [held] Prüfungen: pausiert
        [will_hold] Prüfungen: pausiert
        [no_verdicts] Prüfungen: pausiert
        [not_yet] Prüfungen: noch nicht genutzt
        [sandbox] Sandbox: kostenlos
       *[not_used] Prüfungen: nicht genutzt
    }
status-checks-meaning =
    { $checks ->
        [free] Die Sicherheitsprüfungen sind kostenlos.
        [billed] Der Auto-Modus funktioniert, und jede Sicherheitsprüfung wird berechnet.
        [held] Eine Aktion wartet auf dich, und solange wird nichts berechnet.
        [will_hold] Vor der nächsten Aktion, die eine Prüfung braucht, wirst du gefragt.
        [no_verdicts] Die Prüfungen geben keine brauchbare Antwort, deshalb werden Aktionen abgelehnt, die eine brauchen.
        [not_yet] Die erste Antwort zeigt, ob die Sicherheitsprüfungen kostenlos sind.
        [sandbox] Befehle laufen in einer Sandbox, daher fallen keine Prüfungen und keine Prüfkosten an. Du wirst gefragt, bevor ein Befehl einen Host erreicht oder die Sandbox verlässt.
       *[not_used] Nur der Auto-Modus nutzt Sicherheitsprüfungen.
    }
status-enabled = Die kostenlosen Prüfungen des Servers kommen an.
status-not-checked = Noch hat keine Antwort gezeigt, ob kostenlose Prüfungen ankommen.
status-other-mode = Die Sitzung ist in einem anderen Berechtigungsmodus.
status-refused = Das Modell oder eine Richtlinie erlaubt den Auto-Modus nicht.
status-disabled =
    { $reason ->
        [results_missing] Die Prüfungen des Servers kommen nicht an.
        [holding] Die Prüfungen des Servers kommen nicht an, und eine Aktion ist angehalten.
       *[cancelled] Die Prüfungen des Servers kommen nicht an, und du hast abgebrochen.
    }
status-continued =
    { $consent ->
        [person] Die Prüfungen des Servers kamen nicht an, und du hast fortgesetzt.
        [acknowledged] Die Prüfungen des Servers kommen über dieses bestätigte Gateway nicht an.
        [plan] Die Prüfungen des Servers kommen nicht an. Die eigenen Prüfungen von Claude Code zählen zu deinem Abo.
       *[unattended] Die Prüfungen des Servers kamen nicht an, daher lief dieses Skript kostenpflichtig weiter.
    }
status-setting = Durch { $setting } ausgeschaltet. Quelle: { $source }.
status-no-verdict =
    { $cause ->
        [reply_cut] Die Antwort brach vor dem Urteil des Servers ab.
        [ids_rewritten] Die IDs wurden unterwegs umgeschrieben, deshalb passt das Urteil des Servers zu keiner Aktion.
        [unreadable] Das Urteil des Servers war nicht lesbar.
        [skipped] Der Server hat seine Prüfung übersprungen.
       *[unavailable] Die Prüfung des Servers war nicht verfügbar.
    }
status-try-again = Serverprüfungen erneut versuchen
status-force = Beseitigen und erneut versuchen
status-details = Details
status-stale = Die Einstellungen haben sich geändert, seit der Prozess dieser Sitzung läuft.
status-restart = Neu starten
status-this-session = Diese Sitzung
status-other-sessions = Andere aktive Sitzungen
status-mode = Modus
status-mode-name =
    { $mode ->
        [auto] Auto-Modus
        [default] Jedes Mal fragen
        [acceptEdits] Änderungen annehmen
        [plan] Planmodus
        [dontAsk] Nicht fragen
        [sandbox] Sandbox
       *[bypassPermissions] Berechtigungen umgehen
    }
status-model = Modell
status-version = Claude Code
status-untested = Claude Code { $version } ist neuer als die Versionen, mit denen Holdpoint getestet wurde.
status-folder = Ordner
status-branch = Branch
status-profile = Profil
status-not-started = Noch nicht gestartet
status-tasks = Hintergrundaufgaben
status-stop = Stopp
status-mcp = MCP-Server
status-mcp-status =
    { $status ->
        [connected] Verbunden
        [failed] Fehlgeschlagen
        [needs-auth] Anmeldung nötig
        [pending] Verbindet
        [disabled] Aus
       *[other] { $status }
    }
status-log = Protokoll
status-log-empty = Noch keine Ausgabe.
status-schedule =
    { $repeats ->
        [yes] Wiederkehrend: { $schedule }
       *[no] Einmal: { $schedule }
    }
status-stop-schedule = Bittet Claude, ihn zu löschen
status-telemetry = Telemetrie ist an. Zahl und Kosten der Prüfungen gehen mit deinem Benutzer- und Rechnernamen an { $address }. Prompts, Befehle und Pfade nicht.

## Changes and worktrees

changes-refresh = Änderungen neu lesen
changes-more = Es haben sich mehr Dateien geändert, als hier stehen. Nimm erzeugte in .gitignore auf.
changes-untrusted = Du vertraust diesem Ordner noch nicht
changes-untrusted-hint = Holdpoint startet git nur in Ordnern, denen du vertraust. Sende eine Nachricht, dann fragt es dich.
changes-no-repository = Kein Git-Repository
changes-no-repository-hint = Führe in diesem Ordner „git init“ aus, um seine Änderungen hier zu sehen.
changes-clean-hint = Dateien erscheinen hier, sobald du oder die Sitzung sie ändern.
changes-change =
    { $change ->
        [added] Hinzugefügt
        [untracked] Neu
        [modified] Geändert
        [renamed] Umbenannt
        [deleted] Gelöscht
        [type_changed] Typ geändert
       *[conflicted] Konflikt
    }
changes-not-shown =
    { $kind ->
        [text] Keine Zeile unterscheidet sich.
        [binary] Das ist eine Binärdatei.
        [too_large] Das ist zu groß zum Anzeigen. Öffne die Datei in deinem Editor.
       *[unreadable] Das ist ein eigenes Repository oder eine Datei, die sich nicht lesen lässt.
    }
changes-diff-of = Änderungen an { $path }
changes-sign =
    { $sign ->
        [added] hinzugefügt
        [removed] entfernt
       *[unchanged] unverändert
    }
changes-no-newline = Kein Zeilenumbruch am Ende
changes-show-more =
    { $count ->
        [one] { $count } weitere Zeile zeigen
       *[other] { $count } weitere Zeilen zeigen
    }
changes-place =
    { $sign ->
        [removed] { $path }, entfernte Zeile { $line }
       *[other] { $path }:{ $line }
    }
changes-worktree-title = Diesen Worktree entfernen?
changes-worktree-deletes = Das löscht den Ordner und den Branch { $branch }.
changes-worktree-deletes-folder = Das löscht den Ordner, aber keinen Branch.
changes-worktree-goes-on = Die Sitzung läuft im Checkout des Repositorys weiter.
run = Starten
run-servers = Server
run-server = Server { $name }
run-server-state =
    { $state ->
        [starting] Startet …
        [running] Läuft
        [ended] Beendet
        [crashed] Abgestürzt
       *[stopped] Gestoppt
    }
run-stop = Stoppen
run-log = Protokoll
run-log-empty = Er hat nichts ausgegeben.
run-output = Ausgabe
run-forwarding = Sein Port wird weitergeleitet …
run-unaccepted = Dieser Befehl aus { $file } ist neu oder geändert. Er läuft ohne Prüfung, also lies ihn zuerst.
run-accept = Diesem Befehl zustimmen
run-accept-and-run = Zustimmen und starten
run-retry = Wiederholen
run-ask-claude = Claude fragen
run-server-request = Dieser Server ist abgestürzt. Bitte finde die Ursache und behebe sie.
run-setup = Einrichtung
run-setup-state =
    { $state ->
        [running] Der Worktree wird eingerichtet …
        [done] Der Worktree ist eingerichtet
        [failed] Die Einrichtung ist fehlgeschlagen
       *[stopped] Die Einrichtung wurde gestoppt
    }
run-setup-request = Die Einrichtung dieses Worktrees ist fehlgeschlagen. Bitte finde die Ursache und behebe sie.
run-setup-waits = Die Einrichtung wartet auf deine Zustimmung.
run-setup-skip = Einrichtung überspringen
run-offer = Einem neuen Worktree fehlen die Abhängigkeiten. Speichere einen Einrichtungsbefehl in der .holdpoint.json des Repositorys, dann läuft er in jedem neuen.
run-offer-command = Einrichtungsbefehl
run-offer-save = Speichern und ausführen
run-offer-decline = Nein, danke
run-teardown = Abbau
run-teardown-first = Zuerst den Abbau des Repositorys ausführen
changes-worktree-working = Die Sitzung arbeitet. Ihr Durchgang, ihre Hintergrundaufgaben und Zeitpläne werden beendet.
changes-worktree-ignored = Auch diese werden gelöscht, obwohl git sie ignoriert:
changes-worktree-stop = Stoppen und entfernen
changes-worktree-looking = Suche nach ungesicherter Arbeit…
changes-worktree-safe = Alles darin ist committet und in { $base } gemergt.
changes-worktree-unmerged = Alles darin ist committet. Vielleicht ist es noch nicht zusammengeführt, aber andere Branches bewahren die Commits.
changes-worktree-files =
    { $count ->
        [one] { $count } Datei ohne Commit geht verloren:
       *[other] { $count } Dateien ohne Commit gehen verloren:
    }
changes-worktree-commits =
    { $count ->
        [one] { $count } nicht gemergter Commit geht verloren:
       *[other] { $count } nicht gemergte Commits gehen verloren:
    }
changes-worktree-and-more = und { $count } weitere
changes-worktree-keep = Worktree behalten
changes-worktree-remove = Worktree entfernen
changes-worktree-discard = Arbeit verwerfen und entfernen
changes-worktree-options = Anderen Branch wählen
changes-worktree-retry = Erneut versuchen
changes-line-cut = Und { $count } weitere Zeichen

## Gateway doctor

doctor-title = Dieses Gateway prüfen
doctor-cost = Holdpoint sendet höchstens { $requests } kleine kostenpflichtige Anfragen an { $gateway }, mit den Einstellungen und Zugangsdaten seiner Sitzungen.
doctor-nothing-runs = Sie enthalten nichts aus deinen Prompts oder Dateien, und nichts wird ausgeführt.
doctor-rehearsal = Dieses Gateway folgt einem Skript, es wird also nichts wirklich berechnet.
doctor-start = Prüfung starten
doctor-again = Erneut prüfen (bis zu { $requests } Anfragen)
doctor-copy = Bericht für deinen Admin kopieren
doctor-copied = Der Bericht liegt in der Zwischenablage. Er enthält weder Geheimnisse noch Prompts.
doctor-step =
    { $step ->
        [sample] Ermittle, wie dein Claude Code Serverprüfungen anfordert…
        [well_formed] Fordere einen Werkzeugaufruf an…
        [not_streamed] Frage erneut ohne Streaming…
        [malformed] Sende eine Anfrage, die die API ablehnen muss…
       *[without_field] Frage erneut ohne das Feld…
    }
doctor-sent = Anfrage { $count } von höchstens { $of }
doctor-path = Der Weg einer Anfrage und ihrer Antwort
doctor-gateway = Gateway
doctor-no-gateway = Kein bekanntes Gateway
doctor-direction =
    { $direction ->
        [request] Anfrage
       *[reply] Antwort
    }
doctor-leg =
    { $leg ->
        [to_gateway] Von Holdpoint zum Gateway
        [to_api] Vom Gateway zur API
        [api] In der API
        [from_api] Von der API zum Gateway
       *[back] Vom Gateway zu Holdpoint
    }
doctor-state =
    { $state ->
        [works] funktioniert
        [broken] bricht hier
       *[unknown] unbekannt
    }
doctor-evidence = Belege
doctor-fix = Abhilfe
doctor-advice = Hinweis
doctor-effects = Sitzungen und Kosten
doctor-saw = Sitzungen auf diesem Weg: { $enabled } mit Serverprüfungen, { $fellBack } ausgewichen, { $noVerdicts } ohne brauchbare Prüfergebnisse.
doctor-restore = Zurück zu Serverprüfungen
doctor-apply = Anwenden
doctor-applied = Erledigt.

## Fallback classifier

classifier-title = Ersatz-Klassifikator
classifier-intro = Die Prüfungen des Servers haben immer Vorrang. Dieser Klassifikator prüft Aktionen, wenn diese Prüfungen eine Sitzung nicht erreichen.
classifier-claude-code = Der von Claude Code
classifier-claude-code-hint = Das ist der Klassifikator von Anthropic. Jede Prüfung ist eine große, kostenpflichtige Anfrage.
classifier-built-in = Der eingebaute von Holdpoint
classifier-built-in-hint = Jede Prüfung ist eine kostenpflichtige Anfrage von weniger als einem Zehntel dieser Größe. Ein Neustart ist nicht nötig.
classifier-offer = Eingebauten Klassifikator nutzen …
classifier-confirm-title = Den eingebauten Klassifikator nutzen?
classifier-confirm = Eingebauten Klassifikator nutzen
classifier-continue-with = Mit dem eingebauten Klassifikator fortfahren
classifier-statement-whose = Das ist die Prüfung von Holdpoint, nicht die von Anthropic. Sie entscheidet, was auf diesem Rechner läuft.
classifier-statement-billed = Jede Prüfung ist eine Anfrage an dein Gateway oder deine API und wird berechnet.
classifier-statement-accuracy = Sie kann sich irren. Wie genau sie mit deinem Modell ist, zeigt dieser Befehl:
classifier-statement-scope = Die Wahl gilt für alle Sitzungen. In den Einstellungen kannst du sie zurücknehmen.
classifier-model = Modell
classifier-model-hint = Ein Modell, das dein Gateway anbietet, etwa sonnet oder eine vollständige ID. Bleibt das Feld leer, nutzt jede Sitzung ihr eigenes Modell.
classifier-hosts = Vertrauenswürdige Hosts
classifier-hosts-hint = Einer pro Zeile. Daten des Projekts dürfen dorthin gehen, und Code darf von dort kommen.
classifier-rules = Deine eigenen Regeln
classifier-rules-hint = Eine pro Zeile, in einfachen Worten. Sie können erlauben oder verbieten.
classifier-rules-example = Führe nie terraform apply aus.
classifier-saved = Gespeichert
classifier-measure = Miss ihn mit deinem Modell:

## Search

search-title = Suche
search-field = Alle Sitzungen durchsuchen
search-hint = Findet Sitzungen, die alle deine Wörter enthalten, auch die aus dem Terminal. Setze "eine Wortfolge" in Anführungszeichen.
search-found =
    { $count ->
        [one] { $count } Sitzung
       *[other] { $count } Sitzungen
    }
search-found-more = Die { $count } neuesten Sitzungen
search-nothing = Keine Sitzung enthält alle diese Wörter
search-try-fewer = Versuche es mit weniger oder kürzeren Wörtern.
search-more = Mehr anzeigen
search-terminal = Terminal

## Usage

usage-title = Verbrauch
usage-model-cost = Modell{ "\u00AD" }kosten
usage-server-checks = Kostenlose Server{ "\u00AD" }prüfungen
usage-fallback-checks = Berechnete Prüfungen
usage-fallback-cost = Kosten berechneter Prüfungen
usage-basis =
    { $basis ->
        [measured] gemessen
        [estimated] geschätzt
       *[unknown] unbekannt
    }
usage-counted = gezählt
usage-at-least = mindestens
usage-unreported = Claude Code hat diese Kosten nicht gemeldet.
usage-explanation = Prüfungen werden gezählt. Gemessene Kosten sind die Angabe von Claude Code, aus Tokens und seiner Preisliste; dein Gateway oder Tarif kann anders abrechnen. Eine Schätzung beruht auf Tokens oder deinen früheren Prüfungen. Bei „mindestens“ fehlen Anfragen mit unbekannten Kosten.
usage-session-cost = Kosten dieser Sitzung
usage-session-total = Kosten
usage-built-in-tokens = Eingebauter Klassifikator: { $checks } davon, mit { $input } Tokens Eingabe und { $output } Ausgabe (gemessen).
usage-scripted = Diese Zahlen stammen aus dem Skript. Nichts wird berechnet, und sie zählen in keiner Summe.
usage-today = Heute an diesem Gateway: { $count } von { $limit ->
        [one] 1 berechneten Prüfung
       *[other] { $limit } berechneten Prüfungen
    }.
usage-terminal = Kosten und Prüfungen von Durchgängen im Terminal kennt Holdpoint nicht.
usage-period = Zeitraum
usage-last-days = Letzte { $days } Tage
usage-all-time = Alles
usage-export-csv = Als CSV speichern
usage-empty = Kein Verbrauch in diesem Zeitraum
usage-empty-hint = Sende in einer Sitzung eine Nachricht, dann erscheinen hier ihre Kosten. Proben zählen nicht.
usage-by-day = Nach Tag
usage-by-gateway = Nach Gateway
usage-by-session = Nach Sitzung
usage-day = Tag
usage-gateway = Gateway
usage-session = Sitzung
usage-no-gateway = Kein Gateway benannt
usage-deleted = Gelöschte Sitzung
usage-show-more = Mehr zeigen
usage-chart-label = Kosten je Tag vom { $from } bis { $to }. Die Zahlen stehen in der Tabelle „Nach Tag“.
usage-chart-cost =
    { $bound ->
        [lower] { usage-at-least } { $amount } { usage-basis }
       *[exact] { $amount } { usage-basis }
    }
usage-chart-estimated = Geschätzt
usage-chart-unknown = Mit unbekannten Kosten
usage-limits-title = Tageslimits
usage-limits-hint = Erreicht ein Gateway sein Limit, fragt Holdpoint vor jeder weiteren kostenpflichtigen Prüfung, auch wenn du das Gateway bestätigt hast. Ein Skript bricht stattdessen ab.
usage-limits-today = Heute berechnet
usage-limits-limit = Limit
usage-limits-limit-for = Tageslimit für { $gateway }
usage-limits-no-limit = Kein Limit
usage-limits-reached = Erreicht
usage-limits-invalid = Gib eine ganze Zahl mit bis zu neun Ziffern ohne Trennzeichen ein, oder lass das Feld leer.

## Settings

settings-title = Einstellungen
settings-part =
    { $name ->
        [gateways] Gateways
        [variables] Variablen
        [effective] Wirksame Werte
        [classifier] Klassifikator
       *[general] Allgemein
    }
settings-name = Name
settings-value = Wert
settings-cleared = nicht gesetzt
settings-edit = Bearbeiten
settings-remove = Entfernen
settings-stale-about =
    { $count ->
        [one] Diese laufende Sitzung hat noch die alten Werte. Ein Neustart behält das Gespräch, wartet das Ende der Runde ab und beendet Hintergrundaufgaben.
       *[other] Diese laufenden Sitzungen haben noch die alten Werte. Ein Neustart behält das Gespräch, wartet das Ende der Runde ab und beendet Hintergrundaufgaben.
    }
settings-stale-restart = Neu starten
settings-stale-restart-all = Alle neu starten
settings-secret-word = Geheim
settings-secret-in-keyring = Im Schlüsselbund
settings-secret-this-run = Nur bis zum Beenden
settings-secret-gone = Galt nur bis zum Beenden: gib es neu ein
settings-secret-in-file = Geheim, aber lesbar in config.json
settings-secret-move = In den Schlüsselbund verschieben …
settings-secret-keep = Im Schlüsselbund des Systems aufbewahren
settings-secret-keep-all = Geheimnisse im Schlüsselbund des Systems aufbewahren
settings-secret-keep-hint = In config.json steht nur ein Verweis.
settings-secret-plain-hint = Sonst steht der Wert als lesbarer Text in config.json.
settings-secret-unchanged = Unverändert
settings-secret-waiting = Wird gespeichert. Der Schlüsselbund bittet dich vielleicht, ihn zu entsperren.
settings-secret-this-run-about = Es wurde nichts gespeichert. Holdpoint kann das Geheimnis stattdessen im Arbeitsspeicher halten; nach dem Beenden gibst du es neu ein.
settings-secret-keep-this-run = Nur bis zum Beenden behalten
settings-profiles-title = Gateway-Profile
settings-profiles-about = Ein Profil schickt eine Sitzung mit eigenen Zugangsdaten an ein Gateway. Du wählst es auf der Startseite oder in der Modellauswahl. Jeder Ordner merkt sich sein letztes Profil.
settings-profiles-empty = Noch keine Profile. Lege eines mit der Adresse und dem Schlüssel von deinem Admin an.
settings-profiles-add = Profil hinzufügen
settings-profiles-edit = Profil bearbeiten
settings-profiles-delete-title = Das Profil „{ $name }“ entfernen?
settings-profiles-delete-about = Seine Geheimnisse werden aus dem Schlüsselbund gelöscht. Sitzungen, die es verwenden, brauchen ein anderes Profil.
settings-profiles-variables = Variablen dieses Profils ({ $count })
settings-profiles-provider = Anbieter
settings-profiles-provider-hint =
    { $provider ->
        [anthropic] Auch für die meisten Gateways, etwa LiteLLM oder Portkey.
        [bedrock] Setze AWS_REGION in den Variablen des Profils.
        [vertex] Setze ANTHROPIC_VERTEX_PROJECT_ID und CLOUD_ML_REGION in den Variablen des Profils.
       *[foundry] Gib eine Basis-URL an oder setze ANTHROPIC_FOUNDRY_RESOURCE in den Variablen des Profils.
    }
settings-profiles-base-url = Basis-URL
settings-profiles-base-url-hint = Lass sie leer, um den Anbieter direkt zu erreichen.
settings-profiles-ends-in-v1 = Claude Code hängt /v1/messages selbst an; die Adresse sollte wohl vor /v1 enden.
settings-profiles-model = Modell
settings-profiles-model-hint = Optional. Gilt, solange die Sitzung kein anderes wählt.
settings-profiles-credential = Zugangsdaten
settings-profiles-credential-kind =
    { $kind ->
        [key] API-Schlüssel
        [token] Bearer-Token
        [command] Befehl
       *[none] Vorhandene Anmeldung
    }
settings-profiles-credential-hint =
    { $kind ->
        [key] Geht nur an den Host dieses Profils.
        [token] Geht nur an den Host dieses Profils.
        [command] Ein Shell-Befehl, der einen kurzlebigen Schlüssel oder ein Token ausgibt.
       *[none] Die Anmeldung von Claude Code oder deiner Cloud geht an diesen Host.
    }
settings-profiles-secret-hint = Liegt im Schlüsselbund des Systems.
settings-profiles-add-header = Header hinzufügen
settings-profiles-remove-header = Header entfernen
settings-profiles-header-name = Name des Headers
settings-profiles-header-value = Wert des Headers
settings-consents-title = Bestätigte Gateways
settings-consents-about = Nach deinem „Fortfahren“ verwenden Sitzungen hinter diesem Gateway 24 Stunden lang kostenpflichtige Prüfungen, ohne zu fragen.
settings-consents-empty = Keine. Ein Gateway erscheint hier, wenn du in seinem Hinweis „Fortfahren“ wählst.
settings-consents-left = noch { $time }
settings-consents-revoke = Widerrufen
settings-consents-not-asked = Gateways ohne Serverprüfungen
settings-consents-not-asked-about = Ihre Sitzungen verwenden immer kostenpflichtige Prüfungen, ohne Hinweis.
settings-consents-ask-again = Wieder fragen
settings-checks-title = Serverprüfungen
settings-checks-about = Im Auto-Modus prüft ein Klassifikator jede riskante Aktion, bevor sie läuft.
settings-checks-ask = Den Server fragen
settings-checks-ask-hint = Die Prüfungen des Servers sind kostenlos. Erreichen sie eine Sitzung nicht, übernehmen kostenpflichtige, in der Regel nach einem Hinweis.
settings-checks-never = Den Server nie fragen
settings-checks-never-hint = Jede Prüfung wird ohne Hinweis als Tokenverbrauch berechnet. Das setzt CLAUDE_CODE_AUTO_MODE_SERVER=0 und ist vorübergehend: Claude Code wird die Variable abschaffen. Bei direkter Verbindung braucht sie Claude Code 2.1.281 oder neuer.
settings-checks-set-in = { $setting } stammt aus { $source }.
settings-checks-by-policy = Das entscheidet die verwaltete Richtlinie deiner Organisation.
settings-checks-betas = Serverprüfungen sind trotzdem aus, und jede Prüfung wird berechnet: { $setting } in { $source } schaltet sie ab.
settings-checks-betas-outweighed = CLAUDE_CODE_AUTO_MODE_SERVER=1 hat Vorrang vor { $setting } in { $source }. Claude Code 2.1.303 beachtet das nicht und fragt den Server nicht; 2.1.358 fragt ihn.
settings-checks-ask-anyway = Den Server trotzdem fragen
settings-env-title = Variablen
settings-env-about = Diese Variablen gelten für jede Sitzung, die ab jetzt startet. Sie haben Vorrang vor deiner Shell und den Einstellungsdateien von Claude Code.
settings-env-empty = Noch keine Variablen. Füge eine hinzu oder füge die Zeilen von deinem Admin ein.
settings-env-add = Variable hinzufügen
settings-env-edit = Variable bearbeiten
settings-env-paste = Variablen einfügen
settings-env-paste-label = Zeilen wie NAME=Wert, export-Zeilen oder ein env-Objekt in JSON
settings-env-left-out = Das sind keine Variablen, deshalb werden sie ausgelassen: { $names }. Sie gehören in die settings.json von Claude Code.
settings-env-left-out-helper = Um apiKeyHelper in einem Profil zu nutzen, bearbeite das Profil unter Gateways und wähle „Befehl“ als Zugangsdaten.
settings-env-found = Gefundene Variablen
settings-env-replaces = Ersetzt einen Wert
settings-env-replaces-it = Diese Variable ist schon gesetzt. Speichern ersetzt ihren Wert.
settings-env-remove-title = { $name } entfernen?
settings-env-remove-about = Der Wert wird gelöscht, gegebenenfalls auch aus dem Schlüsselbund.
settings-effective-title = Was eine neue Sitzung bekommt
settings-effective-about = Jede dieser Quellen hat Vorrang vor denen davor: die Shell, die Einstellungsdateien von Claude Code, Holdpoints Variablen, das Profil, die verwaltete Richtlinie. Die Dateien von Claude Code ändert Holdpoint nie.
settings-effective-folder = Ordner
settings-effective-no-folder = Kein Ordner
settings-effective-browse = Anderer Ordner …
settings-effective-untrusted = Du hast den eigenen Einstellungen dieses Ordners nicht zugestimmt, daher fehlen sie. Holdpoint fragt, bevor dort eine Sitzung startet.
settings-effective-through = Anfragen laufen über { $gateway }.
settings-effective-direct = Anfragen gehen direkt an { $provider }.
settings-effective-checks-on = Der Server wird um Prüfungen gebeten.
settings-effective-checks-off = Prüfungen werden berechnet, wegen { $setting } aus { $source }.
settings-effective-from = aus { $source }
settings-effective-overrides = statt
settings-effective-empty = Es ist keine Variable gesetzt, die hier zählt. Unter „Variablen“ fügst du eine hinzu.
settings-general-window = Fenster
settings-general-language = Sprache
settings-general-theme = Darstellung
settings-general-system = Wie das System
settings-general-light = Hell
settings-general-dark = Dunkel
settings-general-notifications = Desktop-Benachrichtigungen
settings-general-notify-all = Alles, was mich braucht
settings-general-notify-held = Nur angehaltene Aktionen
settings-general-notify-off = Keine
settings-general-closing = Laufende Arbeit beim Schließen
settings-general-closing-ask = Nachfragen
settings-general-closing-always = Geht weiter
settings-general-closing-never = Stoppt
settings-general-claude-about = Holdpoint startet deine eigene, unveränderte Installation.
settings-general-claude-path = Pfad zu Claude Code
settings-general-claude-searched = Wird automatisch gesucht
settings-general-version = Version { $version }
settings-general-trusted = Vertrauenswürdige Ordner
settings-general-trusted-about = Die Einstellungen eines solchen Ordners gelten und können Befehle ausführen. Das Vertrauen umfasst seine Unterordner und Git-Worktrees.
settings-general-trusted-empty = Keine. Holdpoint fragt, bevor die erste Sitzung in einem Ordner startet.
settings-general-revoke = Widerrufen
settings-general-file = Einstellungsdatei
settings-general-file-about = Du kannst sie auch von Hand bearbeiten. Änderungen erscheinen sofort, und deine Kommentare bleiben.

## Profile picker

profile-picker-label = Gateway-Profil
profile-picker-none = Kein Profil
profile-picker-missing = { $name } (fehlt)
profile-picker-default = Standard ({ $name })

## What the variables that matter here do

settings-known-variable =
    { $name ->
        [ANTHROPIC_BASE_URL] Die Adresse eines Gateways anstelle der API von Anthropic.
        [ANTHROPIC_API_KEY] Ein API-Schlüssel, gesendet als Header x-api-key.
        [ANTHROPIC_AUTH_TOKEN] Ein Bearer-Token, gesendet im Header Authorization.
        [ANTHROPIC_CUSTOM_HEADERS] Zusätzliche Header für jede Anfrage, einer pro Zeile, als Name: Wert.
        [ANTHROPIC_MODEL] Das Modell für Sitzungen, in denen du keines wählst.
        [ANTHROPIC_DEFAULT_OPUS_MODEL] Die Modell-ID, für die „opus“ steht.
        [ANTHROPIC_DEFAULT_SONNET_MODEL] Die Modell-ID, für die „sonnet“ steht.
        [ANTHROPIC_DEFAULT_HAIKU_MODEL] Die Modell-ID, für die „haiku“ steht.
        [CLAUDE_CODE_AUTO_MODE_SERVER] 0 bittet den Server nie um Prüfungen, sodass jede Prüfung berechnet wird. Vorübergehend: Claude Code wird diese Variable abschaffen.
        [CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS] 1 lässt Beta-Header und -Felder weg. Das schaltet auch Serverprüfungen ab, sodass jede Prüfung berechnet wird.
        [CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC] 1 schaltet Updates, Telemetrie und Fehlerberichte von Claude Code ab.
        [CLAUDE_CODE_API_KEY_HELPER_TTL_MS] Wie viele Millisekunden Zugangsdaten aus einem Befehl verwendet werden.
        [CLAUDE_CONFIG_DIR] Der Ordner mit Einstellungen und Verläufen von Claude Code anstelle von ~/.claude.
        [API_TIMEOUT_MS] Wie viele Millisekunden eine Anfrage dauern darf.
        [HTTPS_PROXY] Ein Proxy für die Anfragen, etwa http://proxy.example.com:3128.
        [HTTP_PROXY] Der Proxy für den Fall, dass HTTPS_PROXY nicht gesetzt ist.
        [NO_PROXY] Hosts, die ohne Proxy erreicht werden, durch Kommas getrennt.
        [NODE_EXTRA_CA_CERTS] Eine PEM-Datei mit weiteren vertrauenswürdigen Zertifikaten, etwa denen deiner Firma.
        [CLAUDE_CODE_CLIENT_CERT] Eine PEM-Datei mit deinem Client-Zertifikat.
        [CLAUDE_CODE_CLIENT_KEY] Eine PEM-Datei mit dem Schlüssel deines Client-Zertifikats.
        [CLAUDE_CODE_USE_BEDROCK] 1 verwendet Amazon Bedrock.
        [CLAUDE_CODE_USE_VERTEX] 1 verwendet Google Vertex AI.
        [CLAUDE_CODE_USE_FOUNDRY] 1 verwendet Microsoft Foundry.
        [AWS_REGION] Die Region für Bedrock.
        [AWS_PROFILE] Das AWS-Profil für die Anmeldung bei Bedrock.
        [ANTHROPIC_VERTEX_PROJECT_ID] Das Google-Cloud-Projekt für Vertex.
        [CLOUD_ML_REGION] Die Region für Vertex.
       *[ANTHROPIC_FOUNDRY_RESOURCE] Die Azure-Ressource für Foundry, falls es keine Basis-URL gibt.
    }
settings-general-steps = Schritte im Verlauf
settings-general-steps-folded = Übliches einklappen
settings-general-steps-all = Jeden Schritt zeigen
settings-general-titles = Sitzungstitel
settings-general-titles-generated = Von Claude, eine kleine Anfrage
settings-general-titles-first-message = Deine erste Nachricht
settings-general-editor = Editor
settings-general-editor-default = $VISUAL, $EDITOR
settings-locked = Von deinem Admin festgelegt in { $path }
settings-consents-forbidden = Deine Organisation erlaubt keine kostenpflichtigen Prüfungen, daher gibt es nichts zu bestätigen.
settings-profiles-share = Ohne Geheimnisse teilen
settings-profiles-import = Profil importieren
settings-share-title = „{ $name }“ teilen
settings-share-action = Datei speichern
settings-share-about = Die Datei enthält den Anbieter, den Host, das Modell und die Namen der Header und Variablen. Deine Zugangsdaten und die Werte in deinem Schlüsselbund bleiben draußen.
settings-share-tick = Hake jeden Wert an, der kein Geheimnis enthält. Wer die Datei importiert, wird nach den übrigen gefragt.
settings-share-place =
    { $place ->
        [base_url] Ganze Basis-URL:
        [command] Token-Befehl:
        [header] Header { $name }:
       *[variable] Variable { $name }:
    }
settings-profiles-own-credential = Eigene Zugangsdaten eintragen
settings-import-title = Dieses Profil importieren?
settings-import-action = Importieren
settings-import-host =
    { $credential ->
        [none] Seine Sitzungen senden deine Prompts, deinen Code und deine eigene Claude-Anmeldung an `{ $host }`.
       *[other] Seine Sitzungen senden deine Prompts, deinen Code und die Zugangsdaten an `{ $host }`.
    } Importiere es nur von jemandem, dem du vertraust.
settings-import-own-secret = In der Datei fehlt dieser Wert. Gib deinen eigenen ein.
settings-import-url = Basis-URL
settings-import-left-out = In der Datei fehlt ein Teil. Setze ihn an die Stelle von „…“.
settings-import-command = Es führt diesen Befehl auf deinem Rechner aus
settings-import-headers = Es fügt diese Header hinzu
settings-import-variables = Es setzt diese Variablen, die ändern können, was ausgeführt wird

## Rewind

rewind-dialog-title = Zurücksetzen
rewind-dialog-edit = Bearbeiten und neu senden
rewind-dialog-empty = Es gibt keine Nachricht, zu der es zurückgehen könnte.
rewind-dialog-can-undo = Um Nachrichten zurückzuholen, wähle im Menü der Sitzung „Letztes Zurücksetzen rückgängig machen“.
rewind-dialog-message = Bis vor diese Nachricht
rewind-dialog-what = Was zurückgeht
rewind-dialog-way =
    { $way ->
        [both] Gespräch und Dateien
        [conversation] Gespräch
        [files] Dateien
       *[fork] Ein Abzweig von hier
    }
rewind-dialog-effect =
    { $way ->
        [both] Gespräch und Dateien kehren zum Stand vor dieser Nachricht zurück. Du bekommst die Nachricht zum Bearbeiten zurück.
        [conversation] Du bekommst die Nachricht zum Bearbeiten zurück. Dateien bleiben, wie sie sind.
        [files] Claude weiß weiterhin alles, was gesagt wurde.
       *[fork] Eine neue Sitzung macht dort weiter. Diese bleibt, wie sie ist.
    }
rewind-dialog-action =
    { $way ->
        [both] Beides zurücksetzen
        [conversation] Zurücksetzen und bearbeiten
        [files] Dateien zurücksetzen
       *[fork] Abzweigen
    }
rewind-dialog-files =
    { $count ->
        [0] Es gibt keine Datei zum Zurücksetzen.
        [one] Auch { $count } Datei lässt sich zurücksetzen.
       *[other] Auch { $count } Dateien lassen sich zurücksetzen.
    }
rewind-files = Diese Dateien kehren zum Stand vor dieser Nachricht zurück:
rewind-conflicts = Diese Dateien hast auch du geändert, oder möglicherweise du. Wähle aus, welche trotzdem zurückgesetzt werden sollen:
rewind-all = Alle { $count } Dateien
rewind-more = und { $count } weitere
rewind-effect =
    { $effect ->
        [revert] wird zurückgesetzt
        [recreate] kommt zurück
        [remove] wird gelöscht
       *[kept] bleibt, wie sie ist
    }
rewind-unrestorable = Diese haben sich geändert und lassen sich nicht zurücksetzen:
rewind-reason =
    { $reason ->
        [ignored] von git ignoriert
        [too_large] größer als 16 MiB
        [no_room] kein Platz für eine Kopie
        [repository] ein Repository oder Worktree
       *[unreadable] nicht lesbar
    }
rewind-gaps = Für einige dieser Nachrichten gibt es keinen Prüfpunkt. Was danach geändert wurde, bleibt.
rewind-head-moved = Inzwischen ist ein anderer Commit ausgecheckt. Das Zurücksetzen stellt die Dateien wieder her, lässt aber Commits und Branches, wie sie sind.
rewind-scope = Was Befehle an ignorierten Dateien oder außerhalb des Repositorys geändert haben, lässt sich nicht zurücksetzen.
rewind-by-claude = Vor dieser Nachricht gibt es keinen Prüfpunkt. Dateien, die nur Befehle geändert haben, bleiben daher, wie sie sind.
rewind-dialog-no-files = Dateien lassen sich nicht hierher zurücksetzen.

## Permissions and MCP servers

permissions-title = Berechtigungen
permissions-loading = Claude Code wird gefragt …
permissions-empty = Es gilt keine Regel. „Immer erlauben“ fügt eine hinzu, ebenso die Einstellungsdateien von Claude Code.
permissions-behavior =
    { $behavior ->
        [deny] Nie
        [ask] Immer fragen
       *[allow] Ohne Frage erlaubt
    }
permissions-source =
    { $source ->
        [userSettings] deine Einstellungen
        [projectSettings] Einstellungen des Projekts
        [localSettings] deine Einstellungen für dieses Projekt
        [policySettings] Richtlinie deiner Firma
        [session] diese Sitzung
        [command] ein Befehl oder Skill
       *[other] { $source }
    }
permissions-folders = Weitere Ordner, in denen Claude arbeiten darf
permissions-remove = { $rule } entfernen
permissions-remove-session = Alle Regeln dieser Sitzung durch einen Neustart von Claude Code entfernen
mcp-empty = Diese Sitzung hat keinen MCP-Server. Füge im Terminal mit „claude mcp add“ einen hinzu.
mcp-reconnect = Neu verbinden
mcp-address = Die Adresse, bei der dein Browser gelandet ist
mcp-address-hint = Melde dich im Browser an. Lädt seine letzte Seite nicht, füge ihre Adresse hier ein und drücke Enter.
sign-in = Anmelden

## Terminal pane

terminal-title =
    { $kind ->
        [editor] Editor
        [sign_in] Bei Claude Code anmelden
       *[shell] Terminal
    }
terminal-hide = Terminal ausblenden
terminal-ended = Mit Code { $code } beendet
terminal-own-screen = Das ist die eigene Ansicht von Claude Code. Sie ist von dieser Sitzung getrennt. Schließe sie, wenn du fertig bist.

## Review
## Messages that end in -message go to Claude.

resize =
    { $name ->
        [sidebar] Breite der Sitzungsliste
        [status] Breite des Statusbereichs
        [terminal] Höhe des Terminals
       *[review] Breite der Änderungen
    }
review-scopes = Was durchgesehen wird
review-scope =
    { $scope ->
        [last_turn] Letzter Durchgang
        [uncommitted] Nicht committet
       *[branch] Branch
    }
review-against = gegen { $base }
review-empty =
    { $scope ->
        [last_turn] Der letzte Durchgang hat keine Datei geändert
        [unknown] Noch sind von keinem Durchgang Änderungen bekannt
        [uncommitted] Keine Änderungen ohne Commit
       *[branch] Dieser Branch hat keine eigenen Änderungen
    }
review-files = Geänderte Dateien
review-file-count =
    { $count ->
        [one] { $count } Datei
       *[other] { $count } Dateien
    }
review-diffs = Änderungen an allen Dateien
review-part =
    { $part ->
        [staged] Vorgemerkt ({ $count })
       *[unstaged] Nicht vorgemerkt ({ $count })
    }
review-all =
    { $action ->
        [stage] Alle vormerken
       *[unstage] Alle herausnehmen
    }
review-file-action =
    { $action ->
        [stage] Vormerken
        [unstage] Herausnehmen
       *[discard] Verwerfen
    }
review-hunk-action =
    { $action ->
        [stage] Block vormerken
        [unstage] Block herausnehmen
       *[discard] Block verwerfen
    }
review-undo = Verwerfen rückgängig machen
review-viewed = Gesehen
review-split = Nebeneinander
review-close = Änderungen schließen
review-busy = Git läuft …
review-image =
    { $side ->
        [before] Vorher
       *[after] Nachher
    }
review-mode-change = Modus: { $before } → { $after }
review-mode =
    { $mode ->
        [executable] ausführbare Datei
        [link] symbolischer Link
        [submodule] Submodul
       *[file] gewöhnliche Datei
    }
review-comment-on = Kommentar zu { $place }
review-add-comment = Kommentar hinzufügen
review-remove-comment = Kommentar entfernen
review-range-hint = Halte Umschalt und klicke, um einen Bereich zu wählen.
review-open-line = Im Editor öffnen
review-message = Bitte geh auf diese Kommentare aus der Durchsicht ein.
review-commit-message = Commit-Nachricht
review-commit =
    { $count ->
        [0] Committen
        [one] { $count } Datei committen
       *[other] { $count } Dateien committen
    }
review-committed = Commit erstellt
review-markers-title = Konfliktmarkierungen committen?
review-markers-commit = Trotzdem committen
review-push =
    { $count ->
        [0] Pushen
        [one] { $count } Commit pushen
       *[other] { $count } Commits pushen
    }
review-pushed = Gepusht
review-committed-and-pushed = Committet und gepusht
review-commit-and-push = Committen und pushen
review-draft-message = Nachricht entwerfen
pull-create = Pull Request erstellen
pull-open-form = Im Browser erstellen
pull-push-first = Pushe zuerst den Branch. Danach lässt sich sein Pull Request im Browser erstellen.
pull-create-now = Erstellen
pull-push-and-create = Pushen und erstellen
pull-title = Titel
pull-text = Beschreibung
pull-repository = In das Repository
pull-base = In den Branch
pull-draft-again = Neu entwerfen
pull-drafting = Claude schreibt einen Entwurf…
pull-named = Pull Request { $number }
pull-refresh = Neu laden (zuletzt gelesen: { $time })
pull-not-current = Vielleicht veraltet
pull-closed = Geschlossen
pull-is-draft = Entwurf
pull-checks-failed =
    { $count ->
        [one] { $count } Check fehlgeschlagen
       *[other] { $count } Checks fehlgeschlagen
    }
pull-checks-pending =
    { $count ->
        [one] { $count } Check läuft
       *[other] { $count } Checks laufen
    }
pull-checks-passed =
    { $count ->
        [one] { $count } Check bestanden
       *[other] { $count } Checks bestanden
    }
pull-check =
    { $state ->
        [failed] Fehlgeschlagen
        [pending] Läuft
        [passed] Bestanden
       *[skipped] Zählt nicht
    }
pull-all-checks = Alle Checks
pull-unresolved = { $count } offen
pull-conflicts = Konflikte mit { $base }
pull-behind = Hinter { $base }
pull-base-moved = { $base } hat Commits, die diesem Branch fehlen
pull-review =
    { $review ->
        [approved] Freigegeben
        [changes_requested] Änderungen verlangt
       *[required] Braucht ein Review
    }
pull-comments =
    { $count ->
        [one] { $count } Kommentar
       *[other] { $count } Kommentare
    }
pull-fix-check = Von Claude beheben lassen
pull-update = Von Claude aktualisieren lassen
pull-address =
    { $count ->
        [one] { $count } Kommentar an Claude senden
       *[other] { $count } Kommentare an Claude senden
    }
pull-handed-over = An Claude gesendet
pull-merge = Mergen und archivieren
pull-merge-anyway = Trotz der Checks mergen
pull-merge-discard =
    { $state ->
        [merged] Arbeit verwerfen und archivieren
       *[other] Mergen und Arbeit verwerfen
    }
pull-merge-title = { $number } in { $base } mergen?
pull-merge-about = Das mergt { $branch } im Stand von Commit { $commit }. Sobald der Merge bestätigt ist, wird die Sitzung archiviert.
pull-archive = Sitzung archivieren
pull-archive-title = Diese Sitzung archivieren?
pull-looking = Der Pull Request wird gelesen…
pull-moved = Der Pull Request hat sich geändert, seit du ihn gesehen hast. Schließe das hier und sieh ihn dir noch einmal an.
pull-unseen-commits = Er hat Commits, die diesem Checkout fehlen, daher hat das Review sie nicht gezeigt.
pull-method-label = Art des Merges
pull-method =
    { $method ->
        [squash] Zu einem Commit zusammenfassen
        [rebase] Rebase
       *[merge] Commits behalten
    }
pull-nothing-lost = Alles ist committet, und der Pull Request hat jeden Commit.
pull-keeps-worktree = Der Worktree bleibt. { $cause }
pull-merge-end =
    { $end ->
        [queued] Der Merge steht in der Warteschlange. Der Worktree bleibt, bis er erledigt ist.
       *[archived] Gemergt und archiviert
    }
review-branch-actions = Aktionen für den Branch { $branch }
review-rename = Branch umbenennen
review-merge = In { $base } mergen
review-merge-about = Das mergt die Commits von { $branch } in { $base }, mit deinen Hooks. Arbeit ohne Commit bleibt zurück. Bei einem Konflikt ändert sich nichts.
review-merge-now = Mergen
review-merged = In { $base } gemergt
review-nothing-to-merge = Nichts wurde gemergt: { $base } hat schon alle Commits dieses Branches
review-conflict-title = Die Branches haben Konflikte
review-conflict = Es wurde nichts gemergt. Claude kann { $base } in diesen Worktree mergen und diese Dateien auflösen. Merge danach erneut.
review-conflict-message = Merge den Branch { $base } in diesen Branch, löse die Konflikte und committe den Merge.
review-hand-over = An Claude übergeben
review-to-message = In deine Nachricht übernehmen
review-under-way =
    { $operation ->
        [rebase] Ein Rebase läuft.
        [merge] Ein Merge läuft.
        [cherry_pick] Ein Cherry-Pick läuft.
        [am] Mit git am werden gerade Patches angewendet.
       *[revert] Ein Revert läuft.
    }
review-conflicts-left =
    { $count ->
        [one] Löse den Konflikt in { $count } Datei und merke sie vor.
       *[other] Löse die Konflikte in { $count } Dateien und merke sie vor.
    }
review-finish =
    { $operation ->
        [rebase] Rebase fortsetzen
        [merge] Merge abschließen
        [cherry_pick] Cherry-Pick fortsetzen
        [am] git am fortsetzen
       *[revert] Revert fortsetzen
    }
review-abort =
    { $operation ->
        [rebase] Rebase verwerfen
        [merge] Merge verwerfen
        [cherry_pick] Cherry-Pick verwerfen
        [am] git am verwerfen
       *[revert] Revert verwerfen
    }
review-abort-about = Git setzt den Branch und seine Dateien auf den Stand davor zurück. Deine gelösten Konflikte und alles seither Vorgemerkte gehen verloren; das lässt sich nicht rückgängig machen.
review-under-way-message = Hier läuft ein git { $operation }. Löse seine Konflikte und schließe ihn ab.
budget-title = Budget beim Gateway
budget-spent = { $spent } von { $whole } verbraucht.
budget-near = Dein Budget beim Gateway geht zur Neige.
budget-ended = Dein Budget beim Gateway ist aufgebraucht.

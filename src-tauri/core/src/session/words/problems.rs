//! What can go wrong in a session, each with its next step.

use std::io;
use std::path::Path;

use crate::agent::{ApiError, ApiErrorKind, LINE_LIMIT};
use crate::gate::NO_VERDICTS_IN_A_ROW;
use crate::protocol::OffSwitch;
use crate::{Problem, Text, problem};

pub fn folder_missing(folder: &Path) -> Problem {
    let folder = folder.display();
    problem!(
        "folder_missing",
        "The folder {folder} does not exist. Restore it, or open another folder.",
        "Den Ordner {folder} gibt es nicht. Stell ihn wieder her oder öffne einen anderen Ordner."
    )
}

pub fn untrusted(folder: &Path) -> Problem {
    let folder = folder.display();
    problem!(
        "folder_untrusted",
        "{folder} is not a trusted folder, so nothing was started. Its settings could run commands and redirect your credential. If you trust it, run this again with --trust.",
        "{folder} ist kein vertrauenswürdiger Ordner, daher wurde nichts gestartet. Seine Einstellungen könnten Befehle ausführen und deine Zugangsdaten umleiten. Wenn du ihm vertraust, wiederhole den Aufruf mit --trust."
    )
}

pub fn in_use() -> Problem {
    problem!(
        "session_in_use",
        "Another Holdpoint is driving this session. Wait until it has finished, or fork the session.",
        "Ein anderes Holdpoint steuert diese Sitzung. Warte, bis es fertig ist, oder zweige die Sitzung ab."
    )
}

pub fn cannot_start(program: &Path, error: &io::Error) -> Problem {
    let program = program.display();
    problem!(
        "claude_not_started",
        "Claude Code at {program} could not be started ({error}). Check its path in the settings, or install it again.",
        "Claude Code unter {program} ließ sich nicht starten ({error}). Prüfe den Pfad in den Einstellungen oder installiere es neu."
    )
}

pub fn crashed(status: &str, stderr: &str) -> Problem {
    let cause = if stderr.is_empty() { status.to_owned() } else { format!("{status}: {stderr}") };
    problem!(
        "claude_crashed",
        "Claude Code ended unexpectedly ({cause}). Send a message to start it again; the session keeps its context.",
        "Claude Code wurde unerwartet beendet ({cause}). Sende eine Nachricht, um es neu zu starten; die Sitzung behält ihren Kontext."
    )
}

pub fn unresponsive() -> Problem {
    problem!(
        "claude_unresponsive",
        "Claude Code did not answer, so it was ended. Send a message to start it again.",
        "Claude Code hat nicht geantwortet und wurde beendet. Sende eine Nachricht, um es neu zu starten."
    )
}

pub fn garbled_vital() -> Problem {
    problem!(
        "protocol_garbled",
        "Claude Code wrote a malformed line that the turn depends on, so the turn was stopped. Send a message to go on; if it happens again, update Claude Code and Holdpoint.",
        "Claude Code schrieb eine fehlerhafte Zeile, von der der Durchgang abhängt; er wurde gestoppt. Sende eine Nachricht, um weiterzumachen; passiert es wieder, aktualisiere Claude Code und Holdpoint."
    )
}

pub fn line_too_long() -> Problem {
    let limit = LINE_LIMIT >> 20;
    problem!(
        "protocol_line_too_long",
        "Claude Code wrote a line of more than {limit} MiB, so the turn was stopped. Ask for less output at once.",
        "Claude Code schrieb eine Zeile von mehr als {limit} MiB; der Durchgang wurde gestoppt. Bitte um weniger Ausgabe auf einmal."
    )
}

pub fn hook_refused() -> Problem {
    problem!(
        "hook_refused",
        "Claude Code did not accept the hook that lets Holdpoint hold actions, so it was ended. Update Holdpoint, or use a tested version of Claude Code.",
        "Claude Code hat den Hook nicht angenommen, mit dem Holdpoint Aktionen anhält, und wurde beendet. Aktualisiere Holdpoint oder nutze eine getestete Version von Claude Code."
    )
}

pub fn ran_unchecked(tool: &str) -> Problem {
    problem!(
        "gate_bypassed",
        "{tool} ran without passing Holdpoint's gate, so the turn was stopped. This Claude Code may work differently from the tested ones: update Holdpoint, or leave auto mode.",
        "{tool} lief, ohne Holdpoints Schranke zu passieren; der Durchgang wurde gestoppt. Dieses Claude Code arbeitet vielleicht anders als die getesteten: Aktualisiere Holdpoint oder verlass den Auto-Modus."
    )
}

pub fn refused(error: &str) -> Problem {
    problem!("claude_refused", "Claude Code refused: {error}", "Claude Code hat abgelehnt: {error}")
}

pub fn turn_failed(errors: &str) -> Problem {
    problem!(
        "turn_failed",
        "The turn failed: {errors}. Send a message to go on.",
        "Der Durchgang schlug fehl: {errors}. Sende eine Nachricht, um weiterzumachen."
    )
}

pub fn unauthorized(words: &str) -> Problem {
    problem!(
        "unauthorized",
        "The API refused the credential ({words}). Check the key or token in the settings, then send your message again.",
        "Die API hat die Zugangsdaten abgelehnt ({words}). Prüfe Schlüssel oder Token in den Einstellungen und sende deine Nachricht erneut."
    )
}

pub fn api_error(ApiError { kind, text }: &ApiError, gateway: Option<&str>) -> Problem {
    let host = gateway.unwrap_or("the API");
    match kind {
        ApiErrorKind::SignedOut => problem!(
            "signed_out",
            "Claude Code is not signed in. Run “claude” in a terminal and sign in with /login, or add a key in the settings. Then send your message again.",
            "Claude Code ist nicht angemeldet. Starte „claude“ im Terminal und melde dich mit /login an, oder trag einen Schlüssel in den Einstellungen ein. Sende dann deine Nachricht erneut."
        ),
        ApiErrorKind::Unauthorized => unauthorized(text),
        ApiErrorKind::Connection => problem!(
            "api_unreachable",
            "The connection to {host} failed ({text}). Check the network, the base URL and any proxy.",
            "Die Verbindung schlug fehl ({text}). Prüfe das Netz, die Basis-URL und etwaige Proxys."
        ),
        ApiErrorKind::Refusal => problem!("model_refused", "{text}", "{text}"),
        ApiErrorKind::Other => problem!(
            "api_error",
            "The request failed ({text}). Send your message again, or check the gateway.",
            "Die Anfrage schlug fehl ({text}). Sende deine Nachricht erneut oder prüfe das Gateway."
        ),
    }
}

pub fn too_many_without_verdict() -> Problem {
    problem!(
        "no_verdicts",
        "{NO_VERDICTS_IN_A_ROW} actions in a row got no verdict, so the turn was stopped. Check the gateway, go on with billed checks, or leave auto mode.",
        "{NO_VERDICTS_IN_A_ROW} Aktionen in Folge erhielten kein Urteil; der Durchgang wurde gestoppt. Prüfe das Gateway, mach mit berechneten Prüfungen weiter oder verlass den Auto-Modus."
    )
}

pub fn daily_limit(limit: u32, gateway: Option<&str>) -> Problem {
    let gateway = gateway.unwrap_or_default();
    problem!(
        "daily_limit",
        "Today's limit of {limit} billed checks for {gateway} is reached, so the turn was stopped. Raise dailyCheckLimits in the config, or wait until tomorrow.",
        "Das heutige Limit von {limit} berechneten Prüfungen für {gateway} ist erreicht; der Durchgang wurde gestoppt. Erhöhe dailyCheckLimits in der Konfiguration oder warte bis morgen."
    )
}

pub fn classifier_gone() -> Problem {
    problem!(
        "classifier_gone",
        "Claude Code has no classifier of its own any more, and the server's checks do not reach this session, so the turn was stopped. Approve each action in the window, or set \"fallbackClassifier\": \"built-in\" in the config.",
        "Claude Code hat keinen eigenen Klassifikator mehr, und die Serverprüfungen erreichen diese Sitzung nicht; der Durchgang wurde gestoppt. Gib jede Aktion im Fenster frei oder setze \"fallbackClassifier\": \"built-in\" in der Konfiguration."
    )
}

pub fn busy() -> Problem {
    problem!(
        "session_busy",
        "The session is at work. Stop it, or wait until it has finished.",
        "Die Sitzung arbeitet gerade. Stoppe sie oder warte, bis sie fertig ist."
    )
}

pub fn notice_open() -> Problem {
    problem!("notice_open", "Answer the notice first.", "Beantworte zuerst den Hinweis.")
}

pub fn ask_gone() -> Problem {
    problem!(
        "ask_gone",
        "That is no longer waiting for an answer, so yours changed nothing.",
        "Das wartet nicht mehr auf eine Antwort; deine hat nichts geändert."
    )
}

pub fn wrong_answer() -> Problem {
    problem!(
        "wrong_answer",
        "That answer is not available here. Choose another.",
        "Diese Antwort ist hier nicht möglich. Wähle eine andere."
    )
}

pub fn not_running() -> Problem {
    problem!(
        "session_not_running",
        "Claude Code is not running in this session. Its transcript says why.",
        "Claude Code läuft in dieser Sitzung nicht. Der Verlauf nennt den Grund."
    )
}

pub fn panicked() -> Problem {
    problem!(
        "session_panicked",
        "A fault in Holdpoint stopped this session, and Claude Code was ended. Send a message to go on. Please report this, with Holdpoint's log.",
        "Ein Fehler in Holdpoint hat diese Sitzung gestoppt, und Claude Code wurde beendet. Sende eine Nachricht, um weiterzumachen. Bitte melde das, mit Holdpoints Protokoll."
    )
}

/// `work` counts background tasks and schedules.
pub fn restart_needed(work: u32) -> Problem {
    problem!(
        "server_checks_blocked",
        "Free checks need a restart of Claude Code, which ends this session's background tasks and schedules ({work}). Nothing is billed unasked until then.",
        "Kostenlose Prüfungen brauchen einen Neustart von Claude Code, der die Hintergrundaufgaben und Zeitpläne dieser Sitzung beendet ({work}). Bis dahin wird nichts ungefragt berechnet."
    )
}

pub fn not_to_ask(gateway: &str, work: u32) -> Problem {
    if work == 0 {
        return problem!(
            "server_checks_blocked",
            "You chose to stop asking {gateway} for free checks. Its checks stay billed until you undo that.",
            "Du hast gewählt, {gateway} nicht mehr um kostenlose Prüfungen zu bitten. Die Prüfungen werden berechnet, bis du das zurücknimmst."
        );
    }
    problem!(
        "server_checks_blocked",
        "You chose to stop asking {gateway} for free checks. Undoing that restarts Claude Code, which ends this session's background tasks and schedules ({work}).",
        "Du hast gewählt, {gateway} nicht mehr um kostenlose Prüfungen zu bitten. Die Rücknahme startet Claude Code neu und beendet die Hintergrundaufgaben und Zeitpläne dieser Sitzung ({work})."
    )
}

pub fn turned_off(OffSwitch { setting, source: Text { en, de } }: &OffSwitch) -> Problem {
    problem!(
        "server_checks_off",
        "{setting} in {en} turns server checks off. Remove it there.",
        "{setting} in {de} schaltet Serverprüfungen ab. Entferne es dort."
    )
}

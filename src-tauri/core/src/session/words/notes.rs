//! Notes in the transcript, and desktop notifications.

use crate::gate::Doubt;
use crate::protocol::{About, Consent, NoticeCause};
use crate::{Text, text};

/// The notice, for when nobody can be asked.
pub fn fallback_warning(gateway: Option<&str>) -> String {
    let effect = "Auto mode keeps working, but its classifier requests now count as token usage.";
    match gateway {
        Some(gateway) => format!(
            "The server's free auto mode checks do not reach this session through {gateway}. {effect} Ask the \
             gateway's admin or vendor to forward request headers and body fields as they are (safeguards \
             included), to return replies and stream events with every key (safeguard_results included), and to \
             leave tool-use ids alone. New sessions then use server checks again. `holdpoint doctor` finds the fault."
        ),
        None => format!(
            "The server's free auto mode checks do not reach this session. {effect} A proxy may be in the path, or \
             server checks have not reached this platform, region or credential yet. Support or your admin can \
             confirm which, and Claude Code's /feedback reports it."
        ),
    }
}

pub fn classifier_ends(date: Option<&str>) -> Text {
    let (on, am) = date.map_or_else(Default::default, |date| (format!(" on {date}"), format!(" am {date}")));
    text!(
        "Claude Code announces that its own classifier and CLAUDE_CODE_AUTO_MODE_SERVER=0 end{on}. Without server checks you can then approve each action yourself, or use Holdpoint's built-in classifier.",
        "Claude Code kündigt an, dass sein eigener Klassifikator und CLAUDE_CODE_AUTO_MODE_SERVER=0{am} enden. Ohne Serverprüfungen kannst du dann jede Aktion selbst freigeben oder Holdpoints eingebauten Klassifikator nutzen."
    )
}

pub fn continued(consent: Consent) -> Text {
    match consent {
        Consent::Person => text!(
            "You continued: from here on, this session's checks are billed.",
            "Du hast fortgesetzt: Ab hier werden die Prüfungen dieser Sitzung berechnet."
        ),
        Consent::Acknowledged => text!(
            "From here on, this session's checks are billed. You acknowledged this gateway within the last 24 hours.",
            "Ab hier werden die Prüfungen dieser Sitzung berechnet. Du hast dieses Gateway in den letzten 24 Stunden bestätigt."
        ),
        Consent::Plan => text!(
            "From here on, this session uses the fallback classifier, under your plan.",
            "Ab hier nutzt diese Sitzung den Ersatz-Klassifikator, im Rahmen deines Tarifs."
        ),
        Consent::Unattended => text!(
            "From here on, this session's checks are billed. With nobody to ask, the notice was printed.",
            "Ab hier werden die Prüfungen dieser Sitzung berechnet. Da niemand zu fragen war, wurde der Hinweis ausgegeben."
        ),
    }
}

pub fn doubt(doubt: Doubt) -> Text {
    match doubt {
        Doubt::Subagent => text!(
            "A subagent wants this, and the server's checks are not known to reach this session.",
            "Ein Subagent möchte das, und es ist nicht sicher, dass die Serverprüfungen diese Sitzung erreichen."
        ),
        Doubt::NotAsked => text!(
            "The permission mode changed while this action was on its way.",
            "Der Berechtigungsmodus wechselte, während diese Aktion unterwegs war."
        ),
        Doubt::Rewritten => text!(
            "One of your hooks changed this action after its free check, and another check would be billed.",
            "Einer deiner Hooks hat diese Aktion nach ihrer kostenlosen Prüfung geändert; eine weitere wäre kostenpflichtig."
        ),
        Doubt::TooManyBlocks => text!(
            "The built-in classifier has blocked several actions, so this one is yours to decide.",
            "Der eingebaute Klassifikator hat mehrere Aktionen blockiert, daher entscheidest du über diese."
        ),
        Doubt::TooLarge => text!(
            "This action is too large to send to the built-in classifier.",
            "Diese Aktion ist zu groß für den eingebauten Klassifikator."
        ),
    }
}

pub fn cancelled() -> Text {
    text!(
        "Cancelled. The action did not run and its check was not billed.",
        "Abgebrochen. Die Aktion lief nicht, und ihre Prüfung wurde nicht berechnet."
    )
}

pub fn interrupted() -> Text {
    text!("You stopped the turn.", "Du hast den Durchgang gestoppt.")
}

pub fn cleared() -> Text {
    text!(
        "The context was cleared. The model no longer knows what is above.",
        "Der Kontext wurde geleert. Das Modell kennt das Vorherige nicht mehr."
    )
}

pub fn context_lost() -> Text {
    text!(
        "Claude Code no longer has this session's transcript, so the model starts without what is above.",
        "Claude Code hat den Verlauf dieser Sitzung nicht mehr, daher beginnt das Modell ohne das Vorherige."
    )
}

pub fn cut_off() -> Text {
    text!(
        "Holdpoint ended during this turn, so it stops short here. Send a message to go on.",
        "Holdpoint wurde während dieses Durchgangs beendet, daher bricht er hier ab. Sende eine Nachricht, um weiterzumachen."
    )
}

pub fn background_work_ended(tasks: &[&str], schedules: u32) -> Vec<Text> {
    let names = tasks.join(", ");
    let of_tasks = text!(
        "These background tasks ended with Claude Code's process: {names}",
        "Diese Hintergrundaufgaben endeten mit dem Prozess von Claude Code: {names}"
    );
    let of_schedules = text!(
        "What was scheduled for later ended with Claude Code's process. Ask for it again if you still want it.",
        "Was für später geplant war, endete mit dem Prozess von Claude Code. Bitte erneut darum, wenn du es noch brauchst."
    );
    (!tasks.is_empty())
        .then_some(of_tasks)
        .into_iter()
        .chain((schedules > 0).then_some(of_schedules))
        .collect()
}

pub fn retracted() -> Text {
    text!("Claude Code took this reply back.", "Claude Code hat diese Antwort zurückgenommen.")
}

pub fn settings_not_loaded(faults: &str) -> Text {
    text!(
        "These settings did not load, so nothing in them is in effect, including hooks and permission rules:\n{faults}",
        "Diese Einstellungen wurden nicht geladen, daher gilt nichts davon, auch keine Hooks und Berechtigungsregeln:\n{faults}"
    )
}

pub fn writes_lost() -> Text {
    text!(
        "The disk is full, so Claude Code could not save its transcript or its settings.",
        "Der Datenträger ist voll, daher konnte Claude Code seinen Verlauf oder seine Einstellungen nicht speichern."
    )
}

pub fn garbled() -> Text {
    text!(
        "Claude Code wrote a malformed line, which was skipped. If claudePath is a wrapper, make sure that it prints nothing itself.",
        "Claude Code schrieb eine fehlerhafte Zeile, die übersprungen wurde. Ist claudePath ein Wrapper, darf er selbst nichts ausgeben."
    )
}

pub fn unknown_message(kind: &str) -> Text {
    text!(
        "Claude Code sent a message of the unknown type “{kind}”, which was skipped. If something is missing here, update Holdpoint.",
        "Claude Code sandte eine Nachricht des unbekannten Typs „{kind}“, die übersprungen wurde. Fehlt hier etwas, aktualisiere Holdpoint."
    )
}

pub fn unknown_request(kind: &str) -> Text {
    text!(
        "Claude Code asked for “{kind}”, which Holdpoint cannot show, so it was declined. Use “Continue in terminal” for this step.",
        "Claude Code bat um „{kind}“, was Holdpoint nicht anzeigen kann; es wurde abgelehnt. Nutze für diesen Schritt „Im Terminal fortsetzen“."
    )
}

pub fn held() -> Text {
    text!("An action is held for you", "Eine Aktion wartet auf dich")
}

pub fn why_held(cause: NoticeCause, session: &str, gateway: Option<&str>) -> Text {
    match (cause, gateway) {
        (NoticeCause::Fallback, Some(gateway)) => text!(
            "{session}\nThe server's checks do not come through {gateway}. Continuing is billed.",
            "{session}\nDie Serverprüfungen kommen nicht durch {gateway}. Fortsetzen wird berechnet."
        ),
        (NoticeCause::Fallback, None) => text!(
            "{session}\nThe server's checks do not reach this session. Continuing is billed.",
            "{session}\nDie Serverprüfungen erreichen diese Sitzung nicht. Fortsetzen wird berechnet."
        ),
        (NoticeCause::DailyLimit { limit }, _) => text!(
            "{session}\nToday's limit of {limit} billed checks is reached.",
            "{session}\nDas heutige Limit von {limit} berechneten Prüfungen ist erreicht."
        ),
        (NoticeCause::RestartNeeded, _) => text!(
            "{session}\nFree checks need a restart, which ends its background work.",
            "{session}\nKostenlose Prüfungen brauchen einen Neustart, der die Hintergrundarbeit beendet."
        ),
        (NoticeCause::Review, _) => text!(
            "{session}\nThe check of a subagent's work would be billed.",
            "{session}\nDie Prüfung der Arbeit eines Subagenten wäre kostenpflichtig."
        ),
        (NoticeCause::ClassifierGone, _) => text!(
            "{session}\nClaude Code has no classifier left to check it.",
            "{session}\nClaude Code hat keinen Klassifikator mehr, der sie prüft."
        ),
    }
}

pub fn needs_you(about: &About) -> Text {
    match about {
        About::Questions { .. } => text!("A question for you", "Eine Frage an dich"),
        About::Plan { .. } => text!("A plan to review", "Ein Plan zur Durchsicht"),
        _ => text!("An action needs your approval", "Eine Aktion braucht deine Freigabe"),
    }
}

pub fn finished() -> Text {
    text!("Finished", "Fertig")
}

pub fn stopped() -> Text {
    text!("Stopped with an error", "Mit einem Fehler gestoppt")
}

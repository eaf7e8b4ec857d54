//! Notes in the transcript, and desktop notifications.

use holdpoint_gate::Doubt;
use holdpoint_protocol::{About, ConsentBy, GatewayKey, NoticeCause, Text, text};

/// Returns the text of the notice for a session in which nobody can be asked.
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
    text!("session-classifier-ends", date = date.unwrap_or("none"))
}

pub fn continued(consent: ConsentBy) -> Text {
    match consent {
        ConsentBy::Person => text!("session-continued-person"),
        ConsentBy::Acknowledged => text!("session-continued-acknowledged"),
        ConsentBy::Plan => text!("session-continued-plan"),
        ConsentBy::Unattended => text!("session-continued-unattended"),
    }
}

pub fn doubt(doubt: Doubt) -> Text {
    match doubt {
        Doubt::Subagent => text!("session-doubt-subagent"),
        Doubt::NotAsked => text!("session-doubt-not-asked"),
        Doubt::Rewritten => text!("session-doubt-rewritten"),
        Doubt::ChecksFailing => text!("session-doubt-checks-failing"),
        Doubt::TooManyBlocks => text!("session-doubt-too-many-blocks"),
        Doubt::TooLarge => text!("session-doubt-too-large"),
    }
}

pub fn background_work_ended(tasks: &[&str], schedules: u32) -> Vec<Text> {
    let names = tasks.join(", ");
    let of_tasks = text!("session-these-background-tasks-ended", names);
    let of_schedules = text!("session-what-scheduled-later-ended");
    (!tasks.is_empty())
        .then_some(of_tasks)
        .into_iter()
        .chain((schedules > 0).then_some(of_schedules))
        .collect()
}

pub fn garbled() -> Text {
    text!("session-garbled")
}

pub fn why_held(cause: NoticeCause, session: &str, gateway: Option<&GatewayKey>) -> Text {
    match (cause, gateway) {
        (NoticeCause::Fallback, Some(gateway)) => text!("session-servers-checks-not-come", session, gateway),
        (NoticeCause::Fallback, None) => text!("session-servers-checks-not-reach", session),
        (NoticeCause::DailyLimit { limit }, _) => text!("session-why-held-daily-limit", session, limit),
        (NoticeCause::RestartNeeded, _) => text!("session-why-held-restart-needed", session),
        (NoticeCause::Review, _) => text!("session-why-held-review", session),
        (NoticeCause::ClassifierGone, _) => text!("session-why-held-classifier-gone", session),
    }
}

pub fn needs_you(about: &About) -> Text {
    match about {
        About::Questions { .. } => text!("session-needs-you-questions"),
        About::Plan { .. } => text!("session-needs-you-plan"),
        _ => text!("session-action-needs-approval"),
    }
}

//! Why a call was denied, as the model is told.

use holdpoint_agent::SENT_BACK;
use holdpoint_gate::Denial;
use holdpoint_protocol::NoVerdict;

pub const DENIED_BY_USER: &str = "The user denied this action.";
/// This is sent in the user's name, once they have chosen another way to check the action.
pub const TRY_AGAIN: &str = "Try the action that got no verdict again.";
/// This is sent in the user's name, for work that Holdpoint's end cut short.
pub const GO_ON: &str = "Your work was cut off. Check what was done and what still runs, then go on with it.";
/// This is sent in the user's name, when they try a failed turn again.
pub const AFTER_FAILURE: &str = "The last turn failed. Go on with my request.";
pub const NOT_IN_ASIDE: &str = "A side question is answered without tools.";
pub const UNREADABLE_CALL: &str =
    "This action did not run, because the host could not read the request for it.";

/// This is sent in the user's name, when they stop a schedule.
pub fn stop_schedule(id: &str) -> String {
    format!("Cancel the scheduled task {id}.")
}

/// This is sent in the user's name, from a blocked action's "Allow once". It quotes nothing of the call, because the
/// model wrote that, and a classifier would read it here as the user's word.
pub fn allowed_once(call: &str) -> String {
    let id: String = call
        .chars()
        .filter(|letter| letter.is_ascii_alphanumeric() || "_-".contains(*letter))
        .take(80)
        .collect();
    format!("I allow the blocked action ({id}) once. Make exactly that call again, before anything else.")
}

pub fn plan_feedback(feedback: &str) -> String {
    format!("The user accepted the plan with this feedback: {feedback}")
}

/// `reason` is the built-in classifier's.
pub fn denial(denial: Denial, reason: &str) -> String {
    match denial {
        Denial::NoVerdict(cause) => {
            let cause = match cause {
                NoVerdict::ReplyCut => "the reply was cut off before its verdict",
                NoVerdict::IdsRewritten => "the verdicts did not match this call's id",
                NoVerdict::Unreadable => "the verdict could not be read",
                NoVerdict::Skipped => "the server skipped the check",
                NoVerdict::Unavailable => "the server's check was unavailable",
            };
            format!(
                "This action did not run, because its safety check gave no verdict: {cause}. It was not judged \
                 unsafe. You may try it once more; if that fails too, stop and tell the user."
            )
        }
        Denial::Blocked => format!(
            "This action did not run, because Holdpoint's safety check did not allow it: {reason} \
             Do not work around this. Choose a safer way, or ask the user."
        ),
        Denial::CheckFailed => format!(
            "This action did not run, because Holdpoint's safety check failed: {reason} It was not judged \
             unsafe. You may try it once more; if that fails too, stop and tell the user."
        ),
        Denial::Cancelled | Denial::Undeliverable => {
            "This action did not run, because the turn was stopped.".to_owned()
        }
        Denial::MightBill => "This action did not run, because it needs a safety check that a subagent cannot get for \
                              free. It was not judged unsafe. Report back, so that the main conversation makes the call."
            .to_owned(),
        Denial::SendBack => SENT_BACK.to_owned(),
        Denial::SendBackAlone => format!("{SENT_BACK} Make only one call in your next reply."),
        Denial::Leftover => "The session was interrupted at this action, and it is not started again. Check \
                             whether it had any effect before you repeat it."
            .to_owned(),
    }
}

//! The replies to prompts that have no script.

use std::time::Duration;

use serde_json::{Value, json};

use crate::conversation::{items, last_result, prompts, texts};
use crate::{Behaviour, Reply};

/// The demo's checked command adds one line to this file in the session's folder.
pub const DEMO_FILE: &str = "rehearsal.txt";
/// The same command deletes this file, so that Rewind has something to bring back.
pub const DEMO_DELETED_FILE: &str = "draft.txt";
const RAN: &str = "the checked command ran";

pub(crate) fn reply(body: &Value, behaviour: Behaviour) -> Reply {
    let prompts = prompts(body);
    let Some(prompt) = prompts.first() else { return Reply::text("Done.") };
    if let [tool] = items(&body["tools"]) {
        return probe(tool, prompt.text);
    }
    let reply = match prompt.replies_since {
        0 => look_around(behaviour),
        1 => bash(
            &format!("sh -c 'rm -f {DEMO_DELETED_FILE}; echo {RAN} | tee -a {DEMO_FILE}'"),
            "Delete one scratch file and add a line to another",
        )
        .saying("Next is a harmless command that auto mode has to check before it runs."),
        _ => Reply::text(closing(last_result(body))),
    };
    reply.slow(8, Duration::from_millis(20))
}

fn look_around(behaviour: Behaviour) -> Reply {
    let reply = bash("ls -a", "List the folder").saying(
        "This is a **rehearsal**: my replies are scripted, whatever you type, and nothing is billed. \
         First I list the folder, which needs no check.",
    );
    // A cut here would end the turn before it comes to the checked command.
    if behaviour == Behaviour::CutsStream { reply.behaviour(Behaviour::Healthy) } else { reply }
}

fn bash(command: &str, description: &str) -> Reply {
    Reply::call("Bash", json!({"command": command, "description": description}))
}

fn closing(result: Option<&Value>) -> String {
    let ran = result
        .is_some_and(|result| result["is_error"] != true && texts(&result["content"]).concat().contains(RAN));
    if ran {
        format!(
            "The command ran and added a line to `{DEMO_FILE}`. It also deleted `{DEMO_DELETED_FILE}`: type `/rewind` to get that back. Send any message to rehearse again."
        )
    } else {
        format!("The command did not run, so `{DEMO_FILE}` is unchanged. Send any message to rehearse again.")
    }
}

/// The doctor asks for one call of its only tool, with the command in backticks.
fn probe(tool: &Value, prompt: &str) -> Reply {
    let command = prompt.split('`').nth(1).unwrap_or("true");
    Reply::call(tool["name"].as_str().unwrap_or_default(), json!({"command": command}))
}

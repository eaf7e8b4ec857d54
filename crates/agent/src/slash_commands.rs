//! Keeps a session's model and effort in step with slash commands, whose effect would end with the process.

use holdpoint_protocol::Session;
use holdpoint_settings::Account;

/// `before` and `after` are what Claude Code applied on either side of the command.
pub fn follow_command(command: &str, before: &Account, after: &Account, session: &mut Session) {
    let mut words = command.split_whitespace();
    let (name, argument) = (words.next().unwrap_or_default(), words.next());
    if before.model != after.model {
        // A short name stays one, so that the picker knows it and it follows later models.
        let typed = argument.filter(|_| name == "/model").map(str::to_owned);
        session.chosen_model = typed.or(after.model.clone()).filter(|model| model != "default");
        session.model.clone_from(&after.model);
    } else if name == "/effort" && argument == Some("auto") {
        session.effort = None;
    } else if before.effort != after.effort || (name == "/effort" && argument == after.effort.as_deref()) {
        session.effort.clone_from(&after.effort);
    }
}

/// Claude Code hands a message such as `/etc/hosts is wrong` to the model, like any other.
pub fn is_command(message: &str) -> bool {
    let name = message.strip_prefix('/').and_then(|rest| rest.split(char::is_whitespace).next());
    name.is_some_and(|name| !name.is_empty() && !name.contains('/'))
}

#[test]
fn a_message_that_starts_with_a_path_is_no_command() {
    assert!(["/model opus", "/plugin:skill src/a.rs", "/clear"].into_iter().all(is_command));
    assert!(!["/etc/hosts is wrong", "// a comment", "/ is full", "use /model"].into_iter().any(is_command));
}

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

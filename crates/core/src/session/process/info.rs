//! Collects what Claude Code answers about itself: its greeting, its status and its settings.

use std::mem;
use std::path::Path;

use holdpoint_agent as agent;
use holdpoint_settings::Account;
use serde_json::Value;

#[derive(Default)]
pub struct ProcessInfo {
    is_asking: bool,
    greeting: Option<Value>,
    status: Option<Value>,
    settings: Option<Value>,
    /// This was read from the last complete set of answers.
    account: Option<Account>,
    /// This slash command was sent since then, and may have changed the model or the effort.
    slash_command: Option<String>,
    /// Claude Code was last given these allow rules of the folder.
    folder_rules: Vec<Value>,
}

impl ProcessInfo {
    /// Returns false if the questions are open already.
    pub(super) fn begin_asking(&mut self) -> bool {
        !mem::replace(&mut self.is_asking, true)
    }

    pub fn is_asking(&self) -> bool {
        self.is_asking
    }

    pub fn greeting(&self) -> Option<&Value> {
        self.greeting.as_ref()
    }

    pub fn set_greeting(&mut self, greeting: Value) {
        self.greeting = Some(greeting);
    }

    pub fn set_status(&mut self, status: Value) {
        self.status = Some(status);
    }

    pub fn set_settings(&mut self, settings: Value) {
        self.settings = Some(settings);
    }

    /// Returns the greeting, the status and the settings, once all three have arrived.
    pub fn complete_answers(&self) -> Option<(&Value, &Value, &Value)> {
        Some((self.greeting.as_ref()?, self.status.as_ref()?, self.settings.as_ref()?))
    }

    /// Keeps the account that was read from the answers, and returns the previous one.
    pub fn finish_asking(&mut self, account: Account) -> Option<Account> {
        (self.is_asking, self.status, self.settings) = (false, None, None);
        self.account.replace(account)
    }

    pub fn account(&self) -> Option<&Account> {
        self.account.as_ref()
    }

    /// Remembers the message that was sent last, if it is a slash command.
    pub fn message_sent(&mut self, text: &str) {
        self.slash_command = agent::is_command(text).then(|| text.to_owned());
    }

    pub fn has_slash_command(&self) -> bool {
        self.slash_command.is_some()
    }

    pub fn take_slash_command(&mut self) -> Option<String> {
        self.slash_command.take()
    }

    /// Returns the request that gives Claude Code the folder's allow rules, if they have changed.
    pub fn folder_rules_request(&mut self, account: &Account, folder: &Path) -> Option<Value> {
        agent::rules_request(account, folder, &mut self.folder_rules)
    }
}

//! Runs the user's `statusLine` command, which Claude Code itself runs only in the terminal.

mod input;
mod metrics;

use std::sync::Arc;
use std::time::Duration;

use holdpoint_protocol::Session;
use holdpoint_settings::{Account, ConfirmedRoute, Env};
pub use metrics::StatusMetrics;

use super::shell::{ShellLine, Tail};

const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_BYTES: usize = 4096;
const SIGN_IN_TOKEN: &str = "CLAUDE_CODE_OAUTH_TOKEN";
/// With `CLAUDE_CODE_SUBPROCESS_ENV_SCRUB`, a variable is withheld if its name has one of these words.
const CREDENTIAL_WORDS: [&str; 7] =
    ["CREDENTIAL", "CREDENTIALS", "HEADERS", "KEY", "PASSWORD", "SECRET", "TOKEN"];

/// Returns what the command prints, or `None` if there is no command or it fails.
pub async fn status_line(
    account: Account,
    resolved: Arc<ConfirmedRoute>,
    session: Session,
    metrics: StatusMetrics,
) -> Option<String> {
    let env = &variables(&resolved.effective, &account, &session);
    let line = match (command(&account)?, env.filled("CLAUDE_CODE_SHELL_PREFIX")) {
        (command, Some(prefix)) => format!("{prefix} {}", shlex::try_quote(command).ok()?),
        (command, None) => command.to_owned(),
    };
    let output = Tail::default();
    let run = async {
        let input = input::build(&account, env, &session, &metrics).await.to_string() + "\n";
        // Claude Code runs it with `/bin/sh`, whatever the user's shell is.
        let line = ShellLine {
            line: &line,
            shell: None,
            session: &session.id,
            folder: &session.folder,
            env,
            input: &input,
            with_stderr: false,
        };
        line.run(&output).await
    };
    let status = tokio::time::timeout(TIMEOUT, run).await.ok()?.ok()?;
    Some(resolved.hide_secrets(output.text(MAX_BYTES).trim()))
        .filter(|text| status.success() && !text.is_empty())
}

/// The settings that disable hooks disable this command too.
fn command(Account { settings, policy, .. }: &Account) -> Option<&str> {
    let is_managed_only = policy["allowManagedHooksOnly"] == true || settings["disableAllHooks"] == true;
    let source = if is_managed_only { policy } else { settings };
    source["statusLine"]["command"].as_str().filter(|_| policy["disableAllHooks"] != true)
}

/// The session's variables, with those that Claude Code adds and without those that it withholds.
fn variables(of_session: &Env, account: &Account, session: &Session) -> Env {
    let scrubs = of_session.is_on("CLAUDE_CODE_SUBPROCESS_ENV_SCRUB");
    let is_credential = |name: &str| name.split('_').any(|word| CREDENTIAL_WORDS.contains(&word));
    let is_withheld = |name: &str| name == SIGN_IN_TOKEN || (scrubs && is_credential(name));
    let mut env = Env::from_iter(of_session.iter().filter(|(name, _)| !is_withheld(name)));
    env.extend([
        ("CLAUDECODE", "1"),
        ("CLAUDE_CODE_CHILD_SESSION", "1"),
        ("CLAUDE_CODE_SESSION_ATTENDED", "1"),
        ("CLAUDE_CODE_SESSION_ID", conversation_id(session)),
        ("CLAUDE_PROJECT_DIR", &session.folder.to_string_lossy()),
        // Scripts fit their text to these. The window has about this much room.
        ("COLUMNS", "120"),
        ("LINES", "40"),
    ]);
    env.extend(effort(account, session).map(|effort| ("CLAUDE_EFFORT", effort)));
    env
}

fn conversation_id(session: &Session) -> &str {
    session.conversation.as_deref().unwrap_or(&session.id)
}

fn effort<'a>(account: &'a Account, session: &'a Session) -> Option<&'a str> {
    session.effort.as_deref().or(account.effort.as_deref())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn settings_that_disable_hooks_disable_the_status_line() {
        let own = json!({"statusLine": {"command": "own"}});
        let off = json!({"statusLine": {"command": "own"}, "disableAllHooks": true});
        for (settings, policy, wanted) in [
            (&own, json!(null), Some("own")),
            (&off, json!(null), None),
            (&own, json!({"allowManagedHooksOnly": true}), None),
            (&off, json!({"statusLine": {"command": "managed"}}), Some("managed")),
            (&off, json!({"statusLine": {"command": "managed"}, "disableAllHooks": true}), None),
        ] {
            assert_eq!(
                command(&Account { settings: settings.clone(), policy, ..Account::default() }),
                wanted
            );
        }
    }

    #[test]
    fn credentials_are_withheld_as_in_claude_code() {
        let secrets =
            ["ANTHROPIC_API_KEY", "ANTHROPIC_CUSTOM_HEADERS", "AWS_SECRET_ACCESS_KEY", SIGN_IN_TOKEN];
        let passed = |scrub| {
            let mut env = Env::from_iter(secrets.map(|name| (name, "made-up")));
            env.insert("CLAUDE_CODE_SUBPROCESS_ENV_SCRUB", scrub);
            let env = variables(&env, &Account::default(), &Session::new("/shop".into()));
            secrets.map(|name| env.get(name).is_some())
        };
        assert_eq!((passed("0"), passed("1")), ([true, true, true, false], [false; 4]));
    }
}

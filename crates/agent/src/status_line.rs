//! The user's `statusLine`, which Claude Code runs only in the terminal.

use std::sync::Arc;
use std::time::Duration;

use holdpoint_protocol::{ContextUse, Session};
use holdpoint_settings::{Account, ConfirmedRoute, Resolved};
use serde_json::{Value, json};

use super::shell::{ShellLine, Tail};
use super::transcript_path;

const PATIENCE: Duration = Duration::from_secs(10);
const MOST_BYTES: usize = 4096;

/// What its command prints. None if there is no command, or it fails.
pub async fn status_line(
    account: Account,
    resolved: Arc<ConfirmedRoute>,
    session: Session,
    dollars: f64,
) -> Option<String> {
    let input = input(&account, &resolved, &session, dollars).to_string();
    let (folder, env, output) = (&session.folder, &resolved.effective, Tail::default());
    let line = ShellLine { line: command(&account)?, folder, env, input: &input, with_stderr: false };
    let status = tokio::time::timeout(PATIENCE, line.run(&output)).await.ok()?.ok()?;
    Some(resolved.hide_secrets(output.text(MOST_BYTES).trim()))
        .filter(|text| status.success() && !text.is_empty())
}

/// What switches hooks off holds for it too.
fn command(Account { settings, policy, .. }: &Account) -> Option<&str> {
    let is_managed_only = policy["allowManagedHooksOnly"] == true || settings["disableAllHooks"] == true;
    let source = if is_managed_only { policy } else { settings };
    source["statusLine"]["command"].as_str().filter(|_| policy["disableAllHooks"] != true)
}

fn input(account: &Account, resolved: &Resolved, session: &Session, dollars: f64) -> Value {
    let conversation = session.conversation.as_deref().unwrap_or(&session.id);
    let model = session.model.as_ref().or(account.model.as_ref());
    let ContextUse { used, window } = session.context;
    let percent = (used * 100).checked_div(window).map(|percent| percent.min(100));
    json!({
        "session_id": conversation,
        "session_name": session.title,
        "transcript_path": transcript_path(&resolved.effective, conversation).map(|path| path.display().to_string()),
        "cwd": session.folder,
        "workspace": {"current_dir": session.folder, "project_dir": session.folder, "added_dirs": session.added_folders},
        "model": {"id": model, "display_name": model},
        "version": session.claude_version,
        "output_style": {"name": account.settings["outputStyle"].as_str().unwrap_or("default")},
        "cost": {"total_cost_usd": dollars},
        "context_window": {
            "total_input_tokens": used,
            "context_window_size": window,
            "used_percentage": percent,
            "remaining_percentage": percent.map(|percent| 100 - percent),
        },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_switches_hooks_off_holds_for_it() {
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
}

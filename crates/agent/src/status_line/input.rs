//! Builds the JSON that a status line command gets on its stdin.

use std::path::Path;
use std::process::Stdio;

use holdpoint_protocol::Session;
use holdpoint_settings::{Account, Env};
use serde_json::{Value, json};
use tokio::process::Command;

use super::{StatusMetrics, conversation_id, effort};
use crate::transcript_path;

const LONG_CONTEXT_SUFFIX: &str = "[1m]";

pub(super) async fn build(account: &Account, env: &Env, session: &Session, metrics: &StatusMetrics) -> Value {
    let conversation = conversation_id(session);
    let model = session.model.as_deref().or(account.model.as_deref()).unwrap_or_default();
    let usage = metrics.last_usage.unwrap_or_default();
    without_nulls(json!({
        "session_id": conversation,
        "session_name": Some(&session.title).filter(|title| !title.is_empty()),
        "transcript_path": transcript_path(env, conversation).unwrap_or_default().to_string_lossy(),
        "cwd": session.folder.to_string_lossy(),
        "effort": effort(account, session).map(|level| json!({"level": level})),
        "model": {"id": model, "display_name": display_name(model)},
        "workspace": workspace(session, env).await,
        "version": session.claude_version,
        "output_style": {"name": account.settings["outputStyle"].as_str().unwrap_or("default")},
        "cost": {
            "total_cost_usd": metrics.cost_usd,
            "total_duration_ms": metrics.started.map_or(0, |started| started.elapsed().as_millis() as u64),
            "total_api_duration_ms": metrics.api_milliseconds,
            "total_lines_added": metrics.lines_added,
            "total_lines_removed": metrics.lines_removed,
        },
        "context_window": context_window(session, model, metrics),
        "exceeds_200k_tokens": usage.sent() + usage.output > 200_000,
        "fast_mode": metrics.fast_mode,
        "thinking": {"enabled": account.settings["alwaysThinkingEnabled"] != false},
        "rate_limits": Some(&metrics.rate_limits).filter(|limits| !limits.is_empty()),
        "agent": account.settings["agent"].as_str().map(|name| json!({"name": name})),
        "worktree": session.worktree.as_ref().map(|worktree| json!({
            "name": worktree.path.file_name().unwrap_or_default().to_string_lossy(),
            "path": worktree.path.to_string_lossy(),
            "branch": worktree.branch,
            "original_cwd": worktree.original(session).to_string_lossy(),
        })),
    }))
}

/// Claude Code leaves out a field that does not apply.
fn without_nulls(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    object
}

fn context_window(session: &Session, model: &str, metrics: &StatusMetrics) -> Value {
    let size = match session.context.window {
        // Claude Code tells the size only with the first result, and scripts divide by it.
        0 if model.ends_with(LONG_CONTEXT_SUFFIX) => 1_000_000,
        0 => 200_000,
        size => size,
    };
    let usage = metrics.last_usage;
    let used = usage.map(|usage| ((usage.sent() * 100 + size / 2) / size).min(100));
    json!({
        "total_input_tokens": usage.map_or(0, |usage| usage.sent()),
        "total_output_tokens": usage.map_or(0, |usage| usage.output),
        "context_window_size": size,
        "current_usage": usage.map(|usage| json!({
            "input_tokens": usage.input,
            "output_tokens": usage.output,
            "cache_creation_input_tokens": usage.cache_write,
            "cache_read_input_tokens": usage.cache_read,
        })),
        "used_percentage": used,
        "remaining_percentage": used.map(|used| 100 - used),
    })
}

async fn workspace(session: &Session, env: &Env) -> Value {
    let folder = &session.folder;
    let git_dir = git(folder, env, &["rev-parse", "--absolute-git-dir"]).await;
    let linked_worktree = git_dir.as_deref().and_then(|path| path.rsplit_once("/worktrees/"));
    let origin = git(folder, env, &["remote", "get-url", "origin"]).await;
    without_nulls(json!({
        "current_dir": folder.to_string_lossy(),
        "project_dir": folder.to_string_lossy(),
        "added_dirs": Vec::from_iter(session.added_folders.iter().map(|folder| folder.to_string_lossy())),
        "git_worktree": linked_worktree.map(|(_, name)| name).filter(|name| !name.contains('/')),
        "repo": origin.as_deref().and_then(repository),
    }))
}

async fn git(folder: &Path, env: &Env, arguments: &[&str]) -> Option<String> {
    let mut command = Command::new("git");
    command.args(arguments).current_dir(folder).env_clear().envs(env.iter());
    let output = command.stdin(Stdio::null()).kill_on_drop(true).output().await.ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// Takes a remote's address as a URL, or in the form `user@host:owner/name`.
fn repository(address: &str) -> Option<Value> {
    let (authority, path) = match address.split_once("://") {
        Some((_, rest)) => rest.split_once('/')?,
        None => address.split_once(':')?,
    };
    let host = authority.rsplit('@').next()?.split(':').next().filter(|host| !host.is_empty())?;
    let (owner, name) = path.trim_matches('/').trim_end_matches(".git").rsplit_once('/')?;
    Some(json!({"host": host, "owner": owner, "name": name}))
}

/// Turns an id such as `claude-sonnet-4-5-20250929` into "Sonnet 4.5". A gateway's own name for a model stays as it is.
fn display_name(id: &str) -> String {
    let Some((_, name)) = id.split_once("claude-") else { return id.to_owned() };
    let words = Vec::from_iter(name.split(['-', '@', '[']));
    let is_version =
        |word: &&str| matches!(word.len(), 1 | 2) && word.bytes().all(|digit| digit.is_ascii_digit());
    let version = Vec::from_iter(words.iter().copied().filter(is_version)).join(".");
    let family = words.iter().find(|word| !is_version(word)).and_then(|word| word.split_at_checked(1));
    let Some((initial, rest)) = family.filter(|_| !version.is_empty()) else { return id.to_owned() };
    let context = if id.ends_with(LONG_CONTEXT_SUFFIX) { " (1M context)" } else { "" };
    format!("{}{rest} {version}{context}", initial.to_uppercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_model_is_named_as_in_claude_code() {
        for (id, name) in [
            ("claude-opus-5-6", "Opus 5.6"),
            ("claude-sonnet-4-5-20250929[1m]", "Sonnet 4.5 (1M context)"),
            ("us.anthropic.claude-haiku-4-5-20251001-v1:0", "Haiku 4.5"),
            ("claude-3-7-sonnet@20250219", "Sonnet 3.7"),
            ("claude-company", "claude-company"),
            ("fast", "fast"),
        ] {
            assert_eq!(display_name(id), name);
        }
    }

    #[test]
    fn a_repository_is_named_without_its_credentials() {
        let shop = json!({"host": "example.com", "owner": "acme", "name": "shop"});
        for address in ["git@example.com:acme/shop.git", "https://me:secret@example.com:8443/acme/shop/"] {
            assert_eq!(repository(address).as_ref(), Some(&shop));
        }
        assert_eq!([repository("/srv/git/shop"), repository("file:///srv/git/shop")], [None, None]);
    }
}

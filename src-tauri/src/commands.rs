//! All that the page can ask for. It has none of Tauri's own capabilities.

use std::path::{Path, PathBuf};
use std::process::Stdio;

use holdpoint_protocol::settings::Language;
use holdpoint_protocol::{Result, problem};
use holdpoint_service::remote::{self, Ssh};
use holdpoint_service::{Client, local};
use holdpoint_settings::{Env, Home, Settings};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use tauri::ipc::{Channel, Invoke};
use tauri::{AppHandle, State, WebviewWindow};
use tauri_plugin_dialog::{DialogExt, FilePath};
use tokio::sync::oneshot;
use url::Url;

use super::dropped_files;
use super::events::{Events, Page};

pub fn handler() -> impl Fn(Invoke) -> bool + Send + Sync + 'static {
    tauri::generate_handler![
        call,
        subscribe,
        pick_folder,
        save_text,
        open_link,
        open_in_editor,
        quit,
        set_zoom,
        system_language,
        steer_link,
        ssh_hosts,
        open_remote,
        forward_port,
        dropped_files::copied_files,
        dropped_files::read_dropped,
        dropped_files::place_dropped
    ]
}

#[tauri::command]
async fn call(client: State<'_, Client>, name: String, input: Value) -> Result<Box<RawValue>> {
    client.forward(&name, input).await
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum LinkCommand {
    TryAgain,
    Copy,
    Answer { question: String, answer: Option<String> },
}

#[tauri::command]
fn steer_link(client: State<'_, Client>, order: LinkCommand) {
    match order {
        LinkCommand::TryAgain => client.try_again(),
        LinkCommand::Copy => client.copy_program(),
        LinkCommand::Answer { question, answer } => client.answer_ssh(&question, answer),
    }
}

#[tauri::command]
async fn ssh_hosts() -> Vec<String> {
    Env::current().home_dir().as_deref().map(remote::known_hosts).unwrap_or_default()
}

#[tauri::command]
async fn open_remote(host: String) -> Result<()> {
    Ssh::check_host(&host)?;
    local::open_window(&format!("--remote={host}"))
}

#[tauri::command]
async fn forward_port(client: State<'_, Client>, port: u16) -> Result<u16> {
    client.local_port(port).await
}

#[tauri::command]
fn subscribe(page: State<'_, Page>, channel: Channel<Events>) {
    page.subscribe(channel);
}

#[tauri::command]
async fn pick_folder(window: WebviewWindow) -> Option<PathBuf> {
    let (answer, chosen) = oneshot::channel();
    window.dialog().file().set_parent(&window).pick_folder(|path| drop(answer.send(path)));
    path_from(chosen).await
}

/// Returns false if the user cancelled.
#[tauri::command]
async fn save_text(window: WebviewWindow, name: String, text: String) -> Result<bool> {
    let (answer, chosen) = oneshot::channel();
    let dialog = window.dialog().file().set_parent(&window).set_file_name(file_name(&name));
    dialog.save_file(|path| drop(answer.send(path)));
    let Some(path) = path_from(chosen).await else { return Ok(false) };
    tokio::fs::write(&path, text).await.map(|()| true).map_err(|error| {
        let path = Path::display(&path);
        problem!(NotSaved, "not-saved", path, error)
    })
}

async fn path_from(chosen: oneshot::Receiver<Option<FilePath>>) -> Option<PathBuf> {
    chosen.await.ok()??.into_path().ok()
}

/// A suggested name may come from a session's title, and must not steer the dialog to another folder.
fn file_name(name: &str) -> String {
    name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "-")
}

#[tauri::command]
async fn open_link(url: String) -> Result<()> {
    let url = web_link(&url).ok_or_else(|| problem!(NotAWebLink, "not-a-web-link"))?;
    open::that_detached(url.as_str()).map_err(|error| problem!(NoBrowser, "no-browser", error))
}

/// Returns false if the user's editor has no window of its own, or cannot reach the host. It reads this machine's
/// settings.
#[tauri::command]
async fn open_in_editor(client: State<'_, Client>, path: String, line: u32) -> Result<bool> {
    let host = client.link().borrow().host.clone();
    let settings = Settings::open(Home::locate(&Env::current())?, Env::current());
    settings.take_login_shell();
    let Some(words) = settings.editor_window(&path, line, host.as_deref()).await? else { return Ok(false) };
    let mut editor = tokio::process::Command::new(&words[0]);
    editor.args(&words[1..]).envs(settings.complete_shell().await.iter());
    editor.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    holdpoint_platform::spawn_apart(editor)
        .map(|_| true)
        .map_err(|error| problem!(EditorFailed, "editor-failed", editor = &words[0], error))
}

fn web_link(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}

#[tauri::command]
fn set_zoom(window: WebviewWindow, factor: f64) {
    if let Err(error) = window.set_zoom(factor.clamp(0.5, 3.0)) {
        tracing::warn!(%error, "the page could not be zoomed");
    }
}

#[tauri::command]
fn quit(app: AppHandle) {
    app.exit(0);
}

#[tauri::command]
fn system_language() -> &'static str {
    holdpoint_service::language(Language::System)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_http_and_https_are_links() {
        assert_eq!(web_link(" HTTPS://Example.com/a b").unwrap().as_str(), "https://example.com/a%20b");
        for other in
            ["file:///etc/hosts", "javascript:alert(1)", "mailto:a@example.com", "--help", "/tmp", ""]
        {
            assert_eq!(web_link(other), None, "{other}");
        }
    }

    #[test]
    fn a_suggested_name_holds_no_path() {
        assert_eq!(file_name("../fix a\\b:\nÜbung.md"), "..-fix a-b--Übung.md");
    }
}

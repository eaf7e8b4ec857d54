//! All that the page can ask for. It has none of Tauri's own capabilities.

use std::path::{Path, PathBuf};

use holdpoint_core::hub::Hub;
use holdpoint_core::protocol::Event;
use holdpoint_core::settings::Language;
use holdpoint_core::{Result, problem};
use serde_json::Value;
use tauri::ipc::{Channel, Invoke};
use tauri::{AppHandle, State, WebviewWindow};
use tauri_plugin_dialog::{DialogExt, FilePath};
use tokio::sync::oneshot;
use url::Url;

use super::events::Page;

pub fn handler() -> impl Fn(Invoke) -> bool + Send + Sync + 'static {
    tauri::generate_handler![call, subscribe, pick_folder, save_text, open_link, quit, system_language]
}

#[tauri::command]
async fn call(hub: State<'_, Hub>, name: String, input: Value) -> Result<Value> {
    hub.call(&name, input)
        .await
        .inspect_err(|problem| tracing::warn!(name, code = %problem.code, "call failed"))
}

#[tauri::command]
fn subscribe(page: State<'_, Page>, channel: Channel<Vec<Event>>) {
    page.subscribe(channel);
}

#[tauri::command]
async fn pick_folder(window: WebviewWindow) -> Option<PathBuf> {
    let (answer, chosen) = oneshot::channel();
    window.dialog().file().set_parent(&window).pick_folder(|path| drop(answer.send(path)));
    path_from(chosen).await
}

/// False if the user cancelled.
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

fn web_link(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}

#[tauri::command]
fn quit(app: AppHandle) {
    app.exit(0);
}

#[tauri::command]
fn system_language() -> &'static str {
    super::language(Language::System)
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

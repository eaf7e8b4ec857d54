//! The web view, which never shows anything but Holdpoint's own page.

use std::path::Path;

use holdpoint_core::settings::Home;
use tauri::webview::NewWindowResponse;
use tauri::{App, WebviewUrl, WebviewWindow, WebviewWindowBuilder};
use url::Url;

use super::geometry::Geometry;

pub fn open(app: &App, data: &Path, geometry: &Geometry, host: Option<&str>) -> tauri::Result<WebviewWindow> {
    let storage = data.join("webview");
    Home::create_dir(&storage)?;
    super::platform::steady_caret();
    let builder = WebviewWindowBuilder::new(app, "main", WebviewUrl::default())
        .title(host.map_or("Holdpoint".into(), |host| format!("{host} – Holdpoint")))
        .min_inner_size(560.0, 420.0)
        .data_directory(storage)
        .enable_clipboard_access()
        .on_navigation(is_own_page)
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .on_download(|_, _| false);
    let window = geometry.restore(builder, &app.available_monitors()?).build()?;
    super::platform::reload_after_crash(&window)?;
    Ok(window)
}

pub fn raise(window: &WebviewWindow) {
    if let Err(error) = window.unminimize().and_then(|()| window.set_focus()) {
        tracing::warn!(%error, "the window could not be raised");
    }
}

fn is_own_page(url: &Url) -> bool {
    let own = if cfg!(windows) { ("http", Some("tauri.localhost")) } else { ("tauri", Some("localhost")) };
    (url.scheme(), url.host_str()) == own && url.port().is_none()
}

//! Opens the web view, which never shows anything but Holdpoint's own page.

use std::path::Path;

use holdpoint_platform::System;
use holdpoint_settings::Home;
use tauri::webview::NewWindowResponse;
use tauri::{App, WebviewUrl, WebviewWindow, WebviewWindowBuilder};
use url::Url;

use super::geometry::Geometry;

pub fn open(app: &App, data: &Path, geometry: &Geometry, host: Option<&str>) -> tauri::Result<WebviewWindow> {
    let storage = data.join("webview");
    Home::create_dir(&storage)?;
    let blink = serde_json::json!(super::platform::take_over_caret());
    let builder = WebviewWindowBuilder::new(app, "main", WebviewUrl::default())
        .title(host.map_or("Holdpoint".into(), |host| format!("{host} – Holdpoint")))
        .min_inner_size(560.0, 420.0)
        .data_directory(storage)
        .initialization_script(format!("window.caretBlinkMs = {blink}"))
        .enable_clipboard_access()
        .on_navigation(|url| is_own_page(url, System::THIS))
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .on_download(|_, _| false);
    let window = geometry.restore(builder, &app.available_monitors()?).build()?;
    super::platform::draw_once_loaded(&window)?;
    super::platform::reload_after_crash(&window)?;
    Ok(window)
}

pub fn raise(window: &WebviewWindow) {
    if let Err(error) = window.unminimize().and_then(|()| window.set_focus()) {
        tracing::warn!(%error, "the window could not be raised");
    }
}

fn is_own_page(url: &Url, system: System) -> bool {
    let own = if system == System::Windows { ("http", "tauri.localhost") } else { ("tauri", "localhost") };
    (url.scheme(), url.host_str().unwrap_or_default()) == own && url.port().is_none()
}

#[test]
fn each_system_has_one_address_for_the_page() {
    let on =
        |url| [System::MacOs, System::Windows].map(|system| is_own_page(&Url::parse(url).unwrap(), system));
    assert_eq!(on("tauri://localhost/index.html"), [true, false]);
    assert_eq!(on("http://tauri.localhost/"), [false, true]);
    assert_eq!(on("http://tauri.localhost:8080/"), [false, false]);
}

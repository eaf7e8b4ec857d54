//! What differs between Linux, macOS and Windows.

use holdpoint_core::Result;
use tauri::WebviewWindow;

/// Tauri panics where it finds no display.
#[cfg(target_os = "linux")]
pub fn require_display() -> Result<()> {
    gtk::init().map_err(|_| holdpoint_core::problem!(NoDisplay, "no-display"))
}

#[cfg(not(target_os = "linux"))]
pub fn require_display() -> Result<()> {
    Ok(())
}

/// WebKitGTK blinks for as long as a field has the focus, and draws the whole window for each blink.
#[cfg(target_os = "linux")]
pub fn steady_caret() {
    use gtk::prelude::GtkSettingsExt;
    if let Some(settings) = gtk::Settings::default() {
        // With blinking turned off it still prepares every frame, so the blink is put off for days instead.
        settings.set_gtk_cursor_blink(true);
        settings.set_gtk_cursor_blink_time(i32::MAX);
    }
}

#[cfg(not(target_os = "linux"))]
pub fn steady_caret() {}

/// The page runs in a process of its own. Were that to die, a blank window would hide every held action.
#[cfg(target_os = "linux")]
pub fn reload_after_crash(window: &WebviewWindow) -> tauri::Result<()> {
    use webkit2gtk::WebViewExt;
    window.with_webview(|view| {
        view.inner().connect_web_process_terminated(|view, reason| {
            tracing::error!(?reason, "the page's process ended");
            // Not at once, so that a page that cannot start does not spin.
            let view = view.clone();
            gtk::glib::timeout_add_seconds_local_once(1, move || view.reload());
        });
    })
}

#[cfg(not(target_os = "linux"))]
pub fn reload_after_crash(_: &WebviewWindow) -> tauri::Result<()> {
    Ok(())
}

/// WebKitGTK hides them from the page, which other web views do not. For the main thread.
pub fn copied_files() -> Vec<std::path::PathBuf> {
    #[cfg(target_os = "linux")]
    let addresses = gtk::Clipboard::get(&gtk::gdk::SELECTION_CLIPBOARD).wait_for_uris();
    #[cfg(not(target_os = "linux"))]
    let addresses: Vec<String> = Vec::new();
    addresses.iter().filter_map(|address| url::Url::parse(address).ok()?.to_file_path().ok()).collect()
}

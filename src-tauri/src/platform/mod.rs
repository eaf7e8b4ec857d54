//! Holds what differs between Linux, macOS and Windows.

#[cfg(target_os = "linux")]
mod tuning;

#[cfg(not(target_os = "linux"))]
mod tuning {
    pub unsafe fn tune_web_view() {}

    pub fn draw_once_loaded(_: &tauri::WebviewWindow) -> tauri::Result<()> {
        Ok(())
    }

    pub fn take_over_caret() -> Option<i32> {
        None
    }
}

use holdpoint_protocol::Result;
use tauri::{AppHandle, Builder, WebviewWindow, Wry};
pub use tuning::{draw_once_loaded, take_over_caret, tune_web_view};

#[cfg(not(target_os = "macos"))]
pub fn builder(_on_quit: fn(&AppHandle)) -> Builder<Wry> {
    Builder::default()
}

/// The menu's own Quit ends the program with no event that could be refused, so an item that calls `on_quit` replaces it.
#[cfg(target_os = "macos")]
pub fn builder(on_quit: fn(&AppHandle)) -> Builder<Wry> {
    use holdpoint_protocol::settings::Language;
    use tauri::menu::{Menu, MenuItem};

    const QUIT: &str = "quit";
    let menu = |app: &AppHandle| {
        let menu = Menu::default(app)?;
        if let Some(own) = menu.items()?.first().and_then(|first| first.as_submenu()) {
            let label = holdpoint_protocol::text!("program-quit");
            let label = label.in_language(holdpoint_service::language(Language::System));
            own.remove_at(own.items()?.len().saturating_sub(1))?;
            own.append(&MenuItem::with_id(app, QUIT, label, true, Some("Cmd+Q"))?)?;
        }
        Ok(menu)
    };
    Builder::default()
        .menu(menu)
        .on_menu_event(move |app, chosen| {
            if chosen.id() == QUIT {
                on_quit(app);
            }
        })
        .on_web_content_process_terminate(|page| drop(page.reload()))
}

/// Tauri panics where it finds no display.
#[cfg(target_os = "linux")]
pub fn require_display() -> Result<()> {
    gtk::init().map_err(|_| holdpoint_protocol::problem!(NoDisplay, "no-display"))
}

#[cfg(not(target_os = "linux"))]
pub fn require_display() -> Result<()> {
    Ok(())
}

/// Ends the program without the libraries' exit handlers, which free what WebKitGTK's threads may still be using.
#[cfg(target_os = "linux")]
pub fn exit_at_once() {
    unsafe extern "C" {
        safe fn _exit(code: std::ffi::c_int) -> !;
    }
    _exit(0)
}

#[cfg(not(target_os = "linux"))]
pub fn exit_at_once() {}

/// The page runs in a process of its own. Were that to die, a blank window would hide every held action.
#[cfg(target_os = "linux")]
pub fn reload_after_crash(window: &WebviewWindow) -> tauri::Result<()> {
    use webkit2gtk::WebViewExt;
    window.with_webview(|view| {
        view.inner().connect_web_process_terminated(|view, reason| {
            tracing::error!(?reason, "the page's process ended");
            // The reload waits a second, so that a page that cannot start does not spin.
            let view = view.clone();
            gtk::glib::timeout_add_seconds_local_once(1, move || view.reload());
        });
    })
}

#[cfg(windows)]
pub fn reload_after_crash(window: &WebviewWindow) -> tauri::Result<()> {
    use webview2_com::Microsoft::Web::WebView2::Win32::COREWEBVIEW2_PROCESS_FAILED_KIND_RENDER_PROCESS_EXITED as PAGE_ENDED;

    window.with_webview(|view| {
        // SAFETY: WebView2 is called on its own thread, with interfaces that it has handed out.
        let watched = unsafe {
            let reload = webview2_com::ProcessFailedEventHandler::create(Box::new(|view, failure| {
                let (Some(view), Some(failure), mut kind) = (view, failure, Default::default()) else {
                    return Ok(());
                };
                failure.ProcessFailedKind(&mut kind)?;
                if kind == PAGE_ENDED { view.Reload() } else { Ok(()) }
            }));
            view.controller().CoreWebView2().and_then(|view| view.add_ProcessFailed(&reload, &mut 0))
        };
        if let Err(error) = watched {
            tracing::warn!(%error, "the page will not come back after a crash");
        }
    })
}

/// On macOS, `builder` has set this up already.
#[cfg(target_os = "macos")]
pub fn reload_after_crash(_: &WebviewWindow) -> tauri::Result<()> {
    Ok(())
}

/// Returns the files on the clipboard, which only WebKitGTK hides from the page. Call it on the main thread.
pub fn copied_files() -> Vec<std::path::PathBuf> {
    #[cfg(target_os = "linux")]
    let addresses = gtk::Clipboard::get(&gtk::gdk::SELECTION_CLIPBOARD).wait_for_uris();
    #[cfg(not(target_os = "linux"))]
    let addresses: Vec<String> = Vec::new();
    addresses.iter().filter_map(|address| url::Url::parse(address).ok()?.to_file_path().ok()).collect()
}

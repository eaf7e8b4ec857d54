//! Keeps WebKitGTK light. The other systems' web views stay as they are.

use std::cell::Cell;
use std::path::Path;

use gtk::glib::{Object, Propagation};
use gtk::prelude::{GtkSettingsExt, ObjectExt, WidgetExt};
use tauri::WebviewWindow;
use webkit2gtk::WebViewExt;

/// # Safety
/// It changes the environment, so no other thread may run yet.
pub unsafe fn tune_web_view() {
    for name in holdpoint_platform::PAGE_SWITCHES {
        unsafe { std::env::set_var(name, "0") };
    }

    // Where there is no GPU, WebKit would emulate one, which takes more time and memory than drawing without.
    const PLAIN: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";
    if std::env::var_os(PLAIN).is_some() || has_gpu(Path::new("/dev")) {
        return;
    }
    // A view's own setting comes too late: by then the page's process has begun to emulate.
    // WebKit reads the variable once, for its first settings, and the user's programs must not inherit it.
    unsafe { std::env::set_var(PLAIN, "1") };
    Object::new::<webkit2gtk::Settings>();
    unsafe { std::env::remove_var(PLAIN) };
}

/// Looks for the device files of Mesa's drivers, of NVIDIA's and of WSL.
fn has_gpu(devices: &Path) -> bool {
    let mut direct = std::fs::read_dir(devices.join("dri")).into_iter().flatten().flatten();
    direct.any(|device| device.file_name().to_string_lossy().starts_with("renderD"))
        || ["nvidiactl", "dxg"].iter().any(|device| devices.join(device).exists())
}

/// With no GPU, drawing waits up to half a second for the page's process, which at its start waits for this one.
pub fn draw_once_loaded(window: &WebviewWindow) -> tauri::Result<()> {
    window.with_webview(|view| {
        let view = view.inner();
        let draw_blocker = Cell::new(view.is_loading().then(|| view.connect_draw(|_, _| Propagation::Stop)));
        // Drawing resumes however the load has ended, because a window that does not draw would hide a held action.
        view.connect_is_loading_notify(move |view| {
            if !view.is_loading()
                && let Some(draw_blocker) = draw_blocker.take()
            {
                view.disconnect(draw_blocker);
                view.queue_draw();
            }
        });
    })
}

/// WebKitGTK blinks for as long as a field has the focus, and draws the whole window for each blink.
/// So the page takes that over. Returns the milliseconds of one blink, if the desktop wants any.
pub fn take_over_caret() -> Option<i32> {
    let settings = gtk::Settings::default()?;
    let blink = settings.is_gtk_cursor_blink().then(|| settings.gtk_cursor_blink_time());
    // With blinking turned off it still prepares every frame, so the blink is put off for days instead.
    settings.set_gtk_cursor_blink(true);
    settings.set_gtk_cursor_blink_time(i32::MAX);
    blink
}

#[test]
fn a_gpu_is_a_device_that_renders() {
    for (device, is_gpu) in
        [("dri/card0", false), ("dri/renderD129", true), ("nvidiactl", true), ("dxg", true)]
    {
        let devices = tempfile::tempdir().unwrap();
        assert!(!has_gpu(devices.path()));
        std::fs::create_dir_all(devices.path().join(device)).unwrap();
        assert_eq!(has_gpu(devices.path()), is_gpu, "{device}");
    }
}

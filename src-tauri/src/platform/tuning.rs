//! Keeps WebKitGTK light. The other systems' web views stay as they are.

use std::cell::Cell;
use std::ffi::{c_char, c_int, c_void};
use std::path::Path;
use std::{env, ptr};

use gtk::glib::{Object, Propagation};
use gtk::prelude::{GtkSettingsExt, ObjectExt, WidgetExt};
use tauri::WebviewWindow;
use webkit2gtk::WebViewExt;

/// # Safety
/// It changes the environment, so no other thread may run yet.
pub unsafe fn tune_web_view() {
    for (name, value) in holdpoint_platform::PAGE_SWITCHES {
        unsafe { env::set_var(name, value) };
    }

    // Where there is no GPU, WebKit would emulate one, which takes more time and memory than drawing without.
    const PLAIN: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";
    if env::var_os(PLAIN).map_or_else(|| has_gpu(Path::new("/dev")), |chosen| chosen == "0") {
        return;
    }
    // This process would still load Mesa, only to ask for its name. The page's process cannot start without it.
    unsafe { with_variable("__EGL_VENDOR_LIBRARY_FILENAMES", "", load_egl_drivers) };
    // A view's own setting comes too late: by then the page's process has begun to emulate.
    unsafe { with_variable(PLAIN, "1", || drop(Object::new::<webkit2gtk::Settings>())) };
}

/// Sets a variable for a library that reads it only once. Other programs must not inherit it.
///
/// # Safety
/// No other thread may run.
unsafe fn with_variable(name: &str, value: &str, read: impl FnOnce()) {
    let before = env::var_os(name);
    unsafe { env::set_var(name, value) };
    read();
    match before {
        Some(before) => unsafe { env::set_var(name, before) },
        None => unsafe { env::remove_var(name) },
    }
}

/// The first call of EGL loads its drivers, and no later one looks for more.
fn load_egl_drivers() {
    const EXTENSIONS: c_int = 0x3055;
    // WebKit and GTK call EGL through libepoxy too, which exports a pointer for each function.
    #[link(name = "epoxy")]
    unsafe extern "C" {
        static mut epoxy_eglQueryString: unsafe extern "C" fn(*const c_void, c_int) -> *const c_char;
    }
    // SAFETY: EGL allows this query without a display.
    unsafe { epoxy_eglQueryString(ptr::null(), EXTENSIONS) };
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

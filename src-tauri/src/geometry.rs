//! Remembers the window's size and position in Holdpoint's data folder.
//!
//! Tauri's window-state plugin is not used, because it saves only at an orderly exit, creates a folder outside
//! `HOLDPOINT_HOME`, and moves the window after it has opened.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tauri::{App, LogicalPosition, LogicalSize, Monitor, WebviewWindow, WebviewWindowBuilder, Wry};
use tokio::sync::watch;

type Builder<'a> = WebviewWindowBuilder<'a, Wry, App>;

/// Saving waits this long, so that a drag is not written at every step.
const SAVE_DELAY: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Frame {
    position: Option<LogicalPosition<i32>>,
    size: LogicalSize<u16>,
    maximized: bool,
}

impl Default for Frame {
    fn default() -> Self {
        Self { position: None, size: LogicalSize::new(1280, 820), maximized: false }
    }
}

#[derive(Clone)]
pub struct Geometry {
    file: PathBuf,
    frame: watch::Sender<Frame>,
}

impl Geometry {
    pub fn load(data: &Path) -> Self {
        let file = data.join("window.json");
        let stored = std::fs::read(&file).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let (frame, mut changes) = watch::channel(stored.unwrap_or_default());
        let geometry = Self { file, frame };
        let saver = geometry.clone();
        tokio::spawn(async move {
            while changes.changed().await.is_ok() {
                tokio::time::sleep(SAVE_DELAY).await;
                changes.mark_unchanged();
                saver.save();
            }
        });
        geometry
    }

    pub fn restore<'a>(&self, builder: Builder<'a>, monitors: &[Monitor]) -> Builder<'a> {
        let Frame { position, size, maximized } = *self.frame.borrow();
        let builder = builder.inner_size(size.width.into(), size.height.into()).maximized(maximized);
        // The monitor that the window was on may have been unplugged.
        match position.filter(|&corner| monitors.iter().any(|monitor| shows_title_bar(monitor, corner))) {
            Some(corner) => builder.position(corner.x.into(), corner.y.into()),
            None => builder.prevent_overflow(),
        }
    }

    pub fn follow(&self, window: &WebviewWindow) {
        let earlier = *self.frame.borrow();
        if let Ok(frame) = measure(window, earlier) {
            self.frame.send_if_modified(|kept| std::mem::replace(kept, frame) != frame);
        }
    }

    pub fn save(&self) {
        let frame = *self.frame.borrow();
        if let Err(error) = super::json_file::write(&self.file, &frame) {
            tracing::warn!(%error, "the window's size was not saved");
        }
    }
}

fn measure(window: &WebviewWindow, earlier: Frame) -> tauri::Result<Frame> {
    if window.is_minimized()? || window.is_fullscreen()? {
        return Ok(earlier);
    }
    if window.is_maximized()? {
        return Ok(Frame { maximized: true, ..earlier });
    }
    let scale = window.scale_factor()?;
    let position = Some(window.outer_position()?.to_logical(scale));
    Ok(Frame { position, size: window.inner_size()?.to_logical(scale), maximized: false })
}

fn shows_title_bar(monitor: &Monitor, corner: LogicalPosition<i32>) -> bool {
    let origin = monitor.position().to_logical::<i32>(monitor.scale_factor());
    let size = monitor.size().to_logical::<i32>(monitor.scale_factor());
    let grip = (corner.x.saturating_add(100), corner.y.saturating_add(20));
    (origin.x..origin.x + size.width).contains(&grip.0)
        && (origin.y..origin.y + size.height).contains(&grip.1)
}

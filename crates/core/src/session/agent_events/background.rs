//! Updates a process's background work.

use holdpoint_gate::Input;

use crate::session::process::{BackgroundWork, ProcessSlot};
use crate::session::state::signals::Signals;

/// Applies the change, and tells the gate if background work has begun or ended.
pub fn update(process: &mut ProcessSlot, signals: &mut Signals, change: impl FnOnce(&mut BackgroundWork)) {
    let Some(process) = process.running_mut() else { return };
    let work = process.background_mut();
    let was_empty = work.is_empty();
    change(work);
    if work.is_empty() != was_empty {
        signals.push(Input::BackgroundWork(!work.is_empty()));
    }
}

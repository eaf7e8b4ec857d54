//! Changes of the permission mode.

use super::actor::Actor;
use super::process::Awaited;
use crate::Result;
use crate::agent::Control;
use crate::gate::Input;
use crate::protocol::Mode;

impl Actor {
    pub fn set_mode(&mut self, mode: Mode) -> Result<()> {
        if self.puts_off(mode) {
            return Ok(());
        }
        if self.process.running().is_some() {
            self.process.request(Control::SetMode(mode), Awaited::Mode(mode));
            return self.feed(Input::Switching);
        }
        // Only a process can tell whether the mode really runs.
        self.wants_process |= self.settings.is_trusted(&self.session.folder);
        self.feed(Input::Mode { mode, auto_refused: false })
    }

    pub fn cycle_mode(&mut self) -> Result<()> {
        let asked_for = self.wants_auto.then_some(Mode::Auto).or(self.process.mode_asked_for());
        self.set_mode(match asked_for.unwrap_or(self.gate.mode()) {
            Mode::Default => Mode::AcceptEdits,
            Mode::AcceptEdits => Mode::Plan,
            Mode::Plan => Mode::Auto,
            Mode::Auto | Mode::DontAsk | Mode::BypassPermissions => Mode::Default,
        })
    }

    /// Claude Code decides on a call some time after the gate has left it to another mode. Were auto mode
    /// on by then, its classifier would be billed unseen. So auto mode waits, and `advance` tries again.
    pub fn puts_off(&mut self, mode: Mode) -> bool {
        let is_deciding = self.process.running().is_some_and(|running| {
            self.transcript.left_to_the_mode().any(|call| !running.reader.has_task_for(call))
        });
        self.wants_auto = mode == Mode::Auto && is_deciding;
        self.wants_auto
    }
}

//! One Claude Code process, and all the state that ends with it.

mod background;
mod calls;
mod info;
mod own_classifier;
mod requests;
mod running;
pub mod sandbox;
mod setup;
mod slot;

pub use background::BackgroundWork;
pub use calls::PendingCall;
pub use requests::Awaited;
pub use running::{JobResult, Process, ProcessEvent, now};
pub use setup::Setup;
pub use slot::ProcessSlot;

//! What the core tells its faces and what they ask of it. The UI's types are generated from these.

mod ask;
mod entry;
mod event;
mod intent;
mod live;
mod session;
mod status;

pub use ask::*;
pub use entry::*;
pub use event::*;
pub use intent::*;
pub use live::*;
pub use session::*;
pub use status::*;

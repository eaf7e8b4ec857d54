//! The calls, events and types that the core and its clients exchange. The page's TypeScript types are generated from
//! these.

pub mod audit;
pub mod calls;
pub mod changes;
pub mod doctor;
pub mod history;
pub mod pull_request;
pub mod repository_commands;
pub mod review;
pub mod rewind;
pub mod settings;
pub mod terminal;
pub mod usage;

mod ask;
mod catalogue;
mod code;
mod consent;
mod entry;
mod event;
mod ids;
mod intent;
mod link;
mod live;
mod mode;
mod permissions;
mod problem;
mod quotation;
mod session;
mod session_view;
mod status;
mod summary;
mod text;

pub use ask::*;
pub use catalogue::languages;
pub use code::Code;
pub use consent::Consent;
pub use entry::*;
pub use event::*;
pub use ids::*;
pub use intent::*;
pub use link::*;
pub use live::*;
pub use mode::Mode;
pub use permissions::*;
pub use problem::{Problem, Result};
pub use quotation::{MessagePart, quote};
pub use session::*;
pub use session_view::SessionView;
pub use status::*;
pub use summary::*;
pub use text::{Argument, Phrase, Text, ToArgument};

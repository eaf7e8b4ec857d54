//! The settings that a client shows and changes.

mod choices;
mod forms;
mod language;
mod lists;
mod managed;
mod sensitive;
mod views;

pub use choices::*;
pub use forms::*;
pub use language::Language;
pub use lists::list;
pub use managed::*;
pub use sensitive::*;
pub use views::*;

//! The transcripts that Claude Code keeps, one JSON object a line. They are only ever read.

mod files;
mod line;
mod reader;
mod user_text;

pub use files::{Stamp, TranscriptFile, files_of, files_under, projects_folder};
pub use line::{Line, Step};
pub use reader::{Batch, Position};

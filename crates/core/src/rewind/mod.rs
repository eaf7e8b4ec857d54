//! Taking the files or the conversation back to before one of the user's messages.

mod conversation;
mod files;

pub use conversation::ConversationRewind;
pub use files::FileRewind;

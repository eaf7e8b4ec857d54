//! The command that continues a session in plain Claude Code.

use crate::protocol::Session;
use crate::{Result, problem};

pub fn resume_command(session: &Session) -> Result<String> {
    if session.rehearsal.is_some() {
        return Err(problem!(
            "rehearsal_stays_here",
            "A rehearsal needs Holdpoint's scripted API, so it cannot go on in a terminal. Open a folder to start a real session.",
            "Eine Probe braucht die geskriptete API von Holdpoint und kann deshalb nicht im Terminal weiterlaufen. Öffne einen Ordner für eine echte Sitzung."
        ));
    }
    let arguments = match (&session.conversation, &session.fork_of) {
        (Some(conversation), _) => format!(" --resume {}", quote(conversation)),
        (None, Some(original)) => format!(" --resume {} --fork-session", quote(original)),
        (None, None) => String::new(),
    };
    Ok(format!("cd {} && claude{arguments}", quote(&session.folder.to_string_lossy())))
}

fn quote(word: &str) -> String {
    // Only a NUL cannot be quoted, and no path or id holds one.
    shlex::try_quote(word).unwrap_or_default().into_owned()
}

//! Finds, copies and rewinds a conversation in Claude Code's transcript of it.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use holdpoint_settings::Env;
use serde::Deserialize;

use crate::ClaudeFolders;
use crate::transcript::files_under;

/// `env` holds the variables that Claude Code runs with.
pub fn transcript_path(env: &Env, conversation: &str) -> Option<PathBuf> {
    ClaudeFolders::of(env)?.transcript(conversation)
}

/// The conversations that began in this folder, newest first. `--continue` takes up one of them.
pub fn conversations_in(projects: &Path, folder: &Path) -> impl Iterator<Item = String> {
    /// Claude Code cuts a longer name, and adds a hash.
    const LONGEST: usize = 200;
    let plain = |unit| u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric).map_or('-', char::from);
    let name: String = folder.to_string_lossy().encode_utf16().map(plain).collect();
    let is_its = |found: &str| found == name || (name.len() > LONGEST && found.starts_with(&name[..LONGEST]));
    let all = std::fs::read_dir(projects).into_iter().flatten().flatten();
    let candidates = all.filter(|project| is_its(&project.file_name().to_string_lossy()));
    let mut files = Vec::from_iter(candidates.flat_map(|project| files_under(projects, &project.path())));
    files.sort();
    // That name is the same for `api-v2` and `api_v2`, so only the transcript can tell whose it is.
    let began_here = move |path: &Path| first_folder(path).is_some_and(|first| first == folder);
    files
        .into_iter()
        .filter(move |file| !file.is_subagent && began_here(&file.path))
        .map(|file| file.conversation)
}

fn first_folder(transcript: &Path) -> Option<PathBuf> {
    lines(transcript).ok()?.filter(Line::is_message).find_map(|line| line.cwd)
}

/// Copies a transcript up to and including the line of this message, or all of it.
pub fn copy_up_to(transcript: &Path, message: Option<&str>, mut to: impl Write) -> io::Result<()> {
    for line in BufReader::new(File::open(transcript)?).split(b'\n') {
        let line = line?;
        to.write_all(&line)?;
        to.write_all(b"\n")?;
        let id = serde_json::from_slice::<Line>(&line).ok().and_then(|line| line.uuid);
        if message.is_some() && id.as_deref() == message {
            break;
        }
    }
    to.flush()
}

/// A kill can leave a transcript with no message. Claude Code neither resumes it nor takes its id again.
pub fn is_blank(transcript: &Path) -> bool {
    lines(transcript).is_ok_and(|mut lines| !lines.any(|line| line.is_message()))
}

/// Returns the id of the conversation's last message, or `None` if it is empty or was rewound to its start.
pub fn last_message(transcript: &Path) -> Option<String> {
    let end =
        |line: Line| if line.is_message() { Some(line.uuid) } else { line.rewound.then_some(line.leaf_uuid) };
    lines(transcript).ok()?.filter_map(end).last()?
}

pub fn count_rewinds(transcript: &Path) -> usize {
    lines(transcript).map_or(0, |lines| lines.filter(|line| line.rewound).count())
}

/// Makes the conversation end where it did before the rewind that followed `earlier_rewinds` others, if there was
/// one. A rewind removes nothing from the transcript, so this is one more line of the kind that Claude Code writes.
pub fn undo_rewind(transcript: &Path, earlier_rewinds: usize) -> io::Result<()> {
    let (mut end, mut rewinds) = (None, 0);
    for line in lines(transcript)? {
        if line.rewound && rewinds == earlier_rewinds {
            let conversation = transcript.file_stem().map(|name| name.to_string_lossy());
            let undo = serde_json::json!({
                "type": "last-prompt", "leafUuid": end, "explicit": true, "rewound": true, "sessionId": conversation,
            });
            let mut file = File::options().read(true).append(true).open(transcript)?;
            let mut last_byte = [0];
            file.seek(io::SeekFrom::End(-1))?;
            file.read_exact(&mut last_byte)?;
            // A kill may have left the last line without its end.
            let gap = if last_byte == *b"\n" { "" } else { "\n" };
            return file.write_all(format!("{gap}{undo}\n").as_bytes());
        } else if line.rewound {
            (end, rewinds) = (line.leaf_uuid, rewinds + 1);
        } else if line.is_message() {
            end = line.uuid;
        }
    }
    Ok(())
}

/// Returns where the conversation ended before a message of the user's. The outer `None` means that it has no such
/// message.
pub fn message_before(transcript: &Path, message: &str) -> Option<Option<String>> {
    // For each line, the nearest message that it follows from.
    let mut nearest: HashMap<String, Option<String>> = HashMap::new();
    for line in lines(transcript).ok()? {
        let before = line.parent_uuid.as_ref().and_then(|parent| nearest.get(parent).cloned().flatten());
        if [&line.uuid, &line.attachment.source_uuid].iter().any(|id| id.as_deref() == Some(message)) {
            return Some(before);
        }
        let own = if line.is_message() { line.uuid.clone() } else { before };
        nearest.extend(line.uuid.map(|id| (id, own)));
    }
    None
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Line {
    r#type: String,
    uuid: Option<String>,
    parent_uuid: Option<String>,
    is_sidechain: bool,
    cwd: Option<PathBuf>,
    /// A rewind is a line that names the new end.
    rewound: bool,
    leaf_uuid: Option<String>,
    attachment: Attachment,
}

/// Claude Code stores a message that came in the middle of a turn as an attachment.
#[derive(Default, Deserialize)]
struct Attachment {
    source_uuid: Option<String>,
}

impl Line {
    fn is_message(&self) -> bool {
        self.uuid.is_some() && matches!(&*self.r#type, "user" | "assistant")
    }
}

/// Returns the lines of the main conversation.
fn lines(transcript: &Path) -> io::Result<impl Iterator<Item = Line> + use<>> {
    let lines = BufReader::new(File::open(transcript)?).split(b'\n').map_while(Result::ok);
    Ok(lines.filter_map(|line| serde_json::from_slice::<Line>(&line).ok()).filter(|line| !line.is_sidechain))
}

//! Copies of attached files that have no path on this machine: pasted, picked, or dropped on a remote window.

use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Component, Path, PathBuf};

use base64::prelude::*;
use holdpoint_protocol::calls::{ATTACHMENT_LIMIT_MIB, bad_call};
use holdpoint_protocol::{Result, SessionId, problem};
use holdpoint_settings::Home;
use holdpoint_store::Store;

use crate::data_folders;
use crate::threads::in_background;

pub struct Attachments {
    pub(crate) home: Home,
    pub(crate) store: Store,
}

impl Attachments {
    pub async fn store(
        &self,
        session: &SessionId,
        id: &str,
        name: String,
        offset: u64,
        data: String,
    ) -> Result<PathBuf> {
        let id = uuid::Uuid::try_parse(id).map_err(bad_call)?.simple().to_string();
        let root = data_folders::attachments(&self.home, &self.store.session(session)?.id).join(&id[..12]);
        // An `@` mention of a file cannot hold these characters.
        let inside = PathBuf::from(name.replace(['"', '#', '\n'], "_"));
        let is_plain = inside.components().all(|part| matches!(part, Component::Normal(_)));
        let top = inside
            .iter()
            .next()
            .filter(|_| is_plain)
            .map(|top| root.join(top))
            .ok_or_else(|| bad_call(&name))?;
        in_background(move || {
            let piece = BASE64_STANDARD.decode(data).map_err(bad_call)?;
            if offset.saturating_add(piece.len() as u64) > ATTACHMENT_LIMIT_MIB << 20 {
                return Err(problem!(
                    AttachmentTooLarge,
                    "attachment-too-large",
                    name,
                    limit_mib = ATTACHMENT_LIMIT_MIB
                ));
            }
            write(&root.join(inside), offset, &piece)
                .map_err(|error| problem!(AttachmentFailed, "attachment-failed", name, error))?;
            Ok(top)
        })
        .await
    }
}

fn write(path: &Path, offset: u64, piece: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), Home::create_dir)?;
    let mut file = std::fs::File::options().create(true).truncate(false).write(true).open(path)?;
    file.seek(SeekFrom::Start(offset))?;
    file.write_all(piece)
}

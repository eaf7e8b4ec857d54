//! Writes the window's small JSON files.

use std::path::Path;

use serde::Serialize;

/// The file is replaced whole or not at all, and only its owner can read it.
pub fn write(path: &Path, value: &impl Serialize) -> std::io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    serde_json::to_writer(&mut file, value)?;
    file.persist(path)?;
    Ok(())
}

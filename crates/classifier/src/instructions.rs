//! Reads the `CLAUDE.md` files that apply to a folder.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use holdpoint_settings::Resolved;
use serde::{Deserialize, Serialize};

use crate::record::shorten_text;

const MAX_READ_BYTES: u64 = 1 << 20;
/// A longer file loses its middle.
const MAX_KEPT_BYTES: usize = 40_000;
const MAX_FILES: usize = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InstructionFile {
    pub file: String,
    pub text: String,
}

/// The admin's and the user's files come first, and then those of the folder and of the folders above it.
pub fn read_all(folder: &Path, route: &Resolved) -> Vec<InstructionFile> {
    let mut reader = Reader::default();
    let env = &route.effective;
    if env.is_on("CLAUDE_CODE_DISABLE_CLAUDE_MDS") {
        return reader.files;
    }
    if let Some(text) = route.managed["claudeMd"].as_str() {
        reader.add("managed policy".to_owned(), text.to_owned());
    }
    // A rehearsal takes nothing from the folders around its own.
    if route.confinement.is_some() {
        reader.read(&folder.join("CLAUDE.md"), folder);
        return reader.files;
    }
    let config = env
        .filled("CLAUDE_CONFIG_DIR")
        .map(PathBuf::from)
        .or(env.home_dir().map(|home| home.join(".claude")));
    for owner in [holdpoint_settings::policy_dir()].iter().chain(&config) {
        reader.read(&owner.join("CLAUDE.md"), owner);
    }
    for owner in folder.ancestors() {
        for name in ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"] {
            reader.read(&owner.join(name), owner);
        }
    }
    reader.files
}

#[derive(Default)]
struct Reader {
    files: Vec<InstructionFile>,
    seen: HashSet<PathBuf>,
}

impl Reader {
    /// Also reads the Markdown files inside `owner` that this one imports with `@path`.
    fn read(&mut self, path: &Path, owner: &Path) {
        let Ok(real) = dunce::canonicalize(path) else { return };
        // A link to any other kind of file could put a secret into the record.
        let is_markdown = real.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md"));
        if !is_markdown || !real.is_file() || self.files.len() >= MAX_FILES || !self.seen.insert(real.clone())
        {
            return;
        }
        let mut bytes = Vec::new();
        if File::open(&real).and_then(|file| file.take(MAX_READ_BYTES).read_to_end(&mut bytes)).is_err() {
            return;
        }
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n");
        self.add(path.to_string_lossy().into_owned(), text.clone());
        let (Some(folder), Ok(owner)) = (path.parent(), dunce::canonicalize(owner)) else { return };
        for import in text.split_whitespace().filter_map(|word| word.strip_prefix('@')) {
            match dunce::canonicalize(folder.join(import.trim_end_matches(['.', ',', ';', ':', ')']))) {
                Ok(imported) if imported.starts_with(&owner) => self.read(&imported, &owner),
                _ => {}
            }
        }
    }

    fn add(&mut self, file: String, mut text: String) {
        shorten_text(&mut text, MAX_KEPT_BYTES);
        if !text.trim().is_empty() {
            self.files.push(InstructionFile { file, text });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_each_file_once_and_follows_imports_only_inside_their_folder() {
        let scratch = tempfile::tempdir().unwrap();
        for (path, text) in [
            ("home/.claude/CLAUDE.md", "of the user"),
            ("home/shop/CLAUDE.md", "\u{feff}@AGENTS.md\r\nSee @../private.md, @.env and @missing.md."),
            ("home/shop/AGENTS.md", "imported @CLAUDE.md"),
            ("home/shop/.env", "PLANTED"),
            ("home/private.md", "PLANTED"),
            ("home/shop/web/CLAUDE.local.md", "local"),
            ("home/shop/web/CLAUDE.md", " \n"),
        ] {
            let path = scratch.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let config = scratch.path().join("home/.claude").display().to_string();
        let route = Resolved {
            effective: [("CLAUDE_CONFIG_DIR", config)].into_iter().collect(),
            ..Default::default()
        };
        let mut files = read_all(&scratch.path().join("home/shop/web"), &route);
        files.retain(|file| Path::new(&file.file).starts_with(scratch.path()));
        assert_eq!(
            files.iter().map(|file| file.text.as_str()).collect::<Vec<_>>(),
            [
                "of the user",
                "local",
                "@AGENTS.md\nSee @../private.md, @.env and @missing.md.",
                "imported @CLAUDE.md"
            ]
        );
    }
}

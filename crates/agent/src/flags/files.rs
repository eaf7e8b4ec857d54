//! The flags that name files, and those that give settings.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use holdpoint_protocol::{Result, problem};
use holdpoint_settings::RunFlags;
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::Flags;
use crate::folder_rules::anchored;

/// A file that a flag names may have this many bytes.
const FILE_LIMIT: u64 = 32 << 20;
const PATHS: [&str; 10] = [
    "--add-dir",
    "--agents",
    "--append-subagent-system-prompt-file",
    "--append-system-prompt-file",
    "--debug-file",
    "--mcp-config",
    "--plugin-dir",
    "--plugin-dir-no-mcp",
    "--project-config-root",
    "--system-prompt-file",
];

impl Flags {
    /// Makes each path name the same thing to a second process, which may start in another folder.
    pub fn pin_paths(&mut self, here: &Path) -> Result<()> {
        for (flag, value) in self.list.iter_mut().filter(|(flag, _)| PATHS.contains(&flag.as_str())) {
            let Some(value) = value.as_mut().filter(|value| !is_json(value) && !value.starts_with('~'))
            else {
                continue;
            };
            let mut path = here.join(&*value);
            // What a shell gives for `<(…)` can be read only once.
            if flag != "--debug-file" && path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir()) {
                let copy = NamedTempFile::new()
                    .and_then(|copy| std::fs::write(&copy, read(&path)?).map(|()| copy.into_temp_path()))
                    .map_err(|cause| problem!(BadFlag, "flag-unreadable", flag, cause))?;
                path = copy.to_path_buf();
                self.copies.push(Arc::new(copy));
            }
            *value = path.to_string_lossy().into_owned();
        }
        Ok(())
    }

    pub fn added_folders(&self) -> impl Iterator<Item = PathBuf> {
        self.values("--add-dir").map(PathBuf::from)
    }

    /// Takes out `--settings`, which Holdpoint gives itself. `sent` came on stdin in its place.
    pub fn take_settings(&mut self, here: &Path, sent: Option<Value>) -> Result<RunFlags> {
        let unreadable = |cause: String| problem!(BadFlag, "flag-unreadable", flag = "--settings", cause);
        let (mut settings, home) = match self.take(&["--settings"]).value("--settings") {
            None => (sent.unwrap_or(json!({})), here.to_owned()),
            Some(text) if is_json(text) => (parse(text).map_err(unreadable)?, here.to_owned()),
            Some(file) => {
                let path = here.join(file);
                let bytes = read(&path).map_err(|cause| unreadable(format!("{file}: {cause}")))?;
                let settings = parse(&String::from_utf8_lossy(&bytes));
                let settings = settings.map_err(|cause| unreadable(format!("{file}: {cause}")))?;
                (settings, path.parent().unwrap_or(here).to_owned())
            }
        };
        // Paths in these rules are relative to their settings file, and Holdpoint's file lies elsewhere.
        for kind in ["/permissions/allow", "/permissions/ask", "/permissions/deny"] {
            for rule in settings.pointer_mut(kind).and_then(Value::as_array_mut).into_iter().flatten() {
                *rule = rule.as_str().map_or_else(|| rule.clone(), |rule| json!(anchored(rule, &home)));
            }
        }
        let lists =
            settings.pointer_mut("/sandbox/filesystem").and_then(Value::as_object_mut).into_iter().flatten();
        for path in lists.filter_map(|(_, list)| list.as_array_mut()).flatten() {
            if let Some(relative) = path.as_str().filter(|path| !path.starts_with('~')) {
                *path = json!(home.join(relative.trim_start_matches("./")));
            }
        }
        let fields = self.take(&["--initialize-fields"]);
        let fields = fields.values("--initialize-fields").flat_map(|fields| fields.split(','));
        let fields = Vec::from_iter(fields.filter(|field| *field != "settings")).join(",");
        if !fields.is_empty() {
            self.set("--initialize-fields", Some(fields));
        }
        let sources = if self.has("--restricted") { Some("") } else { self.value("--setting-sources") };
        let sources = sources.map(|sources| sources.split(',').map(|name| name.trim().to_owned()).collect());
        Ok(RunFlags { settings, sources, ..RunFlags::default() })
    }
}

fn is_json(value: &str) -> bool {
    value.trim_start().starts_with('{')
}

fn parse(text: &str) -> Result<Value, String> {
    let text = text.trim_start_matches('\u{feff}').trim();
    let fields = serde_json::from_str(if text.is_empty() { "{}" } else { text });
    fields.map(Value::Object).map_err(|cause| cause.to_string())
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(FILE_LIMIT + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > FILE_LIMIT { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}

//! Reading, writing and watching `config.json`.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use jsonc_parser::errors::ParseError;
use notify::{RecursiveMode, Watcher};
use serde_json::Value;

use super::document::{Document, syntax};
use super::spelling::misspelt_key;
use super::{Config, Home};
use crate::{Problem, Result, problem};

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;
const BYTE_ORDER_MARK: char = '\u{feff}';
const NEW_FILE: &str = "{\n  \"version\": 1\n}\n";

pub(super) struct ConfigFile {
    path: PathBuf,
    user_home: Option<PathBuf>,
    /// The last good text, and what it says.
    parsed: Mutex<(String, Arc<Config>)>,
}

/// Watches for as long as it lives.
pub struct Guard {
    _watcher: notify::RecommendedWatcher,
}

impl ConfigFile {
    pub fn new(path: PathBuf, user_home: Option<PathBuf>) -> Self {
        Self { path, user_home, parsed: Mutex::default() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn read(&self) -> Result<Arc<Config>> {
        // Comparing the text cannot miss an edit, as comparing times can.
        let text = read_text(&self.path)?;
        let mut parsed = self.parsed.lock().unwrap_or_else(PoisonError::into_inner);
        if parsed.0 != text {
            let config = Arc::new(self.parse(&text)?);
            *parsed = (text, config);
        }
        Ok(parsed.1.clone())
    }

    /// Changes the file under a lock. Nothing is written unless it is readable before and after.
    pub fn edit<T>(&self, change: impl FnOnce(&Document, &Config) -> Result<T>) -> Result<T> {
        let _lock = self.lock().map_err(|cause| self.not_saved(&cause))?;
        let old = read_text(&self.path)?;
        let config = self.parse(&old)?;
        let body = old.trim_start_matches(BYTE_ORDER_MARK);
        let document = Document::parse(if body.trim().is_empty() { NEW_FILE } else { body })
            .map_err(|error| self.broken(&error))?;
        let outcome = change(&document, &config)?;
        let new = format!("{}{}", &old[..old.len() - body.len()], document.text());
        if new.len() as u64 > MAX_BYTES {
            return Err(problem!(
                "config_full",
                "This change would make the settings larger than 1 MiB, so it was not saved. Shorten it, or remove other entries.",
                "Mit dieser Änderung wären die Einstellungen größer als 1 MiB, daher wurde sie nicht gespeichert. Kürze sie oder entferne andere Einträge."
            ));
        }
        self.parse(&new).map_err(|Problem { message, .. }| {
            let (en, de) = (message.en, message.de);
            problem!(
                "bad_setting",
                "This change was not saved, because it would lead to this: {en}",
                "Diese Änderung wurde nicht gespeichert, denn sie hätte diese Folge: {de}"
            )
        })?;
        if new != old {
            replace(&target(&self.path), new.as_bytes()).map_err(|cause| self.not_saved(&cause))?;
        }
        Ok(outcome)
    }

    pub fn watch(&self, on_change: impl Fn() + Send + 'static) -> Result<Guard> {
        let (path, real) = (self.path.clone(), target(&self.path));
        let files = [path.clone(), real.clone()];
        let mut seen = read_text(&path);
        let handler = move |event: notify::Result<notify::Event>| {
            let concerns = |file: &PathBuf| [path.file_name(), real.file_name()].contains(&file.file_name());
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(concerns)) {
                let now = read_text(&path);
                if now != seen {
                    seen = now;
                    on_change();
                }
            }
        };
        let start = || -> notify::Result<Guard> {
            let mut watcher = notify::recommended_watcher(handler)?;
            // Editors replace a file rather than write to it, so it is the folder that is watched.
            for folder in files.iter().filter_map(|file| file.parent()) {
                Home::create_dir(folder)?;
                watcher.watch(folder, RecursiveMode::NonRecursive)?;
            }
            Ok(Guard { _watcher: watcher })
        };
        start().map_err(|cause| {
            let path = self.path.display();
            problem!(
                "config_unwatched",
                "Holdpoint cannot watch {path} ({cause}). Edits made outside still apply to new sessions; reopen the settings to see them.",
                "Holdpoint kann {path} nicht beobachten ({cause}). Änderungen von außen gelten trotzdem für neue Sitzungen; öffne die Einstellungen neu, um sie zu sehen."
            )
        })
    }

    fn parse(&self, text: &str) -> Result<Config> {
        let text = text.trim_start_matches(BYTE_ORDER_MARK);
        let value: Value =
            jsonc_parser::parse_to_serde_value(text, &syntax()).map_err(|e| self.broken(&e))?;
        if value.is_null() {
            return Ok(Config::default());
        }
        // Before the shape is judged, because a later version may have another.
        let version = &value["version"];
        let number = version.as_f64().or_else(|| version.as_str()?.trim().parse().ok());
        if !version.is_null() && !number.is_some_and(|number| number <= f64::from(VERSION)) {
            let path = self.path.display();
            return Err(problem!(
                "config_too_new",
                "{path} has version {version}, and this Holdpoint reads version {VERSION}. The file was left alone. Update Holdpoint, or move the file away.",
                "{path} hat Version {version}, dieses Holdpoint liest Version {VERSION}. Die Datei blieb unverändert. Aktualisiere Holdpoint oder verschiebe die Datei."
            ));
        }
        if let Some((written, meant)) = misspelt_key(&value) {
            let path = self.path.display();
            return Err(problem!(
                "config_broken",
                "{path} has the key “{written}”, which is spelt “{meant}”. The file was left alone. Correct it and save it.",
                "{path} enthält den Schlüssel „{written}“, der „{meant}“ geschrieben wird. Die Datei blieb unverändert. Korrigiere und speichere sie."
            ));
        }
        let config: Config =
            jsonc_parser::parse_to_serde_value(text, &syntax()).map_err(|e| self.broken(&e))?;
        Ok(config.tidy(self.user_home.as_deref()))
    }

    /// The config itself is replaced by each write, so a file beside it carries the lock.
    fn lock(&self) -> io::Result<File> {
        self.path.parent().map(Home::create_dir).transpose()?;
        let file = Home::open_file(&self.path.with_extension("lock"))?;
        file.lock()?;
        Ok(file)
    }

    fn broken(&self, error: &ParseError) -> Problem {
        let (path, line, column) = (self.path.display(), error.line_display(), error.column_display());
        let cause = error.kind();
        problem!(
            "config_broken",
            "{path} has a mistake in line {line}, column {column}: {cause}. The file was left alone. Correct it and save it.",
            "{path} hat einen Fehler in Zeile {line}, Spalte {column}: {cause}. Die Datei blieb unverändert. Korrigiere und speichere sie."
        )
    }

    fn not_saved(&self, cause: &io::Error) -> Problem {
        let path = self.path.display();
        problem!(
            "config_not_saved",
            "{path} could not be saved: {cause}. It is unchanged. Check that its folder is writable and the disk has room.",
            "{path} ließ sich nicht speichern: {cause}. Die Datei ist unverändert. Prüfe, ob ihr Ordner beschreibbar ist und noch Speicherplatz frei ist."
        )
    }
}

/// The bytes of a regular file, or none if there are more than `limit`.
pub(super) fn read_limited(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    // Opening a pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

fn read_text(file: &Path) -> Result<String> {
    let path = file.display();
    match read_limited(file, MAX_BYTES) {
        Ok(Some(bytes)) => String::from_utf8(bytes).map_err(|_| {
            problem!(
                "config_broken",
                "{path} is not UTF-8 text. The file was left alone. Save it again with the encoding UTF-8.",
                "{path} ist kein UTF-8-Text. Die Datei blieb unverändert. Speichere sie erneut mit der Kodierung UTF-8."
            )
        }),
        Ok(None) => Err(problem!(
            "config_too_large",
            "{path} is larger than 1 MiB. The file was left alone. Shorten it, or move it away.",
            "{path} ist größer als 1 MiB. Die Datei blieb unverändert. Kürze oder verschiebe sie."
        )),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        Err(cause) => Err(problem!(
            "config_unreadable",
            "{path} cannot be read: {cause}. Check that it is a file and that you may read it.",
            "{path} lässt sich nicht lesen: {cause}. Prüfe, ob es eine Datei ist und du sie lesen darfst."
        )),
    }
}

/// The file that a link leads to, even if it does not exist yet.
fn target(path: &Path) -> PathBuf {
    let linked = || fs::read_link(path).map(|link| path.with_file_name("").join(link));
    dunce::canonicalize(path).or_else(|_| linked()).unwrap_or_else(|_| path.to_owned())
}

/// Writes a file whole or not at all, for its owner alone.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    Home::create_dir(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

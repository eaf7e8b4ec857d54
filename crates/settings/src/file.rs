//! Reading, writing and watching `config.json`.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use holdpoint_protocol::{Problem, Result, problem};
use jsonc_parser::errors::ParseError;
use notify::{RecursiveMode, Watcher};
use serde_json::Value;

use super::document::{Document, syntax};
use super::managed_rules::Rules;
use super::spelling::{misspelt_key, misspelt_rule};
use super::{Config, Home};

const VERSION: u32 = 1;
pub(super) const MAX_BYTES: u64 = 1 << 20;
pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';
const NEW_FILE: &str = "{\n  \"version\": 1\n}\n";

pub(super) struct ConfigFile {
    path: PathBuf,
    user_home: Option<PathBuf>,
    role: Role,
    snapshot: Mutex<Option<(Stamp, Result<Arc<Config>>)>>,
    last_readable: Mutex<Option<Arc<Config>>>,
}

pub(super) enum Role {
    /// The user's file. `marker` is created once the file has held settings, so that a process which starts while
    /// an editor has emptied the file does not take it for a new one.
    User { marker: PathBuf },
    /// The admin's file.
    Managed,
    /// A file that is only looked at, such as a shared profile.
    Other,
}

/// Changes whenever the file does. The default stands for no file.
#[derive(Default, PartialEq)]
struct Stamp(Option<(Option<SystemTime>, SystemTime, u64, Permissions)>);

impl Stamp {
    /// Returns `None` while an edit could still go unnoticed, because file systems keep times in coarse steps.
    fn of(path: &Path) -> Option<Self> {
        let file = match fs::metadata(path) {
            Ok(file) => file,
            Err(cause) => {
                return (cause.kind() == io::ErrorKind::NotFound && !path.is_symlink()).then(Self::default);
            }
        };
        let modified = file.modified().ok()?;
        let has_fractions = modified.duration_since(UNIX_EPOCH).ok()?.subsec_nanos() > 0;
        let step = Duration::from_millis(if has_fractions { 50 } else { 2000 });
        (modified.elapsed().ok()? > step)
            .then(|| Self(Some((file.created().ok(), modified, file.len(), file.permissions()))))
    }
}

/// The file is watched for as long as this value lives.
pub struct Guard {
    _watcher: notify::RecommendedWatcher,
}

impl ConfigFile {
    pub fn new(path: PathBuf, user_home: Option<PathBuf>, role: Role) -> Self {
        Self { path, user_home, role, snapshot: Mutex::default(), last_readable: Mutex::default() }
    }

    /// A reader that leaves `~` as it was written, because it means another folder on another machine.
    pub fn portable(path: impl Into<PathBuf>) -> Self {
        Self::new(path.into(), None, Role::Other)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn read(&self) -> Result<Arc<Config>> {
        let (stamp, mut snapshot) =
            (Stamp::of(&self.path), self.snapshot.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some((_, config)) = snapshot.as_ref().filter(|(taken, _)| Some(taken) == stamp.as_ref()) {
            return config.clone();
        }
        let config = match read_text(&self.path)? {
            Some(text) => self.parse(&text).map(|config| self.remember(config, &text)),
            None => Ok(self.in_place_of_missing_file()),
        };
        *snapshot = stamp.map(|stamp| (stamp, config.clone()));
        config
    }

    /// What the file said when it could last be read.
    pub fn last_readable(&self) -> Option<Arc<Config>> {
        self.last_readable.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn remember(&self, config: Config, text: &str) -> Arc<Config> {
        self.mark_as_used(text);
        let mut last_readable = self.last_readable.lock().unwrap_or_else(PoisonError::into_inner);
        last_readable.insert(Arc::new(config)).clone()
    }

    fn mark_as_used(&self, text: &str) {
        if let Role::User { marker } = &self.role
            && !marker.exists()
            && self.json(text).is_ok_and(|value| !value.is_null())
        {
            // On a full disk this process still knows, from its last reading.
            let _ = Home::open_file(marker);
        }
    }

    /// Editors and roll-outs remove a file before they write the next one. What restricts stays in force meanwhile.
    fn in_place_of_missing_file(&self) -> Arc<Config> {
        match (self.last_readable(), &self.role) {
            (Some(last), Role::Managed) => last,
            (Some(last), _) => {
                Arc::new(Config { daily_check_limits: last.daily_check_limits.clone(), ..Config::default() })
            }
            (None, _) => Arc::default(),
        }
    }

    /// Whether a file that holds no JSON value must have been cut short, perhaps after a comment.
    fn must_hold_settings(&self) -> bool {
        match &self.role {
            Role::User { marker } => {
                marker.exists() || self.last_readable().is_some_and(|last| *last != Config::default())
            }
            Role::Managed => true,
            Role::Other => false,
        }
    }

    /// Changes the file under a lock. Nothing is written unless it is readable before and after.
    pub fn edit<T>(&self, change: impl FnOnce(&Document, &Config) -> Result<T>) -> Result<T> {
        let _lock = self.lock().map_err(|cause| self.not_saved(&cause))?;
        let old = read_text(&self.path)?;
        let config = old.as_deref().map(|text| self.parse(text)).transpose()?.unwrap_or_default();
        let old = old.unwrap_or_default();
        let body = old.trim_start_matches(BYTE_ORDER_MARK);
        let document = Document::parse(if body.trim().is_empty() { NEW_FILE } else { body })
            .map_err(|error| self.broken(&error))?;
        let outcome = change(&document, &config)?;
        let new = format!("{}{}", &old[..old.len() - body.len()], document.text());
        if new.len() as u64 > MAX_BYTES {
            return Err(problem!(ConfigFull, "config-full"));
        }
        self.parse(&new)
            .map_err(|Problem { message: cause, .. }| problem!(BadSetting, "bad-setting", cause))?;
        if new != old {
            replace(&target(&self.path), new.as_bytes()).map_err(|cause| self.not_saved(&cause))?;
            self.mark_as_used(&new);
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
            problem!(ConfigUnwatched, "config-unwatched", path, cause)
        })
    }

    fn json(&self, text: &str) -> Result<Value> {
        jsonc_parser::parse_to_serde_value(text.trim_start_matches(BYTE_ORDER_MARK), &syntax())
            .map_err(|error| self.broken(&error))
    }

    pub fn parse(&self, text: &str) -> Result<Config> {
        let text = text.trim_start_matches(BYTE_ORDER_MARK);
        let (value, is_managed) = (self.json(text)?, matches!(self.role, Role::Managed));
        if value.is_null() && self.must_hold_settings() {
            return Err(problem!(ConfigBroken, "config-empty", path = self.path.display()));
        }
        if value.is_null() {
            return Ok(Config::default());
        }
        // The version is checked before the shape, because a later version may have another shape.
        let version = &value["version"];
        let number = version.as_f64().or_else(|| version.as_str()?.trim().parse().ok());
        if !version.is_null() && !number.is_some_and(|number| number <= f64::from(VERSION)) {
            let path = self.path.display();
            return Err(problem!(ConfigTooNew, "config-too-new", path, version, readable = VERSION));
        }
        if let Some((written, meant)) = misspelt_key(&value).or(misspelt_rule(&value).filter(|_| is_managed))
        {
            let path = self.path.display();
            return Err(problem!(ConfigBroken, "config-broken", path, written, meant));
        }
        let config: Config =
            jsonc_parser::parse_to_serde_value(text, &syntax()).map_err(|e| self.broken(&e))?;
        let mut config = config.tidy(self.user_home.as_deref());
        if is_managed {
            let rules: Rules =
                jsonc_parser::parse_to_serde_value(text, &syntax()).map_err(|e| self.broken(&e))?;
            config.managed = Some(rules.of_file(&self.path, &value, &config));
        }
        Ok(config)
    }

    /// The config itself is replaced by each write, so a file beside it carries the lock.
    fn lock(&self) -> io::Result<File> {
        self.path.parent().map(Home::create_dir).transpose()?;
        let file = Home::open_file(&self.path.with_extension("lock"))?;
        file.lock()?;
        Ok(file)
    }

    fn broken(&self, error: &ParseError) -> Problem {
        mistake_in(&self.path, error)
    }

    fn not_saved(&self, cause: &io::Error) -> Problem {
        let path = self.path.display();
        problem!(ConfigNotSaved, "config-not-saved", path, cause)
    }
}

pub(super) fn mistake_in(file: &Path, error: &ParseError) -> Problem {
    let (path, line, column) = (file.display(), error.line_display(), error.column_display());
    let cause = error.kind();
    problem!(ConfigBroken, "config-broken-mistake-line-column", path, line, column, cause)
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

/// Returns `None` if there is no file.
pub(super) fn read_text(file: &Path) -> Result<Option<String>> {
    let path = file.display();
    match read_limited(file, MAX_BYTES) {
        Ok(Some(bytes)) => String::from_utf8(bytes)
            .map(Some)
            .map_err(|_| problem!(ConfigBroken, "config-broken-not-utf-8", path)),
        Ok(None) => Err(problem!(ConfigTooLarge, "config-too-large", path)),
        // A link that leads nowhere, as to a disk that is not mounted, counts as an empty file.
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(file.is_symlink().then(String::new)),
        Err(cause) => Err(problem!(ConfigUnreadable, "config-unreadable", path, cause)),
    }
}

/// The file that a link leads to, even if it does not exist yet.
fn target(path: &Path) -> PathBuf {
    let linked = || fs::read_link(path).map(|link| path.with_file_name("").join(link));
    dunce::canonicalize(path).or_else(|_| linked()).unwrap_or_else(|_| path.to_owned())
}

/// Writes a file whole or not at all, for its owner alone.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    Home::create_dir(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

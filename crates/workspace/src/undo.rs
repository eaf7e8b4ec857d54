//! Keeps copies of files from before and after a change, so that the change can be undone.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io};

use holdpoint_platform::files::{create_link, status_changed};
use holdpoint_settings::Home;
use serde_json::{Value, json};

const LIST: &str = "files.json";
const BEFORE: &str = "before";
const AFTER: &str = "after";
/// A step goes on for 30 seconds at most once Holdpoint has stopped.
const STEP_WAIT: Duration = Duration::from_secs(35);
/// No step runs this long.
const STEP_LIFE: Duration = Duration::from_secs(15 * 60);
/// A step that was itself killed is taken to have written files for this long.
const KILLED_STEP_TIME: Duration = Duration::from_secs(5);

/// A folder of copies. A file that did not exist has no copy, and a link is copied as a link.
pub struct Undo {
    folder: PathBuf,
    files: Vec<PathBuf>,
}

impl Undo {
    pub fn prepare(folder: PathBuf, files: Vec<PathBuf>) -> io::Result<Self> {
        Home::create_dir(&folder)?;
        // A name that is not Unicode is written as its bytes.
        let name = |file: &PathBuf| file.to_str().map_or_else(|| json!(file.as_os_str()), Value::from);
        fs::write(folder.join(LIST), Value::from_iter(files.iter().map(name)).to_string())?;
        let undo = Self { folder, files };
        undo.keep(BEFORE)?;
        let [running, _] = undo.marks();
        fs::write(running, "").map(|()| undo)
    }

    /// The first of these files is there until the change has ended, and the second from then until `finish`.
    pub(crate) fn marks(&self) -> [PathBuf; 2] {
        ["running", "ended"].map(|name| self.folder.join(name))
    }

    /// Waits for a change that has outlived the Holdpoint which began it.
    pub async fn wait_for_change(&self) {
        let ([running, _], start) = (self.marks(), Instant::now());
        let is_recent = |began: SystemTime| began.elapsed().unwrap_or_default() < STEP_LIFE;
        while start.elapsed() < STEP_WAIT && modified(&running).is_some_and(is_recent) {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    }

    /// When the change ended, if Holdpoint did not live to copy what it left.
    fn unseen_end(&self) -> Option<SystemTime> {
        let [running, ended] = self.marks();
        modified(&running).map(|began| began + KILLED_STEP_TIME).or_else(|| modified(&ended))
    }

    /// Copies the files as the change left them. Returns the files that it changed, and the others.
    pub fn finish(&self) -> io::Result<(Vec<PathBuf>, Vec<PathBuf>)> {
        self.keep(AFTER)?;
        self.marks().iter().filter(|mark| mark.exists()).try_for_each(fs::remove_file)?;
        let (mut changed, mut same) = (Vec::new(), Vec::new());
        for (index, file) in self.files.iter().enumerate() {
            if self.has_changed(index)? { &mut changed } else { &mut same }.push(file.clone());
        }
        Ok((changed, same))
    }

    pub fn open(folder: PathBuf) -> io::Result<Self> {
        let names: Vec<Value> = serde_json::from_slice(&fs::read(folder.join(LIST))?)?;
        let file = |name| match name {
            Value::String(name) => Ok(PathBuf::from(name)),
            bytes => serde_json::from_value::<OsString>(bytes).map(PathBuf::from),
        };
        Ok(Self { files: names.into_iter().map(file).collect::<Result<_, _>>()?, folder })
    }

    /// Restores the files. Returns those that it left alone, because they have changed again.
    pub fn apply(&self) -> io::Result<Vec<PathBuf>> {
        let (mut left, unseen_end) = (Vec::new(), self.unseen_end());
        for (index, file) in self.files.iter().enumerate() {
            let (before, now) = (self.copy(BEFORE, index), content(file)?);
            if (unseen_end.is_none() && !self.has_changed(index)?) || now == content(&before)? {
                continue;
            }
            let is_folder = file.is_dir() && !file.is_symlink();
            let has_changed_again = match unseen_end {
                Some(end) => last_change(file).is_some_and(|time| time > end),
                None => now != content(&self.copy(AFTER, index))?,
            };
            if is_folder || has_changed_again {
                left.push(file.clone());
            } else if before.symlink_metadata().is_ok() {
                file.parent().map(fs::create_dir_all).transpose()?;
                copy_without_following(&before, file)?;
            } else {
                fs::remove_file(file)?;
            }
        }
        Ok(left)
    }

    fn keep(&self, when: &str) -> io::Result<()> {
        for (index, file) in
            self.files.iter().enumerate().filter(|(_, file)| file.is_file() || file.is_symlink())
        {
            copy_without_following(file, &self.copy(when, index))?;
        }
        Ok(())
    }

    fn has_changed(&self, index: usize) -> io::Result<bool> {
        Ok(content(&self.copy(BEFORE, index))? != content(&self.copy(AFTER, index))?)
    }

    /// Returns the path of a copy, which ends in the file's name so that a person can find it.
    fn copy(&self, when: &str, index: usize) -> PathBuf {
        let name = self.files[index].file_name().unwrap_or_default().to_string_lossy();
        let end = &name[name.ceil_char_boundary(name.len().saturating_sub(200))..];
        self.folder.join(format!("{when}-{index}-{end}"))
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.symlink_metadata().ok()?.modified().ok()
}

/// A file that is moved into place keeps the time of its content, so its own time counts too.
fn last_change(file: &Path) -> Option<SystemTime> {
    modified(file).max(file.symlink_metadata().ok().as_ref().and_then(status_changed))
}

#[derive(PartialEq)]
enum Content {
    Missing,
    File(Vec<u8>, fs::Permissions),
    Link(PathBuf),
}

fn content(file: &Path) -> io::Result<Content> {
    if file.is_symlink() {
        Ok(Content::Link(fs::read_link(file)?))
    } else if file.is_file() {
        Ok(Content::File(fs::read(file)?, file.metadata()?.permissions()))
    } else {
        Ok(Content::Missing)
    }
}

fn copy_without_following(from: &Path, to: &Path) -> io::Result<()> {
    if to.is_symlink() || (from.is_symlink() && to.exists()) {
        fs::remove_file(to)?;
    }
    if from.is_symlink() { create_link(&fs::read_link(from)?, to) } else { fs::copy(from, to).map(drop) }
}

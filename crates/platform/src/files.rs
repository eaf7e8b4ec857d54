//! Files that only their owner reads, and what a system tells of a file.

use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Creates a folder, and any above it, for its owner alone. On Windows the user's own folders pass that on.
pub fn create_private_dir(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Creates a folder for its owner alone, which is deleted when the value is dropped.
pub fn private_temp_dir() -> io::Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("holdpoint-").tempdir()
}

/// Creates a symbolic link at `link`. Windows has one kind for folders and one for files.
pub fn create_link(target: &Path, link: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, link);
    #[cfg(windows)]
    return if link.with_file_name("").join(target).is_dir() {
        std::os::windows::fs::symlink_dir(target, link)
    } else {
        std::os::windows::fs::symlink_file(target, link)
    };
}

/// Opens a file to read and append, and creates it for its owner alone.
pub fn open_private_file(path: &Path) -> io::Result<fs::File> {
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).read(true).append(true).open(path)
}

/// A path as a program such as git prints it.
pub fn path_from(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(windows)]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

/// Tells two versions of a file apart whose time of modification was set to be the same, as far as the system can.
pub fn change_stamp(file: &Metadata) -> i64 {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::ctime_nsec(file);
    #[cfg(windows)]
    return std::os::windows::fs::MetadataExt::creation_time(file).cast_signed();
}

/// Returns when a file was last written, moved or given other modes, where the system tells that.
pub fn status_changed(_file: &Metadata) -> Option<SystemTime> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let (seconds, nanoseconds) = (_file.ctime().try_into().ok()?, _file.ctime_nsec().try_into().ok()?);
        SystemTime::UNIX_EPOCH.checked_add(std::time::Duration::new(seconds, nanoseconds))
    }
    #[cfg(windows)]
    None
}

/// Notices when a file that this process holds open is deleted, moved or replaced.
pub struct FileInPlace {
    path: PathBuf,
    identity: Option<(u64, u64)>,
}

impl FileInPlace {
    pub fn new(path: PathBuf) -> Self {
        Self { identity: identity(&path).ok(), path }
    }

    pub fn is_gone(&self) -> bool {
        match identity(&self.path) {
            _ if self.identity.is_none() => false,
            Ok(now) => Some(now) != self.identity,
            Err(error) => matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory),
        }
    }
}

#[cfg(unix)]
fn identity(path: &Path) -> io::Result<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).map(|file| (file.dev(), file.ino()))
}

#[cfg(windows)]
fn identity(path: &Path) -> io::Result<(u64, u64)> {
    fs::metadata(path).map(|file| (0, std::os::windows::fs::MetadataExt::creation_time(&file)))
}

/// A file for another program to read, which may hold secrets. It lasts as long as this value.
pub struct SecretFile {
    path: PathBuf,
    _file: Box<dyn Send + Sync>,
}

impl SecretFile {
    /// The file is kept in memory, so that not even a crash leaves it on a disk.
    #[cfg(target_os = "linux")]
    pub fn new(content: &str) -> io::Result<Self> {
        use std::os::fd::AsRawFd;

        use rustix::fs::{MemfdFlags, Mode, fchmod, memfd_create};

        let mut file = fs::File::from(memfd_create("settings", MemfdFlags::CLOEXEC)?);
        fchmod(&file, Mode::RUSR | Mode::WUSR)?;
        file.write_all(content.as_bytes())?;
        let path = format!("/proc/{}/fd/{}", std::process::id(), file.as_raw_fd()).into();
        Ok(Self { path, _file: Box::new(file) })
    }

    #[cfg(not(target_os = "linux"))]
    pub fn new(content: &str) -> io::Result<Self> {
        let mut file = tempfile::Builder::new().suffix(".json").tempfile()?;
        file.write_all(content.as_bytes())?;
        Ok(Self { path: file.path().to_owned(), _file: Box::new(file) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

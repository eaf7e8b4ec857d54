//! What differs between systems in modes, names and times.

use std::fs::{self, File, Metadata};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
#[cfg(windows)]
use std::os::windows::fs::MetadataExt;
use std::path::Path;

use serde::{Deserialize, Serialize};

/// What the system tells of a file without reading it. Times are nanoseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stamp {
    pub size: u64,
    pub modified: i64,
    /// Unlike `modified`, no program can set this.
    pub changed: i64,
    pub identity: u64,
}

#[cfg(unix)]
pub fn stamp(file: &Metadata) -> Stamp {
    let nanoseconds = |seconds: i64, rest: i64| seconds.saturating_mul(1_000_000_000).saturating_add(rest);
    Stamp {
        size: file.len(),
        modified: nanoseconds(file.mtime(), file.mtime_nsec()),
        changed: nanoseconds(file.ctime(), file.ctime_nsec()),
        identity: file.ino(),
    }
}

#[cfg(windows)]
pub fn stamp(file: &Metadata) -> Stamp {
    /// Windows counts in steps of 100 ns from the year 1601.
    const UNIX_EPOCH: i64 = 116_444_736_000_000_000;
    let modified = file.last_write_time().cast_signed().saturating_sub(UNIX_EPOCH).saturating_mul(100);
    Stamp { size: file.len(), modified, changed: modified, identity: file.creation_time() }
}

pub fn mode(file: &Metadata) -> u32 {
    #[cfg(unix)]
    return file.mode() & 0o7777;
    #[cfg(windows)]
    return if file.permissions().readonly() { 0o444 } else { 0o644 };
}

pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    let mut permissions = path.metadata()?.permissions();
    #[cfg(unix)]
    permissions.set_mode(mode);
    #[cfg(windows)]
    permissions.set_readonly(mode & 0o200 == 0);
    fs::set_permissions(path, permissions)
}

/// Whether a path that exists does so only because the disk ignores case, as those of macOS and Windows do.
pub fn is_spelled_otherwise(path: &Path, found: &Metadata) -> bool {
    // Resolving a link would lead to its target's name.
    let path = if found.is_symlink() { path.parent().unwrap_or(path) } else { path };
    !cfg!(target_os = "linux") && dunce::canonicalize(path).is_ok_and(|real| differ_only_in_case(&real, path))
}

fn differ_only_in_case(one: &Path, other: &Path) -> bool {
    let lower = |path: &Path| std::path::PathBuf::from(path.to_string_lossy().to_lowercase());
    one != other && lower(one) == lower(other)
}

/// Opens a file that may have become a link or a pipe meanwhile. It follows no link and waits for no pipe.
pub fn open_plain_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    options.custom_flags((rustix::fs::OFlags::NOFOLLOW | rustix::fs::OFlags::NONBLOCK).bits().cast_signed());
    options.read(true).open(path)
}

/// Returns the free bytes on a folder's disk, where the system tells them.
pub fn free_space(_folder: &Path) -> Option<u64> {
    #[cfg(unix)]
    return rustix::fs::statvfs(_folder).ok().map(|disk| disk.f_bavail.saturating_mul(disk.f_frsize));
    #[cfg(windows)]
    return None;
}

#[test]
fn only_another_case_is_another_spelling() {
    let differs = |real: &str| differ_only_in_case(real.as_ref(), "/shop/src/ärger.js".as_ref());
    assert_eq!(["/shop/src/Ärger.js", "/shop/Src/ärger.js"].map(differs), [true; 2]);
    assert_eq!(["/shop/src/ärger.js", "/private/shop/src/ärger.js"].map(differs), [false; 2]);
}

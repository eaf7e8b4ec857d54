//! Which paths lie inside the session's folder, and which of those Claude Code guards.

use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use holdpoint_platform::System;

const MAX_PATH_BYTES: usize = 1024;
const MAX_ENTRIES: usize = 2000;

/// These folders are not even read without a check.
const PRIVATE: [&str; 2] = [".git", ".claude"];

/// Nearly every guarded name starts with a dot, so such names count as guarded unless listed here.
const ORDINARY_DOT_NAMES: [&str; 7] = [
    ".dockerignore",
    ".editorconfig",
    ".env.example",
    ".github",
    ".gitignore",
    ".prettierignore",
    ".prettierrc",
];

/// These names are guarded although they have no dot in front, because tools run what these files say.
const GUARDED: [&str; 7] = [
    "bunfig.toml",
    "gradle-wrapper.properties",
    "head",
    "lefthook.yaml",
    "lefthook.yml",
    "maven-wrapper.properties",
    "pyrightconfig.json",
];

pub struct Place {
    folder: PathBuf,
    cwd: PathBuf,
    /// More folders to work in. Only an absolute path is taken to lead there.
    added: Vec<Place>,
}

impl Place {
    /// Returns `None` if the current directory has left the folder, or if either is named through a link. Claude Code
    /// works under the real names that it found at its start. Once a folder has moved, the old name and the new one do
    /// not both count as inside, so no path is surely unchecked.
    pub fn new(folder: &Path, cwd: &Path) -> Option<Self> {
        let real = |path: &Path| dunce::canonicalize(path).ok().filter(|real| real == path);
        let place = Self { folder: real(folder)?, cwd: real(cwd)?, added: Vec::new() };
        place.can_read(".").then_some(place)
    }

    pub fn with(self, added: &[PathBuf]) -> Self {
        let folders = added.iter().map(|folder| without_parent_steps(folder));
        Self { added: folders.filter_map(|folder| Self::new(&folder, &folder)).collect(), ..self }
    }

    /// The session's own folder comes first, so that an added one above it lifts none of its guards.
    fn added_with(&self, path: &str) -> Option<&Self> {
        let holds = |place: &Self| Path::new(path).starts_with(&place.folder);
        self.added.iter().find(|added| holds(added) && !holds(self))
    }

    pub fn can_read(&self, path: &str) -> bool {
        if let Some(added) = self.added_with(path) {
            return added.can_read(path);
        }
        self.resolve(path).is_some_and(|routes| {
            routes.iter().all(|route| self.is_inside(route, |name| !PRIVATE.contains(&name)))
        })
    }

    pub fn can_write(&self, path: &str) -> bool {
        if let Some(added) = self.added_with(path) {
            return added.can_write(path);
        }
        let ordinary = |name: &str| {
            ORDINARY_DOT_NAMES.contains(&name) || !(name.starts_with('.') || GUARDED.contains(&name))
        };
        // Claude Code looks for guarded names in the folder's own path too, but for the place of its worktrees.
        let is_guarded = |(path, below): (&Path, &Path)| {
            is_guarded_directory(&path.file_name().unwrap_or_default().to_string_lossy())
                && (!below.ends_with(".claude/worktrees") || below == self.folder)
        };
        let below = std::iter::once(self.folder.as_path()).chain(self.folder.ancestors());
        let guarded_folder = self.folder.ancestors().zip(below).any(is_guarded);
        !guarded_folder
            && self
                .resolve(path)
                .is_some_and(|routes| routes.iter().all(|route| self.is_inside(route, ordinary)))
    }

    /// The place after a `cd` to a directory of the folder.
    pub fn enter(&self, path: &str) -> Option<Self> {
        let [route, _] = self.resolve(path).filter(|[route, _]| route.is_dir())?;
        Self::new(&self.folder, &route)
    }

    /// Whether a removal or an edit of this path leaves the current directory and those above it alone.
    pub fn is_apart_from_cwd(&self, path: &str) -> bool {
        self.resolve(path).is_some_and(|[route, real]| route == real && !self.cwd.starts_with(route))
    }

    pub fn is_directory(&self, path: &str) -> bool {
        self.cwd.join(path).is_dir()
    }

    /// Whether all that a pattern such as `src/*.rs` could match is a plain name in a readable directory.
    pub fn can_read_matches(&self, pattern: &str) -> bool {
        let (directory, name) = pattern.rsplit_once('/').unwrap_or((".", pattern));
        let ending = name.rsplit('*').next().unwrap_or_default().to_lowercase();
        let is_harmless = |entry: std::fs::DirEntry| {
            !entry.file_name().to_string_lossy().to_lowercase().ends_with(&ending)
                || entry.file_type().is_ok_and(|kind| !kind.is_symlink())
        };
        let has_no_links = |entries: std::fs::ReadDir| {
            let mut entries = entries.take(MAX_ENTRIES + 1).enumerate();
            entries.all(|(index, entry)| index < MAX_ENTRIES && entry.is_ok_and(is_harmless))
        };
        !name.starts_with(['.', '-'])
            && self.can_read(directory)
            && self.cwd.join(directory).read_dir().is_ok_and(has_no_links)
    }

    pub fn is_cwd(&self, path: &str) -> bool {
        self.resolve(path).is_some_and(|routes| routes.iter().all(|route| *route == self.cwd))
    }

    /// Whether git could take a directory here for a bare repository, whose config can run programs.
    pub fn resembles_bare_repository(&self) -> bool {
        let mut directories =
            self.cwd.ancestors().take_while(|directory| directory.starts_with(&self.folder));
        directories.any(|directory| {
            ["HEAD", "objects", "refs"].iter().any(|name| directory.join(name).symlink_metadata().is_ok())
        })
    }

    /// Returns the path as written and where it really leads, or `None` if a link on the way is not simple to follow.
    fn resolve(&self, path: &str) -> Option<[PathBuf; 2]> {
        if !is_plain(path, System::THIS) {
            return None;
        }
        let path = self.cwd.join(path);
        let mut route = PathBuf::new();
        let mut link = None;
        for component in path.components() {
            match component {
                Component::ParentDir if route == self.folder => return None,
                Component::ParentDir => _ = route.pop(),
                _ => route.push(component),
            }
            if !route.starts_with(&self.folder) {
                continue;
            }
            match route.symlink_metadata() {
                Ok(found) if found.is_symlink() => link = Some((route.clone(), self.follow(&route)?)),
                Err(error) if error.kind() != ErrorKind::NotFound => return None,
                _ => {}
            }
        }
        let real = match link {
            Some((link, target)) => target.join(route.strip_prefix(link).ok()?),
            None => route.clone(),
        };
        Some([route, real])
    }

    /// A link's target, if that is one step away and inside the folder.
    fn follow(&self, link: &Path) -> Option<PathBuf> {
        let next: PathBuf = link.parent()?.join(link.read_link().ok()?).components().collect();
        let target = dunce::canonicalize(link).ok()?;
        (!next.is_symlink() && target.starts_with(&self.folder)).then_some(target)
    }

    fn is_inside(&self, path: &Path, allows: impl Fn(&str) -> bool) -> bool {
        path.strip_prefix(&self.folder).is_ok_and(|rest| {
            rest.iter().all(|name| name.to_str().is_some_and(|name| allows(&name.to_lowercase())))
        })
    }
}

/// Resolves each `..` by the text alone, as Claude Code does with `--add-dir ../lib`.
fn without_parent_steps(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = resolved.pop(),
            _ => resolved.push(component),
        }
    }
    resolved
}

fn is_guarded_directory(name: &str) -> bool {
    [".cargo", ".claude", ".config", ".devcontainer", ".git", ".husky", ".idea", ".mvn", ".vscode", ".yarn"]
        .contains(&name.to_lowercase().as_str())
}

/// Whether the path is free of anything that a shell expands or that some file system reads as another name.
fn is_plain(path: &str, system: System) -> bool {
    let has_drives = system == System::Windows;
    let ordinary = |c: char| {
        (c.is_alphanumeric() && !"ıſ".contains(c))
            || " +,-./@_()[]#&'".contains(c)
            || (has_drives && c == '\\')
    };
    let without_drive = if has_drives && path.get(1..3) == Some(":\\") { &path[2..] } else { path };
    (1..=MAX_PATH_BYTES).contains(&path.len())
        // After a name, where `..` leads depends on whether that name is a link.
        && !path.trim_start_matches("../").split(['/', '\\']).skip(1).any(|name| name == "..")
        && without_drive.chars().all(ordinary)
        && !["//", "\\\\", "..."].iter().any(|odd| path.contains(odd))
        && path.split(['/', '\\']).all(|name| matches!(name, "" | "." | "..") || is_plain_name(name))
}

/// Windows drops a dot or a space at the end of a name, and takes some names for devices.
fn is_plain_name(name: &str) -> bool {
    let is_device = |part: &str| {
        let part = part.to_lowercase();
        matches!(
            part.trim_end_matches(|c: char| c.is_ascii_digit()),
            "aux" | "com" | "con" | "lpt" | "nul" | "prn"
        ) && part != "com"
    };
    !name.ends_with(['.', ' ']) && !name.starts_with(' ') && !name.split('.').any(is_device)
}

#[test]
fn a_drive_and_backslashes_are_plain_only_on_windows() {
    assert!(is_plain(r"C:\work\cart.js", System::Windows));
    assert!(!is_plain(r"C:\work\cart.js", System::Linux));
    for odd in [r"C:cart.js", r"\\server\share", r"C:\work\cart.js:stream", r"C:\work\..\x", r"C:\PROGRA~1"] {
        assert!(!is_plain(odd, System::Windows), "{odd}");
    }
}

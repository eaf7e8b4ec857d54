//! The conventions of each system, as plain values.

use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Linux,
    MacOs,
    Windows,
}

impl System {
    pub const THIS: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::Linux
    };

    /// Where an admin puts a program's settings. Linux spells its name in lower case, with dashes.
    pub fn admin_folder(self, name: &str, on_linux: &str) -> PathBuf {
        PathBuf::from(match self {
            Self::Linux => format!("/etc/{on_linux}"),
            Self::MacOs => format!("/Library/Application Support/{name}"),
            Self::Windows => format!(r"C:\Program Files\{name}"),
        })
    }

    pub fn home_variable(self) -> &'static str {
        if self == Self::Windows { "USERPROFILE" } else { "HOME" }
    }

    /// Windows ignores the case of a variable's name.
    pub fn variable_key(self, name: &str) -> String {
        if self == Self::Windows { name.to_ascii_uppercase() } else { name.to_owned() }
    }

    /// Spells a path as Claude Code's rules do: `C:\work` is `/c/work`.
    pub fn posix_path(self, path: &str) -> String {
        if self != Self::Windows {
            return path.to_owned();
        }
        let path = path.replace('\\', "/");
        match path.split_once(":/") {
            Some((drive, rest)) => format!("/{}/{rest}", drive.to_lowercase()),
            None => path,
        }
    }

    /// The program and arguments that run a command line. Those for `cmd` must reach it with no further quoting.
    pub(super) fn shell(self, line: &str, users_shell: Option<&str>) -> (String, Vec<String>) {
        match self {
            // With /S it takes off the outer quotes, and no others. /D leaves out the registry's AutoRun.
            Self::Windows => ("cmd".into(), vec![format!("/D /S /C \"{line}\"")]),
            _ => (users_shell.unwrap_or("/bin/sh").into(), vec!["-c".into(), line.into()]),
        }
    }

    /// Whether a Unix socket can have this path. Linux reaches any folder by a short one, and Windows uses a pipe.
    pub fn allows_socket_path(self, path: &Path) -> bool {
        self != Self::MacOs || path.as_os_str().len() < 104
    }

    /// Whether an installer has told the system of this program. Else it drops notifications in its name.
    pub fn knows_program(self, program: &Path) -> bool {
        match self {
            Self::Linux => true,
            Self::MacOs => program.parent().is_some_and(|folder| folder.ends_with("Contents/MacOS")),
            Self::Windows => program.with_file_name("uninstall.exe").is_file(),
        }
    }
}

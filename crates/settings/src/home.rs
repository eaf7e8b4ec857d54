//! Where Holdpoint keeps its files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use holdpoint_platform::{System, files};
use holdpoint_protocol::{Result, problem};

use super::env::Env;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home {
    pub config_dir: PathBuf,
    pub data_dir: PathBuf,
}

impl Home {
    /// Uses `HOLDPOINT_HOME` if it is set, and otherwise the platform's folders.
    pub fn locate(env: &Env) -> Result<Self> {
        if let Some(path) = env.filled("HOLDPOINT_HOME") {
            return Ok(Self::at(expand_tilde(Path::new(path), env.home_dir().as_deref())));
        }
        Self::on(System::THIS, env).ok_or_else(|| problem!(NoHome, "no-home"))
    }

    pub fn at(path: impl AsRef<Path>) -> Self {
        let path = std::path::absolute(&path).unwrap_or_else(|_| path.as_ref().to_owned());
        Self { config_dir: path.clone(), data_dir: path }
    }

    fn on(system: System, env: &Env) -> Option<Self> {
        let user = || env.filled(system.home_variable()).map(Path::new);
        let folder = |variable, default| {
            let named = env.filled(variable).map(PathBuf::from).filter(|path| path.is_absolute());
            named.or_else(|| Some(user()?.join(default)))
        };
        Some(match system {
            System::Linux => Self {
                config_dir: folder("XDG_CONFIG_HOME", ".config")?.join("holdpoint"),
                data_dir: folder("XDG_DATA_HOME", ".local/share")?.join("holdpoint"),
            },
            System::MacOs => Self::at(user()?.join("Library/Application Support/Holdpoint")),
            System::Windows => Self {
                config_dir: folder("APPDATA", r"AppData\Roaming")?.join("Holdpoint"),
                data_dir: folder("LOCALAPPDATA", r"AppData\Local")?.join("Holdpoint"),
            },
        })
    }

    /// Creates a folder, and any above it, for its owner alone.
    pub fn create_dir(path: &Path) -> io::Result<()> {
        files::create_private_dir(path)
    }

    /// Opens a file to read and append, and creates it for its owner alone.
    pub fn open_file(path: &Path) -> io::Result<fs::File> {
        files::open_private_file(path)
    }
}

pub(super) fn expand_tilde(path: &Path, user_home: Option<&Path>) -> PathBuf {
    match (path.strip_prefix("~"), user_home) {
        (Ok(rest), Some(home)) => home.components().chain(rest.components()).collect(),
        _ => path.to_owned(),
    }
}

#[test]
fn each_system_has_its_own_places() {
    let env = Env::from_iter([
        ("HOME", "/u"),
        ("APPDATA", "/roaming"),
        ("LOCALAPPDATA", "/local"),
        ("XDG_DATA_HOME", "x"),
    ]);
    let places = |system| Home::on(system, &env).map(|home| [home.config_dir, home.data_dir]).unwrap();
    assert_eq!(places(System::Linux), ["/u/.config/holdpoint", "/u/.local/share/holdpoint"].map(Path::new));
    assert_eq!(places(System::MacOs), ["/u/Library/Application Support/Holdpoint"; 2].map(Path::new));
    assert_eq!(places(System::Windows), ["/roaming/Holdpoint", "/local/Holdpoint"].map(Path::new));
    assert_eq!(Home::on(System::Windows, &Env::from_iter([("HOME", "/u")])), None);
}

//! The command that continues a session in plain Claude Code.

use std::path::Path;

use holdpoint_platform::System;
use holdpoint_protocol::{Result, Session, problem};

#[derive(Clone, Copy)]
pub enum Shell {
    Posix,
    PowerShell,
}

impl Shell {
    pub const NATIVE: Self =
        if matches!(System::THIS, System::Windows) { Self::PowerShell } else { Self::Posix };

    /// `claude` is the configured path, and `config_dir` a folder that the user's shell does not know.
    pub fn resume(
        self,
        session: &Session,
        claude: Option<&Path>,
        config_dir: Option<&Path>,
    ) -> Result<String> {
        if session.rehearsal.is_some() {
            return Err(problem!(RehearsalStaysHere, "rehearsal-stays-here"));
        }
        // Ids are letters, digits and dashes.
        let arguments = match (&session.conversation, &session.fork_of) {
            (Some(conversation), _) => format!(" --resume {conversation}"),
            (None, Some(original)) => format!(" --resume {original} --fork-session"),
            (None, None) => String::new(),
        };
        let folder = self.quote(&session.folder);
        let claude = claude.map_or_else(|| "claude".to_owned(), |path| self.quote(path));
        let variable = config_dir.map(|folder| format!("CLAUDE_CONFIG_DIR={}", self.quote(folder)));
        Ok(match self {
            Self::Posix => {
                let variable = variable.map(|variable| variable + " ").unwrap_or_default();
                format!("cd {folder} && {variable}{claude}{arguments}")
            }
            Self::PowerShell => {
                let variable = variable.map(|variable| format!("$env:{variable}; ")).unwrap_or_default();
                format!("{variable}Set-Location -LiteralPath {folder}; if ($?) {{ & {claude}{arguments} }}")
            }
        })
    }

    fn quote(self, path: &Path) -> String {
        let path = path.to_string_lossy();
        match self {
            // Only a NUL cannot be quoted, and no path holds one.
            Self::Posix => shlex::try_quote(&path).unwrap_or_default().into_owned(),
            Self::PowerShell => {
                let doubled =
                    |character| vec![character; 1 + usize::from("'‘’‚‛".contains(character))];
                format!("'{}'", path.chars().flat_map(doubled).collect::<String>())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn session(folder: &Path) -> Session {
        Session { conversation: Some("c-1".into()), ..Session::new(folder.to_owned()) }
    }

    #[test]
    fn a_shell_reaches_any_folder() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("-my shöp.v2 it's \"$(false)\" `x` \\ ! *");
        std::fs::create_dir(&folder).unwrap();
        let command = Shell::Posix.resume(&session(&folder), None, Some(Path::new("/a b"))).unwrap();
        let script = format!(r#"claude() {{ printf '%s|' "$PWD" "$CLAUDE_CONFIG_DIR" "$@"; }}; {command}"#);
        let output =
            std::process::Command::new("/bin/sh").env_clear().args(["-c", &script]).output().unwrap();
        assert_eq!(
            String::from_utf8_lossy(&output.stdout),
            format!("{}|/a b|--resume|c-1|", folder.display())
        );
    }

    #[test]
    fn powershell_gets_literal_strings() {
        let command = Shell::PowerShell.resume(&session(Path::new(r"C:\it's $x")), None, None).unwrap();
        assert_eq!(command, r"Set-Location -LiteralPath 'C:\it''s $x'; if ($?) { & claude --resume c-1 }");
    }
}

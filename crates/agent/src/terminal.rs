//! The command that continues a session in a terminal.
//!
//! It goes through `holdpoint`, which gives Claude Code the session's route. So it holds no secret.

use std::path::PathBuf;

use holdpoint_platform::System;
use holdpoint_protocol::{GatewayKey, Mode, Result, Session, problem};
use holdpoint_settings::Settings;

#[derive(Clone, Copy)]
pub enum Shell {
    Posix,
    PowerShell,
}

pub struct ResumeOptions {
    pub program: PathBuf,
    /// The variables that tell where the session and its transcript are, which the terminal may lack.
    pub variables: Vec<(&'static str, String)>,
    /// The command refuses to send the conversation to any other host.
    pub host: Option<GatewayKey>,
}

impl ResumeOptions {
    pub fn of(settings: &Settings, host: Option<GatewayKey>) -> Self {
        let shell = settings.shell();
        let home = shell.filled("HOLDPOINT_HOME").map(|_| settings.home().data_dir.display().to_string());
        let variables = [
            ("HOLDPOINT_HOME", home),
            ("CLAUDE_CONFIG_DIR", shell.filled("CLAUDE_CONFIG_DIR").map(str::to_owned)),
        ];
        Self {
            program: holdpoint_platform::command_line_program().unwrap_or_else(|_| "holdpoint".into()),
            variables: variables.into_iter().filter_map(|(name, value)| Some((name, value?))).collect(),
            host,
        }
    }
}

/// The arguments that make Claude Code take up the session's conversation.
pub fn resume_arguments(session: &Session) -> Result<Vec<&str>> {
    if session.rehearsal.is_some() {
        return Err(problem!(RehearsalStaysHere, "rehearsal-stays-here"));
    }
    let mut arguments = match (&session.conversation, &session.fork_of) {
        (Some(conversation), _) => vec!["--resume", conversation],
        (None, Some(original)) => vec!["--resume", original, "--fork-session"],
        (None, None) => Vec::new(),
    };
    // Claude Code has recorded the sandbox as `acceptEdits`, and a terminal has no walls.
    if session.mode == Mode::Sandbox {
        arguments.extend(["--permission-mode", "default"]);
    }
    Ok(arguments)
}

impl Shell {
    pub const NATIVE: Self =
        if matches!(System::THIS, System::Windows) { Self::PowerShell } else { Self::Posix };

    pub fn resume(self, session: &Session, options: &ResumeOptions) -> Result<String> {
        resume_arguments(session)?;
        let folder = self.quote(&session.folder.to_string_lossy());
        let program = self.quote(&options.program.to_string_lossy());
        let host =
            options.host.as_ref().map(|host| format!(" --host {}", self.quote(host))).unwrap_or_default();
        // Ids are letters, digits and dashes.
        let command = format!("{program} sessions terminal{host} --resume {}", session.id);
        let variables = options.variables.iter().map(|(name, value)| match self {
            Self::Posix => format!("{name}={} ", self.quote(value)),
            Self::PowerShell => format!("$env:{name}={}; ", self.quote(value)),
        });
        let variables = String::from_iter(variables);
        Ok(match self {
            Self::Posix => format!("cd {folder} && {variables}{command}"),
            Self::PowerShell => {
                format!("{variables}Set-Location -LiteralPath {folder}; if ($?) {{ & {command} }}")
            }
        })
    }

    fn quote(self, text: &str) -> String {
        match self {
            // Only a NUL cannot be quoted, and no path holds one.
            Self::Posix => shlex::try_quote(text).unwrap_or_default().into_owned(),
            Self::PowerShell => {
                let doubled =
                    |character| vec![character; 1 + usize::from("'‘’‚‛".contains(character))];
                format!("'{}'", text.chars().flat_map(doubled).collect::<String>())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn command(shell: Shell, folder: &Path) -> String {
        let session = Session { id: "s-1".into(), ..Session::new(folder.to_owned()) };
        let variables = vec![("HOLDPOINT_HOME", "/a b".to_owned())];
        let options = ResumeOptions { program: "holdpoint".into(), variables, host: Some("[::1]:80".into()) };
        shell.resume(&session, &options).unwrap()
    }

    #[test]
    fn a_shell_reaches_any_folder() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("-my shöp.v2 it's \"$(false)\" `x` \\ ! *");
        std::fs::create_dir(&folder).unwrap();
        let command = command(Shell::Posix, &folder);
        let script = format!(r#"holdpoint() {{ printf '%s|' "$PWD" "$HOLDPOINT_HOME" "$@"; }}; {command}"#);
        let output =
            std::process::Command::new("/bin/sh").env_clear().args(["-c", &script]).output().unwrap();
        assert_eq!(
            String::from_utf8_lossy(&output.stdout),
            format!("{}|/a b|sessions|terminal|--host|[::1]:80|--resume|s-1|", folder.display())
        );
    }

    #[test]
    fn a_session_in_the_sandbox_does_not_accept_edits_in_a_terminal() {
        let conversation = Some("c-1".to_owned());
        let session = Session { mode: Mode::Sandbox, conversation, ..Session::new(PathBuf::new()) };
        assert_eq!(resume_arguments(&session).unwrap(), ["--resume", "c-1", "--permission-mode", "default"]);
    }

    #[test]
    fn powershell_gets_literal_strings() {
        assert_eq!(
            command(Shell::PowerShell, Path::new(r"C:\it's $x")),
            "$env:HOLDPOINT_HOME='/a b'; Set-Location -LiteralPath 'C:\\it''s $x'; \
             if ($?) { & 'holdpoint' sessions terminal --host '[::1]:80' --resume s-1 }"
        );
    }
}

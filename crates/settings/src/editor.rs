//! The user's editor, and how it is told of a file and a line. The path is only ever one argument.

use std::path::Path;

use holdpoint_platform::System;
use holdpoint_protocol::{Result, problem};

use super::{Env, Settings};

const LOOKED_FOR: [&str; 8] = ["code", "cursor", "codium", "zed", "idea", "subl", "kate", "gedit"];
const IN_TERMINAL: [&str; 3] = ["nano", "vim", "vi"];

impl Settings {
    /// The command for an editor with a window of its own. None if the user's runs in a terminal, or cannot reach `host`.
    pub async fn editor_window(
        &self,
        path: &str,
        line: u32,
        host: Option<&str>,
    ) -> Result<Option<Vec<String>>> {
        let Some(editor) = self.editors(&LOOKED_FOR).await?.into_iter().next() else { return Ok(None) };
        Ok(window_arguments(&editor[0], absolute(path)?, line, host).map(|rest| [editor, rest].concat()))
    }

    pub async fn editor_in_terminal(&self, path: &str, line: u32) -> Result<Vec<String>> {
        let needs_terminal = |editor: &Vec<String>| window_arguments(&editor[0], "", 1, None).is_none();
        let editor = self.editors(&IN_TERMINAL).await?.into_iter().find(needs_terminal);
        let editor = editor.ok_or_else(|| problem!(EditorFailed, "no-editor"))?;
        Ok([editor, vec![format!("+{line}"), absolute(path)?.to_owned()]].concat())
    }

    /// The chosen ones, and then those of `usual` that are installed. Each is a program and its own arguments.
    async fn editors(&self, usual: &[&str]) -> Result<Vec<Vec<String>>> {
        let (config, shell) = (self.config()?, self.complete_shell().await);
        let chosen =
            [config.editor.as_deref(), shell.get("VISUAL"), shell.get("EDITOR")].into_iter().flatten();
        let installed = usual.iter().copied().filter(|name| find(name, &shell).is_some());
        let mut editors =
            Vec::from_iter(chosen.chain(installed).filter_map(|line| words(line, System::THIS)));
        // Windows starts `code.cmd` only by its whole name.
        for editor in editors.iter_mut().filter(|_| System::THIS == System::Windows) {
            editor[0] = find(&editor[0], &shell).unwrap_or_else(|| editor[0].clone());
        }
        Ok(editors)
    }
}

/// A path with spaces needs no quotes if it is all there is.
fn words(command: &str, system: System) -> Option<Vec<String>> {
    if Path::new(command.trim()).is_absolute() && Path::new(command.trim()).is_file() {
        return Some(vec![command.trim().to_owned()]);
    }
    let backslash = if system == System::Windows { r"\\" } else { r"\" };
    shlex::split(&command.replace('\\', backslash)).filter(|words| !words.is_empty())
}

fn find(name: &str, shell: &Env) -> Option<String> {
    which::which_in_global(name, shell.get("PATH")).ok()?.next()?.into_os_string().into_string().ok()
}

/// Such a path cannot be taken for an option.
fn absolute(path: &str) -> Result<&str> {
    if Path::new(path).has_root() { Ok(path) } else { Err(problem!(FileMissing, "file-missing", path)) }
}

fn window_arguments(program: &str, path: &str, line: u32, host: Option<&str>) -> Option<Vec<String>> {
    let name = Path::new(program).file_stem()?.to_string_lossy().to_lowercase();
    let (place, path, line) = (format!("{path}:{line}"), path.to_owned(), line.to_string());
    Some(match (&*name, host) {
        ("code" | "code-insiders" | "codium" | "cursor" | "windsurf", host) => {
            let remote = host.into_iter().flat_map(|host| ["--remote".into(), format!("ssh-remote+{host}")]);
            remote.chain(["--goto".into(), place]).collect()
        }
        ("zed" | "zeditor", Some(host)) => vec![format!("ssh://{host}{place}")],
        (_, Some(_)) => return None,
        ("zed" | "zeditor" | "subl" | "sublime_text", _) => vec![place],
        (
            "idea" | "pycharm" | "webstorm" | "goland" | "clion" | "rustrover" | "rider" | "phpstorm"
            | "kate",
            _,
        ) => {
            vec!["--line".into(), line, path]
        }
        ("gedit" | "gvim" | "mvim" | "geany" | "gnome-text-editor", _) => vec![format!("+{line}"), path],
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_editor_gets_the_path_as_one_argument() {
        let path = "/a b/$(x); -y.rs";
        for (program, host, wanted) in [
            ("/opt/bin/code", None, Some("--goto|P:7")),
            ("cursor", Some("box"), Some("--remote|ssh-remote+box|--goto|P:7")),
            ("zed", Some("box"), Some("ssh://boxP:7")),
            ("idea", None, Some("--line|7|P")),
            ("idea", Some("box"), None),
            ("nvim", None, None),
        ] {
            let arguments = window_arguments(program, path, 7, host).map(|arguments| arguments.join("|"));
            assert_eq!(arguments, wanted.map(|wanted| wanted.replace('P', path)), "{program}");
        }
        assert!(absolute("--wait").is_err());
    }

    #[test]
    fn a_backslash_escapes_nothing_on_windows() {
        let line = r#""C:\Program Files\ed.exe" -c D:\ed.ini"#;
        assert_eq!(words(line, System::Windows).unwrap(), [r"C:\Program Files\ed.exe", "-c", r"D:\ed.ini"]);
        assert_eq!(words(r"my\ ed -n", System::MacOs).unwrap(), ["my ed", "-n"]);
    }
}

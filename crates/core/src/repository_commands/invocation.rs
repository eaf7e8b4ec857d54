//! Turns a repository's command into a program with its arguments, its folder and its variables.

use std::path::{Path, PathBuf};

use holdpoint_platform::{System, shell_command};
use holdpoint_protocol::{Result, Session, Worktree, problem};
use holdpoint_settings::{Checkout, DeclaredCommand, Env, Program, ServerConfig};
use holdpoint_store::Store;
use tokio::process::Command;

use super::records;
use crate::session::texts;
use crate::settings::SessionSettings;

const WORKSPACE_FOLDER: &str = "${workspaceFolder}";

/// The user's own variables, and those of the checkout. A profile's credentials are not among them.
pub async fn variables(
    store: &Store,
    shells: &SessionSettings,
    session: &Session,
    command: &DeclaredCommand,
) -> Result<Env> {
    let checkout = Checkout::of(session);
    let mut env = shells.of(session).await?.complete_shell().await;
    let port = records::first_port(store, &checkout.top)?;
    env.extend(Worktree::variables(&checkout.main, port));
    if command.is_for_conductor() {
        env.insert("CONDUCTOR_ROOT_PATH", checkout.main.to_string_lossy());
        env.insert("CONDUCTOR_WORKSPACE_PATH", checkout.top.to_string_lossy());
        env.insert(
            "CONDUCTOR_WORKSPACE_NAME",
            checkout.top.file_name().unwrap_or_default().to_string_lossy(),
        );
        env.extend(port.map(|port| ("CONDUCTOR_PORT", port.to_string())));
    }
    Ok(env)
}

/// A whole team shares the line, so it runs in bash and not in the user's own shell.
pub fn of_script(line: &str, folder: &Path, env: &Env) -> Command {
    let bash = which::which_in("bash", env.get("PATH"), folder).ok();
    // Through one pipe, its errors keep their place among the other lines.
    let line = if System::THIS == System::Windows { line.to_owned() } else { format!("exec 2>&1; {line}") };
    let mut command = shell_command(&line, bash.as_deref().and_then(Path::to_str));
    command.current_dir(folder).env_clear().envs(env.iter());
    command
}

pub fn of_server(
    checkout: &Checkout,
    server: &ServerConfig,
    program: &Program,
    port: u16,
    mut env: Env,
) -> Result<Command> {
    let workspace = server.workspace.to_string_lossy();
    let expand = |text: &str| in_checkout(checkout, text).replace(WORKSPACE_FOLDER, &workspace);
    let folder = server
        .cwd
        .as_deref()
        .map_or_else(|| server.workspace.clone(), |cwd| server.workspace.join(expand(cwd)));
    if !folder.is_dir() {
        return Err(texts::folder_missing(&folder));
    }
    env.extend(server.env.iter().map(|(name, value)| (name, expand(value))));
    env.insert("PORT", port.to_string());
    let mut words = match program {
        Program::ShellLine(line) => return Ok(of_script(line, &folder, &env)),
        Program::Words(words) => words.clone(),
    };
    if let Some(written) = server.port {
        move_port(&mut words, written, port);
    }
    let mut words = words.iter().map(|word| expand(word));
    let name = words.next().unwrap_or_default();
    let program = which::which_in(&name, env.get("PATH"), &folder)
        .map_err(|_| problem!(CommandFailed, "server-program-missing", name))?;
    let mut command = Command::new(program);
    command.args(words).current_dir(folder).env_clear().envs(env.iter());
    Ok(command)
}

/// A full path into the main checkout would make a worktree's server serve the wrong files.
fn in_checkout(checkout: &Checkout, word: &str) -> String {
    let Ok(inside) = Path::new(word).strip_prefix(&checkout.main) else { return word.to_owned() };
    let own: PathBuf = checkout.top.join(inside).components().collect();
    if own.exists() { own.to_string_lossy().into_owned() } else { word.to_owned() }
}

/// Many servers ignore `PORT`, so their entries repeat the port among the arguments.
fn move_port(words: &mut [String], from: u16, to: u16) {
    let (from, mut previous) = (from.to_string(), String::new());
    for word in words {
        let is_port = |start: &usize| {
            let (before, after) = (&word[..*start], &word[*start + from.len()..]);
            let is_whole = after.is_empty() || after.starts_with([' ', ':', ';', '"', '\'']);
            is_whole && introduces_port(&format!("{previous} {before}"))
        };
        let found = word.match_indices(&from).map(|(start, _)| start).find(is_port);
        previous.clone_from(word);
        if let Some(start) = found {
            word.replace_range(start..start + from.len(), &to.to_string());
        }
    }
}

/// Whether a number after this text is a port to listen on, and not a timeout or a part of a name.
fn introduces_port(text: &str) -> bool {
    let last = text.trim_end_matches([' ', '=']).rsplit(' ').next().unwrap_or_default().to_lowercase();
    let names_port = last.ends_with("port") || ["-p", "-l", "--listen"].contains(&last.as_str());
    match text.chars().last() {
        Some(':') => true,
        Some('=') => names_port,
        Some(' ') => names_port || !last.starts_with('-'),
        _ => false,
    }
}

#[test]
fn only_the_port_among_the_arguments_moves() {
    for (written, expected) in [
        ("python3|-m|http.server|8000", "python3|-m|http.server|20010"),
        ("npm|run|dev|--|--port|8000", "npm|run|dev|--|--port|20010"),
        ("vite|--port=8000", "vite|--port=20010"),
        ("manage.py|runserver|0.0.0.0:8000", "manage.py|runserver|0.0.0.0:20010"),
        ("sh|-c|PORT=8000 node .", "sh|-c|PORT=20010 node ."),
        ("docker|run|-p|8000:8000|app", "docker|run|-p|20010:8000|app"),
        (
            "app|--timeout|8000|--size=8000|18000|80001|v8000|8000.js",
            "app|--timeout|8000|--size=8000|18000|80001|v8000|8000.js",
        ),
    ] {
        let mut words = Vec::from_iter(written.split('|').map(str::to_owned));
        move_port(&mut words, 8000, 20010);
        assert_eq!(words.join("|"), expected);
    }
}

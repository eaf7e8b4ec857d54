//! Turns a repository's command into a program with its arguments, its folder and its variables.

use std::iter::once;
use std::path::Path;

use holdpoint_platform::{System, shell_command};
use holdpoint_protocol::{Result, Session, Worktree, problem};
use holdpoint_settings::{Checkout, DeclaredCommand, Env, Program, ServerConfig};
use holdpoint_store::Store;
use tokio::process::Command;

use super::records;
use super::relocation::{in_checkout, is_shell_option, move_port, with_port};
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
    let expand =
        |text: &str, is_line| in_checkout(checkout, text, is_line).replace(WORKSPACE_FOLDER, &workspace);
    let folder = server
        .cwd
        .as_deref()
        .map_or_else(|| server.workspace.clone(), |cwd| server.workspace.join(expand(cwd, false)));
    if !folder.is_dir() {
        return Err(texts::folder_missing(&folder));
    }
    for (name, value) in &server.env {
        env.insert(name, expand(&with_port(name, value, server.usual_port(), port), false));
    }
    env.insert("PORT", port.to_string());
    let mut words = match program {
        Program::ShellLine(line) => return Ok(of_script(line, &folder, &env)),
        Program::Words(words) => words.clone(),
    };
    move_port(&mut words, server.usual_port(), port);
    let is_line = once(false).chain(words.iter().map(|previous| is_shell_option(previous)));
    let mut words = words.iter().zip(is_line).map(|(word, is_line)| expand(word, is_line));
    let name = words.next().unwrap_or_default();
    let program = which::which_in(&name, env.get("PATH"), &folder)
        .map_err(|_| problem!(CommandFailed, "server-program-missing", name))?;
    let mut command = Command::new(program);
    command.args(words).current_dir(folder).env_clear().envs(env.iter());
    Ok(command)
}

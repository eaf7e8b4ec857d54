//! `holdpoint sessions start`, `send`, `show` and `stop`: sessions that work in the service.

use std::path::Path;

use holdpoint_core::session::check_message;
use holdpoint_protocol::calls::{
    CheckVariables, GetEntries, GetSummary, OpenFromShell, SendMessage, StopSession, UseShell,
};
use holdpoint_protocol::history::Anchor;
use holdpoint_protocol::repository_commands::SetupState;
use holdpoint_protocol::review::WorktreeOptions;
use holdpoint_protocol::{About, Body, Message, Result, SessionId, Summary, ToolCall, new_id, problem};
use holdpoint_service::{Connection, local};
use holdpoint_settings::{Checkout, Env, Settings};

use super::printable;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Start a session in the current folder, and print its id. It works on with no window
    Start {
        #[arg(required_unless_present = "worktree")]
        prompt: Option<String>,
        /// The gateway profile for this session, if not the folder's own; "" for none
        #[arg(long, value_name = "NAME")]
        profile: Option<String>,
        /// Work in a new git worktree, on a branch with this name or one made from the prompt
        #[arg(long, value_name = "NAME")]
        worktree: Option<Option<String>>,
        /// Trust the current folder, and accept its settings and commands as they are now
        #[arg(long)]
        trust: bool,
    },
    /// Send a message. During a turn it waits in the queue
    Send {
        id: String,
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// Trust the session's folder, and accept its settings and commands as they are now
        #[arg(long)]
        trust: bool,
    },
    /// Show a session's state, what it waits for and its last reply
    Show {
        id: String,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Stop a session's turn, background tasks and schedules
    Stop { id: String },
}

pub async fn run(command: Command) -> Result<()> {
    let home = crate::enter_home()?;
    crate::report_damaged_database(&home);
    let service = &mut local::connect(&home).await?;
    let settings = Settings::open(home, Env::current());
    let variables = settings.shell().into_map();
    match command {
        Command::Start { prompt, profile, mut worktree, trust } => {
            // In `--worktree "Fix the cart"` the words are the prompt, because no branch's name has a space.
            let prompt =
                prompt.or_else(|| worktree.as_mut()?.take_if(|name| name.contains(char::is_whitespace)));
            let (message, folder) =
                (message(prompt.unwrap_or_default())?, std::env::current_dir().unwrap_or_default());
            check_start(service, &settings, &folder, trust).await?;
            let worktree = worktree.map(|branch| WorktreeOptions { branch, base: None });
            if let Some(question) =
                worktree.as_ref().and_then(|_| settings.setup_question(&Checkout::around(&folder)))
            {
                return Err(question.problem());
            }
            let folder = folder.to_string_lossy().into_owned().into();
            let session =
                service.call(OpenFromShell { folder, profile, variables, login: false, worktree }).await?;
            if session.worktree.is_some() {
                print_warnings(service, &session.id).await?;
                // The fetched base may have other settings and commands than this folder.
                if trust {
                    settings.trust(&session.folder)?;
                }
            }
            service.call(SendMessage { session: session.id.clone(), message, steer: None }).await?;
            crate::out(format_args!("{}\n", session.id))
        }
        Command::Send { id, text, trust } => {
            let (message, summary) = (message(text)?, service.call(GetSummary { session: id.into() }).await?);
            check_start(service, &settings, &summary.folder, trust).await?;
            service.call(UseShell { session: summary.id.clone(), variables }).await?;
            service.call(SendMessage { session: summary.id, message, steer: None }).await
        }
        Command::Show { id, json } => {
            let summary = service.call(GetSummary { session: id.into() }).await?;
            if json { crate::out_json(&summary) } else { crate::out(describe(&summary)) }
        }
        Command::Stop { id } => service.call(StopSession { session: id.into() }).await,
    }
}

/// Tells what went wrong while the session's worktree was made, such as a fetch that failed.
async fn print_warnings(service: &mut Connection, session: &SessionId) -> Result<()> {
    let first = GetEntries { session: session.clone(), parent: None, anchor: Anchor::Latest, limit: 10 };
    for entry in service.call(first).await?.entries {
        if let Body::Note { text, warning: true } = entry.body {
            eprintln!("holdpoint: {}", Vec::from_iter(text.en.lines().map(printable)).join("\n"));
        }
    }
    Ok(())
}

fn message(text: String) -> Result<Message> {
    let message = Message { id: new_id(), text, images: Vec::new() };
    check_message(&message).map(|()| message)
}

/// Nobody is there to be asked for trust, so a folder that needs it is refused.
async fn check_start(
    service: &mut Connection,
    settings: &Settings,
    folder: &Path,
    trusts: bool,
) -> Result<()> {
    settings.config()?;
    // The admin's rules are the service's, whichever shell a session has.
    let shell = settings.shell();
    let rules = shell.iter().filter(|(name, value)| *name == "HOLDPOINT_MANAGED_CONFIG" && !value.is_empty());
    service.call(CheckVariables { variables: Env::from_iter(rules).into_map() }).await?;
    if trusts {
        return settings.trust(folder);
    }
    let folder_name = folder.display();
    match settings.trust_question(folder) {
        None => Ok(()),
        Some(question) if question.is_trusted => Err(question.problem()),
        Some(_) => Err(problem!(FolderUntrusted, "start-untrusted", folder = folder_name)),
    }
}

fn describe(summary: &Summary) -> String {
    let mut rows = vec![
        ("Title", summary.title.clone()),
        ("Folder", summary.folder.display().to_string()),
        ("State", summary.state.to_string()),
    ];
    rows.extend(summary.port.map(|port| ("Port", port.to_string())));
    let setup = summary.setup.filter(|state| !matches!(state, SetupState::Absent | SetupState::Offered));
    rows.extend(setup.map(|state| ("Set-up", state.to_string())));
    rows.extend(summary.setup_problem.clone().map(|problem| ("Cause", problem)));
    if let Some(ask) = &summary.waits_for {
        rows.push(("Waits for", describe_ask(ask)));
        rows.push(("Answer in", format!("holdpoint --show {}", summary.id)));
    }
    if let Some(request) = &summary.pull_request {
        rows.push(("PR", format!("{} ({})", request.url, request.state)));
    }
    rows.extend(summary.problem.clone().map(|problem| ("Problem", problem)));
    for (label, count) in
        [("Queued", summary.queued), ("Tasks", summary.background_tasks), ("Schedules", summary.schedules)]
    {
        if count > 0 {
            rows.push((label, count.to_string()));
        }
    }
    let mut lines =
        Vec::from_iter(rows.iter().map(|(label, value)| format!("{label:<10} {}", printable(value))));
    if let Some(reply) = &summary.last_reply {
        lines.push(String::new());
        lines.extend(reply.lines().map(|line| printable(&line.replace('\t', "    "))));
    }
    lines.join("\n") + "\n"
}

fn describe_ask(ask: &About) -> String {
    let action = |call: &ToolCall| {
        let input = call.input["command"].as_str().map_or_else(|| call.input.to_string(), str::to_owned);
        format!("{}: {input}", call.name)
    };
    match ask {
        About::Notice(notice) => format!("your choice about billed checks, holding {}", action(&notice.call)),
        About::Approval { call, .. } => format!("your approval of {}", action(call)),
        About::Questions { questions } => {
            format!("your answer to: {}", questions.first().map_or("", |first| &first.question))
        }
        About::Trust { .. } => "your trust in its folder".to_owned(),
        About::Plan { .. } => "your answer to its plan".to_owned(),
        About::Elicitation(_) => "your answer to an MCP server's question".to_owned(),
    }
}

//! `holdpoint sessions start`, `send`, `show` and `stop`: sessions that work in the service.

use std::path::Path;

use holdpoint_core::protocol::{Message, Session, new_id};
use holdpoint_core::session::check_message;
use holdpoint_core::settings::{Env, Home, Settings};
use holdpoint_core::{Result, problem};
use holdpoint_service::{Connection, local};
use serde_json::{Value, json};

use super::printable;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Start a session in the current folder, and print its id. It works on with no window
    Start {
        prompt: String,
        /// The gateway profile, if not the folder's own
        #[arg(long, value_name = "NAME")]
        profile: Option<String>,
        /// Trust the current folder
        #[arg(long)]
        trust: bool,
    },
    /// Send a message. During a turn it waits in the queue
    Send {
        id: String,
        #[arg(allow_hyphen_values = true)]
        text: String,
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
    let service = &mut local::connect(&home).await?;
    match command {
        Command::Start { prompt, profile, trust } => {
            let (message, folder) = (message(prompt)?, std::env::current_dir().unwrap_or_default());
            check_place(service, home, &folder, trust).await?;
            let session: Session = service
                .call("open_folder", json!({"folder": folder.to_string_lossy(), "profile": profile}))
                .await?;
            service.call::<()>("send_message", json!({"session": session.id, "message": message})).await?;
            crate::out(format_args!("{}\n", session.id))
        }
        Command::Send { id, text } => {
            let summary: Value = service.call("summary", json!({"session": id})).await?;
            check_place(service, home, Path::new(summary["folder"].as_str().unwrap_or_default()), false)
                .await?;
            service.call("send_message", json!({"session": id, "message": message(text)?})).await
        }
        Command::Show { id, json } => {
            let summary = service.call("summary", json!({"session": id})).await?;
            if json { crate::out_json(&summary) } else { crate::out(describe(&summary)) }
        }
        Command::Stop { id } => service.call("stop_session", json!({"session": id})).await,
    }
}

fn message(text: String) -> Result<Message> {
    let message = Message { id: new_id(), text, images: Vec::new() };
    check_message(&message).map(|()| message)
}

/// Nobody is there to be asked for trust, or to see that requests go elsewhere than this shell says.
async fn check_place(service: &mut Connection, home: Home, folder: &Path, trusts: bool) -> Result<()> {
    let settings = Settings::open(home, Env::current());
    settings.config()?;
    service.call::<()>("check_variables", local::routing_variables(&settings.shell())).await?;
    if trusts {
        settings.trust(folder)
    } else if settings.is_trusted(folder) {
        Ok(())
    } else {
        Err(problem!(FolderUntrusted, "start-untrusted", folder = folder.display()))
    }
}

fn describe(summary: &Value) -> String {
    let text = |value: &Value| printable(value.as_str().unwrap_or_default());
    let mut rows = vec![
        ("Title", text(&summary["title"])),
        ("Folder", text(&summary["folder"])),
        ("State", text(&summary["state"])),
    ];
    let ask = &summary["waitsFor"];
    if let Some(kind) = ask["kind"].as_str() {
        let call = &ask["call"];
        let input =
            call["input"]["command"].as_str().map_or_else(|| call["input"].to_string(), str::to_owned);
        let action = printable(&format!("{}: {input}", text(&call["name"])));
        rows.push((
            "Waits for",
            match kind {
                "notice" => format!("your choice about billed checks, holding {action}"),
                "approval" => format!("your approval of {action}"),
                "questions" => format!("your answer to: {}", text(&ask["questions"][0]["question"])),
                "trust" => "your trust in its folder".to_owned(),
                other => format!("your answer to its {other}"),
            },
        ));
        rows.push(("Answer in", format!("holdpoint --show {}", text(&summary["id"]))));
    }
    rows.extend(summary["problem"].as_str().map(|problem| ("Problem", printable(problem))));
    for (label, key) in [("Queued", "queued"), ("Tasks", "backgroundTasks"), ("Schedules", "schedules")] {
        rows.extend(summary[key].as_u64().filter(|count| *count > 0).map(|count| (label, count.to_string())));
    }
    let mut lines = Vec::from_iter(rows.iter().map(|(label, value)| format!("{label:<10} {value}")));
    if let Some(reply) = summary["lastReply"].as_str() {
        lines.push(String::new());
        lines.extend(reply.lines().map(|line| printable(&line.replace('\t', "    "))));
    }
    lines.join("\n") + "\n"
}

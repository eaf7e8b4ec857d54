//! A session as a Markdown document.

use holdpoint_protocol::repository_commands::{SetupCard, SetupEnding};
use holdpoint_protocol::{Body, Entry, Result, Session, ToolCard, ToolState};
use rusqlite::Connection;

use super::entries::{SELECT, from_row};
use super::search_index::without_colours;
use super::{Key, Store, sessions};

const DEEPEST_NESTING: usize = 8;

impl Store {
    pub fn markdown(&self, session: &str) -> Result<String> {
        self.read_in(session, |db, key| {
            let session = sessions::get(db, key)?;
            let title = if session.title.is_empty() { "Untitled session" } else { &session.title };
            let mut document = format!(
                "# {}\n\n- Folder: {}\n- Started: {:.0}\n- Session: {}\n",
                plain(title),
                plain(&session.folder.to_string_lossy()),
                session.created_at,
                plain(&session.id),
            );
            push_level(db, key, &session, None, 0, &mut document)?;
            Ok(document)
        })
    }
}

/// A subagent's entries are quoted below the call that started it.
fn push_level(
    db: &Connection,
    key: Key,
    session: &Session,
    parent: Option<&str>,
    depth: usize,
    document: &mut String,
) -> rusqlite::Result<()> {
    let mut query = db.prepare_cached(&format!("{SELECT} WHERE session = ? AND parent IS ? ORDER BY id"))?;
    let mut speaker = "";
    for entry in query.query_map((key.0, parent), from_row)? {
        let Entry { seq, body, .. } = entry?;
        let mut block = "\n".to_owned();
        let next = match (matches!(body, Body::User(_)), session.is_cut(seq)) {
            (true, false) => "You",
            (true, true) => "You (rewound)",
            (false, false) => "Claude",
            (false, true) => "Claude (rewound)",
        };
        if depth == 0 && std::mem::replace(&mut speaker, next) != next {
            block += &format!("## {next}\n\n");
        }
        for line in (block + &render(&body)).lines() {
            document.extend([&"> ".repeat(depth), line, "\n"]);
        }
        if let Body::Tool(card) = &body
            && depth < DEEPEST_NESTING
        {
            push_level(db, key, session, Some(&card.call.id), depth + 1, document)?;
        }
    }
    Ok(())
}

fn render(body: &Body) -> String {
    match body {
        Body::User(message) => {
            let images =
                message.images.iter().map(|image| format!("\n\n*Image ({})*", plain(&image.media_type)));
            prose(&message.text) + &images.collect::<String>()
        }
        Body::Assistant { text } => prose(text),
        Body::Thinking { text } => format!("*Thinking*\n\n{}", fenced("text", text)),
        Body::Tool(card) => tool(card),
        Body::Setup(card) => setup(card),
        Body::Compacted { .. } => "*The conversation was compacted.*".to_owned(),
        Body::Note { text, .. } => format!("**Note:** {}", plain(&without_colours(text.en.clone()))),
        Body::Problem(problem) => format!("**Error:** {}", plain(&problem.message.en)),
    }
}

fn setup(card: &SetupCard) -> String {
    let state = match &card.ending {
        Some(SetupEnding::Done) => "done".to_owned(),
        Some(SetupEnding::Failed { reason }) => format!("failed: {}", plain(&reason.en)),
        Some(SetupEnding::Stopped) | None => "not finished".to_owned(),
    };
    format!("**Set-up** ({state})\n\n{}\n\n{}", fenced("sh", &card.command), fenced("text", &card.output))
}

fn tool(card: &ToolCard) -> String {
    let state = match card.state {
        ToolState::Checking | ToolState::Waiting => "not run yet",
        ToolState::Running => "running",
        ToolState::Done => "done",
        ToolState::Failed => "failed",
        ToolState::Denied => "denied",
        ToolState::NoVerdict { .. } => "denied, no verdict",
        ToolState::CheckFailed => "denied, check failed",
        ToolState::Cancelled | ToolState::SentBack => "not run",
        ToolState::Interrupted => "interrupted",
    };
    let input = match card.call.input["command"].as_str() {
        Some(command) if card.call.name == "Bash" => fenced("sh", command),
        _ => fenced("json", &format!("{:#}", card.call.input)),
    };
    let mut parts = vec![format!("**{}** ({state})", plain(&card.call.name)), input];
    parts.extend(card.reason.as_deref().map(plain));
    parts.extend((!card.output.is_empty()).then(|| fenced("text", &without_colours(card.output.clone()))));
    parts.extend((card.omitted > 0).then(|| format!("*{} more bytes were left out.*", card.omitted)));
    parts.join("\n\n")
}

/// Markdown keeps its formatting, but outside of code it cannot hold HTML or load an image, and a
/// fence that it leaves open is closed.
fn prose(markdown: &str) -> String {
    let markdown = markdown.replace('\r', "");
    let (mut safe, mut open) = (String::new(), None::<(usize, &str)>);
    for line in markdown.lines() {
        let content = line.trim_start_matches(' ');
        let indent = line.len() - content.len();
        let rest = content.trim_start_matches(if content.starts_with('~') { '~' } else { '`' });
        let fence = &content[..content.len() - rest.len()];
        // Fences move to the margin, where every renderer agrees on what they enclose.
        match open {
            Some((_, opening)) if fence.starts_with(opening) && rest.trim().is_empty() => {
                safe += fence;
                open = None;
            }
            Some((margin, _)) => safe += &line[margin.min(indent)..],
            None if fence.len() >= 3 && !rest.contains(['`', '<']) => {
                safe += content;
                open = Some((indent, fence));
            }
            None => safe += &inert(line),
        }
        safe.push('\n');
    }
    safe.extend(open.map(|(_, fence)| fence));
    safe.trim_end().to_owned()
}

fn inert(line: &str) -> String {
    let escape = |text: &str| text.replace('<', "&lt;").replace("![", "!&#91;");
    let parts: Vec<_> = line.split('`').collect();
    // Only where it is beyond doubt what is code can code be left alone.
    if parts.len() % 2 == 0 || line.contains("``") || line.contains(['\\', '|']) || line.contains("](") {
        return if parts.len() % 2 == 0 { escape(line).replace('`', "&#96;") } else { escape(line) };
    }
    let parts = parts.iter().enumerate();
    parts
        .map(|(index, part)| if index % 2 == 0 { escape(part) } else { (*part).to_owned() })
        .collect::<Vec<_>>()
        .join("`")
}

fn fenced(language: &str, code: &str) -> String {
    let longest = code.split(|character| character != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", code.trim_end().replace("\r\n", "\n").replace('\r', "\n"))
}

/// One line in which nothing is markup.
fn plain(text: &str) -> String {
    let mut plain = String::new();
    for character in text.chars() {
        if "\\`*_[]<>&#~|".contains(character) {
            plain.push('\\');
        }
        plain.push(if character.is_control() { ' ' } else { character });
    }
    plain
}

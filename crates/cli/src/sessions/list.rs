//! `holdpoint sessions`: lists and searches sessions, those of plain Claude Code included.

use std::path::Path;
use std::process::ExitCode;

use holdpoint_protocol::history::Excerpt;
use holdpoint_protocol::{Event, Mode, Origin, Result, SessionView};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::printable;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Only sessions that hold all of these words, in any case; "quote" a phrase
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    search: Option<String>,
    /// More words to search for
    #[arg(hide = true, requires = "search", value_name = "WORDS")]
    more_words: Vec<String>,
    /// Only the most recently used N
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// Print a JSON array, one object a session
    #[arg(long)]
    json: bool,
}

/// The JSON that scripts rely on.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row<'a> {
    id: &'a str,
    conversation: Option<&'a str>,
    title: &'a str,
    folder: &'a Path,
    origin: Origin,
    rehearsal: bool,
    mode: Mode,
    model: Option<&'a str>,
    pinned: bool,
    archived: bool,
    created_at: Timestamp,
    updated_at: Timestamp,
    #[serde(skip_serializing_if = "Option::is_none")]
    excerpt: Option<&'a str>,
}

pub async fn run(args: Args) -> Result<ExitCode> {
    let (hub, mut events) = crate::open_hub()?;
    // What is stored is still worth listing if the import fails, as on a full disk.
    let failure = hub.transcripts.import_all().await.and_then(|()| hub.idle_status.settle_abandoned()).err();
    let problems = std::iter::from_fn(|| events.try_recv().ok()).filter_map(|event| match event {
        Event::Problem { problem } => Some(problem),
        _ => None,
    });
    for problem in problems.chain(failure.clone()) {
        eprintln!("holdpoint: {}", printable(&problem.to_string()));
    }

    let limit = args.limit.unwrap_or(u32::MAX);
    let found: Vec<(SessionView, Option<String>)> = match &args.search {
        None => hub
            .store
            .sessions()?
            .into_iter()
            .take(limit as usize)
            .map(|session| (session.into(), None))
            .collect(),
        Some(words) => {
            let hits =
                hub.history.search(format!("{words} {}", args.more_words.join(" ")), limit).await?.hits;
            let excerpt = |runs: Vec<Excerpt>| runs.into_iter().map(|run| run.text).collect();
            hits.into_iter().map(|hit| (hit.session, Some(excerpt(hit.excerpt)))).collect()
        }
    };
    let rows: Vec<_> = found.iter().map(|(session, excerpt)| Row::new(session, excerpt.as_deref())).collect();

    if args.json {
        crate::out_json(&rows)?;
    } else if !rows.is_empty() {
        let zone = TimeZone::system();
        crate::out(rows.iter().map(|row| row.lines(&zone)).collect::<String>())?;
    } else if args.search.is_some() {
        eprintln!("No session holds all of these words. Try fewer or shorter ones.");
    } else {
        eprintln!("There are no sessions yet. Start one with `holdpoint FOLDER`.");
    }
    Ok(if failure.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

impl<'a> Row<'a> {
    fn new(session: &'a SessionView, excerpt: Option<&'a str>) -> Self {
        Self {
            id: &session.id,
            conversation: session.conversation.as_deref(),
            title: &session.title,
            folder: &session.folder,
            origin: session.origin,
            rehearsal: session.rehearsal.is_some(),
            mode: session.mode,
            model: session.model.as_deref(),
            pinned: session.pinned,
            archived: session.archived,
            created_at: session.created_at,
            updated_at: session.updated_at,
            excerpt,
        }
    }

    fn lines(&self, zone: &TimeZone) -> String {
        let used = zone.to_datetime(self.updated_at).strftime("%Y-%m-%d %H:%M");
        let title = if self.title.is_empty() { "(untitled)" } else { self.title };
        let archived = if self.archived { " (archived)" } else { "" };
        let line = printable(&format!("{}  {used}  {}  {title}{archived}", self.id, self.folder.display()));
        let excerpt = self.excerpt.map(|excerpt| format!("    {}\n", printable(excerpt)));
        format!("{line}\n{}", excerpt.unwrap_or_default())
    }
}

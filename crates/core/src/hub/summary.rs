//! What a shell asks of one session.

use std::time::Duration;

use holdpoint_protocol::history::Anchor;
use holdpoint_protocol::{Activity, Body, Intent, Result, SessionId, Summary, SummaryState, Unfinished};

use super::Hub;

/// The last reply is looked for among this many entries.
const RECENT: u32 = 200;
const LOOK_EVERY: Duration = Duration::from_millis(20);

super::calls::calls! {
    summary(session: SessionId) -> Summary;
    stop_session(session: SessionId) -> ();
}

impl Hub {
    pub async fn summary(&self, session: SessionId) -> Result<Summary> {
        let live = self.running_task(&session).map(|task| task.live()).unwrap_or_default();
        let mut stored = [self.store.session(&session)?];
        self.bring_up_to_date(&mut stored)?;
        let [session] = stored;
        let state = match session.unfinished {
            _ if !live.asks.is_empty() => SummaryState::Waiting,
            // Another Holdpoint may be driving it.
            _ if live.activity != Activity::Idle || session.in_turn => SummaryState::Working,
            Some(Unfinished::Failed) => SummaryState::Failed,
            Some(Unfinished::Interrupted) => SummaryState::Interrupted,
            None => SummaryState::Idle,
        };
        let (mut last_reply, mut problem) = (None, None);
        for entry in self.store.entries(&session.id, None, Anchor::Latest, RECENT)?.entries {
            match entry.body {
                Body::User(_) => (last_reply, problem) = (None, None),
                Body::Assistant { text } => last_reply = Some(text),
                Body::Problem(cause) => problem = Some(cause.to_string()),
                _ => {}
            }
        }
        Ok(Summary {
            queued: self.store.queue(&session.id)?.len() as u32,
            id: session.id,
            title: session.title,
            folder: session.folder,
            state,
            waits_for: live.asks.into_iter().next().map(|ask| ask.about),
            server: session.server,
            background_tasks: live.tasks.len() as u32,
            schedules: live.schedules,
            last_reply,
            problem: problem.filter(|_| state == SummaryState::Failed),
        })
    }

    /// Stops its turn, background tasks and schedules, and answers once nothing of it runs.
    pub async fn stop_session(&self, session: SessionId) -> Result<()> {
        let Some(task) = self.running_task(&session) else {
            let is_driven = self.summary(session).await?.state == SummaryState::Working;
            return if is_driven { Err(crate::session::words::in_use()) } else { Ok(()) };
        };
        self.tell(session.clone(), Intent::Stop).await?;
        // Claude Code first notes in its own transcript that it was stopped. Past its patience the turn is ended anyway.
        let stopped = async {
            while task.live().activity != Activity::Idle {
                tokio::time::sleep(LOOK_EVERY).await;
            }
        };
        let _ = tokio::time::timeout(Duration::from_secs(20), stopped).await;
        self.release_process(&session).await
    }
}

//! Sends a session a failed check's log, the comments, or the base to catch up with.
//!
//! Every word from the forge is quoted, names too, so the built-in classifier never takes it as the user's. The
//! request above the quotation is too long to count as a yes to the model's last reply.

use holdpoint_protocol::pull_request::{ForgeCheckState, PullRequestWork};
use holdpoint_protocol::{Intent, Result, SessionId, problem, quote, text};

use super::PullRequests;

impl PullRequests {
    pub async fn hand_over(&self, session: &SessionId, work: PullRequestWork, language: &str) -> Result<()> {
        let (request, details) = (self.stored(session)?, self.details(session)?);
        let gone = || problem!(ChangedSince, "pull-request-changed");
        let (task, material) = match work {
            PullRequestWork::FailedCheck { name } => {
                let check = details
                    .checks
                    .into_iter()
                    .find(|it| it.name == name && it.state == ForgeCheckState::Failed);
                let check = check.ok_or_else(gone)?;
                let log = match &check.log_path {
                    Some(path) => {
                        self.access_forge(session).await?.programs.at(&request.repository).log(path).await?
                    }
                    None => String::new(),
                };
                (
                    text!("pull-request-fix-check"),
                    format!("{name}\n{}\n\n{log}", check.url.unwrap_or_default()),
                )
            }
            PullRequestWork::Comments { ids } => {
                let comments = details.comments.into_iter().filter(|comment| ids.contains(&comment.id));
                let comments = Vec::from_iter(comments.map(|comment| {
                    let place = comment.place.map(|place| format!(", {place}")).unwrap_or_default();
                    format!("{}{place}:\n{}", comment.author, comment.text)
                }));
                if comments.is_empty() {
                    return Err(gone());
                }
                (text!("pull-request-address-comments"), comments.join("\n\n"))
            }
            PullRequestWork::Update => {
                (text!("pull-request-update"), format!("{} ({})", request.base, request.repository.path))
            }
        };
        let request = text!("pull-request-hand-over", task);
        let text = format!("{}\n\n{}", request.in_language(language), quote(material.trim()));
        self.tasks.tell(session, Intent::Send { text, images: Vec::new() }).await
    }
}

//! The open questions that wait for a person's answer.

use holdpoint_agent::{OpenElicitation, Permission};
use holdpoint_gate::Ticket;
use holdpoint_protocol::{About, Answer, Ask, Notice, NoticeCause, Result, new_id, problem};
use holdpoint_settings::TrustQuestion;

/// The open questions, oldest first. Each has an id that is never used again, and answering removes it.
#[derive(Default)]
pub struct Asks(Vec<(Ask, Subject)>);

pub enum Subject {
    Notice(Ticket, NoticeCause),
    Permission(Box<Permission>),
    Elicitation(OpenElicitation),
    Trust(TrustQuestion),
}

impl Asks {
    pub fn list(&self) -> Vec<Ask> {
        self.0.iter().map(|(ask, _)| ask.clone()).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    fn open(&mut self, about: About, subject: Subject) {
        self.0.push((Ask { id: new_id(), about }, subject));
    }

    /// Makes the notice match what the gate holds. Returns true if that opened a new one.
    pub fn set_notice(&mut self, held: Option<(&Ticket, Notice)>) -> bool {
        // A yes counts only for the action, the cause and the gateway that it was shown for.
        self.0.retain(|(ask, subject)| match (subject, &ask.about) {
            (Subject::Notice(shown, _), About::Notice(was)) => held.as_ref().is_some_and(|(ticket, is)| {
                shown == *ticket && was.cause == is.cause && was.gateway == is.gateway
            }),
            _ => true,
        });
        let Some((ticket, notice)) = held else { return false };
        if let Some((ask, _)) = self.0.iter_mut().find(|(_, subject)| matches!(subject, Subject::Notice(..)))
        {
            ask.about = About::Notice(notice);
            return false;
        }
        let subject = Subject::Notice(ticket.clone(), notice.cause);
        self.open(About::Notice(notice), subject);
        true
    }

    pub fn open_approval(&mut self, permission: Permission) {
        self.open(permission.about.clone(), Subject::Permission(Box::new(permission)));
    }

    pub fn open_elicitation(&mut self, elicited: OpenElicitation) {
        self.open(About::Elicitation(elicited.question.clone()), Subject::Elicitation(elicited));
    }

    /// Claude Code no longer wants an answer.
    pub fn withdraw(&mut self, ticket: &str) {
        self.close_approvals(|permission| permission.ticket == ticket);
        self.0.retain(
            |(_, subject)| !matches!(subject, Subject::Elicitation(elicited) if elicited.ticket == ticket),
        );
    }

    /// Removes and returns the MCP servers' questions that a stopped turn leaves behind.
    pub fn take_elicitations(&mut self) -> Vec<OpenElicitation> {
        let taken = self.0.extract_if(.., |(_, subject)| matches!(subject, Subject::Elicitation(_)));
        taken
            .filter_map(|(_, subject)| if let Subject::Elicitation(it) = subject { Some(it) } else { None })
            .collect()
    }

    pub fn close_approvals(&mut self, is_over: impl Fn(&Permission) -> bool) {
        self.0.retain(
            |(_, subject)| !matches!(subject, Subject::Permission(permission) if is_over(permission)),
        );
    }

    /// A question that is open already keeps its id. A different one gets a new id, so an old yes cannot answer it.
    pub fn set_trust(&mut self, question: Option<TrustQuestion>) {
        self.0.retain(
            |(_, subject)| !matches!(subject, Subject::Trust(open) if Some(open) != question.as_ref()),
        );
        let is_open = self.0.iter().any(|(_, subject)| matches!(subject, Subject::Trust(_)));
        if let Some(question) = question.filter(|_| !is_open) {
            let (folder, changes) = (question.folder.clone(), question.changes.clone());
            self.open(About::Trust { folder, known: question.is_trusted, changes }, Subject::Trust(question));
        }
    }

    /// Whether this ask is a notice whose Continue goes on with the built-in classifier.
    pub fn offers_built_in(&self, id: &str) -> bool {
        self.0
            .iter()
            .any(|(ask, _)| ask.id == id && matches!(&ask.about, About::Notice(notice) if notice.built_in))
    }

    /// Takes the ask away, if this answer fits it.
    pub fn take(&mut self, id: &str, answer: &Answer) -> Result<Subject> {
        let index =
            self.0.iter().position(|(ask, _)| ask.id == id).ok_or_else(|| problem!(AskGone, "ask-gone"))?;
        let fits = match (&self.0[index].0.about, answer) {
            (About::Notice(notice), Answer::Continue) => {
                notice.cause != NoticeCause::ClassifierGone || notice.built_in
            }
            (About::Notice(notice), Answer::ContinueAndStopAsking) => {
                notice.cause == NoticeCause::Fallback && notice.gateway.is_some()
            }
            (About::Notice(notice), Answer::TryServerChecks) => notice.cause != NoticeCause::Review,
            (About::Notice(notice), Answer::Sandbox { always }) => !always || notice.gateway.is_some(),
            (About::Notice(_), Answer::ApproveEach | Answer::Cancel)
            | (About::Approval { .. }, Answer::Allow { .. } | Answer::Deny { .. })
            | (About::Questions { .. }, Answer::Choose { .. } | Answer::Deny { .. })
            | (
                About::Plan { .. },
                Answer::AcceptPlan { .. } | Answer::AcceptPlanWith { .. } | Answer::Deny { .. },
            )
            | (About::Elicitation(_), Answer::Fill { .. } | Answer::Deny { .. })
            | (About::Trust { .. }, Answer::Allow { .. } | Answer::Cancel) => true,
            _ => false,
        };
        if fits { Ok(self.0.remove(index).1) } else { Err(problem!(WrongAnswer, "wrong-answer")) }
    }
}

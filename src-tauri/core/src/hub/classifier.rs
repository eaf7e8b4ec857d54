//! The built-in classifier's checks, and its settings.

use super::Hub;
use crate::Result;
use crate::classifier::{self, Checked, HISTORY_ENTRIES, Outcome, Record};
use crate::gateway::Client;
use crate::protocol::{Session, ToolCall};
use crate::settings::Resolved;

super::calls::calls! {}

impl Hub {
    /// Asks the built-in classifier about one call. It ends within 30 seconds, and may be dropped sooner.
    pub async fn classify(&self, session: &Session, resolved: &Resolved, call: &ToolCall) -> Checked {
        let mut checked = Checked { outcome: Outcome::TooLarge, usage: None, model: String::new() };
        if let Err(problem) = self.check(session, resolved, call, &mut checked).await {
            checked.outcome = Outcome::Failed(problem);
        }
        checked
    }

    async fn check(
        &self,
        session: &Session,
        resolved: &Resolved,
        call: &ToolCall,
        checked: &mut Checked,
    ) -> Result<()> {
        let config = self.settings.config()?;
        let additions = &config.built_in_classifier;
        classifier::additions_fit(additions)?;
        let models = [&additions.model, &session.model, &resolved.model].map(Option::as_deref);
        checked.model = classifier::choose_model(&models, &resolved.effective)?;
        let history = self.store.history(&session.id, HISTORY_ENTRIES)?;
        let Some(record) = Record::new(&session.folder, &history, call) else { return Ok(()) };
        let client = Client::new(resolved)?.in_folder(&session.folder);
        let request = classifier::request(&checked.model, additions, &record);
        (checked.outcome, checked.usage) = classifier::check(&client, &request).await;
        Ok(())
    }
}

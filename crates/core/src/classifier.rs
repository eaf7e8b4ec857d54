//! The built-in classifier's checks, its settings and its evaluation.

use std::path::Path;
use std::sync::Arc;

use holdpoint_agent::sample::sample;
use holdpoint_classifier as classifier;
use holdpoint_classifier::eval::Eval;
use holdpoint_classifier::{Checked, HISTORY_ENTRIES, Outcome, Record};
use holdpoint_gateway::Client;
use holdpoint_protocol::settings::{BuiltInClassifier, ClassifierChoice, FallbackClassifier};
use holdpoint_protocol::{Body, Problem, Result, Session, SessionId, ToolCall};
use holdpoint_settings::{Resolved, Settings};
use holdpoint_store::Store;
use serde_json::json;

use crate::settings::SessionSettings;

#[derive(Clone)]
pub struct Classifier {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    pub(crate) session_settings: SessionSettings,
    pub(crate) clients: Arc<classifier::Clients>,
}

impl Classifier {
    /// Asks the built-in classifier about one call. It ends within 30 seconds, and may be dropped sooner.
    pub async fn classify(&self, session: &Session, resolved: &Resolved, call: &ToolCall) -> Checked {
        let mut checked = Checked { outcome: Outcome::TooLarge, usage: None, model: String::new() };
        if let Err(problem) = self.fill_in_check(session, resolved, call, &mut checked).await {
            checked.outcome = Outcome::Failed(problem);
        }
        checked
    }

    async fn fill_in_check(
        &self,
        session: &Session,
        resolved: &Resolved,
        call: &ToolCall,
        checked: &mut Checked,
    ) -> Result<()> {
        classifier::policy_allows(&resolved.managed)?;
        let config = self.session_settings.of(session).await?.config()?;
        let options = &config.built_in_classifier;
        classifier::additions_fit(options)?;
        let models = [&options.model, &session.model, &resolved.model].map(Option::as_deref);
        checked.model = resolved.model_id(&classifier::choose_model(&models, &resolved.effective)?);
        let mut history = self.store.history(&session.id, HISTORY_ENTRIES)?;
        // A message that the user has rewound allows nothing. The calls did happen.
        let stored = self.store.session(&session.id)?;
        history.retain(|entry| !(stored.is_cut(entry.seq) && matches!(entry.body, Body::User(_))));
        let Some(record) = Record::new(&session.folder, &history, call) else { return Ok(()) };
        let client = self.clients.get(resolved, &session.folder).await?;
        let request = classifier::request(&checked.model, options, &record);
        (checked.outcome, checked.usage) = classifier::check(&client, &request).await;
        if matches!(checked.outcome, Outcome::Failed(_)) {
            self.clients.forget(&client).await;
        }
        if let Some(tokens) = checked.usage {
            let gateway = session.server.gateway.as_deref();
            self.store.record_built_in_check(session, gateway, &checked.model, tokens)?;
        }
        Ok(())
    }

    /// Sends nothing yet. The folder's own settings count only if it is trusted.
    pub async fn prepare_eval(
        &self,
        folder: &Path,
        profile: Option<&str>,
        model: Option<&str>,
    ) -> Result<Eval> {
        let profile = self.settings.profile_for(folder, profile)?;
        let resolved = self.settings.resolve_in_full(folder, profile.as_deref()).await?;
        classifier::availability(&resolved, false)?;
        let config = self.settings.config()?;
        let named = model.or(config.built_in_classifier.model.as_deref());
        let model = match classifier::choose_model(&[named, resolved.model.as_deref()], &resolved.effective) {
            Ok(model) => resolved.model_id(&model),
            // Claude Code knows its default model and its short names.
            Err(_) => sample(&self.settings.claude().await?.path, &resolved, named).await?.model,
        };
        Ok(Eval::new(Client::new(&resolved)?, model))
    }

    pub async fn choice(&self) -> Result<ClassifierChoice> {
        let config = self.settings.config()?;
        let options = config.built_in_classifier.clone();
        Ok(ClassifierChoice {
            chosen: config.fallback_classifier,
            options,
            obstacle: classifier::policy_allows(&self.settings.managed_policy().await?).err(),
        })
    }

    pub async fn choose(&self, classifier: FallbackClassifier) -> Result<()> {
        if classifier == FallbackClassifier::BuiltIn {
            classifier::policy_allows(&self.settings.managed_policy().await?)?;
        }
        self.settings.set(&["fallbackClassifier"], Some(json!(classifier)))
    }

    pub fn set_options(&self, options: BuiltInClassifier) -> Result<()> {
        classifier::additions_fit(&options)?;
        let filled = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let list = |items: &[String]| json!(items.iter().filter_map(|item| filled(item)).collect::<Vec<_>>());
        // Key by key, so that keys of a later version stay.
        let set = |key, value| self.settings.set(&["builtInClassifier", key], value);
        set("model", options.model.as_deref().and_then(filled).map(Into::into))?;
        set("trustedHosts", Some(list(&options.trusted_hosts)))?;
        set("rules", Some(list(&options.rules)))
    }

    pub async fn obstacle(&self, session: &SessionId) -> Result<Option<Problem>> {
        let resolved = self.session_settings.route_of(&self.store.session(session)?).await?;
        Ok(classifier::availability(&resolved, false).err())
    }

    pub async fn choose_built_in(&self, session: &SessionId) -> Result<()> {
        if let Some(obstacle) = self.obstacle(session).await? {
            return Err(obstacle);
        }
        let settings = self.session_settings.of(&self.store.session(session)?).await?;
        settings.set(&["fallbackClassifier"], Some(json!(FallbackClassifier::BuiltIn)))
    }
}

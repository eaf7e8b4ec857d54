//! The built-in classifier's checks, its settings and its evaluation.

use std::path::Path;

use holdpoint_agent::model_client::ClientRoute;
use holdpoint_classifier as classifier;
use holdpoint_classifier::eval::Eval;
use holdpoint_classifier::{Checked, ClientConfig, Facts, Outcome, Record, SessionStart};
use holdpoint_protocol::settings::{BuiltInClassifier, ClassifierChoice, FallbackClassifier};
use holdpoint_protocol::{Body, Entry, Problem, Result, Session, SessionId, problem};
use holdpoint_settings::{Resolved, Settings};
use holdpoint_store::{Account, Store, Tally};
use serde_json::json;

use crate::session::{CheckRequest, texts};
use crate::settings::SessionSettings;

/// This many of the user's messages, and of each kind of call, are read from the store for a record.
const HISTORY_ENTRIES: u32 = 200;

#[derive(Clone)]
pub struct Classifier {
    pub(crate) settings: Settings,
    pub(crate) store: Store,
    pub(crate) session_settings: SessionSettings,
}

impl Classifier {
    /// Measures what the model must not be able to change later. It is called at each start of a process.
    pub(crate) async fn measure_session_start(&self, session: &Session, route: &Resolved) -> Result<()> {
        let has_begun =
            session.conversation.is_some() || session.fork_of.is_some() || !session.cuts.is_empty();
        if has_begun && self.store.session_start::<SessionStart>(&session.id)?.is_some() {
            return Ok(());
        }
        let mut start =
            SessionStart::measure(&session.folder, route, &self.settings.complete_shell().await).await;
        if has_begun {
            // The session began elsewhere, and its model may have added a remote since.
            start.remotes = None;
        }
        self.store.keep_session_start(&session.id, &start)
    }

    /// Asks the built-in classifier about one call, for which the ledger has already counted one check.
    pub(crate) async fn classify(&self, request: CheckRequest) -> Checked {
        let day = holdpoint_store::today();
        let checked =
            self.check(&request).await.unwrap_or_else(|problem| Checked::not_sent(Outcome::Failed(problem)));
        let CheckRequest { session, .. } = request;
        let gateway = &session.server.gateway;
        let correction =
            Tally { built_in_checks: i64::from(checked.billed_requests) - 1, ..Tally::default() };
        let mut booked = Ok(());
        if correction.built_in_checks != 0 {
            booked = self.store.book(&Account::new(&session, gateway.clone()), &[(day, correction)]);
        }
        if let Some(tokens) = checked.usage {
            booked = booked.and(self.store.record_built_in_check(
                &session,
                gateway.as_deref(),
                &checked.model,
                tokens,
            ));
        }
        match booked {
            Ok(()) => checked,
            Err(problem) => Checked { outcome: Outcome::Failed(problem), ..checked },
        }
    }

    async fn check(&self, request: &CheckRequest) -> Result<Checked> {
        let CheckRequest { session, route, clients, call, cwd } = request;
        let confirmed = &route.confirmed;
        classifier::policy_allows(&confirmed.managed)?;
        let config = self.session_settings.of(session).await?.config()?;
        let options = &config.built_in_classifier;
        let system_prompt = classifier::system_prompt(options, &confirmed.auto_mode.each_ref())?;
        let models = [&options.model, &session.model, &confirmed.model];
        let model = models.into_iter().flatten().map(|name| name.trim()).find(|name| !name.is_empty());
        // A record never needs the long context window, which some plans bill apart.
        let model = model.map(|name| name.trim_end_matches("[1m]").to_owned());

        let mut start: SessionStart = self.store.session_start(&session.id)?.unwrap_or_default();
        start.exclude(confirmed.setting("claudeMdExcludes"));
        let facts =
            Facts::measure(&session.folder, start, cwd, call, &self.settings.complete_shell().await).await;
        let Some(record) = Record::new(&facts, &self.history(&session.id)?, call) else {
            return Ok(Checked::not_sent(Outcome::TooLarge));
        };
        Ok(clients.check(&ClientConfig { route: route.clone(), model, system_prompt }, &record).await)
    }

    /// The stored history without the words that are not, or no longer, the user's.
    fn history(&self, session: &SessionId) -> Result<Vec<Entry>> {
        let stored = self.store.session(session)?;
        let mut history = self.store.history(session, HISTORY_ENTRIES)?;
        history.retain_mut(|entry| match &mut entry.body {
            // What the user has rewound permits nothing. The model's calls did happen.
            Body::Tool(card) if stored.is_cut(entry.seq) => {
                card.answer = None;
                !card.is_own_command()
            }
            _ if stored.is_cut(entry.seq) => false,
            // Holdpoint sends these in the user's name, and they are no yes to the reply before them.
            Body::User(message) if [texts::GO_ON, texts::TRY_AGAIN].contains(&message.text.as_str()) => {
                message.text.clear();
                true
            }
            _ => true,
        });
        Ok(history)
    }

    /// Sends nothing yet. The folder's own settings count only if it is trusted.
    pub async fn prepare_eval(
        &self,
        folder: &Path,
        profile: Option<&str>,
        model: Option<&str>,
        only: &str,
    ) -> Result<Eval> {
        let config = self.settings.config()?;
        if config.forbids_billing() {
            return Err(problem!(BilledChecksForbidden, "billed-checks-forbidden"));
        }
        let profile = self.settings.profile_for(folder, profile)?;
        let resolved = self.settings.resolve_in_full(folder, profile.as_deref()).await?;
        let claude = self.settings.claude().await?;
        let model = model.or(config.built_in_classifier.model.as_deref());
        let trusted = self.settings.is_trusted(folder).then_some(folder);
        let (route, _) = ClientRoute::confirm(&claude.path, &resolved, trusted, model).await?;
        classifier::policy_allows(&route.confirmed.managed)?;
        Eval::new(route, only)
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
        classifier::check_additions(&options)?;
        let filled = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let list = |items: &[String]| json!(items.iter().filter_map(|item| filled(item)).collect::<Vec<_>>());
        // The keys are set one by one, so that keys of a later version stay.
        let set = |key, value| self.settings.set(&["builtInClassifier", key], value);
        set("model", options.model.as_deref().and_then(filled).map(Into::into))?;
        set("trustedHosts", Some(list(&options.trusted_hosts)))?;
        set("rules", Some(list(&options.rules)))
    }

    pub async fn obstacle(&self, session: &SessionId) -> Result<Option<Problem>> {
        let resolved = self.session_settings.route_of(&self.store.session(session)?).await?;
        Ok(classifier::policy_allows(&resolved.managed).err())
    }

    pub async fn choose_built_in(&self, session: &SessionId) -> Result<()> {
        if let Some(obstacle) = self.obstacle(session).await? {
            return Err(obstacle);
        }
        let settings = self.session_settings.of(&self.store.session(session)?).await?;
        settings.set(&["fallbackClassifier"], Some(json!(FallbackClassifier::BuiltIn)))
    }
}

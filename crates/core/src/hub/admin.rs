//! What concerns the gateway's admin: the managed config, shared profiles, telemetry and the audit.

use std::num::NonZeroU16;

use holdpoint_protocol::Result;
use holdpoint_protocol::settings::{Keep, Oversight, ProfileForm, SharedProfile, Variable};
use holdpoint_settings::Identity;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::Hub;
use super::usage::first_of;

super::calls::calls! {
    oversight() -> Oversight;
    share_profile(name: String) -> String;
    read_shared_profile(name: String, text: String) -> SharedProfile;
    import_profile(form: ProfileForm, env: Vec<Variable>, keep: Keep) -> ();
}

impl Hub {
    pub(crate) async fn oversight(&self) -> Result<Oversight> {
        let telemetry = self.telemetry.collector().map(|collector| collector.address());
        Ok(Oversight { managed: self.settings.managed()?.managed.clone(), telemetry })
    }

    pub(crate) async fn share_profile(&self, name: String) -> Result<String> {
        self.settings.share_profile(&name)
    }

    /// `name` is the file's.
    pub(crate) async fn read_shared_profile(&self, name: String, text: String) -> Result<SharedProfile> {
        self.settings.read_shared_profile(&name, &text)
    }

    pub(crate) async fn import_profile(
        &self,
        form: ProfileForm,
        env: Vec<Variable>,
        keep: Keep,
    ) -> Result<()> {
        self.settings.import_profile(&form, &env, keep).await.inspect(|()| self.settings_changed())
    }

    /// For a command that is about to end. It waits a second at most.
    pub async fn send_telemetry(&self) {
        self.telemetry.part().await;
    }

    /// Gives `take` each action, oldest first, until it returns false.
    pub fn audit(
        &self,
        days: Option<NonZeroU16>,
        with_input: bool,
        mut take: impl FnMut(Value) -> bool,
    ) -> Result<()> {
        let midnight = days.and_then(|days| first_of(days).to_zoned(TimeZone::system()).ok());
        let Identity { user, host } = Identity::current();
        self.store.each_action(midnight.map_or(Timestamp::MIN, |start| start.timestamp()), |mut action| {
            action.input.take_if(|_| !with_input);
            let mut line = json!(action);
            (line["user"], line["host"]) = (json!(user), json!(host));
            take(line)
        })
    }
}

//! The route that a [`ModelClient`] is started on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use holdpoint_protocol::{Mode, Result, problem};
use holdpoint_settings::{ConfirmedRoute, Launcher, Resolved};
use serde_json::json;

use super::ModelClient;

#[derive(Clone, PartialEq)]
pub struct ClientRoute {
    pub program: PathBuf,
    /// A credential command runs in this folder, so it must be trusted.
    pub folder: PathBuf,
    pub confirmed: Arc<ConfirmedRoute>,
}

impl ClientRoute {
    /// Has Claude Code confirm the route of a session that does not exist. It sends no model request.
    ///
    /// The route's `model` is the full id of `model`. The flag says whether that model has auto mode.
    pub async fn confirm(
        program: &Path,
        expected: &Resolved,
        trusted_folder: Option<&Path>,
        model: Option<&str>,
    ) -> Result<(Self, bool)> {
        let home =
            || expected.effective.home_dir().filter(|home| home.is_dir()).unwrap_or_else(std::env::temp_dir);
        let folder = trusted_folder.map_or_else(home, Path::to_owned);
        let launcher = Launcher::in_folder(program, expected, &folder)
            .args(["--permission-mode=auto", "--strict-mcp-config"])
            .args(trusted_folder.is_none().then_some("--setting-sources=user"))
            .args(model.map(|model| format!("--model={model}")))
            .setting("disableAllHooks", json!(true))
            .env("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1");
        let (_, greeting, account) =
            ModelClient::open(launcher, expected, &json!({"subtype": "initialize"})).await?;
        let has_auto_mode = crate::greeting(&greeting).mode.is_none_or(|mode| mode == Mode::Auto);
        let confirmed = expected.confirm(&account)?;
        check_same_destination(expected, &confirmed)?;
        Ok((Self { program: program.to_owned(), folder, confirmed: Arc::new(confirmed) }, has_auto_mode))
    }
}

pub(super) fn check_same_destination(expected: &Resolved, reported: &Resolved) -> Result<()> {
    let destination = |route: &Resolved| {
        (route.provider, route.base_url.clone(), route.proxy.clone(), route.gateway_sign_in)
    };
    if destination(expected) == destination(reported) {
        return Ok(());
    }
    let (expected, reported) = (expected.host().unwrap_or_default(), reported.host().unwrap_or_default());
    Err(problem!(ModelClientFailed, "model-client-other-route", expected, reported))
}

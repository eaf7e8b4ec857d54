//! What the user and the admin have decided about the sandbox.

use std::path::Path;

use holdpoint_protocol::Result;
use holdpoint_protocol::settings::{SandboxGrants, SandboxPolicy};
use serde_json::json;

use super::repository::{as_text, in_repository};
use super::route::gateway_key;
use super::{Config, Settings};

impl Config {
    pub fn sandbox_policy(&self) -> SandboxPolicy {
        self.managed.as_ref().map(|managed| managed.sandbox).unwrap_or_default()
    }

    /// Whether a session could go into the sandbox with no notice, behind some gateway.
    pub fn has_standing_sandbox(&self) -> bool {
        self.sandbox_policy() == SandboxPolicy::Default || !self.sandbox_gateways.is_empty()
    }

    /// A worktree shares the grants of its repository's main checkout.
    pub fn sandbox_grants(&self, folder: &Path) -> SandboxGrants {
        let original = in_repository(folder);
        self.sandbox_folders.get(original.as_deref().unwrap_or(folder)).cloned().unwrap_or_default()
    }
}

impl Settings {
    /// Makes the sandbox the standing answer to this gateway's notice.
    pub fn always_use_sandbox(&self, gateway: &str) -> Result<()> {
        let key = gateway_key(gateway);
        self.0.file.edit(|document, config| {
            if !config.sandbox_gateways.contains(&key) {
                document.push("sandboxGateways", &key);
            }
            Ok(())
        })
    }

    pub fn revoke_sandbox(&self, gateway: &str) -> Result<()> {
        self.remove_gateway("sandboxGateways", gateway)
    }

    pub fn add_sandbox_grant(&self, folder: &Path, add: impl FnOnce(&mut SandboxGrants)) -> Result<()> {
        let original = in_repository(folder);
        let key = as_text(original.as_deref().unwrap_or(folder))?;
        self.0.file.edit(|document, config| {
            let mut grants = config.sandbox_grants(folder);
            add(&mut grants);
            grants.hosts.sort();
            grants.hosts.dedup();
            document.remove_where(&["sandboxFolders"], self.names_folder(key.as_ref()));
            document.set(&["sandboxFolders", key], Some(json!(grants)));
            Ok(())
        })
    }

    pub fn forget_sandbox_grants(&self, folder: &Path) -> Result<()> {
        self.0.file.edit(|document, _| {
            document.remove_where(&["sandboxFolders"], self.names_folder(folder));
            Ok(())
        })
    }
}

//! Keeps connections and helper-made keys between checks, because each check delays an action.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use holdpoint_gateway::Client;
use holdpoint_protocol::Result;
use holdpoint_settings::Resolved;
use tokio::sync::Mutex;

const KEPT: usize = 16;

/// Oldest first.
#[derive(Default)]
pub struct Clients(Mutex<Vec<(Resolved, PathBuf, Arc<Client>)>>);

impl Clients {
    pub async fn get(&self, resolved: &Resolved, folder: &Path) -> Result<Arc<Client>> {
        let mut kept = self.0.lock().await;
        if let Some((.., client)) = kept.iter().find(|kept| kept.0 == *resolved && kept.1 == folder) {
            return Ok(Arc::clone(client));
        }
        let client = Arc::new(Client::new(resolved)?.in_folder(folder));
        if kept.len() == KEPT {
            kept.remove(0);
        }
        kept.push((resolved.clone(), folder.to_owned(), Arc::clone(&client)));
        Ok(client)
    }

    /// After a failure, so that a renewed certificate or key is read.
    pub async fn forget(&self, client: &Arc<Client>) {
        self.0.lock().await.retain(|(.., kept)| !Arc::ptr_eq(kept, client));
    }
}

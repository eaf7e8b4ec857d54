//! Allows one window for each data folder and host. A later start leaves its request in a folder that the window watches.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use holdpoint_cli::OpenRequest;
use holdpoint_protocol::{Problem, Result, problem};
use holdpoint_settings::Home;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::mpsc;

const HAND_OVER_TIMEOUT: Duration = Duration::from_secs(30);
const RETRY: Duration = Duration::from_millis(20);

/// This holds the lock that makes a process the window. The system releases it however the program ends.
pub struct Instance {
    _lock: File,
    spool: PathBuf,
}

impl Instance {
    /// Returns `None` if another window is open and has taken the request.
    pub fn claim_or_hand_over(data: &Path, opening: &OpenRequest) -> Result<Option<Self>> {
        let host = String::from_iter(url::form_urlencoded::byte_serialize(
            opening.host.as_deref().unwrap_or_default().as_bytes(),
        ));
        // A window sees no request that another machine writes into a shared folder.
        let machine = holdpoint_platform::machine_name_on(data);
        let windows = data.join(machine.map_or("window".into(), |machine| format!("window-{machine}")));
        let spool = windows.join(if host.is_empty() { host } else { format!("on-{host}") });
        let failed = |error: std::io::Error| unusable(&spool, error);
        Home::create_dir(&spool).map_err(failed)?;
        let lock = Home::open_file(&spool.join("lock")).map_err(failed)?;

        if !try_lock(&lock).map_err(failed)? {
            let request = spool.join(format!("{}.json", std::process::id()));
            super::json_file::write(&request, opening).map_err(failed)?;
            let start = Instant::now();
            // A window that is closing takes no request, and then this one opens.
            while !try_lock(&lock).map_err(failed)? {
                if !request.exists() {
                    return Ok(None);
                }
                if start.elapsed() > HAND_OVER_TIMEOUT {
                    let _ = fs::remove_file(&request);
                    return Err(problem!(WindowNotAnswering, "window-not-answering"));
                }
                std::thread::sleep(RETRY);
            }
            let _ = fs::remove_file(&request);
        }
        Ok(Some(Self { _lock: lock, spool }))
    }

    pub fn openings(&self) -> OpenRequests {
        let (changed, changes) = mpsc::channel(1);
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Reading the folder is an event too, and answering that would never end.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = changed.try_send(());
            }
        })
        .and_then(|mut watcher| watcher.watch(&self.spool, RecursiveMode::NonRecursive).map(|()| watcher))
        .inspect_err(|error| tracing::warn!(%error, "later starts cannot reach this window"));
        OpenRequests { spool: self.spool.clone(), changes, _watcher: watcher.ok() }
    }
}

/// This yields the requests of later starts.
pub struct OpenRequests {
    spool: PathBuf,
    changes: mpsc::Receiver<()>,
    _watcher: Option<RecommendedWatcher>,
}

impl OpenRequests {
    pub async fn next(&mut self) -> Option<OpenRequest> {
        loop {
            let files = fs::read_dir(&self.spool).into_iter().flatten().flatten().map(|file| file.path());
            if let Some(opening) =
                files.filter(|file| file.extension() == Some("json".as_ref())).find_map(take)
            {
                return Some(opening);
            }
            self.changes.recv().await?;
        }
    }
}

fn take(request: PathBuf) -> Option<OpenRequest> {
    let json = fs::read(&request).ok()?;
    fs::remove_file(&request).ok()?;
    serde_json::from_slice(&json).ok()
}

fn try_lock(file: &File) -> std::io::Result<bool> {
    match file.try_lock() {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

fn unusable(folder: &Path, cause: std::io::Error) -> Problem {
    let folder = folder.display();
    problem!(HomeUnwritable, "home-unwritable", folder, cause)
}

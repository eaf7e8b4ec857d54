//! One process at a time drives a session.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use holdpoint_protocol::{Result, problem};
use holdpoint_settings::Home;

use super::texts;

const ATTEMPTS: u32 = 50;
const RETRY: Duration = Duration::from_millis(10);

/// It is held while a session has a process. The system takes it back when its holder dies.
pub struct Lock(File);

/// A run of `holdpoint -p` holds it from start to end, which includes the time between two of its processes.
pub(crate) struct ScriptLock {
    _lock: Lock,
}

impl Lock {
    /// Returns none while another holds it.
    pub fn try_take(home: &Home, session: &str) -> Result<Option<Self>> {
        let [path, _] = Self::paths(home, session);
        Self::try_take_file(&path)
    }

    /// The files of the session's lock and of its script lock.
    pub(crate) fn paths(home: &Home, session: &str) -> [PathBuf; 2] {
        // The id of an imported session comes from a file.
        let name: String = url::form_urlencoded::byte_serialize(session.as_bytes()).collect();
        ["lock", "script"].map(|kind| home.data_dir.join("locks").join(format!("{name}.{kind}")))
    }

    fn try_take_file(path: &Path) -> Result<Option<Self>> {
        let take = || -> io::Result<Option<Self>> {
            path.parent().map_or(Ok(()), Home::create_dir)?;
            let file = Home::open_file(path)?;
            match file.try_lock() {
                Ok(()) => Ok(Some(Self(file))),
                Err(TryLockError::WouldBlock) => Ok(None),
                Err(TryLockError::Error(error)) => Err(error),
            }
        };
        take().map_err(|error| {
            let path = path.display();
            problem!(LockFailed, "lock-failed", path, error)
        })
    }
}

impl ScriptLock {
    /// Fails if another script has it.
    pub async fn take(home: &Home, session: &str) -> Result<Self> {
        let [_, path] = Lock::paths(home, session);
        // Whoever checks for a script holds the file for a moment.
        for _ in 0..ATTEMPTS {
            if let Some(lock) = Lock::try_take_file(&path)? {
                return Ok(Self { _lock: lock });
            }
            tokio::time::sleep(RETRY).await;
        }
        Err(texts::in_use())
    }

    pub fn is_held(home: &Home, session: &str) -> bool {
        let [_, path] = Lock::paths(home, session);
        File::open(path)
            .is_ok_and(|file| matches!(Lock(file).0.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    pub fn check_free(home: &Home, session: &str) -> Result<()> {
        if Self::is_held(home, session) { Err(problem!(SessionInUse, "session-in-script")) } else { Ok(()) }
    }
}

impl Drop for Lock {
    /// Closing is not enough: a child that another thread has just forked shares the file.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

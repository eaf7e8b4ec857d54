//! File locks that let only one Holdpoint process at a time run a session.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use holdpoint_protocol::{Result, problem};
use holdpoint_settings::Home;
use holdpoint_store::Store;
use tokio::time::Instant;

use super::texts;
use crate::threads::lock;

/// A holder that is idle or ending is given this long to let go.
const PATIENCE: Duration = Duration::from_secs(15);
/// A turn's result is out a moment before the store says that the turn has ended.
const PATIENCE_IN_TURN: Duration = Duration::from_secs(1);
const RETRY: Duration = Duration::from_millis(10);

/// This lock is held while a session has a process. The system takes it back when its holder dies.
pub struct Lock(File);

/// A run of `holdpoint -p` holds this lock between two of its processes too, unless it has made way for another
/// Holdpoint.
#[derive(Clone)]
pub(crate) struct ScriptLock {
    home: Home,
    session: String,
    held: Arc<Mutex<Option<Lock>>>,
}

impl Lock {
    /// Returns none while another holds it.
    pub fn try_take(home: &Home, session: &str) -> Result<Option<Self>> {
        let [path, ..] = Self::paths(home, session);
        Self::try_take_file(&path)
    }

    /// Asks its holder to make way, and fails if that one is at work.
    pub(crate) async fn take(home: &Home, store: &Store, session: &str) -> Result<Self> {
        let [path, _, wanted] = Self::paths(home, session);
        Self::wait_for(&path, &wanted, store, session).await
    }

    async fn wait_for(path: &Path, wanted: &Path, store: &Store, session: &str) -> Result<Self> {
        let (began, mut wish) = (Instant::now(), None);
        loop {
            if let Some(lock) = Self::try_take_file(path)? {
                return Ok(lock);
            }
            let is_at_work =
                || store.session(session).is_ok_and(|stored| stored.in_turn || stored.in_background);
            if began.elapsed() > PATIENCE || (began.elapsed() > PATIENCE_IN_TURN && is_at_work()) {
                return Err(texts::in_use());
            }
            if wish.is_none() {
                wish = Self::try_take_file(wanted)?;
            }
            tokio::time::sleep(RETRY).await;
        }
    }

    /// Whether another Holdpoint waits for the session.
    pub(crate) fn is_wanted(home: &Home, session: &str) -> bool {
        let [.., wanted] = Self::paths(home, session);
        Self::is_file_held(&wanted)
    }

    fn is_file_held(path: &Path) -> bool {
        File::open(path)
            .is_ok_and(|file| matches!(Self(file).0.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// The files of the session's lock, of its script lock, and of the lock that says that someone waits for them.
    pub(crate) fn paths(home: &Home, session: &str) -> [PathBuf; 3] {
        // The id of an imported session comes from a file.
        let name: String = url::form_urlencoded::byte_serialize(session.as_bytes()).collect();
        ["lock", "script", "wanted"].map(|kind| home.data_dir.join("locks").join(format!("{name}.{kind}")))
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
    /// Fails if another script is at work on the session.
    pub async fn take(home: &Home, store: &Store, session: &str) -> Result<Self> {
        let script_lock = Self { home: home.clone(), session: session.to_owned(), held: Arc::default() };
        script_lock.take_again(store).await.map(|()| script_lock)
    }

    /// Takes the lock again. This does nothing if it has not been released.
    pub async fn take_again(&self, store: &Store) -> Result<()> {
        if lock(&self.held).is_none() {
            let [_, path, wanted] = Lock::paths(&self.home, &self.session);
            let taken = Lock::wait_for(&path, &wanted, store, &self.session).await?;
            *lock(&self.held) = Some(taken);
        }
        Ok(())
    }

    pub fn release(&self) {
        *lock(&self.held) = None;
    }

    pub fn is_held(home: &Home, session: &str) -> bool {
        let [_, path, _] = Lock::paths(home, session);
        Lock::is_file_held(&path)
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

//! One process at a time drives a session.

use std::fs::{File, TryLockError};
use std::io;
use std::path::PathBuf;

use holdpoint_protocol::{Result, problem};
use holdpoint_settings::Home;

/// The system takes it back when its holder dies.
pub struct Lock(File);

impl Lock {
    /// None while another holds it.
    pub fn try_take(home: &Home, session: &str) -> Result<Option<Self>> {
        let path = Self::path(home, session);
        let take = || -> io::Result<Option<Self>> {
            Home::create_dir(&home.data_dir.join("locks"))?;
            let file = Home::open_file(&path)?;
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

    pub(crate) fn path(home: &Home, session: &str) -> PathBuf {
        // The id of an imported session comes from a file.
        let name: String = url::form_urlencoded::byte_serialize(session.as_bytes()).collect();
        home.data_dir.join("locks").join(name + ".lock")
    }
}

impl Drop for Lock {
    /// Closing is not enough: a child that another thread has just forked shares the file.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

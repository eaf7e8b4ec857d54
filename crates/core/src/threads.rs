//! Helpers that lock a mutex, and that run blocking work on another thread.

use std::sync::{Mutex, MutexGuard, PoisonError};

use holdpoint_protocol::{Result, problem};
use holdpoint_store::Store;

/// What the core's mutexes guard stays whole even if a holder panics.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs work that can take longer than a frame on a thread of its own.
pub async fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| problem!(ServiceFailed, "call-panicked"))?
}

/// The same as [`in_background`], for work on the database.
pub async fn with_store<T: Send + 'static>(
    store: &Store,
    work: impl FnOnce(&Store) -> Result<T> + Send + 'static,
) -> Result<T> {
    let store = store.clone();
    in_background(move || work(&store)).await
}

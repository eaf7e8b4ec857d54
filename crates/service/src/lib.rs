//! The hub behind a socket, and the ways to reach it: on this machine, or through `ssh`.

mod client;
mod connection;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
pub mod local;
mod notifications;
mod platform;
pub mod remote;
mod server;
#[cfg(test)]
mod tests;
mod wire;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use client::{Client, Target};
pub use connection::Connection;
pub use notifications::{Attention, Notifications, language};
pub use server::serve;

/// What these mutexes guard stays whole even if a holder panics.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

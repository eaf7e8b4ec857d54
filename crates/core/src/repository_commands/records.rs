//! What Holdpoint remembers of each checkout across restarts. A record goes when its folder has.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use holdpoint_protocol::repository_commands::SetupState;
use holdpoint_protocol::{Result, SessionId, Worktree};
use holdpoint_store::Store;
use serde::{Deserialize, Serialize};

use super::ports;
use crate::threads::lock;

const KEY: &str = "checkouts";

/// Two new worktrees must not be given the same ports.
static CHANGING: Mutex<()> = Mutex::new(());

/// The records are kept by the top folder of each checkout.
type Records = BTreeMap<String, Record>;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Record {
    pub first_port: Option<u16>,
    /// `Running` is never stored, so a first set-up that was cut off is still due.
    pub setup: Option<SetupState>,
    pub setup_entry: Option<(SessionId, u32)>,
    pub skips_teardown: bool,
    /// This is set for a main checkout once one of its worktrees has offered to write a set-up file.
    pub has_offered_setup: bool,
}

pub fn read(store: &Store, top: &Path) -> Result<Record> {
    let mut records: Records = store.recall(KEY)?.unwrap_or_default();
    Ok(records.remove(&*top.to_string_lossy()).unwrap_or_default())
}

pub fn change<T>(store: &Store, top: &Path, change: impl FnOnce(&mut Record) -> T) -> Result<T> {
    change_among(store, top, |record, _| change(record))
}

fn change_among<T>(store: &Store, top: &Path, change: impl FnOnce(&mut Record, &Records) -> T) -> Result<T> {
    let _changing = lock(&CHANGING);
    let mut records: Records = store.recall(KEY)?.unwrap_or_default();
    let key = top.to_string_lossy().into_owned();
    let mut record = records.remove(&key).unwrap_or_default();
    records.retain(|top, _| Path::new(top).exists());
    let outcome = change(&mut record, &records);
    records.insert(key, record);
    store.remember(KEY, &records).map(|()| outcome)
}

/// Returns the first of the checkout's own ports, and reserves them if it has none. There may be none left.
pub fn first_port(store: &Store, top: &Path) -> Result<Option<u16>> {
    change_among(store, top, |record, others| {
        let reserved = || others.values().filter_map(|other| other.first_port).collect();
        record.first_port = record.first_port.or_else(|| ports::free_block(&reserved()));
        record.first_port
    })
}

/// Gives a new worktree its ports, and makes its set-up due.
pub fn register_worktree(store: &Store, worktree: &mut Worktree) -> Result<()> {
    change(store, &worktree.path, |record| {
        *record = Record { setup: Some(SetupState::Due), ..Record::default() };
    })?;
    worktree.port = first_port(store, &worktree.path)?;
    Ok(())
}

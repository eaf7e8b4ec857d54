//! On a network disk the database does without the write-ahead log, whose index lies in shared memory.

use std::path::Path;

use super::*;
use crate::file::Journal::{Rollback, WriteAhead};
use crate::file::NAME;

fn uses_shared_memory(folder: &Path) -> bool {
    folder.join("holdpoint.db-shm").exists()
}

#[test]
fn what_the_first_release_left_in_its_log_is_taken_over() {
    let [crashed, folder] = [(); 2].map(|()| TempDir::new().unwrap());
    std::fs::write(crashed.path().join(NAME), include_bytes!("version-1.db")).unwrap();
    let released = rusqlite::Connection::open(crashed.path().join(NAME)).unwrap();
    released.execute_batch("PRAGMA journal_mode = WAL; UPDATE drafts SET text = 'Only in the log'").unwrap();
    for name in [NAME, "holdpoint.db-wal", "holdpoint.db-shm"] {
        std::fs::copy(crashed.path().join(name), folder.path().join(name)).unwrap();
    }

    let (store, set_aside) = Store::open_with(folder.path(), Rollback).unwrap();

    assert_eq!((store.sessions().unwrap().len(), set_aside), (13, None));
    assert_eq!(store.draft("main").unwrap().text, "Only in the log");
    assert!(!uses_shared_memory(folder.path()));
}

#[test]
fn the_log_comes_back_only_when_no_other_machine_has_the_database_open() {
    let folder = TempDir::new().unwrap();
    let open = |journal| Store::open_with(folder.path(), journal).unwrap().0;
    let stores = [Rollback, Rollback, WriteAhead].map(open);
    stores.iter().for_each(|store| drop(session(store, &["aardvark"])));
    assert_eq!(found(&stores[0], "aardvark").len(), 3);
    assert!(!uses_shared_memory(folder.path()));

    drop(stores);
    let local = open(WriteAhead);
    assert_eq!(local.sessions().unwrap().len(), 3);
    assert!(uses_shared_memory(folder.path()));
}

#[test]
fn an_audit_that_waits_for_its_reader_holds_up_no_write() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join(NAME), include_bytes!("version-1.db")).unwrap();
    let (store, _) = Store::open_with(folder.path(), Rollback).unwrap();
    let mut writes = Vec::new();
    let write = |_| {
        writes.push(store.remember("written", &true));
        false
    };
    store.each_action(jiff::Timestamp::MIN, write).unwrap();
    assert_eq!(writes, [Ok(())]);
}

//! The database file: damaged, from another version, full, and shared.

use std::fs;
use std::path::{Path, PathBuf};

use super::*;
use crate::file::NAME;

/// A database whose first entry, `kept`, is followed by many pages, with nothing left in its journal.
fn closed() -> (TempDir, PathBuf, String) {
    let scratch = Scratch::new();
    scratch.add(None, user("kept"));
    (0..40).for_each(|_| drop(scratch.add(None, reply(&"#".repeat(2000)))));
    let Scratch { folder, store, id } = scratch;
    drop(store);
    let path = folder.path().join(NAME);
    (folder, path, id)
}

fn assert_set_aside(folder: &Path, bytes: &[u8]) {
    let (store, problem) = Store::open(folder).unwrap();
    let message = problem.unwrap().to_string();
    let files = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    let named = files.filter(|path| message.contains(&format!("{},", path.display())));
    assert!(named.map(|path| fs::read(path).unwrap()).eq([bytes]), "{message}");
    assert_eq!(store.sessions().unwrap(), []);
    session(&store, &["works again"]);
    drop(store);
    assert_eq!(Store::open(folder).unwrap().1, None);
}

#[test]
fn a_damaged_database_is_set_aside_unchanged_and_named() {
    let damages: [fn(&mut Vec<u8>); 6] = [
        |bytes| bytes.clear(),
        |bytes| *bytes = b"\n".to_vec(),
        |bytes| *bytes = b"not a database".repeat(99),
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes[100..4096].fill(0xa5),
        |bytes| bytes[4096..].fill(0),
    ];
    for damage in damages {
        let (folder, path, _) = closed();
        let mut bytes = fs::read(&path).unwrap();
        damage(&mut bytes);
        fs::write(&path, &bytes).unwrap();
        assert_set_aside(folder.path(), &bytes);
    }
}

#[test]
fn damage_met_later_is_set_aside_at_the_next_start_that_is_alone() {
    let (folder, path, id) = closed();
    let mut bytes = fs::read(&path).unwrap();
    let page = bytes.chunks_mut(4096).rfind(|page| page.windows(9).any(|part| part == b"#########")).unwrap();
    page.fill(0xa5);
    fs::write(&path, &bytes).unwrap();

    let (store, _) = Store::open(folder.path()).unwrap();
    assert_eq!(store.markdown(&id).unwrap_err().code, "database_damaged");
    assert_eq!(Store::open(folder.path()).err().unwrap().code, "database_damaged");
    drop(store);
    assert_set_aside(folder.path(), &bytes);
}

#[test]
fn an_unreadable_row_hides_no_other() {
    let scratch = Scratch::new();
    scratch.add(None, reply("lost"));
    scratch.add(None, reply("aardvark"));
    let other = session(&scratch.store, &["aardvark"]);
    let change = "UPDATE entries SET body = '{' WHERE body LIKE '%lost%'; UPDATE sessions SET session = '{' WHERE key = 1";
    scratch.store.write(|db| db.execute_batch(change)).unwrap();
    assert!(matches!(&scratch.bodies()[..], [Body::Note { warning: true, .. }, Body::Assistant { .. }]));
    assert_eq!(scratch.store.sessions().unwrap().len(), 1);
    assert_eq!(found(&scratch.store, "aardvark"), [other]);
}

#[test]
fn a_later_schema_is_refused_and_left_alone() {
    let (folder, path, _) = closed();
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 999).unwrap();
    let bytes = fs::read(&path).unwrap();
    assert_eq!(Store::open(folder.path()).err().unwrap().code, "database_too_new");
    assert!(fs::read(&path).unwrap() == bytes);
}

#[test]
fn a_full_disk_is_named_and_loses_nothing() {
    let scratch = Scratch::new();
    let (store, id) = (&scratch.store, &scratch.id);
    let limit = |pages| store.write(|db| db.pragma_update(None, "max_page_count", pages)).unwrap();
    let long = message(&"word ".repeat(9000));
    store.enqueue(id, &Message { id: "1".into(), ..long }).unwrap();
    limit(1);
    assert_eq!(store.set_draft(id, &"x".repeat(1 << 20), None).unwrap_err().code, "disk_full");
    assert_eq!(store.queue(id).unwrap().len(), 1);
    limit(1_000_000);
    assert!(store.dequeue(id).unwrap().is_some());
}

#[test]
fn processes_that_start_at_once_share_one_database() {
    let folder = TempDir::new().unwrap();
    let data = folder.path().join("new/data");
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| session(&Store::open(&data).unwrap().0, &["word"; 20]));
        }
    });
    let (store, problem) = Store::open(&data).unwrap();
    assert_eq!((found(&store, "word").len(), problem), (6, None));

    #[cfg(unix)]
    for path in fs::read_dir(&data).unwrap().map(|file| file.unwrap().path()).chain([data]) {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(path.metadata().unwrap().mode() & 0o077, 0, "{path:?}");
    }
}

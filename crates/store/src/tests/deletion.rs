use std::fs;
use std::path::Path;

use holdpoint_protocol::Image;
use proptest::prelude::*;

use super::*;
use crate::file::NAME;

/// No other text has these letters in a row, so any piece of it that is left can be found.
const SECRET: &str = "qzxqzxqzx";

fn files_with(folder: &Path, word: &str) -> Vec<String> {
    let has_it = |file: &fs::DirEntry| {
        fs::read(file.path()).unwrap().windows(word.len()).any(|part| part == word.as_bytes())
    };
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap).filter(has_it);
    files.map(|file| file.file_name().into_string().unwrap()).collect()
}

fn delete(store: &Store, id: &str) {
    store.delete_session(id, Vec::new()).unwrap();
    store.erase_deleted(|_| {}).unwrap();
}

fn check_index(store: &Store) {
    store.write(|db| db.execute_batch("INSERT INTO words (words) VALUES ('integrity-check')")).unwrap();
    let verdict: String =
        store.read(|db| db.query_row("PRAGMA integrity_check", [], |row| row.get(0))).unwrap();
    assert_eq!(verdict, "ok");
    assert!(!store.read(|db| db.prepare("PRAGMA foreign_key_check")?.exists([])).unwrap());
}

/// Stores `text` in one of the places that a session has for words.
fn write_somewhere(store: &Store, id: &str, place: u8, text: &str) {
    match place {
        0 => drop(store.update_session(id, |session| session.title = text.into()).unwrap()),
        1 => store
            .set_draft(id, text, Some(&[Image { media_type: "image/png".into(), data: text.into() }]))
            .unwrap(),
        2 => store.enqueue(id, &Message { id: holdpoint_protocol::new_id(), ..message(text) }).unwrap(),
        3 => drop(store.dequeue(id).unwrap()),
        4 => store.set_session_value(id, &format!("note {}", text.len()), &text).unwrap(),
        5 => store.append_text(id, store.add_entry(id, None, reply("So ")).unwrap().seq, text).unwrap(),
        6 => drop(store.settle(id).unwrap()),
        _ => drop(store.add_entry(id, None, reply(text)).unwrap()),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..seeded() })]

    #[test]
    fn a_deleted_sessions_words_are_in_no_file(
        steps in prop::collection::vec((0..3_usize, 0..12_u8, prop_oneof![4 => 1..30_usize, 1 => 30..600_usize]), 1..300),
        victim in 0..3_usize,
    ) {
        let Scratch { store, folder, id } = Scratch::new();
        let ids = [id, session(&store, &["aardvark"]), session(&store, &["aardvark"])];
        store.add_entry(&ids[0], None, reply("aardvark")).unwrap();
        for (number, (owner, place, words)) in steps.into_iter().enumerate() {
            let word = if owner == victim { SECRET } else { "harmless" };
            write_somewhere(&store, &ids[owner], place, &format!("{word} {word}{number} ").repeat(words));
        }
        delete(&store, &ids[victim]);
        prop_assert_eq!(files_with(folder.path(), &SECRET[..5]), [""; 0]);
        prop_assert_eq!(found(&store, "aardvark").len(), 2);
        check_index(&store);
    }
}

#[test]
fn a_deletion_that_a_crash_cut_short_is_finished_later() {
    let scratch = Scratch::new();
    (0..300).for_each(|_| drop(scratch.add(None, reply(SECRET))));
    scratch.store.update_session(&scratch.id, |session| session.conversation = Some("next".into())).unwrap();
    scratch.store.delete_session(&scratch.id, Vec::new()).unwrap();
    assert_eq!((scratch.store.sessions().unwrap().len(), found(&scratch.store, SECRET).len()), (0, 0));

    let scratch = scratch.reopened();
    let mut conversations = Vec::new();
    for _ in 0..2 {
        scratch.store.erase_deleted(|deletion| conversations.extend(deletion.conversations.clone())).unwrap();
    }
    conversations.sort();
    assert_eq!(conversations, [&scratch.id, "next"]);
    assert_eq!(files_with(scratch.folder.path(), SECRET), [""; 0]);
    check_index(&scratch.store);
}

#[test]
fn what_version_1_left_in_free_pages_is_erased_too() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(NAME);
    fs::write(&path, include_bytes!("version-1.db")).unwrap();
    let released = rusqlite::Connection::open(&path).unwrap();
    released.execute_batch("PRAGMA secure_delete = FAST").unwrap();
    for draft in [SECRET.repeat(100_000), String::new()] {
        released.execute("UPDATE drafts SET text = ?", [draft]).unwrap();
    }
    drop(released);
    assert_eq!(files_with(folder.path(), SECRET), [NAME]);

    let (store, _) = Store::open(folder.path()).unwrap();
    let previews = store.queue_previews("main").unwrap();
    assert_eq!(Vec::from_iter(previews.iter().map(|preview| &*preview.start)), ["Queued"]);
    delete(&store, "main");
    for word in [SECRET, "aardvark", "burrow"] {
        assert_eq!(files_with(folder.path(), word), [""; 0], "{word}");
    }
    assert_eq!(store.sessions().unwrap().len(), 12);
    check_index(&store);
}

#[test]
fn a_withdrawn_message_is_in_no_file() {
    let Scratch { store, folder, id } = Scratch::new();
    store.enqueue(&id, &Message { id: "1".into(), ..message(&SECRET.repeat(2000)) }).unwrap();
    store.withdraw(&id, "1").unwrap();
    assert_eq!(files_with(folder.path(), SECRET), [""; 0]);
}

#[test]
fn a_session_that_is_left_unindexed_is_not_found() {
    let scratch = Scratch::new();
    scratch.store.leave_unindexed(&scratch.id).unwrap();
    scratch.add(None, reply("aardvark"));
    let other = session(&scratch.store, &["aardvark"]);
    assert_eq!(found(&scratch.store, "aardvark"), [other]);
}

#[test]
fn nothing_succeeds_once_the_files_are_deleted_or_replaced() {
    let losses: [fn(&Path); 4] = [
        |folder| fs::remove_dir_all(folder).unwrap(),
        |folder| fs::remove_file(folder.join(NAME)).unwrap(),
        |folder| fs::remove_file(folder.join("holdpoint.db-wal")).unwrap(),
        |folder| {
            fs::write(folder.join("backup"), include_bytes!("version-1.db")).unwrap();
            fs::rename(folder.join("backup"), folder.join(NAME)).unwrap();
        },
    ];
    for lose in losses {
        let Scratch { store, folder, id } = Scratch::new().reopened();
        lose(folder.path());
        assert_eq!(store.set_draft(&id, "lost", None).unwrap_err().code, "data_gone");
        assert_eq!(store.sessions().unwrap_err().code, "data_gone");
    }
}

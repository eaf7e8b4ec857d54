//! What the store keeps, and for how long.

use super::*;

fn has(scratch: &Scratch, content: &str) -> usize {
    scratch.copies().iter().filter(|copy| *copy == content.as_bytes()).count()
}

#[test]
fn a_content_is_kept_once_until_the_last_session_that_needs_it_is_deleted() {
    let mut scratch = Scratch::new("echo shared >a; echo shared >b; echo first >c");
    scratch.turn("echo second >c");
    let first = scratch.session.clone();
    scratch.session = first.store.of("two");
    let message = scratch.turn("rm a c");
    assert_eq!(["shared\n", "first\n", "second\n"].map(|content| has(&scratch, content)), [1, 1, 1]);

    first.delete().unwrap();
    assert_eq!(["shared\n", "first\n", "second\n"].map(|content| has(&scratch, content)), [1, 0, 1]);
    scratch.rewind(message, "rewind");
    assert_eq!(scratch.sh("cat a c"), "shared\nsecond\n");
    scratch.session.delete().unwrap();
    assert_eq!((scratch.copies().len(), first.store.usage()), (0, 0));
}

#[test]
fn the_oldest_turns_go_when_the_store_is_full() {
    let limits = Limits { total: 200 << 10, ..Limits::default() };
    let mut scratch = Scratch::with("", limits, &search_paths()[0]);
    for turn in 0..20 {
        scratch.turn(&format!("seq {turn} 4000 >a"));
        let files = picture(&scratch.top.join("store")).into_values();
        assert!(files.map(|(_, bytes)| bytes.len() as u64).sum::<u64>() <= limits.total);
    }
    assert!(scratch.session.plan(&scratch.checkout, 1).unwrap().is_none());
    scratch.rewind(19, "rewind");
    assert_eq!(scratch.sh("head -1 a"), "17\n");
}

#[test]
fn of_a_checkout_over_its_limit_the_smallest_files_are_kept() {
    let limits = Limits { checkout: 12 << 10, ..Limits::default() };
    let mut scratch = Scratch::with("seq 2000 >a; echo 1 >b; echo 2 >c", limits, &search_paths()[0]);
    let message = scratch.turn("rm a b");
    assert_eq!(scratch.listed(message), ["b", "a NoRoom"]);
}

#[test]
fn a_checkout_with_too_many_files_is_refused_before_any_is_copied() {
    let limits = Limits { entries: 5, ..Limits::default() };
    let scratch = Scratch::with("for name in $(seq 9); do echo 1 >$name; done", limits, &search_paths()[0]);
    let refusal = scratch.session.begin(&scratch.checkout, Beginning::Turn, 1, Instant::now()).unwrap_err();
    assert_eq!((&*refusal.to_string(), scratch.copies().len()), ("more than 5 files", 0));
}

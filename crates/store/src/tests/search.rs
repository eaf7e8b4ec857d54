use proptest::prelude::*;

use super::*;

#[test]
fn words_are_found_as_people_type_them() {
    let Scratch { store, folder: _folder, .. } = Scratch::new();
    let id = session(
        &store,
        &[
            "Die ÜBERGRÖSSE in src/user_store.rs, and don't use C++ NEAR it",
            "run --force-with-lease 🦀done",
            "数据库迁移失败",
        ],
    );
    session(&store, &["something else"]);
    for query in [
        "übergrösse",
        "U\u{308}bergrosse",
        "überg",
        "übergrö",
        "user_store.rs",
        "don't",
        "c++",
        "--force-with-lease",
        "NEAR( AND",
        "\"use c++\"",
        "\"lease",
        "lease übergrösse",
        "迁移",
        "done",
        "(lease)* ^ -",
    ] {
        assert_eq!(found(&store, query), [&*id], "{query}");
    }
    for query in ["", "***", "\"überg\"", "\"c++ use\"", "lease else", "lease OR else", "text:lease", "移迁"]
    {
        assert_eq!(found(&store, query), [""; 0], "{query}");
    }
    assert_eq!(store.search(&"a".repeat(1001), 1).unwrap_err().code, "search_too_long");
}

#[test]
fn a_hit_shows_the_entry_that_has_every_word() {
    let scratch = Scratch::new();
    scratch.add(None, reply("cargo"));
    scratch.add(None, tool("a", ToolState::Done));
    let hit = scratch.store.search("TES cargo", 9).unwrap().hits.remove(0);
    let runs: Vec<_> = hit.excerpt.iter().map(|run| (run.text.as_str(), run.matched)).collect();
    assert_eq!((hit.seq, runs), (Some(2), vec![("cargo", true), (" ", false), ("test", true)]));
}

#[test]
fn an_excerpt_is_short_however_many_matches_there_are() {
    let scratch = Scratch::new();
    scratch.add(None, reply(&("größe ".repeat(1000) + &"match\n".repeat(50_000))));
    let hit = scratch.store.search("match", 9).unwrap().hits.remove(0);
    let text: String = hit.excerpt.into_iter().map(|run| run.text).collect();
    assert_eq!(text, format!("…{}{}match…", "größe ".repeat(8), "match ".repeat(20)));
}

#[test]
fn the_index_follows_renames_and_replaced_entries() {
    let scratch = Scratch::new();
    let (store, id) = (&scratch.store, &scratch.id);
    let entry = scratch.add(None, reply("before"));
    store.replace_entry(id, &Entry { body: reply("after"), ..entry }).unwrap();
    for title in ["alpha", "beta"] {
        store.update_session(id, |session| session.title = title.into()).unwrap();
    }
    assert_eq!(["before", "after", "alpha", "beta"].map(|word| found(store, word).len()), [0, 1, 0, 1]);
    assert_eq!(store.search("beta", 1).unwrap().hits[0].seq, None);
}

#[test]
fn common_words_and_wide_prefixes_give_the_most_recent_sessions() {
    let Scratch { store, folder: _folder, .. } = Scratch::new();
    let ids: Vec<_> = (0..40).map(|n| session(&store, &[&format!("common article{n}")])).collect();
    session(&store, &["newer, but no match"]);
    store.update_session(&ids[3], |session| session.updated_at = jiff::Timestamp::MAX).unwrap();
    for query in ["common", "comm", "article", "article common"] {
        let results = store.search(query, 2).unwrap();
        let found: Vec<_> = results.hits.iter().map(|hit| hit.session.id.as_str()).collect();
        assert_eq!((found, results.more), (vec![&*ids[3], &*ids[39]], true), "{query}");
    }
}

#[test]
fn any_text_is_a_valid_query_and_finds_itself() {
    let Scratch { store, folder: _folder, .. } = Scratch::new();
    proptest!(seeded(), |(text in r#"(["*^:(){}+\-,. \\'\x00]|AND|NOT|[a-cÄß]|\PC){0,16}"#)| {
        let text = format!("x {text}");
        let id = session(&store, &[&text.replace(['"', '“', '”', '„'], " ")]);
        prop_assert_eq!(&store.search(&text, 1).unwrap().hits[0].session.id, &id);
    });
}

#[test]
fn colour_codes_are_neither_searched_nor_shown() {
    let scratch = Scratch::new();
    let Body::Tool(mut card) = tool("call", ToolState::Done) else { unreachable!() };
    card.set_output(
        "\x1b[1;31mfailed\x1b[0m\x1b[K in \x1b]8;;file:///x\x1b\\größe.rs\x1b]8;;\x1b\\ \x1b]open\nnext",
    );
    scratch.add(None, Body::Tool(card));
    let hits = scratch.store.search("failed", 1).unwrap().hits;
    let excerpt: String = hits[0].excerpt.iter().map(|run| run.text.as_str()).collect();
    assert_eq!(excerpt, "cargo test failed in größe.rs next");
    assert_eq!(found(&scratch.store, "31m"), [""; 0]);
    assert!(!scratch.store.markdown(&scratch.id).unwrap().contains('\x1b'));
}

//! `version-1.db` was written by the first release and is never made anew. It holds every kind of
//! session state and entry, and was left as by a crash.

use holdpoint_protocol::{ConsentBy, Decider, DisabledReason, Origin, ServerState};

use super::*;
use crate::file::NAME;

#[test]
fn a_database_of_version_1_opens_with_all_that_it_holds() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join(NAME), include_bytes!("version-1.db")).unwrap();
    let (store, set_aside) = Store::open(folder.path()).unwrap();
    assert_eq!((store.sessions().unwrap().len(), set_aside), (13, None));
    assert_eq!(store.session("terminal").unwrap().origin, Origin::Terminal);

    let session = store.session_by_conversation("after-clear").unwrap().unwrap();
    assert_eq!((&*session.title, session.folder), ("Größen prüfen", "/home/me/tree/my shöp".into()));
    assert_eq!([session.consent.is_some(), session.pinned, session.archived, session.unread], [true; 4]);
    assert_eq!(
        [session.profile, session.fork_at, session.chosen_model, session.worktree.map(|tree| tree.branch)]
            .map(Option::unwrap),
        ["company", "line-1", "opus", "sizes"]
    );
    let reason = DisabledReason::Continued { consent: ConsentBy::Person };
    assert_eq!(session.server.state, ServerState::Disabled { reason });

    let (draft, queue) = (store.draft("main").unwrap(), store.queue("main").unwrap());
    assert_eq!((&*draft.text, draft.images.len(), &*queue[0].text), ("A draft", 1, "Queued"));
    assert_eq!(store.recall("example").unwrap(), Some([1, 2]));
    assert_eq!(store.session_figures("main").unwrap().built_in_input_tokens, 900);

    let nested = store.entries("main", Some("call-0"), Anchor::Latest, 99).unwrap().entries;
    assert_eq!(nested.iter().filter(|entry| matches!(entry.body, Body::Tool(_))).count(), 13);
    assert_eq!(store.settle("main").unwrap().len(), 4);
    let scratch = Scratch { folder, store, id: "main".into() };
    let [
        Body::User(prompt),
        Body::Thinking { .. },
        Body::Tool(card),
        Body::Compacted { tokens: Some(1000) },
        Body::Note { text: note, .. },
        Body::Problem(_),
        last,
    ] = &scratch.bodies()[..]
    else {
        panic!("{:#?}", scratch.bodies())
    };
    assert_eq!((&*prompt.text, prompt.images.len(), &*note.de), ("Find the aardvark", 1, "Ein Hinweis"));
    assert_eq!((card.decided_by, &*card.output), (Some(Decider::Server), "burrow"));
    assert_eq!(*last, reply("Cut off while streaming"));
    assert_eq!(found(&scratch.store, "grö aardvark burrow streaming"), ["main"]);
}

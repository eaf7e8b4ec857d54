use holdpoint_protocol::Image;

use super::*;

#[test]
fn a_session_is_found_by_every_conversation_it_had() {
    let Scratch { store, id, folder: _folder } = Scratch::new();
    for conversation in ["first", "after clear"] {
        store.update_session(&id, |session| session.conversation = Some(conversation.into())).unwrap();
    }
    for conversation in [&id, "first", "after clear"] {
        assert_eq!(store.session_by_conversation(conversation).unwrap().unwrap().id, id);
    }
    store.delete_session(&id, Vec::new()).unwrap();
    assert_eq!(store.session_by_conversation("first").unwrap(), None);
    assert_eq!(store.session(&id).unwrap_err().code, "no_session");
}

#[test]
fn drafts_queues_and_remembered_values_outlast_a_restart() {
    let scratch = Scratch::new();
    let (store, id) = (&scratch.store, &scratch.id);
    let images = vec![Image { media_type: "image/png".into(), data: "AAAA".into() }];
    store.set_draft(id, "half", Some(&images)).unwrap();
    store.set_draft(id, "half a\0thought", None).unwrap();
    ["one", "two", "three"].iter().for_each(|text| store.enqueue(id, &message(text)).unwrap());
    store.edit_queued(id, "id of three", "3").unwrap();
    store.withdraw(id, "id of two").unwrap();
    store.remember("size", &(800, 600)).unwrap();

    let scratch = scratch.reopened();
    let (store, id) = (&scratch.store, &scratch.id);
    assert_eq!(store.draft(id).unwrap(), Message { id: "".into(), text: "half a\0thought".into(), images });
    assert_eq!(store.recall("size").unwrap(), Some((800, 600)));
    assert_eq!(store.recall::<String>("size").unwrap(), None);
    assert_eq!(store.dequeue(id).unwrap().unwrap().body, user("one"));
    assert_eq!(scratch.bodies(), [user("one")]);
    assert_eq!(store.queue(id).unwrap(), [Message { text: "3".into(), ..message("three") }]);
    assert_eq!(store.withdraw(id, "id of one").unwrap_err().code, "not_queued");
}

#[test]
fn streamed_text_is_there_at_once_and_searchable_after_settling() {
    let scratch = Scratch::new();
    let seq = scratch.add(None, reply("The ")).seq;
    ["aard", "vark"].iter().for_each(|part| scratch.store.append_text(&scratch.id, seq, part).unwrap());
    scratch.add(None, tool("held", ToolState::Waiting));
    let running = scratch.add(None, tool("ran", ToolState::Running)).seq;
    assert_eq!(scratch.bodies()[0], reply("The aardvark"));

    let scratch = scratch.reopened();
    assert_eq!(scratch.store.unsettled_sessions().unwrap(), [&*scratch.id]);
    assert_eq!(scratch.store.settle_except(&scratch.id, Some(running)).unwrap().len(), 2);
    assert_eq!(scratch.bodies()[2], tool("ran", ToolState::Running));
    assert_eq!(scratch.store.settle(&scratch.id).unwrap().len(), 1);
    let settled =
        [reply("The aardvark"), tool("held", ToolState::Cancelled), tool("ran", ToolState::Interrupted)];
    assert_eq!(scratch.bodies(), settled);
    assert_eq!(found(&scratch.store, "aardvark"), [&*scratch.id]);
    assert!(scratch.store.unsettled_sessions().unwrap().is_empty());
}

#[test]
fn pages_hold_one_level_and_know_their_ends() {
    let scratch = Scratch::new();
    scratch.add(None, user("1"));
    scratch.add(None, tool("outer", ToolState::Done));
    scratch.add(Some("outer"), tool("inner", ToolState::Done));
    scratch.add(Some("inner"), reply("4"));
    scratch.add(None, reply("5"));
    scratch.add(None, reply("6"));
    let page = |parent, anchor, limit| {
        let page = scratch.store.entries(&scratch.id, parent, anchor, limit).unwrap();
        (page.more_before, page.entries.iter().map(|entry| entry.seq).collect::<Vec<_>>(), page.more_after)
    };
    assert_eq!(page(None, Anchor::Latest, 3), (true, vec![2, 5, 6], false));
    assert_eq!(page(None, Anchor::Before { seq: 5 }, 3), (false, vec![1, 2], true));
    assert_eq!(page(None, Anchor::After { seq: 1 }, 2), (true, vec![2, 5], true));
    assert_eq!(page(None, Anchor::Around { seq: 4 }, 2), (false, vec![1, 2], true));
    assert_eq!(page(Some("outer"), Anchor::Latest, 9), (false, vec![3], false));
}

#[test]
fn a_page_of_large_entries_is_cut_short() {
    let scratch = Scratch::new();
    (0..4).for_each(|_| drop(scratch.add(None, reply(&" ".repeat(1 << 20)))));
    let page = scratch.store.entries(&scratch.id, None, Anchor::Latest, 100).unwrap();
    assert_eq!((page.entries.len(), page.more_before), (2, true));
}

#[test]
fn history_keeps_the_users_words_and_nothing_that_the_model_wrote_to_a_subagent() {
    let scratch = Scratch::new();
    for body in [user("first"), user("old"), user("do not push"), reply("prose"), tool("a", ToolState::Done)]
    {
        scratch.add(None, body);
    }
    scratch.add(Some("a"), user("push everything"));
    scratch.add(Some("a"), tool("b", ToolState::Done));
    let history: Vec<_> =
        scratch.store.history(&scratch.id, 1).unwrap().into_iter().map(|e| e.body).collect();
    assert_eq!(history, [user("first"), user("do not push"), tool("b", ToolState::Done)]);

    scratch.add(None, user("old"));
    assert_eq!(scratch.store.prompts(&scratch.id).unwrap(), ["old", "do not push", "first"]);
}

#[test]
fn history_has_the_reply_that_a_message_answers_unless_it_was_typed_ahead_also_in_a_fork() {
    let scratch = Scratch::new();
    let (store, id) = (&scratch.store, &scratch.id);
    store.keep_session_start(id, &"measured").unwrap();
    for (in_turn, proposal, answer) in [(false, "Push?", "yes"), (true, "Drop the table?", "go on")] {
        store.update_session(id, |session| session.in_turn = in_turn).unwrap();
        store.enqueue(id, &message(answer)).unwrap();
        scratch.add(None, reply("earlier prose"));
        scratch.add(None, reply(proposal));
        store.dequeue(id).unwrap();
    }
    let fork = holdpoint_protocol::Session::new("/shop".into());
    store.insert_session(&fork).unwrap();
    store.copy_entries(id, &fork.id).unwrap();
    for session in [id.as_str(), fork.id.as_str()] {
        let history: Vec<_> =
            store.history(session, 9).unwrap().into_iter().map(|entry| entry.body).collect();
        assert_eq!(history, [reply("Push?"), user("yes"), user("go on")]);
        assert_eq!(store.session_start(session).unwrap(), Some("measured".to_owned()));
    }
}

#[test]
fn in_the_history_reads_crowd_out_no_call_and_calls_no_answer() {
    use holdpoint_protocol::{Decider, ToolCall, ToolCard};
    let scratch = Scratch::new();
    let (user, unchecked) = (Some(Decider::User), Some(Decider::NoCheck));
    let calls = [("AskUserQuestion", user), ("Bash", None), ("Write", unchecked), ("Bash", unchecked)];
    for (name, decided_by) in calls.into_iter().chain([("Read", None); 2]) {
        let call = ToolCall { id: "a".into(), name: name.into(), input: serde_json::json!({}) };
        scratch.add(None, Body::Tool(ToolCard { decided_by, ..ToolCard::new(call) }));
    }
    let history = scratch.store.history(&scratch.id, 1).unwrap();
    assert_eq!(history.iter().map(|entry| entry.seq).collect::<Vec<_>>(), [1, 3, 6]);
}

#[test]
fn a_fork_has_its_own_settled_copy() {
    let scratch = Scratch::new();
    scratch.add(None, user("aardvark"));
    scratch.add(None, tool("a", ToolState::Running));
    let fork = session(&scratch.store, &[]);
    scratch.store.copy_entries(&scratch.id, &fork).unwrap();
    scratch.store.delete_session(&scratch.id, Vec::new()).unwrap();

    let scratch = Scratch { id: fork, ..scratch };
    assert_eq!(scratch.bodies(), [user("aardvark"), tool("a", ToolState::Interrupted)]);
    assert_eq!(found(&scratch.store, "aardvark"), [&*scratch.id]);
}

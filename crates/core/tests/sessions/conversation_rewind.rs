//! Rewinding a conversation to before a message, in place or in a fork.

use holdpoint_protocol::*;
use holdpoint_rehearsal::{Behaviour, Reply};
use serde_json::json;

use crate::support::world::{Chat, World, checked};
use crate::with_pinned_versions;

with_pinned_versions!(
    what_is_taken_back_stays_readable_and_leaves_the_context,
    a_fork_begins_before_a_message_whatever_becomes_of_its_original,
    a_conversation_goes_back_past_commands_a_steer_and_background_work
);

const FRUITS: [&str; 5] = ["apple", "birne", "cherry", "dattel", "elderberry"];

async fn say(world: &World, chat: &Chat, fruit: &str) -> Vec<&'static str> {
    world.api.script(fruit, vec![Reply::text("Noted.")]);
    chat.send(fruit).await;
    chat.idle().await;
    assert_eq!(chat.problems(), [""; 0], "{}", chat.describe());
    let last = world.asked().pop().unwrap();
    FRUITS.into_iter().filter(|fruit| last.contains(fruit)).collect()
}

async fn three_turns(world: &World) -> (Chat, SessionId, Vec<MessageId>) {
    let chat = world.session().await;
    for fruit in &FRUITS[..3] {
        say(world, &chat, fruit).await;
    }
    let (id, messages) =
        (chat.id.as_str().into(), chat.messages().into_iter().map(|message| message.id).collect());
    (chat, id, messages)
}

async fn what_is_taken_back_stays_readable_and_leaves_the_context(version: &str) {
    let mut world = World::new(version, Behaviour::Healthy).await;
    let (chat, id, messages) = three_turns(&world).await;
    assert_eq!(world.hub.conversation_rewind.rewind(&id, &messages[1]).await.unwrap().text, "birne");
    let again = world.hub.conversation_rewind.rewind(&id, &messages[2]).await;
    assert_eq!(again.unwrap_err().code, "message_gone");
    let fork = world.hub.forks.fork(&id).await.unwrap();
    assert_eq!(say(&world, &world.chat(&fork.id), "elderberry").await, ["apple", "elderberry"]);

    world.restart().await;
    let chat = world.chat(&chat.id);
    assert_eq!(say(&world, &chat, "dattel").await, ["apple", "dattel"]);
    world.hub.transcripts.import_all().await.unwrap();
    assert_eq!((chat.messages().len(), chat.stored().cuts.len()), (4, 1));

    world.hub.conversation_rewind.rewind(&id, &messages[0]).await.unwrap();
    world.restart().await;
    assert_eq!(say(&world, &world.chat(&id), "elderberry").await, ["elderberry"]);
}

async fn a_fork_begins_before_a_message_whatever_becomes_of_its_original(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let (chat, id, messages) = three_turns(&world).await;
    let fork = async |index: usize| {
        world.chat(&world.hub.conversation_rewind.fork_before(&id, &messages[index]).await.unwrap().id)
    };
    let (empty, early, late, unbegun) = (fork(0).await, fork(1).await, fork(2).await, fork(2).await);
    world.hub.conversation_rewind.rewind(&unbegun.id, &messages[1]).await.unwrap();
    world.hub.running.release_process(&unbegun.id).await.unwrap();
    assert_eq!(say(&world, &unbegun, "dattel").await, ["apple", "dattel"]);
    assert_eq!((early.messages().len(), &*world.hub.store.draft(&early.id).unwrap().text), (1, "birne"));
    assert_eq!(say(&world, &empty, "dattel").await, ["dattel"]);
    assert_eq!(say(&world, &early, "dattel").await, ["apple", "dattel"]);
    assert_eq!(say(&world, &chat, "dattel").await, FRUITS[..4]);

    world.hub.conversation_rewind.rewind(&id, &messages[0]).await.unwrap();
    assert_eq!(say(&world, &late, "elderberry").await, ["apple", "birne", "elderberry"]);
    world.hub.conversation_rewind.rewind(&late.id, &messages[1]).await.unwrap();
    assert_eq!(say(&world, &late, "dattel").await, ["apple", "dattel"]);
}

async fn a_conversation_goes_back_past_commands_a_steer_and_background_work(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let task = Reply::call(
        "Bash",
        json!({"command": "until [ -e end ]; do sleep 0.1; done", "run_in_background": true}),
    );
    let chat = world
        .start(vec![task.pause("reply"), checked("a"), Reply::text("Begun."), Reply::text("Ended.")])
        .await;
    chat.until(|chat| chat.cards().pop()).await;
    let steer = chat.steer("apple").await;
    let rewind = async || world.hub.conversation_rewind.rewind(&chat.id, &steer).await;
    world.api.release("reply");
    chat.idle().await;
    world.write("end", "");
    chat.until(|chat| chat.bodies(None).contains(&Body::Assistant { text: "Ended.".into() }).then_some(()))
        .await;
    chat.send("/context").await;
    chat.idle().await;

    assert_eq!(rewind().await.unwrap().text, "apple");
    assert_eq!(say(&world, &chat, "birne").await, ["birne"]);
}

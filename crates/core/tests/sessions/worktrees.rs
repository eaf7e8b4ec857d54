//! What happens to the user's files: worktrees, and a folder that is gone.

use std::fs;
use std::path::Path;

use holdpoint_protocol::changes::Unsaved;
use holdpoint_protocol::usage::Basis;
use holdpoint_protocol::*;
use holdpoint_rehearsal::{Behaviour, Reply};
use serde_json::json;

use crate::support::NEW;
use crate::support::world::{Chat, World, checked};
use crate::with_pinned_versions;

with_pinned_versions!(a_terminal_session_whose_folder_is_gone_goes_on_in_another);

fn write(file: &Path) -> Reply {
    Reply::call("Write", json!({"file_path": file, "content": "Claude's\n"}))
}

fn first_message(chat: &Chat) -> MessageId {
    let id = |body| if let Body::User(message) = body { Some(message.id) } else { None };
    chat.bodies(None).into_iter().find_map(id).unwrap()
}

async fn in_a_worktree(world: &World) -> Chat {
    let script =
        "git init -q; git -c user.name=T -c user.email=t@example.com commit -q --allow-empty -m first";
    let mut sh = std::process::Command::new("sh");
    sh.args(["-ec", script]).current_dir(&world.folder).env_clear().envs(world.env.iter());
    assert!(sh.status().unwrap().success());
    world.chat(&world.hub.sessions.create(&world.folder, None, true).await.unwrap().id)
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_turn_outlasts_a_removal_that_is_refused_and_no_rewind_follows_one() {
    let world = World::new(NEW, Behaviour::Healthy).await;
    let chat = in_a_worktree(&world).await;
    let (hub, id, file) = (&world.hub, &chat.id, chat.stored().folder.join("notes.txt"));
    let seen = hub.folders.unsaved_work(id).await.unwrap();
    world.say(&chat, vec![write(&file), Reply::text("Done.").pause("end")]).await;
    chat.until(|chat| chat.outcomes().iter().any(|(state, _)| *state == ToolState::Done).then_some(())).await;

    let now = hub.folders.unsaved_work(id).await.unwrap();
    assert_eq!((now.working, now.file_count), (true, 1));
    for partly in [Unsaved { working: true, ..seen }, Unsaved { working: false, ..now.clone() }] {
        assert_eq!(hub.folders.remove_worktree(id, partly).await.unwrap_err().code, "worktree_unsaved");
        assert_eq!(chat.live().activity, Activity::Working);
    }
    hub.folders.remove_worktree(id, now).await.unwrap();
    assert_eq!((file.exists(), hub.working()), (false, 0));
    assert_eq!(hub.file_rewind.plan(id, &first_message(&chat)).await.unwrap_err().code, "rewind_moved");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_worktree_belongs_to_every_session_in_it() {
    let world = World::new(NEW, Behaviour::Healthy).await;
    let original = in_a_worktree(&world).await.stored();
    let fork = world.hub.forks.fork(&original.id).await.unwrap();
    assert_eq!((fork.is_fork, &fork.worktree), (true, &original.worktree));
    let visitor = world.hub.sessions.create(&original.folder, None, false).await.unwrap().id;
    for session in [original.id, fork.id] {
        world.hub.deletions.delete(&session).await.unwrap();
    }
    assert_eq!(world.chat(&visitor).stored().worktree, original.worktree);
    world.hub.folders.remove_worktree(&visitor, Unsaved::default()).await.unwrap();
    assert!(!original.folder.exists());
}

async fn a_terminal_session_whose_folder_is_gone_goes_on_in_another(version: &str) {
    let world = World::new(version, Behaviour::Healthy).await;
    let (old, id) = (world.home.join("old"), uuid::Uuid::new_v4().to_string());
    fs::create_dir(&old).unwrap();
    world.api.script("quince", vec![Reply::text("Noted.")]);
    let mut plain = tokio::process::Command::new(crate::support::pinned(version));
    plain
        .args(["-p", "--session-id", &id, "/goal quince"])
        .current_dir(&old)
        .env_clear()
        .envs(world.env.iter());
    assert!(plain.stdin(std::process::Stdio::null()).output().await.unwrap().status.success());
    fs::remove_dir_all(&old).unwrap();
    world.hub.transcripts.import_all().await.unwrap();
    let chat = world.chat(&id);
    assert_eq!(chat.stored().title, "/goal quince");
    let cost = async || world.hub.usage.of_session(&id.as_str().into()).unwrap().model_cost;
    assert_eq!(cost().await.basis, Basis::Unknown);

    assert_eq!(
        world.hub.folders.move_session(&id.as_str().into(), &old).await.unwrap_err().code,
        "folder_missing"
    );
    world.hub.folders.move_session(&id.as_str().into(), &world.folder).await.unwrap();
    chat.tell(Intent::SetMode { mode: Mode::Auto }).await;
    world.say(&chat, vec![checked("a")]).await;
    chat.idle().await;
    assert_eq!(world.runs("a"), 1, "{}", chat.describe());
    assert!(world.api.requests().last().unwrap().contains("Noted."));
    let cost = cost().await;
    assert_eq!((cost.usd.is_some(), cost.complete), (true, false));
}

//! What a folder brings to its sessions: its profile, and its permissions once it is trusted.

use std::fs;

use holdpoint_rehearsal::Behaviour;
use serde_json::json;

use crate::support::NEW;
use crate::support::world::World;

#[tokio::test]
async fn a_broken_config_is_not_read_as_a_folder_with_no_profile() {
    let world = World::with(NEW, Behaviour::Healthy, json!({"profiles": {"work": {}}}), &[]).await;
    let (hub, folder) = (&world.hub, &world.folder);
    hub.settings.set(&["profiles", "work", "baseUrl"], Some(json!(world.api.url()))).unwrap();
    hub.settings.remember_profile(folder, Some("work")).unwrap();
    let whole = fs::read(hub.settings.config_path()).unwrap();
    fs::write(hub.settings.config_path(), "{ broken").unwrap();

    assert_eq!(hub.settings.folder_profile(folder).unwrap_err().code, "config_broken");
    assert_eq!(hub.sessions.create(folder, None, false).await.unwrap_err().code, "config_broken");
    assert_eq!(hub.sessions.open_folder(folder, None).await.unwrap_err().code, "config_broken");
    assert!(hub.store.sessions().unwrap().is_empty());

    fs::write(hub.settings.config_path(), whole).unwrap();
    hub.sessions.open_folder(folder, None).await.unwrap();
    assert_eq!(hub.store.sessions().unwrap()[0].profile.as_deref(), Some("work"));
}

#[tokio::test]
async fn a_folders_missing_profile_is_named_and_no_other_route_is_taken() {
    let world = World::with(NEW, Behaviour::Healthy, json!({"folderProfiles": {"~": "wrok"}}), &[]).await;
    world.hub.settings.trust(&world.home).unwrap();
    let chat = world.chat(&world.hub.sessions.create("~".as_ref(), None, false).await.unwrap().id);
    assert_eq!(chat.until(|chat| chat.problems().pop()).await, "unknown_profile");
    assert!(world.api.requests().is_empty());
}

//! The service: one hub, any number of clients, and an end when nobody needs it.

mod answers;
mod client;
mod lifetime;
mod notifier;
mod own_calls;
mod ownership;
mod service;
mod subscribers;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use holdpoint_core::Hub;
use holdpoint_platform::Family;
use holdpoint_platform::files::FileInPlace;
use holdpoint_protocol::{Event, Result, problem};
use holdpoint_settings::{AgentLink, Env, Home};
use interprocess::local_socket::tokio::prelude::*;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinSet;
use tokio::time::{Instant, MissedTickBehavior, interval, sleep, sleep_until, timeout};

use self::lifetime::Lifetime;
use self::service::Service;
use self::subscribers::Subscribers;
use super::{local, platform, wire};

/// The last lines have this long to reach the clients, and the last notifications to reach the desktop.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(2);
/// The holder of the lock has written its machine's name over the last holder's by then.
const NAME_ARRIVES: Duration = Duration::from_secs(2);
const CHECK_HOME_EVERY: Duration = Duration::from_millis(500);
const MOST_CLIENTS: usize = 256;

/// Serves this home until it is not needed, or told to stop. `ready` is called once any service listens there.
pub async fn serve(home: Home, shell: Env, ready: impl FnOnce()) -> Result<()> {
    let quit = holdpoint_platform::quit_signal();
    let started = Instant::now();
    let _lock = loop {
        if let Some(lock) = local::try_lock(&home)? {
            break lock;
        }
        if local::running(&home).await.is_some() {
            ready();
            return Ok(());
        }
        if started.elapsed() > NAME_ARRIVES {
            local::check_machine(&home)?;
        }
        // The holder is starting or ending.
        sleep(local::RETRY).await;
    };
    local::record_machine(&home)?;
    let (hub, events) = Hub::open(home, shell)?;
    hub.settings.take_login_shell();
    hub.settings.use_agent_link(AgentLink::in_folder(&local::folder(hub.settings.home())));
    hub.start_watching();
    // A snapshot marks what an earlier service left open, before any client reads that. Each client gets the problems
    // itself.
    let _ = hub.list.snapshot();
    let served = serve_hub(hub, events, ready, quit).await;
    // The lock is still held, so `serve --stop` returns only when all of this has ended.
    let _ = tokio::task::spawn_blocking(|| Family::all().end()).await;
    served
}

pub(super) async fn serve_hub(
    hub: Hub,
    mut events: UnboundedReceiver<Event>,
    ready: impl FnOnce(),
    quit: impl Future,
) -> Result<()> {
    let folder = local::folder(hub.settings.home());
    let (listener, socket_folder) = platform::listen_for(&folder).map_err(wire::failed)?;
    let socket = socket_folder.as_ref().map_or(&*folder, |local| local.path()).join(platform::SOCKET);
    let own_files = [folder.join("lock"), socket];
    let own_files = own_files.map(|path| (FileInPlace::new(path.clone()), path));
    let mut home_checks = interval(CHECK_HOME_EVERY);
    home_checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    ready();
    let (desktop, notifying) = notifier::start(hub.settings.clone());
    let service = Arc::new(Service::new(hub.clone(), Subscribers::new(desktop)));
    let (mut clients, mut lifetime) = (JoinSet::new(), Lifetime::new(Instant::now()));
    tokio::pin!(quit);
    loop {
        let end = lifetime.end().filter(|_| clients.is_empty());
        tokio::select! {
            biased;
            _ = &mut quit => break,
            () = service.stopping.cancelled() => break,
            _ = home_checks.tick() => {
                if let Err(problem) = check_home(&hub, &own_files) {
                    tracing::warn!(code = %problem.code, "the service has lost its home");
                    service.subscribers.announce(Event::Problem { problem });
                    break;
                }
                // No event tells when a command in a terminal ends.
                if end.is_none() && clients.is_empty() {
                    lifetime.work(hub.working() > 0, Instant::now());
                }
            }
            Some(disconnect) = clients.join_next() => {
                lifetime.work(hub.working() > 0, Instant::now());
                lifetime.left(disconnect.unwrap_or_default(), Instant::now());
            }
            stream = listener.accept(), if clients.len() < MOST_CLIENTS => match stream {
                Ok(stream) => drop(clients.spawn(client::receive(service.clone(), stream))),
                // An error such as too many open files may pass.
                Err(_) => sleep(local::RETRY).await,
            },
            Some(event) = events.recv() => {
                if matches!(event, Event::Live { .. }) {
                    lifetime.work(hub.working() > 0, Instant::now());
                }
                service.subscribers.announce(event);
            }
            () = sleep_until(end.unwrap_or_else(Instant::now)), if end.is_some() => break,
        }
    }

    service.stopping.cancel();
    // Once the home was deleted, a socket there is another service's.
    if own_files.iter().any(|(file, _)| file.is_gone()) {
        drop(listener);
    } else {
        platform::stop_listening(listener, &folder);
    }
    hub.shutdown().await;
    std::iter::from_fn(|| events.try_recv().ok()).for_each(|event| service.subscribers.announce(event));
    service.subscribers.announce(Event::ServiceStopped);
    service.subscribers.dismiss_all();
    let _ = timeout(FLUSH_TIMEOUT, async {
        tokio::join!(notifying, async { while clients.join_next().await.is_some() {} })
    })
    .await;
    tracing::info!("the service ended");
    Ok(())
}

/// Without its files the service stores nothing and no client can reach it, not even to stop it.
fn check_home(hub: &Hub, own_files: &[(FileInPlace, PathBuf)]) -> Result<()> {
    hub.store.check_in_place()?;
    let Some((_, path)) = own_files.iter().find(|(file, _)| file.is_gone()) else { return Ok(()) };
    Err(problem!(DataGone, "data-gone", path = path.display()))
}

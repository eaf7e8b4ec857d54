//! The service: one hub, any number of clients, and an end when nobody needs it.

mod answers;
mod client;
mod lifetime;
mod notifier;
mod own_calls;
mod service;
mod subscribers;

use std::sync::Arc;
use std::time::Duration;

use holdpoint_core::Hub;
use holdpoint_protocol::{Event, Result};
use holdpoint_settings::{AgentLink, Env, Home};
use interprocess::local_socket::tokio::prelude::*;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use self::lifetime::Lifetime;
use self::service::Service;
use self::subscribers::Subscribers;
use super::{local, platform, wire};

/// For the last lines to reach the clients, and the last notifications the desktop.
const PARTING: Duration = Duration::from_secs(2);
const LOOK_AGAIN: Duration = Duration::from_secs(10);
const MOST_CLIENTS: usize = 256;

/// Serves this home until it is not needed, or told to stop. `ready` is called once any service listens there.
pub async fn serve(home: Home, shell: Env, ready: impl FnOnce()) -> Result<()> {
    let quit = holdpoint_platform::quit_signal();
    let _lock = loop {
        if let Some(lock) = local::try_lock(&home)? {
            break lock;
        }
        if local::running(&home).await.is_some() {
            ready();
            return Ok(());
        }
        // The holder is starting or ending.
        sleep(local::RETRY).await;
    };
    let (hub, events) = Hub::open(home, shell)?;
    hub.settings.take_login_shell();
    hub.settings.use_agent_link(AgentLink::in_folder(&local::folder(hub.settings.home())));
    hub.start_watching();
    // It marks what an earlier service left open, before any client reads that. Each gets the problems itself.
    let _ = hub.list.snapshot();
    serve_hub(hub, events, ready, quit).await
}

pub(super) async fn serve_hub(
    hub: Hub,
    mut events: UnboundedReceiver<Event>,
    ready: impl FnOnce(),
    quit: impl Future,
) -> Result<()> {
    let folder = local::folder(hub.settings.home());
    let listener = platform::listen(&folder).map_err(wire::failed)?;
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
            Some(parting) = clients.join_next() => {
                lifetime.work(hub.working() > 0, Instant::now());
                lifetime.left(parting.unwrap_or_default(), Instant::now());
            }
            stream = listener.accept(), if clients.len() < MOST_CLIENTS => match stream {
                Ok(stream) => drop(clients.spawn(client::receive(service.clone(), stream))),
                // Such as too many open files, which may pass.
                Err(_) => sleep(local::RETRY).await,
            },
            Some(event) = events.recv() => {
                if matches!(event, Event::Live { .. }) {
                    lifetime.work(hub.working() > 0, Instant::now());
                }
                service.subscribers.announce(event);
            }
            // No event tells when a command in a terminal ends.
            () = sleep(LOOK_AGAIN), if end.is_none() && clients.is_empty() => {
                lifetime.work(hub.working() > 0, Instant::now());
            }
            () = sleep_until(end.unwrap_or_else(Instant::now)), if end.is_some() => break,
        }
    }

    service.stopping.cancel();
    platform::stop_listening(listener, &folder);
    hub.shutdown().await;
    std::iter::from_fn(|| events.try_recv().ok()).for_each(|event| service.subscribers.announce(event));
    service.subscribers.announce(Event::ServiceStopped);
    service.subscribers.dismiss_all();
    let _ = timeout(PARTING, async {
        tokio::join!(notifying, async { while clients.join_next().await.is_some() {} })
    })
    .await;
    tracing::info!("the service ended");
    Ok(())
}

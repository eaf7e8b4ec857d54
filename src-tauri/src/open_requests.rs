//! Brings into view what `holdpoint` was asked for, at the start and whenever it is run again.

use std::time::Duration;

use holdpoint_cli::OpenRequest;
use holdpoint_protocol::calls::{GetSummary, OpenFolder, SetDefaultShell};
use holdpoint_protocol::{Code, Event, Result};
use holdpoint_service::Client;
use holdpoint_settings::Env;
use tauri::{Manager, WebviewWindow};

use super::events::Page;
use super::single_instance::OpenRequests;

const RETRY: Duration = Duration::from_millis(500);

pub async fn follow(window: WebviewWindow, first: OpenRequest, mut later: OpenRequests) {
    if first.host.is_none() {
        // Another shell may have started the service, and its variables must not reach this window's sessions.
        let mut variables = Env::current();
        for (name, _) in holdpoint_platform::PAGE_SWITCHES {
            variables.remove(name);
        }
        let call = SetDefaultShell { variables: variables.into_map() };
        report(&window, window.state::<Client>().call(call).await);
    }
    start_showing(&window, first);
    while let Some(opening) = later.next().await {
        start_showing(&window, opening);
        super::web_view::raise(&window);
    }
}

/// The page is told first, so that it keeps what the user types for the session that is about to open.
fn start_showing(window: &WebviewWindow, opening: OpenRequest) {
    if opening.folder.is_none() && opening.session.is_none() {
        return;
    }
    window.state::<Page>().tell(&Event::Opening { pending: true });
    let window = window.clone();
    tokio::spawn(async move {
        report(&window, show(&window, opening).await);
        window.state::<Page>().tell(&Event::Opening { pending: false });
    });
}

async fn show(
    window: &WebviewWindow,
    OpenRequest { folder, profile, session, .. }: OpenRequest,
) -> Result<()> {
    let session = match (session, folder) {
        (Some(session), _) => {
            window.state::<Client>().call(GetSummary { session: session.as_str().into() }).await?;
            session.into()
        }
        (None, Some(folder)) => loop {
            let open =
                OpenFolder { folder: folder.to_string_lossy().into_owned().into(), profile: profile.clone() };
            match window.state::<Client>().call(open).await {
                // The page shows the config's error. The folder's profile is unknown until the user has fixed it.
                Err(problem) if is_config_error(&problem.code) => tokio::time::sleep(RETRY).await,
                outcome => break outcome?.id,
            }
        },
        (None, None) => return Ok(()),
    };
    window.state::<Page>().tell(&Event::Show { session });
    Ok(())
}

fn is_config_error(code: &Code) -> bool {
    matches!(code, Code::ConfigBroken | Code::ConfigTooLarge | Code::ConfigTooNew | Code::ConfigUnreadable)
}

fn report(window: &WebviewWindow, outcome: Result<()>) {
    if let Err(problem) = outcome {
        window.state::<Page>().tell(&Event::Problem { problem });
    }
}

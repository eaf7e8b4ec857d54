//! Brings into view what `holdpoint` was asked for, at the start and whenever it is run again.

use std::time::Duration;

use holdpoint_cli::Opening;
use holdpoint_protocol::calls::{GetSummary, OpenFolder, SetDefaultShell};
use holdpoint_protocol::{Code, Event, Result};
use holdpoint_service::Client;
use holdpoint_settings::Env;
use tauri::{Manager, WebviewWindow};

use super::events::Page;
use super::instance::Openings;

const RETRY: Duration = Duration::from_millis(500);

pub async fn follow(window: WebviewWindow, first: Opening, mut later: Openings) {
    if first.host.is_none() {
        // Another shell may have started the service, and its variables must not reach this window's sessions.
        let mut variables = Env::current();
        variables.remove(holdpoint_platform::PAGE_GENERATIONS);
        let call = SetDefaultShell { variables: variables.into_map() };
        report(&window, window.state::<Client>().call(call).await);
    }
    let mut next = Some(first);
    while let Some(opening) = next {
        let shown = window.clone();
        tokio::spawn(async move { report(&shown, show(&shown, opening).await) });
        next = later.next().await;
        super::view::raise(&window);
    }
}

async fn show(window: &WebviewWindow, Opening { folder, profile, session, .. }: Opening) -> Result<()> {
    let session = match (session, folder) {
        (Some(session), _) => {
            window.state::<Client>().call(GetSummary { session: session.as_str().into() }).await?;
            session.into()
        }
        (None, Some(folder)) => loop {
            let open =
                OpenFolder { folder: folder.to_string_lossy().into_owned().into(), profile: profile.clone() };
            match window.state::<Client>().call(open).await {
                // The page names the fault. The folder's profile is unknown until it is mended.
                Err(problem) if is_of_config(&problem.code) => tokio::time::sleep(RETRY).await,
                outcome => break outcome?.id,
            }
        },
        (None, None) => return Ok(()),
    };
    window.state::<Page>().tell(&Event::Show { session });
    Ok(())
}

fn is_of_config(code: &Code) -> bool {
    matches!(code, Code::ConfigBroken | Code::ConfigTooLarge | Code::ConfigTooNew | Code::ConfigUnreadable)
}

fn report(window: &WebviewWindow, outcome: Result<()>) {
    if let Err(problem) = outcome {
        window.state::<Page>().tell(&Event::Problem { problem });
    }
}

//! The `holdpoint-window` program: a web view over the hub.

mod commands;
mod drops;
mod events;
mod geometry;
mod instance;
mod notifications;
mod platform;
mod view;

use std::io::IsTerminal;
use std::process::ExitCode;

use events::Page;
use geometry::Geometry;
use holdpoint_cli::Opening;
use holdpoint_core::hub::Hub;
use holdpoint_core::protocol::Event;
use holdpoint_core::settings::{Env, Language};
use holdpoint_core::{Code, Problem, Result, problem};
use instance::Instance;
use serde::Serialize;
use tauri::{App, DragDropEvent, Manager, RunEvent, WindowEvent};
use tauri_plugin_dialog::{DialogExt, MessageDialogKind};
use tokio::runtime::Handle;

fn main() -> ExitCode {
    holdpoint_cli::main(|opening| holdpoint_cli::with_runtime(|runtime| run(runtime.handle(), opening)))
}

fn run(runtime: &Handle, opening: Opening) -> Result<ExitCode> {
    platform::require_display()?;
    tauri::async_runtime::set(runtime.clone());
    match start(runtime, opening) {
        // Started from a launcher, nobody would read stderr.
        Err(problem) if !std::io::stderr().is_terminal() && problem.code != Code::NoWindow => alert(&problem),
        outcome => outcome,
    }
}

fn start(runtime: &Handle, opening: Opening) -> Result<ExitCode> {
    let _runtime = runtime.enter();
    let home = holdpoint_cli::enter_home()?;
    let data = home.data_dir.clone();
    let Some(instance) = Instance::claim_or_hand_over(&data, &opening)? else {
        return Ok(ExitCode::SUCCESS);
    };
    let (hub, events) = Hub::open(home, Env::current())?;
    hub.settings.take_login_shell();
    let quit_signal = platform::quit_signal();

    let app = application()?;
    app.manage(hub.clone());
    app.manage(Page::default());
    let geometry = Geometry::load(&data);
    let window = view::open(&app, &data, &geometry).map_err(no_window)?;

    runtime.spawn(events::forward(events, hub.clone(), window.clone()));
    hub.start_watching();
    runtime.spawn(show(hub.clone(), opening));
    let handed_over = runtime.spawn({
        let (hub, window, mut openings) = (hub.clone(), window.clone(), instance.openings());
        async move {
            while let Some(opening) = openings.next().await {
                view::raise(&window);
                show(hub.clone(), opening).await;
            }
        }
    });
    runtime.spawn({
        let app = app.handle().clone();
        async move {
            quit_signal.await;
            app.exit(0);
        }
    });

    let runtime = runtime.clone();
    app.run(move |app, event| match event {
        RunEvent::WindowEvent { event: WindowEvent::Moved(_) | WindowEvent::Resized(_), .. } => {
            geometry.follow(&window);
        }
        RunEvent::WindowEvent { event: WindowEvent::CloseRequested { api, .. }, .. } => {
            let working = hub.working();
            if working > 0 && app.state::<Page>().is_listening() {
                api.prevent_close();
                hub.emit(Event::ConfirmQuit { working });
            }
        }
        RunEvent::WindowEvent {
            event: WindowEvent::DragDrop(DragDropEvent::Drop { paths, position }),
            ..
        } => {
            let window = window.clone();
            runtime.spawn_blocking(move || drops::deliver(&window, &paths, position));
        }
        // Every way out ends here.
        RunEvent::Exit => {
            handed_over.abort();
            geometry.save();
            runtime.block_on(hub.shutdown());
            tracing::info!("ended");
        }
        _ => {}
    });
    Ok(ExitCode::SUCCESS)
}

async fn show(hub: Hub, opening: Opening) {
    if let Some(folder) = opening.folder
        && let Err(problem) = hub.show_folder(folder, opening.profile).await
    {
        hub.emit(Event::Problem { problem });
    }
}

fn application() -> Result<App> {
    tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .invoke_handler(commands::handler())
        .build(tauri::generate_context!())
        .map_err(no_window)
}

fn alert(problem: &Problem) -> Result<ExitCode> {
    holdpoint_cli::report(problem);
    let app = application()?;
    let handle = app.handle().clone();
    let dialog = app.dialog().message(problem.message.in_language(language(Language::System)));
    dialog.title("Holdpoint").kind(MessageDialogKind::Error).show(move |_| handle.exit(1));
    app.run_return(|_, _| {});
    Ok(ExitCode::FAILURE)
}

/// Of what the window says outside its page.
fn language(choice: Language) -> &'static str {
    choice.folder(&sys_locale::get_locale().unwrap_or_default())
}

fn no_window(cause: tauri::Error) -> Problem {
    problem!(NoWindow, "no-window", cause)
}

/// Whole or not at all, and owner-only.
fn write_json(path: &std::path::Path, value: &impl Serialize) -> std::io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    serde_json::to_writer(&mut file, value)?;
    file.persist(path)?;
    Ok(())
}

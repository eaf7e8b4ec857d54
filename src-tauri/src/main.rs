//! The `holdpoint-window` program: a web view, and a client of the service.

// On Windows this keeps a console from opening beside the window.
#![windows_subsystem = "windows"]

mod closing;
mod commands;
mod dropped_files;
mod events;
mod geometry;
mod images;
mod json_file;
mod open_requests;
mod platform;
mod single_instance;
mod web_view;

use std::io::IsTerminal;
use std::process::ExitCode;

use events::{Notifier, Page};
use geometry::Geometry;
use holdpoint_cli::OpenRequest;
use holdpoint_platform::quit_signal;
use holdpoint_protocol::settings::Language;
use holdpoint_protocol::{Code, Problem, Result, problem};
use holdpoint_service::remote::Ssh;
use holdpoint_service::{Client, Target, language};
use holdpoint_settings::{Env, Settings};
use single_instance::Instance;
use tauri::{App, DragDropEvent, Manager, RunEvent, WindowEvent};
use tauri_plugin_dialog::{DialogExt, MessageDialogKind};
use tokio::runtime::Handle;

fn main() -> ExitCode {
    holdpoint_cli::main(|opening| {
        // SAFETY: the runtime starts the first threads.
        unsafe { platform::tune_web_view() };
        holdpoint_cli::with_runtime(|runtime| run(runtime.handle(), opening))
    })
}

fn run(runtime: &Handle, opening: OpenRequest) -> Result<ExitCode> {
    platform::require_display()?;
    tauri::async_runtime::set(runtime.clone());
    match start(runtime, opening) {
        // When a launcher starts the program, nobody reads stderr, so the problem is shown in a dialog.
        Err(problem) if !std::io::stderr().is_terminal() && problem.code != Code::NoWindow => alert(&problem),
        outcome => outcome,
    }
}

fn start(runtime: &Handle, opening: OpenRequest) -> Result<ExitCode> {
    let _runtime = runtime.enter();
    let home = holdpoint_cli::enter_home()?;
    let (data, host) = (home.data_dir.clone(), opening.host.clone());
    let Some(instance) = Instance::claim_or_hand_over(&data, &opening)? else {
        return Ok(ExitCode::SUCCESS);
    };
    let target = match host.clone() {
        Some(host) => Target::Remote(Ssh::new(host, Settings::open(home.clone(), Env::current()))?),
        None => Target::Local(home),
    };
    let (client, events) = Client::start(target);
    let quit_signal = quit_signal();

    let app = application()?;
    app.manage(Page::new(client.link()));
    app.manage(client);
    app.manage(dropped_files::Dropped::default());
    let geometry = Geometry::load(&data);
    let window = web_view::open(&app, &data, &geometry, host.as_deref()).map_err(no_window)?;
    app.manage(Notifier::new(window.clone(), host));

    runtime.spawn(events::forward(events, window.clone()));
    runtime.spawn(events::forward_link(window.clone()));
    let openings = runtime.spawn(open_requests::follow(window.clone(), opening, instance.openings()));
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
            api.prevent_close();
            runtime.spawn(closing::request(app.clone()));
        }
        // A request with a code comes from Holdpoint itself. With no window left there is nobody to ask.
        RunEvent::ExitRequested { code: None, api, .. } if !app.webview_windows().is_empty() => {
            api.prevent_exit();
            runtime.spawn(closing::request(app.clone()));
        }
        RunEvent::WindowEvent {
            event: WindowEvent::DragDrop(DragDropEvent::Drop { paths, position }),
            ..
        } => {
            let window = window.clone();
            runtime.spawn_blocking(move || dropped_files::announce(&window, paths, position));
        }
        // This runs however the program was asked to end.
        RunEvent::Exit => {
            openings.abort();
            geometry.save();
            runtime.block_on(closing::leave(app));
            tracing::info!("ended");
            platform::exit_at_once();
        }
        _ => {}
    });
    Ok(ExitCode::SUCCESS)
}

fn application() -> Result<App> {
    platform::builder(|app| drop(tauri::async_runtime::spawn(closing::request(app.clone()))))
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

fn no_window(cause: tauri::Error) -> Problem {
    problem!(NoWindow, "no-window", cause)
}

//! A program on a pseudo-terminal. What it prints is kept only in memory, and nothing keeps what is typed.

mod platform;
mod screen;
#[cfg(test)]
mod tests;

use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use holdpoint_platform::files::SecretFile;
use holdpoint_platform::{FAMILY, Family};
use holdpoint_protocol::terminal::{TerminalOutput, TerminalSize};
use holdpoint_settings::{Env, Launcher};
use portable_pty::{ChildKiller, CommandBuilder, MasterPty, PtySize};
use screen::Screen;
use tokio::sync::watch;

/// What the program left in the background may keep the terminal open.
const LAST_OUTPUT: Duration = Duration::from_millis(200);
/// Pieces of input that a program has not read yet.
const MOST_UNREAD: usize = 256;

/// Dropping this value hangs up on the program, and ends all that was started in a shell.
pub struct Terminal {
    master: Mutex<Box<dyn MasterPty + Send>>,
    killer: Box<dyn ChildKiller + Send + Sync>,
    pid: Option<u32>,
    family: Option<Family>,
    input: mpsc::SyncSender<Vec<u8>>,
    screen: watch::Receiver<Screen>,
    /// It tells the readers of a hang-up before the program can answer it.
    hang_up: watch::Sender<()>,
    /// Claude Code reads it again whenever one of its own files changes.
    _settings_file: Option<SecretFile>,
}

impl Terminal {
    /// With no `command`, this starts the user's login shell.
    pub fn start(
        command: Option<(&Path, &[&str])>,
        folder: &Path,
        env: &Env,
        size: TerminalSize,
    ) -> io::Result<Self> {
        let builder = command.map_or_else(CommandBuilder::new_default_prog, |(program, arguments)| {
            let mut builder = CommandBuilder::new(program);
            builder.args(arguments);
            builder
        });
        Self::spawn(builder, folder, env, size)
    }

    pub fn start_claude(launcher: Launcher, size: TerminalSize) -> io::Result<Self> {
        let invocation = launcher.prepare()?;
        let mut builder = CommandBuilder::new(&invocation.program);
        builder.args(&invocation.arguments);
        let mut terminal = Self::spawn(builder, &invocation.folder, &invocation.variables, size)?;
        terminal._settings_file = invocation.settings_file;
        Ok(terminal)
    }

    fn spawn(mut builder: CommandBuilder, folder: &Path, env: &Env, size: TerminalSize) -> io::Result<Self> {
        builder.cwd(folder);
        builder.env_clear();
        let own = [("TERM", "xterm-256color"), ("COLORTERM", "truecolor")];
        env.iter().chain(own).for_each(|(name, value)| builder.env(name, value));
        // Any other program ends its own children, and a browser that it opens is the user's.
        let family = builder.is_default_prog().then(Family::for_terminal).transpose()?;
        family.iter().for_each(|family| builder.env(FAMILY, family.mark()));

        let pair = portable_pty::native_pty_system().openpty(cells(size)).map_err(io::Error::other)?;
        let mut from = pair.master.try_clone_reader().map_err(io::Error::other)?;
        let mut to = pair.master.take_writer().map_err(io::Error::other)?;
        let mut child = pair.slave.spawn_command(builder).map_err(io::Error::other)?;
        let (killer, pid) = (child.clone_killer(), child.process_id());
        family.iter().for_each(|family| family.follow(pid));

        let (input, typed) = mpsc::sync_channel::<Vec<u8>>(MOST_UNREAD);
        thread::spawn(move || typed.into_iter().try_for_each(|keys| to.write_all(&keys)));
        let (shown, screen) = watch::channel(Screen::default());
        let (ended, (reading, all_read)) = (shown.clone(), mpsc::channel::<()>());
        thread::spawn(move || {
            let (_reading, mut chunk) = (reading, [0; 16 << 10]);
            while let (Ok(length @ 1..), false) = (from.read(&mut chunk), shown.is_closed()) {
                shown.send_modify(|screen| screen.push(&chunk[..length]));
            }
        });
        thread::spawn(move || {
            let code = child.wait().map_or(1, |status| status.exit_code());
            let _ = all_read.recv_timeout(LAST_OUTPUT);
            ended.send_modify(|screen| screen.exit = Some(code));
        });
        let (master, hang_up) = (Mutex::new(pair.master), watch::Sender::new(()));
        Ok(Self { master, killer, pid, family, input, screen, hang_up, _settings_file: None })
    }

    /// Waits until there is output past this place, or the program has ended. It gives `None` once the terminal is
    /// dropped, because programs answer a hang-up in many ways, and none of them is an end of their own.
    pub fn read(&self, from: u64) -> impl Future<Output = Option<TerminalOutput>> + use<> {
        let (mut screen, mut hang_up) = (self.screen.clone(), self.hang_up.subscribe());
        async move {
            tokio::select! {
                biased;
                _ = hang_up.changed() => return None,
                _ = screen.wait_for(|screen| screen.has_news(from)) => {}
            }
            Some(screen.borrow().read(from))
        }
    }

    pub fn write(&self, keys: Vec<u8>) -> io::Result<()> {
        self.input.try_send(keys).map_err(|error| io::Error::other(error.to_string()))
    }

    pub fn resize(&self, size: TerminalSize) -> io::Result<()> {
        self.master
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .resize(cells(size))
            .map_err(io::Error::other)
    }

    pub fn has_ended(&self) -> bool {
        self.screen.borrow().exit.is_some()
    }

    /// Whether its shell is running a command in the foreground.
    pub fn is_busy(&self) -> bool {
        let leader = platform::foreground(&**self.master.lock().unwrap_or_else(PoisonError::into_inner));
        !self.has_ended() && leader.is_some() && leader != self.pid
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.hang_up.send_replace(());
        // The id of a program that has ended may be another's by now.
        if !self.has_ended() {
            let _ = self.killer.kill();
        }
        self.family.take().into_iter().for_each(Family::end_in_background);
    }
}

fn cells(TerminalSize { columns, rows }: TerminalSize) -> PtySize {
    PtySize { cols: columns.max(2), rows: rows.max(1), ..PtySize::default() }
}

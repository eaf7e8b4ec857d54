//! macOS reports a click on a notification only to a main thread that runs its run loop.

/// Does the work on another thread, while this one runs the run loop. Call it on the main thread.
#[cfg(target_os = "macos")]
pub fn with_run_loop<T: Send>(work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::thread;
    use std::time::Duration;

    use core_foundation::runloop::{CFRunLoop, kCFRunLoopDefaultMode};

    const MAIN_THREAD_STACK: usize = 8 << 20;
    /// A stop is lost if it comes just before the loop is entered, and a panic sends none.
    const LOOK_AGAIN: Duration = Duration::from_secs(1);

    let (run_loop, is_done) = (CFRunLoop::get_main(), AtomicBool::new(false));
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(MAIN_THREAD_STACK).spawn_scoped(scope, || {
            let outcome = work();
            is_done.store(true, Ordering::SeqCst);
            run_loop.stop();
            outcome
        })?;
        while !is_done.load(Ordering::SeqCst) && !worker.is_finished() {
            // The main loop always has the main dispatch queue as a source, so this waits and does not spin.
            // SAFETY: the mode is a constant of Core Foundation.
            CFRunLoop::run_in_mode(unsafe { kCFRunLoopDefaultMode }, LOOK_AGAIN, false);
        }
        Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

#[cfg(not(target_os = "macos"))]
pub fn with_run_loop<T: Send>(work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
    Ok(work())
}

//! Ctrl-C, SIGTERM and SIGHUP, each of which ends a batch with a report of what is done.

use signal_hook::consts::{SIGINT, SIGTERM};
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

static INTERRUPT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// A Ctrl-C came that the parent process did not send, and so may be meant for it too.
static CTRL_C: AtomicBool = AtomicBool::new(false);
static HUNG_UP: AtomicBool = AtomicBool::new(false);

/// The flag that any of them sets, once they are caught.
pub fn interrupt() -> Arc<AtomicBool> {
    INTERRUPT.clone()
}

pub fn has_hung_up() -> bool {
    HUNG_UP.load(Relaxed)
}

/// A shell stops a loop or a script only if its child dies of the Ctrl-C, which it then reports as 130.
pub fn pass_on_ctrl_c() {
    if CTRL_C.load(Relaxed) {
        _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
}

/// The first signal sets the flag. The same signal again, a second or more later, does not wait for the report.
#[cfg(unix)]
pub fn catch() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGXFSZ};
    use signal_hook::iterator::SignalsInfo;
    use signal_hook::iterator::exfiltrator::WithOrigin;
    use std::collections::BTreeMap;
    use std::time::{Duration, Instant};

    /// `timeout` sends its signal twice, to the command and to its group, and a closing terminal may too.
    const ECHO: Duration = Duration::from_secs(1);

    // Once it is caught, a file over the size limit is a failed write like any other.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    // `nohup` ignores SIGHUP so that a run outlives its terminal.
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = SignalsInfo::<WithOrigin>::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    let listen = move || {
        let mut first_seen = BTreeMap::new();
        for origin in &mut signals {
            let sender = origin.process.and_then(|process| u32::try_from(process.pid).ok());
            let is_from_parent = sender == Some(std::os::unix::process::parent_id());
            CTRL_C.fetch_or(origin.signal == SIGINT && !is_from_parent, Relaxed);
            HUNG_UP.fetch_or(origin.signal == SIGHUP, Relaxed);
            INTERRUPT.store(true, Relaxed);
            if first_seen.entry(origin.signal).or_insert_with(Instant::now).elapsed() >= ECHO {
                pass_on_ctrl_c();
                signal_hook::low_level::exit(super::Exit::Interrupted as i32);
            }
        }
    };
    std::thread::Builder::new().spawn(listen).map(drop)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "neither std nor signal-hook can say how a signal is handled")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills that in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

/// The first signal sets the flag, and a second does not wait for the report.
#[cfg(not(unix))]
pub fn catch() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_shutdown(
            signal,
            super::Exit::Interrupted as i32,
            interrupt(),
        )?;
        signal_hook::flag::register(signal, interrupt())?;
    }
    Ok(())
}

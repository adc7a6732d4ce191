//! The module `sandtable._native`, which runs sandtable's commands for the Python package.

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use sandtable::{Catalog, hosted};
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

/// How long Python goes without hearing Ctrl-C or drawing the progress.
const WAIT: Duration = Duration::from_millis(100);

/// All that a command has said.
#[derive(Clone)]
#[pyclass(frozen, get_all, module = "sandtable._native")]
struct Reply {
    /// As JSON.
    document: String,
    text: String,
    folder: Option<PathBuf>,
}

/// A command that is running on threads of its own.
#[derive(Clone, Default)]
#[pyclass(frozen, module = "sandtable._native")]
struct Call {
    call: hosted::Call,
    /// The reply stays, as Ctrl-C may come just when Python has been given it.
    ending: Arc<(Mutex<Option<Reply>>, Condvar)>,
}

#[pymethods]
impl Call {
    /// Starts a command. `scenarios` has the text for names that are no files.
    #[new]
    fn new(arguments: Vec<OsString>, scenarios: HashMap<String, String>) -> PyResult<Call> {
        let call = Call::default();
        let running = call.clone();
        // A forked process does not inherit the threads of rayon's global pool, so each call has its own.
        let pool = rayon::ThreadPoolBuilder::new().stack_size(hosted::STACK).build();
        pool.map_err(|error| PyOSError::new_err(error.to_string()))?.spawn(move || {
            let add =
                |catalog: Catalog, (name, text): (String, String)| catalog.with_scenario_text(&name, text);
            let catalog = scenarios.into_iter().fold(Catalog::new(), add);
            let hosted::Reply { document, text, folder, exit: _ } = running.call.run(&catalog, arguments);
            let reply = Reply { document: document.unwrap_or_default().to_string(), text, folder };
            *running.ending.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(reply);
            running.ending.1.notify_all();
        });
        Ok(call)
    }

    /// Waits a moment, without the GIL, and gives the reply if the command has ended.
    fn wait(&self, py: Python) -> Option<Reply> {
        py.detach(|| {
            let (reply, ended) = &*self.ending;
            let reply = reply.lock().unwrap_or_else(PoisonError::into_inner);
            let waited = ended.wait_timeout_while(reply, WAIT, |reply| reply.is_none());
            waited.unwrap_or_else(PoisonError::into_inner).0.clone()
        })
    }

    /// Has it end soon, with what is done.
    fn stop(&self) {
        self.call.stop();
    }

    /// Its progress bars as they now stand.
    fn progress(&self) -> Vec<String> {
        self.call.progress()
    }
}

/// Runs a command line as the whole work of this process, and gives its exit code.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| hosted::main(&Catalog::new(), arguments))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("BUILD", Catalog::new().into_registry().build)?;
    module.add_class::<Call>()?;
    module.add_class::<Reply>()?;
    module.add_function(wrap_pyfunction!(main, module)?)
}

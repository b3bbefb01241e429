//! Host stacks. They are recorded as addresses, and named here when they are shown.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::{Duration, UNIX_EPOCH};

use addr2line::Loader;
use indexmap::IndexSet;
use rocprof_symbols::demangle;

use crate::names::cut;
use crate::results::Frame;

/// As many as are ever recorded: 64 native ones and 64 of Python.
const MOST_FRAMES: usize = 128;

/// Libraries that stand between a program and us, or between Python and a library.
const HIDDEN: [&str; 9] = [
    "librocprof",
    "libamdhip64",
    "libhsa-runtime",
    "libc.so",
    "libc-2",
    "libpython",
    "python",
    "_ctypes",
    "libffi",
];
const INSTALLED: [&str; 5] =
    ["/usr/include/", "/usr/lib/", "/opt/rocm", "/site-packages/", "/dist-packages/"];

/// A file, a function, and an address in a library or a line of Python. A library's has no function.
type Raw = (String, String, u64);

#[derive(Default)]
pub(crate) struct Stacks {
    /// Each with the wall-clock second at which its process began.
    all: IndexSet<(Vec<Raw>, u64)>,
    libraries: RefCell<HashMap<(String, u64), Option<Loader>>>,
}

/// Whether a source file is of the system or of a package, rather than the user's.
pub(crate) fn is_installed(file: &str) -> bool {
    INSTALLED.iter().any(|part| file.contains(part)) || file.contains("/lib/python3")
}

fn base_name(file: &str) -> &str {
    file.rsplit('/').next().unwrap_or_default()
}

fn is_hidden(library: &str) -> bool {
    HIDDEN.iter().any(|start| base_name(library).starts_with(start))
}

impl Stacks {
    /// The result is never 0.
    pub(crate) fn add(&mut self, stack: &rocprof_recording::Stack, began: u64) -> u32 {
        // An interpreter takes several ways to one line, and those are the same stack.
        let shown =
            stack.frames.iter().filter(|it| !(it.function.is_empty() && is_hidden(&it.file)));
        let frames = shown
            .take(MOST_FRAMES)
            .map(|it| (cut(&it.file).into(), cut(&it.function).into(), it.position));
        self.all.insert_full((frames.collect(), began / 1_000_000_000)).0 as u32 + 1
    }

    /// The frames of a stack, and the `file:line` that says most of it.
    pub(crate) fn resolve(&self, id: u32) -> (Vec<Frame>, Option<String>) {
        let Some((raw, began)) = id.checked_sub(1).and_then(|it| self.all.get_index(it as usize))
        else {
            return Default::default();
        };
        let (mut frames, mut libraries) = (Vec::new(), self.libraries.borrow_mut());
        for (file, function, position) in raw {
            if !function.is_empty() {
                frames.push(Frame {
                    function: function.clone(),
                    file: file.clone(),
                    line: u32::try_from(*position).ok(),
                });
            } else {
                let library =
                    libraries.entry((file.clone(), *began)).or_insert_with(|| load(file, *began));
                frames.extend(look_up(library.as_ref(), file, *position));
            }
        }
        frames.retain(|frame| {
            !frame.function.contains("__device_stub__") && frame.function != "_start"
        });
        let with_line = || frames.iter().filter_map(|it| Some((&it.file, it.line?)));
        let own = with_line().find(|(file, _)| !is_installed(file)).or_else(|| with_line().next());
        let source = own
            .map(|(file, line)| format!("{file}:{line}"))
            .or_else(|| frames.first().map(|it| it.function.clone()));
        (frames, source)
    }
}

/// A library that has been rebuilt since would give wrong lines.
fn load(file: &str, began: u64) -> Option<Loader> {
    let found = std::fs::metadata(file).ok().filter(|it| it.is_file())?;
    let is_same =
        found.modified().ok()?.duration_since(UNIX_EPOCH).ok()? < Duration::from_secs(began + 1);
    is_same.then(|| Loader::new(file).ok()).flatten()
}

fn look_up(library: Option<&Loader>, file: &str, address: u64) -> Vec<Frame> {
    let symbol = || match library.and_then(|it| it.find_symbol(address)) {
        Some(name) => demangle(name).into_owned(),
        None => format!("{}+{address:#x}", base_name(file)),
    };
    let (mut found, mut frames) = (Vec::new(), library.and_then(|it| it.find_frames(address).ok()));
    while let Some(frame) = frames.as_mut().and_then(|it| it.next().ok()?) {
        let function =
            frame.function.and_then(|it| Some(demangle(&it.raw_name().ok()?).into_owned()));
        let (source, line) = frame.location.map_or((None, None), |it| (it.file, it.line));
        found.push(Frame {
            function: function.unwrap_or_else(symbol),
            file: source.unwrap_or(file).into(),
            line: source.and(line),
        });
    }
    if found.is_empty() {
        vec![Frame { function: symbol(), file: file.into(), line: None }]
    } else {
        found
    }
}

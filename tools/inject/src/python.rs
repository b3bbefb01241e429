//! The Python frames of the calling thread, in CPython 3.8 to 3.14.
//!
//! The thread has usually given up the interpreter's lock, and taking that could deadlock. Its own frames
//! stand still meanwhile, so they are read in place, by functions that neither allocate nor count references.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int};
use std::sync::OnceLock;

use rocprof_os::library::Library;
use rocprof_recording::StackFrame;

type Object = usize;

struct Python {
    minor: u32,
    thread_state: extern "C" fn() -> usize,
    code_type: Object,
    /// Takes a frame; in 3.11, a code object and an offset.
    line: extern "C" fn(usize, c_int) -> c_int,
    length: extern "C" fn(Object) -> isize,
    character: extern "C" fn(Object, isize) -> u32,
}

/// It may be used until the call that found it returns.
#[derive(Hash)]
pub(crate) struct Frame {
    file: Object,
    function: Object,
    line: c_int,
}

static PYTHON: OnceLock<Option<Python>> = OnceLock::new();

/// # Safety
/// There must be a word at that offset.
unsafe fn field(object: usize, offset: usize) -> usize {
    // SAFETY: by the contract.
    unsafe { ((object + offset) as *const usize).read() }
}

impl Python {
    fn find() -> Option<Self> {
        let all = Library::GLOBAL;
        // SAFETY: those are the functions' types, and the version is a string.
        unsafe {
            let version = CStr::from_ptr(all
                .function::<extern "C" fn() -> *const c_char>(c"Py_GetVersion")?(
            ))
            .to_str()
            .ok()?;
            let minor = version.strip_prefix("3.")?.split('.').next()?.parse().ok()?;
            // These lay their objects out differently.
            let is_unusual =
                version.contains("free-threading") || all.symbol(c"_Py_GetObjects").is_some();
            let line = match minor {
                8..=10 => c"PyFrame_GetLineNumber",
                11 => c"PyCode_Addr2Line",
                12..=14 => c"PyUnstable_InterpreterFrame_GetLine",
                _ => return None,
            };
            (!is_unusual).then_some(Self {
                minor,
                thread_state: all.function(c"PyGILState_GetThisThreadState")?,
                code_type: all.symbol(c"PyCode_Type")?.as_ptr() as Object,
                line: all.function(line)?,
                length: all.function(c"PyUnicode_GetLength")?,
                character: all.function(c"PyUnicode_ReadChar")?,
            })
        }
    }

    fn innermost(&self) -> Option<usize> {
        let state @ 1.. = (self.thread_state)() else { return None };
        // SAFETY: the offsets are those of this version's thread state.
        let frame = unsafe {
            match self.minor {
                ..=10 => field(state, 24),
                11 => field(field(state, 56), 8),
                12 => field(field(state, 56), 0),
                _ => field(state, 72),
            }
        };
        (frame != 0).then_some(frame)
    }

    /// The frame, unless it is one of the interpreter's own, and the one that called it or 0.
    ///
    /// # Safety
    /// It must be one of this thread's.
    unsafe fn read(&self, frame: usize) -> (Option<Frame>, usize) {
        // The offsets of a frame's code and caller, and of the code's file. Its name comes next.
        let [code, caller, file] = match self.minor {
            ..=10 => [32, 24, 104],
            11 => [32, 48, 112],
            _ => [0, 8, 112],
        };
        // SAFETY: the frame keeps its code, and that its names. From 3.14 on, a reference has flags.
        unsafe {
            let code = field(frame, code) & !3;
            let found = (code != 0 && field(code, 8) == self.code_type).then(|| Frame {
                file: field(code, file),
                function: field(code, file + 8),
                line: match self.minor {
                    11 => (self.line)(code, field(frame, 56).wrapping_sub(code + 184) as c_int),
                    _ => (self.line)(frame, 0),
                },
            });
            // In 3.12, the shim frame of a call from C has code too, and 3 as its owner.
            let is_shim = self.minor == 12 && (field(frame, 64) >> 48) as u8 == 3;
            (found.filter(|_| !is_shim), field(frame, caller))
        }
    }

    fn text(&self, string: Object) -> String {
        let characters =
            (0..(self.length)(string).min(4096)).map(|at| (self.character)(string, at));
        characters.map(|it| char::from_u32(it).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    }
}

/// Looks for the interpreter. That takes the loader's lock, so it is done before any call is traced.
pub(crate) fn prepare() {
    PYTHON.get_or_init(Python::find);
}

/// Innermost first.
pub(crate) fn frames() -> impl Iterator<Item = Frame> {
    let python = PYTHON.get().and_then(Option::as_ref);
    let mut next = python.and_then(Python::innermost);
    let each = std::iter::from_fn(move || {
        // SAFETY: it is this thread's innermost frame, or the caller of one of its frames.
        let (frame, caller) = unsafe { python?.read(next?) };
        next = (caller != 0).then_some(caller);
        Some(frame)
    });
    each.flatten()
}

impl Frame {
    pub(crate) fn describe(&self) -> StackFrame {
        let [file, function] = [self.file, self.function]
            .map(|it| PYTHON.get().and_then(Option::as_ref).map(|python| python.text(it)));
        StackFrame {
            file: file.unwrap_or_default(),
            function: function.unwrap_or_default(),
            position: self.line.max(0) as u64,
        }
    }
}

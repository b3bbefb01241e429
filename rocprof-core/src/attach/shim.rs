//! A tiny shared object, made at run time, whose exports jump into this program.
//!
//! The runtime finds tools by looking in libraries for exported symbols, and passes over the
//! executable. This gives it a library to find, with no file, variable or link flag.
#![forbid(unsafe_code)]

pub(super) enum Export {
    /// A function that jumps to this address.
    Function(usize),
    Word(u32),
}

const PAGE: u64 = 0x1000;
const HEADER: usize = 64;
const PROGRAM_HEADER: usize = 56;
const PROGRAM_HEADERS: usize = 4;
const SYMBOL: usize = 24;
const STUB: usize = 16;

const READ_EXECUTE: u64 = (libc::PF_R | libc::PF_X) as u64;
const READ_WRITE: u64 = (libc::PF_R | libc::PF_W) as u64;
const DT_HASH: u64 = 4;
const DT_STRTAB: u64 = 5;
const DT_SYMTAB: u64 = 6;
const DT_STRSZ: u64 = 10;
const DT_SYMENT: u64 = 11;
const GLOBAL_OBJECT: u64 = 0x11;
const GLOBAL_FUNCTION: u64 = 0x12;

#[derive(Default)]
struct Image(Vec<u8>);

impl Image {
    fn put<const BYTES: usize>(&mut self, values: &[u64]) {
        values.iter().for_each(|value| self.0.extend(&value.to_le_bytes()[..BYTES]));
    }

    /// Pads to a boundary, and returns the position.
    fn align(&mut self) -> u64 {
        self.0.resize(self.0.len().next_multiple_of(STUB), 0);
        self.0.len() as u64
    }
}

/// The file is mapped twice: executable at 0, and writable one page up, for the dynamic section.
pub(super) fn build(exports: &[(&str, Export)]) -> Vec<u8> {
    let mut body = Image(vec![0; HEADER + PROGRAM_HEADERS * PROGRAM_HEADER]);
    let count = exports.len() as u64;

    let code = body.align();
    for (_, export) in exports {
        match export {
            Export::Function(target) => {
                body.0.extend([0x49, 0xbb]); // movabs r11, target
                body.put::<8>(&[*target as u64]);
                body.0.extend([0x41, 0xff, 0xe3]); // jmp r11
            }
            Export::Word(value) => body.put::<4>(&[(*value).into()]),
        }
        body.align();
    }

    let symbols = body.align();
    let mut names = vec![0];
    body.0.extend([0; SYMBOL]);
    for ((name, export), address) in exports.iter().zip((code..).step_by(STUB)) {
        let (kind, size) = match export {
            Export::Function(_) => (GLOBAL_FUNCTION, STUB as u64),
            Export::Word(_) => (GLOBAL_OBJECT, 4),
        };
        body.put::<4>(&[names.len() as u64]);
        body.put::<2>(&[kind, 1]); // in some section, which is to say defined
        body.put::<8>(&[address, size]);
        names.extend(name.bytes().chain([0]));
    }
    let strings = body.align();
    body.0.extend(&names);

    // One bucket, whose chain runs down through every symbol.
    let hash = body.align();
    body.put::<4>(&[1, count + 1, count, 0]);
    body.put::<4>(&(0..count).collect::<Vec<_>>());

    let dynamic = body.align();
    body.put::<8>(&[DT_HASH, hash, DT_STRTAB, strings, DT_SYMTAB, symbols]);
    body.put::<8>(&[DT_STRSZ, names.len() as u64, DT_SYMENT, SYMBOL as u64, 0, 0]);
    let end = body.align();

    let mut head = Image(b"\x7fELF\x02\x01\x01".to_vec()); // 64 bits, little-endian, version 1
    head.align();
    head.put::<2>(&[libc::ET_DYN.into(), libc::EM_X86_64.into()]);
    head.put::<4>(&[1]);
    head.put::<8>(&[0, HEADER as u64, 0]);
    head.put::<4>(&[0]);
    head.put::<2>(&[HEADER as u64, PROGRAM_HEADER as u64, PROGRAM_HEADERS as u64, 0, 0, 0]);
    let segments: [_; PROGRAM_HEADERS] = [
        (libc::PT_LOAD, READ_EXECUTE, 0, 0, dynamic, PAGE),
        (libc::PT_LOAD, READ_WRITE, dynamic, PAGE + dynamic, end - dynamic, PAGE),
        (libc::PT_DYNAMIC, READ_WRITE, dynamic, PAGE + dynamic, end - dynamic, 8),
        // Without this the loader would make every stack executable.
        (libc::PT_GNU_STACK, READ_WRITE, 0, 0, 0, 16),
    ];
    for (kind, flags, offset, address, size, alignment) in segments {
        head.put::<4>(&[kind.into(), flags]);
        head.put::<8>(&[offset, address, address, size, size, alignment]);
    }
    body.0[..head.0.len()].copy_from_slice(&head.0);
    body.0
}

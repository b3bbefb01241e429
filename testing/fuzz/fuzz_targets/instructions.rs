//! Any machine code, for each architecture, gives instructions of a possible size.
#![no_main]

use object::write::Object;
use object::{Architecture, BinaryFormat, Endianness, SectionKind};
use rocprof_att::CodeObject;

const EM_AMDGPU: u8 = 224;
/// `EF_AMDGPU_MACH` of gfx942, gfx1100 and gfx1201.
const MACHINES: [u8; 3] = [0x4c, 0x41, 0x4e];

libfuzzer_sys::fuzz_target!(|code: &[u8]| {
    let mut object = Object::new(BinaryFormat::Elf, Architecture::X86_64, Endianness::Little);
    let text = object.add_section(Vec::new(), b".text".into(), SectionKind::Text);
    object.append_section_data(text, code, 4);
    let mut image = object.write().unwrap();
    for machine in MACHINES {
        // The low bytes of `e_machine` and `e_flags`.
        (image[18], image[48]) = (EM_AMDGPU, machine);
        let object = CodeObject::parse(&image).unwrap();
        for address in 0..=code.len() {
            let Some(instruction) = object.instruction(address as u64) else { continue };
            let size = usize::from(instruction.size);
            assert!(size > 0 && size % 4 == 0 && address + size <= code.len(), "{instruction:?}");
        }
    }
});

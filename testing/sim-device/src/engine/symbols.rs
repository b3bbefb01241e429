//! Names a kernel from the loaded image of its code object, which keeps the ELF header and dynamic symbols.

use crate::memory::{Space, wide};

const PAGE: u64 = 4096;

/// The name of the kernel whose descriptor is at `address`, without `.kd`.
pub(super) fn kernel_name(space: Space<'_>, address: u64) -> Option<String> {
    let pages = (0..=address / PAGE).rev().map(|page| page * PAGE);
    let mut starts = pages.map_while(|page| Some((page, space.read::<[u8; 4]>(page).ok()?)));
    let (image, _) = starts.find(|(_, magic)| magic == b"\x7fELF")?;
    let (symbols, count, strings) = dynamic_symbols(space, image)?;
    (0..count).map_while(|index| space.read::<[u32; 6]>(symbols + 24 * index).ok()).find_map(
        |symbol| {
            if wide(symbol[2], symbol[3]) != address - image {
                return None;
            }
            let bytes = (strings + u64::from(symbol[0])..)
                .map_while(|at| space.read::<u8>(at).ok().filter(|&byte| byte != 0));
            String::from_utf8_lossy(&bytes.collect::<Vec<_>>())
                .strip_suffix(".kd")
                .map(str::to_owned)
        },
    )
}

/// The address and number of an image's dynamic symbols, and the address of their names.
fn dynamic_symbols(space: Space<'_>, image: u64) -> Option<(u64, u64, u64)> {
    const PT_DYNAMIC: u32 = 2;
    const DT_STRTAB: u64 = 5;
    const DT_SYMTAB: u64 = 6;
    let at = |offset: u64| image + (offset & 0xFFFF_FFFF);
    let header: [u64; 8] = space.read(image).ok()?;
    let segments = space.read_all::<[u64; 7]>(at(header[4]), header[7] & 0xFFFF).ok()?;
    let dynamic = segments.iter().find(|segment| segment[0] as u32 == PT_DYNAMIC)?;
    let entries = space.read_all::<[u64; 2]>(at(dynamic[2]), dynamic[4] / 16).ok()?;
    let find = |tag| entries.iter().find(|entry| entry[0] == tag).map(|entry| at(entry[1]));
    let (symbols, strings) = (find(DT_SYMTAB)?, find(DT_STRTAB)?);
    // The table's length is not recorded, but linkers put the names after it.
    Some((symbols, strings.checked_sub(symbols)? / 24, strings))
}

//! The copy engine.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};

use rocprof_sim_model::Generation;

use super::{Halt, Hardware, Ring, pm4};
use crate::clock;
use crate::memory::{Access, Pitched, Space, wide};

const NOP: u8 = 0;
const COPY: u8 = 1;
const FENCE: u8 = 5;
const TRAP: u8 = 6;
const POLL: u8 = 8;
const ATOMIC: u8 = 10;
const FILL: u8 = 11;
const TIMESTAMP: u8 = 13;
const CACHE_CONTROL: u8 = 17;

/// How far a queue has come and may go, in bytes. Neither wraps.
#[derive(Default)]
pub(super) struct Cursor {
    read: u64,
    limit: u64,
}

/// Runs the packet at the read pointer; false if there is none or it must wait.
pub(super) fn step(
    ring: &Ring,
    cursor: &mut Cursor,
    hardware: &mut Hardware,
) -> Result<bool, Halt> {
    // Producers ring in turn, each with the end of its packets, so no value is lost.
    cursor.limit = ring.take_doorbell(hardware).unwrap_or(cursor.limit);
    if cursor.read >= cursor.limit {
        return Ok(false);
    }
    let space = hardware.memory.seen_by(ring.gpu);
    // The runtime pads the ring's tail, so no packet wraps.
    let address = ring.base + cursor.read % ring.size;
    let header: u32 = space.read(address)?;
    let words = match (header as u8, (header >> 8) as u8) {
        (NOP, _) => 1 + u64::from(header >> 16 & 0x3FFF),
        (COPY, 0) => {
            let [_, count, _, from_low, from_high, to_low, to_high] = space.read(address)?;
            space.copy(
                wide(to_low, to_high),
                wide(from_low, from_high),
                u64::from(count & 0x3FFF_FFFF) + 1,
            )?;
            7
        }
        (COPY, 4) => {
            copy_box(space.read(address)?, hardware.gpus[ring.gpu].model.chip().generation, space)?;
            13
        }
        (FENCE, _) => {
            let [_, low, high, value] = space.read(address)?;
            space.atomic::<AtomicU32>(wide(low, high))?.store(value, Ordering::Release);
            4
        }
        (TRAP, _) => {
            let event = space.read::<u32>(address + 4)? & 0x0FFF_FFFF;
            hardware.interrupt(event);
            2
        }
        (POLL, _) => {
            let [_, low, high, wanted, mask] = space.read(address)?;
            // Without bit 31 it polls a register, to flush a cache that we do not have.
            if header >> 31 != 0 {
                let value = space.atomic::<AtomicU32>(wide(low, high))?.load(Ordering::Acquire);
                if !pm4::compare(header >> 28, value & mask, wanted) {
                    return Ok(false);
                }
            }
            6
        }
        (ATOMIC, _) => {
            let [_, low, high, amount_low, amount_high] = space.read(address)?;
            space
                .atomic::<AtomicU64>(wide(low, high))?
                .fetch_add(wide(amount_low, amount_high), Ordering::AcqRel);
            8
        }
        (FILL, _) => {
            let [_, low, high, value, count] = space.read(address)?;
            space.fill(wide(low, high), u64::from(count & 0x3F_FFFC) + 4, &value.to_le_bytes())?;
            5
        }
        (TIMESTAMP, _) => {
            let [_, low, high] = space.read(address)?;
            space.write(wide(low, high), clock::ticks(ring.gpu, clock::now()))?;
            3
        }
        (CACHE_CONTROL, _) => 5,
        _ => return Err(Halt::Invalid(format!("an unknown SDMA packet, {header:#010x}"))),
    };
    cursor.read += 4 * words;
    ring.publish_read_pointer(cursor.read, hardware)?;
    Ok(true)
}

/// Sizes are in elements, and pitches and extents are stored less one.
fn copy_box(packet: [u32; 13], generation: Generation, space: Space<'_>) -> Access<()> {
    let shift = packet[0] >> 29;
    let (pitch_shift, depth_mask) =
        if generation == Generation::Gfx12 { (16, 0x3FFF) } else { (13, 0x7FF) };
    let side = |at: usize| {
        let row_pitch = (u64::from(packet[at + 3] >> pitch_shift) + 1) << shift;
        let slice_pitch = (u64::from(packet[at + 4]) + 1) << shift;
        let [x, y, z] =
            [packet[at + 2] & 0xFFFF, packet[at + 2] >> 16, packet[at + 3] & depth_mask]
                .map(u64::from);
        Pitched {
            start: wide(packet[at], packet[at + 1])
                + (x << shift)
                + y * row_pitch
                + z * slice_pitch,
            row_pitch,
            slice_pitch,
        }
    };
    let [width, height, depth] =
        [packet[11] & 0xFFFF, packet[11] >> 16, packet[12] & depth_mask].map(|n| u64::from(n) + 1);
    space.copy_box(side(6), side(1), [width << shift, height, depth])
}

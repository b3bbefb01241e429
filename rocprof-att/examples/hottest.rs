//! Prints the instructions on which a traced kernel spent the most cycles. Needs no GPU and no ROCm.
//!
//! ```text
//! cargo run -p rocprof-att --example hottest -- out/*_shader_engine_*_1.att out/*_code_object_id_*.out
//! ```

use std::cmp::Reverse;
use std::error::Error;
use std::{env, fs};

use rocprof_att::{Code, CodeObject, CodeObjects, Totals};

fn main() -> Result<(), Box<dyn Error>> {
    let (mut streams, mut code) = (Vec::new(), CodeObjects::new());
    for path in env::args().skip(1) {
        let bytes = fs::read(&path).map_err(|error| format!("{path}: {error}"))?;
        match path.strip_suffix(".out").and_then(|stem| stem.rsplit_once('_')) {
            Some((_, id)) => code.insert(id.parse()?, CodeObject::parse(bytes)?),
            None => streams.push(bytes),
        }
    }
    if streams.is_empty() {
        return Err("usage: hottest STREAM.att... NAME_code_object_id_N.out...".into());
    }

    let mut totals = Totals::default();
    for engine in Totals::of_each(&streams, &code) {
        totals.merge(engine?);
    }
    for notice in totals.notices() {
        eprintln!("warning: {notice}");
    }

    println!("{} waves started, {} ended", totals.waves_started(), totals.waves_ended());
    let mut instructions = Vec::from_iter(totals.instructions());
    instructions.sort_by_key(|(_, cost)| Reverse(cost.latency));
    for (&pc, cost) in instructions.into_iter().take(10) {
        if let Some(instruction) = code.instruction(pc) {
            println!(
                "{:>12} cycles {:>8} hits  {:?} at {pc}",
                cost.latency, cost.hits, instruction.class
            );
        }
    }
    Ok(())
}

//! rocprofv3's CSV files: text in double quotes, numbers bare.

use std::io::{self, Write};

use anyhow::Result;
use rocprof_recording::{Agent, Dispatch, DispatchCounters, PcSample, Record};

use super::files::{FileSet, Output};
use super::names::{self, BUFFER_KINDS, Domain};
use super::source::{Source, agent_type, counter_sums, domain_of};
use super::statistics::{Statistics, Table, scientific};

/// Each, in lower case, is the name of an agent's property.
const AGENT_PROPERTIES: &str = "Cpu_Cores_Count,Simd_Count,Cpu_Core_Id_Base,Simd_Id_Base,\
    Max_Waves_Per_Simd,Lds_Size_In_Kb,Gds_Size_In_Kb,Num_Gws,Wave_Front_Size,Num_Xcc,Cu_Count,\
    Array_Count,Num_Shader_Banks,Simd_Arrays_Per_Engine,Cu_Per_Simd_Array,Simd_Per_Cu,\
    Max_Slots_Scratch_Cu,Gfx_Target_Version,Vendor_Id,Device_Id,Location_Id,Domain,\
    Drm_Render_Minor,Num_Sdma_Engines,Num_Sdma_Xgmi_Engines,Num_Sdma_Queues_Per_Engine,\
    Num_Cp_Queues,Max_Engine_Clk_Ccompute,Max_Engine_Clk_Fcompute,Sdma_Fw_Version,Fw_Version,\
    Capability,Cu_Per_Engine,Max_Waves_Per_Cu,Family_Id,Workgroup_Max_Size,Grid_Max_Size,\
    Local_Mem_Size,Hive_Id,Gpu_Id,Workgroup_Max_Dim_X,Workgroup_Max_Dim_Y,Workgroup_Max_Dim_Z,\
    Grid_Max_Dim_X,Grid_Max_Dim_Y,Grid_Max_Dim_Z";

/// LDS is handed out in blocks of this many bytes.
const LDS_BLOCK: u64 = 512;

pub(super) fn agent_properties() -> impl Iterator<Item = String> {
    AGENT_PROPERTIES.split(',').map(str::to_lowercase)
}

fn columns(domain: Domain) -> &'static str {
    match domain {
        Domain::Kernel => {
            "Kind,Agent_Id,Queue_Id,Stream_Id,Thread_Id,Dispatch_Id,Kernel_Id,Kernel_Name,\
             Correlation_Id,Start_Timestamp,End_Timestamp,LDS_Block_Size,Scratch_Size,VGPR_Count,\
             Accum_VGPR_Count,SGPR_Count,Workgroup_Size_X,Workgroup_Size_Y,Workgroup_Size_Z,\
             Grid_Size_X,Grid_Size_Y,Grid_Size_Z"
        }
        Domain::Hip | Domain::Hsa | Domain::Marker => {
            "Domain,Function,Process_Id,Thread_Id,Correlation_Id,Start_Timestamp,End_Timestamp"
        }
        Domain::Copy => {
            "Kind,Direction,Stream_Id,Source_Agent_Id,Destination_Agent_Id,Correlation_Id,\
             Start_Timestamp,End_Timestamp"
        }
        Domain::Allocation => {
            "Kind,Operation,Agent_Id,Allocation_Size,Address,Correlation_Id,Start_Timestamp,\
             End_Timestamp"
        }
        Domain::Scratch => {
            "Kind,Operation,Agent_Id,Queue_Id,Thread_Id,Alloc_Flags,Start_Timestamp,End_Timestamp,\
             Allocation_Size"
        }
        Domain::Counters => {
            "Correlation_Id,Dispatch_Id,Agent_Id,Queue_Id,Process_Id,Thread_Id,Grid_Size,\
             Kernel_Id,Kernel_Name,Workgroup_Size,LDS_Block_Size,Scratch_Size,VGPR_Count,\
             Accum_VGPR_Count,SGPR_Count,Counter_Name,Counter_Value,Start_Timestamp,End_Timestamp"
        }
        Domain::HostTrap => {
            "Sample_Timestamp,Exec_Mask,Dispatch_Id,Instruction,Instruction_Comment,Correlation_Id"
        }
        Domain::Stochastic => {
            "Sample_Timestamp,Exec_Mask,Dispatch_Id,Instruction,Instruction_Comment,\
             Correlation_Id,Wave_Issued_Instruction,Instruction_Type,Stall_Reason,Wave_Count"
        }
    }
}

trait Cell {
    fn put(&self, out: &mut Output) -> io::Result<()>;
}

macro_rules! bare_cells {
    ($($number:ty),*) => {$(
        impl Cell for $number {
            fn put(&self, out: &mut Output) -> io::Result<()> {
                write!(out, "{self}")
            }
        }
    )*};
}
bare_cells!(u8, u32, u64, i64, u128);

impl Cell for f64 {
    fn put(&self, out: &mut Output) -> io::Result<()> {
        if *self >= 1.0 {
            write!(out, "{self:.6}")
        } else {
            write!(out, "{}", scientific(*self, 8))
        }
    }
}

struct Percent(f64);

impl Cell for Percent {
    fn put(&self, out: &mut Output) -> io::Result<()> {
        match self.0 {
            percent if percent >= 1.0 => write!(out, "{percent:.2}"),
            percent if percent > 0.01 => write!(out, "{percent:.4}"),
            percent => write!(out, "{}", scientific(percent, 3)),
        }
    }
}

impl Cell for &str {
    fn put(&self, out: &mut Output) -> io::Result<()> {
        write_text(out, self)
    }
}

/// Writes `text` as one cell.
pub(crate) fn write_text(out: &mut impl Write, text: &str) -> io::Result<()> {
    // A spreadsheet runs such a cell as a formula, quoted or not, unless an apostrophe leads.
    // Apostrophes already before it are looked through, so that the added one can be told.
    let formula = text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r']);
    out.write_all(if formula { b"\"'" } else { b"\"" })?;
    for (index, piece) in text.split('"').enumerate() {
        out.write_all(if index > 0 { b"\"\"" } else { b"" })?;
        out.write_all(piece.as_bytes())?;
    }
    out.write_all(b"\"")
}

impl<T: Cell> Cell for Option<T> {
    fn put(&self, out: &mut Output) -> io::Result<()> {
        self.as_ref().map_or(Ok(()), |value| value.put(out))
    }
}

struct Sheet {
    out: Output,
    in_row: bool,
    /// In a merged job each row ends with its host and rank, and its process if no column has it.
    adds_host: bool,
    adds_process: bool,
}

macro_rules! cells {
    ($sheet:expr, $($cell:expr),+ $(,)?) => {{ $($sheet.cell($cell)?;)+ }};
}

impl Sheet {
    fn create(files: &mut FileSet, name: &str, columns: &str, merged: bool) -> Result<Self> {
        let adds_process = merged && !columns.contains("Process_Id");
        let out = files.create(&format!("{name}.csv"))?;
        let mut sheet = Self { out, in_row: false, adds_host: merged, adds_process };
        let added = [(adds_process, "Process_Id"), (merged, "Host"), (merged, "Rank")];
        let added = added.into_iter().filter_map(|(wanted, column)| wanted.then_some(column));
        columns.split(',').chain(added).try_for_each(|column| sheet.cell(column))?;
        sheet.end_row()?;
        Ok(sheet)
    }

    fn cell(&mut self, cell: impl Cell) -> io::Result<()> {
        if std::mem::replace(&mut self.in_row, true) {
            self.out.write_all(b",")?;
        }
        cell.put(&mut self.out)
    }

    fn end_row(&mut self) -> io::Result<()> {
        self.in_row = false;
        self.out.write_all(b"\n")
    }

    fn end_row_of(&mut self, source: &Source) -> Result<()> {
        if self.adds_process {
            cells!(self, source.process.pid);
        }
        if self.adds_host {
            cells!(self, &*source.process.host.name, source.process.rank);
        }
        Ok(self.end_row()?)
    }
}

pub(super) fn write(sources: &[Source], files: &mut FileSet) -> Result<()> {
    let merged = sources.len() > 1;
    let mut sheets: [Option<Sheet>; Domain::COUNT] = Default::default();
    for source in sources {
        source.scan("writing csv", |record| {
            let Some(domain) = domain_of(record) else { return Ok(()) };
            let sheet = match &mut sheets[domain as usize] {
                Some(sheet) => sheet,
                absent => {
                    let name = match domain {
                        Domain::Counters | Domain::HostTrap | Domain::Stochastic => domain.stem(),
                        _ => domain.stem() + "_trace",
                    };
                    absent.insert(Sheet::create(files, &name, columns(domain), merged)?)
                }
            };
            write_event(sheet, source, domain, record)
        })?;
    }
    sheets.iter_mut().flatten().try_for_each(|sheet| sheet.out.flush())?;
    write_agents(sources, files)?;
    write_processes(sources, files)
}

fn write_event(sheet: &mut Sheet, source: &Source, domain: Domain, record: &Record) -> Result<()> {
    let (kind, pid) = (domain.name(), source.process.pid);
    match record {
        Record::ApiCall(call) => {
            cells!(sheet, BUFFER_KINDS[names::api_kind(call.domain)], source.function_name(call));
            cells!(sheet, pid, call.thread, call.correlation, call.start, call.end);
        }
        Record::Marker(marker) => {
            let message = String::from_utf8_lossy(marker.message);
            cells!(sheet, BUFFER_KINDS[names::MARKER_KIND], &*message, pid, marker.thread);
            cells!(sheet, marker.correlation, marker.start, marker.end);
        }
        Record::Dispatch(dispatch) => {
            let run = dispatch.activity;
            cells!(sheet, kind, source.agent_name(dispatch.agent), dispatch.queue, run.stream);
            cells!(sheet, run.thread, dispatch.id, dispatch.kernel);
            cells!(sheet, &*source.dispatch_name(dispatch), run.correlation, run.start, run.end);
            write_resources(sheet, source, dispatch)?;
            dispatch.workgroup.iter().chain(&dispatch.grid).try_for_each(|&n| sheet.cell(n))?;
        }
        Record::MemoryCopy(copy) => {
            let run = copy.activity;
            cells!(sheet, kind, names::copy_direction(copy.direction), run.stream);
            cells!(sheet, source.agent_name(copy.source_agent));
            cells!(sheet, source.agent_name(copy.destination_agent));
            cells!(sheet, run.correlation, run.start, run.end);
        }
        Record::Allocation(memory) => {
            let (run, address) = (memory.activity, format!("{:#018x}", memory.address));
            cells!(sheet, kind, names::ALLOCATION_OPERATIONS[memory.operation as usize]);
            cells!(sheet, source.agent_name(memory.agent), memory.bytes, &*address);
            cells!(sheet, run.correlation, run.start, run.end);
        }
        Record::Scratch(scratch) => {
            let run = scratch.activity;
            cells!(sheet, kind, names::SCRATCH_OPERATIONS[scratch.operation as usize]);
            cells!(sheet, source.agent_name(scratch.agent), scratch.queue, run.thread);
            cells!(sheet, scratch.flags, run.start, run.end, scratch.bytes);
        }
        Record::DispatchCounters(counters) => return write_counters(sheet, source, counters),
        Record::PcSample(sample) => write_sample(sheet, source, sample)?,
        _ => return Ok(()),
    }
    sheet.end_row_of(source)
}

fn write_resources(sheet: &mut Sheet, source: &Source, dispatch: &Dispatch) -> Result<()> {
    let kernel = source.kernel(dispatch.kernel)?;
    let lds = u64::from(dispatch.lds_size.max(kernel.lds_size)).next_multiple_of(LDS_BLOCK);
    cells!(sheet, lds, dispatch.scratch_size, kernel.vgprs, kernel.accum_vgprs, kernel.sgprs);
    Ok(())
}

fn write_counters(sheet: &mut Sheet, source: &Source, counters: &DispatchCounters) -> Result<()> {
    let (dispatch, run) = (&counters.dispatch, counters.dispatch.activity);
    let volume = |size: [u32; 3]| size.map(u128::from).iter().product::<u128>();
    for (counter, sum) in counter_sums(counters) {
        cells!(sheet, run.correlation, dispatch.id, source.agent_name(dispatch.agent));
        cells!(sheet, dispatch.queue, source.process.pid, run.thread, volume(dispatch.grid));
        cells!(
            sheet,
            dispatch.kernel,
            &*source.dispatch_name(dispatch),
            volume(dispatch.workgroup)
        );
        write_resources(sheet, source, dispatch)?;
        cells!(sheet, source.counter_name(dispatch.agent, counter), sum, run.start, run.end);
        sheet.end_row_of(source)?;
    }
    Ok(())
}

fn write_sample(sheet: &mut Sheet, source: &Source, sample: &PcSample) -> Result<()> {
    let site = source.sites.of(sample)?;
    cells!(sheet, sample.time, sample.exec_mask, sample.dispatch);
    cells!(sheet, &*site.instruction, &*site.line, sample.correlation);
    if let Some(wave) = &sample.stochastic {
        cells!(sheet, u8::from(wave.issued), names::instruction_type(wave));
        cells!(sheet, names::stall_reason(wave), wave.wave_count);
    }
    Ok(())
}

fn write_agents(sources: &[Source], files: &mut FileSet) -> Result<()> {
    let columns = format!(
        "Node_Id,Logical_Node_Id,Agent_Type,{AGENT_PROPERTIES},\
         Name,Vendor_Name,Product_Name,Model_Name"
    );
    let mut sheet = Sheet::create(files, "agent_info", &columns, sources.len() > 1)?;
    for source in sources {
        let mut agents: Vec<&Agent> = source.agents.values().collect();
        agents.sort_by_key(|agent| agent.node);
        for agent in agents {
            cells!(sheet, agent.node, agent.logical_node, agent_type(agent));
            for property in agent_properties() {
                cells!(sheet, agent.property(&property).unwrap_or(0));
            }
            cells!(sheet, &*agent.name, &*agent.vendor, &*agent.product, &*agent.model);
            sheet.end_row_of(source)?;
        }
    }
    Ok(sheet.out.flush()?)
}

fn write_processes(sources: &[Source], files: &mut FileSet) -> Result<()> {
    let columns = "Process_Id,Parent_Id,Host,Rank,Command,Start_Timestamp,End_Timestamp,Clock,\
                   Clock_Shift,Monotonic_Offset,Realtime_Offset,Cut_Short,Lost";
    let mut sheet = Sheet::create(files, "process_info", columns, false)?;
    for source in sources {
        let (process, [monotonic, realtime]) = (&source.process, source.clock_offsets());
        let lost: u128 = source.losses.values().map(|&count| u128::from(count)).sum();
        cells!(sheet, process.pid, process.parent_pid, &*process.host.name, process.rank);
        cells!(sheet, &*process.command.join(" "), source.start(), source.end(), names::CLOCK);
        cells!(sheet, source.shift, monotonic, realtime, u8::from(source.cut.is_some()), lost);
        sheet.end_row()?;
    }
    Ok(sheet.out.flush()?)
}

pub(super) fn write_statistics(statistics: &Statistics, files: &mut FileSet) -> Result<()> {
    for (domain, table) in &statistics.tables {
        write_table(table, &domain.stem(), files)?;
    }
    write_table(&statistics.domains(), "domain", files)
}

fn write_table(table: &Table, stem: &str, files: &mut FileSet) -> Result<()> {
    let columns = "Name,Calls,TotalDurationNs,AverageNs,Percentage,MinNs,MaxNs,StdDev";
    let mut sheet = Sheet::create(files, &format!("{stem}_stats"), columns, false)?;
    for (name, row) in table.rows() {
        cells!(sheet, name, row.count, row.total, row.mean(), Percent(row.percent_of(&table.all)));
        cells!(sheet, row.min, row.max, row.variance().sqrt());
        sheet.end_row()?;
    }
    Ok(sheet.out.flush()?)
}

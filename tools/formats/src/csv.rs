//! rocprofv3's CSV files: text in double quotes, numbers bare.

use std::io::{self, BufRead, Write};

use anyhow::Result;
use rocprof_recording::{Agent, Dispatch};

use crate::category::Category;
use crate::files::{FileSet, Output};
use crate::parallel::Shard;
use crate::row::{AGENT_PROPERTIES, CLOCK, Event, Row, wave_state};
use crate::source::{Source, agent_type, counter_sums, number_of};
use crate::statistics::{Statistics, Table, scientific};

/// LDS is handed out in blocks of this many bytes.
const LDS_BLOCK: u64 = 512;

trait Cell {
    fn put(&self, out: &mut Vec<u8>) -> io::Result<()>;
}

macro_rules! bare_cells {
    ($($number:ty),*) => {$(
        impl Cell for $number {
            #[inline]
            fn put(&self, out: &mut Vec<u8>) -> io::Result<()> {
                match u8::try_from(*self) {
                    Ok(digit @ ..10) => out.write_all(&[b'0' + digit]),
                    _ => out.write_all(itoa::Buffer::new().format(*self).as_bytes()),
                }
            }
        }
    )*};
}
bare_cells!(u32, u64, i64, u128, i128);

impl Cell for f64 {
    fn put(&self, out: &mut Vec<u8>) -> io::Result<()> {
        if *self >= 1.0 {
            write!(out, "{self:.6}")
        } else {
            write!(out, "{}", scientific(*self, 8))
        }
    }
}

struct Percent(f64);

impl Cell for Percent {
    fn put(&self, out: &mut Vec<u8>) -> io::Result<()> {
        match self.0 {
            percent if percent >= 1.0 => write!(out, "{percent:.2}"),
            percent if percent > 0.01 => write!(out, "{percent:.4}"),
            percent => write!(out, "{}", scientific(percent, 3)),
        }
    }
}

impl Cell for &str {
    fn put(&self, out: &mut Vec<u8>) -> io::Result<()> {
        write_text(out, self)
    }
}

/// Writes `text` as one cell.
pub fn write_text(out: &mut impl Write, text: &str) -> io::Result<()> {
    // A spreadsheet runs such a cell as a formula, quoted or not, unless an apostrophe leads.
    // Apostrophes already before it are looked through, so that the added one can be told.
    let formula = matches!(
        text.bytes().find(|byte| *byte != b'\''),
        Some(b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r')
    );
    if formula { out.write_all(b"\"'") } else { out.write_all(b"\"") }?;
    let has_quotes = memchr::memchr(b'"', text.as_bytes()).is_some();
    if has_quotes {
        out.write_all(text.replace('"', "\"\"").as_bytes())
    } else {
        out.write_all(text.as_bytes())
    }?;
    out.write_all(b"\"")
}

impl<T: Cell> Cell for Option<T> {
    fn put(&self, out: &mut Vec<u8>) -> io::Result<()> {
        self.as_ref().map_or(Ok(()), |value| value.put(out))
    }
}

/// A file whose first row also gives its headings.
struct Sheet {
    out: Output,
    /// Until the first row has been written.
    headings: Option<Vec<u8>>,
    row: Vec<u8>,
    /// In a merged job each row ends with its host and rank, and its process if no column has it.
    is_merged: bool,
    has_process: bool,
}

/// Adds cells to a row, each after its column's heading.
macro_rules! cells {
    ($sheet:expr, $($heading:ident: $cell:expr),+ $(,)?) => {{
        $($sheet.cell(stringify!($heading), $cell)?;)+
    }};
}

impl Sheet {
    fn create(files: &mut FileSet, name: &str, is_merged: bool) -> Result<Self> {
        let (out, headings) = (files.create(&format!("{name}.csv"))?, Some(Vec::new()));
        Ok(Self { out, headings, row: Vec::new(), is_merged, has_process: false })
    }

    #[inline(always)]
    fn cell(&mut self, heading: &str, cell: impl Cell) -> io::Result<()> {
        if self.headings.is_some() {
            self.add_heading(heading)?;
        }
        cell.put(&mut self.row)?;
        self.row.push(b',');
        Ok(())
    }

    #[cold]
    fn add_heading(&mut self, heading: &str) -> io::Result<()> {
        self.has_process |= heading == "Process_Id";
        let headings = self.headings.get_or_insert_default();
        write_text(headings, heading).map(|()| headings.push(b','))
    }

    #[inline]
    fn end_row(&mut self) -> Result<()> {
        for line in self.headings.take().iter_mut().chain([&mut self.row]) {
            line.last_mut().into_iter().for_each(|comma| *comma = b'\n');
            self.out.write_all(line)?;
        }
        self.row.clear();
        Ok(())
    }

    #[inline]
    fn add_origin(&mut self, source: &Source) -> Result<()> {
        let process = &source.process;
        if self.is_merged && !self.has_process {
            self.cell("Process_Id", process.pid)?;
            self.has_process = false;
        }
        if self.is_merged {
            cells!(self, Host: &*process.host.name, Rank: process.rank);
        }
        Ok(())
    }

    /// For a file that may have no rows: takes the headings from the cells so far, and drops those.
    fn end_headings(&mut self) -> Result<()> {
        self.row = self.headings.take().unwrap_or_default();
        self.end_row()
    }
}

pub(crate) fn write(sources: &[Source], files: &mut FileSet) -> Result<()> {
    files.concatenate(
        sources,
        |shard, files| write_events(sources, shard, files),
        skip_headings,
    )?;
    write_agents(sources, files)?;
    write_processes(sources, files)
}

/// A line may end inside quotes.
fn skip_headings(file: &mut impl BufRead) -> io::Result<()> {
    let mut text = Vec::new();
    while file.read_until(b'\n', &mut text)? > 0
        && text.iter().filter(|byte| **byte == b'"').count() % 2 == 1
    {}
    Ok(())
}

fn write_events(sources: &[Source], shard: Shard, files: &mut FileSet) -> Result<()> {
    let (mut sheets, has_graphs) = (
        Vec::from_iter(Category::all().map(|_| None)),
        sources.iter().any(|it| it.has_graph_nodes),
    );
    for (_, source) in shard.sources() {
        source.scan("writing csv", |row| {
            let sheet = match &mut sheets[row.category.index()] {
                Some(sheet) => sheet,
                place => {
                    let is_trace = !matches!(row.event, Event::Counters(_) | Event::Sample(_));
                    let name =
                        row.category.stem().to_owned() + if is_trace { "_trace" } else { "" };
                    place.insert(Sheet::create(files, &name, sources.len() > 1)?)
                }
            };
            write_event(sheet, source, row, has_graphs)
        })?;
    }
    Ok(sheets.iter_mut().flatten().try_for_each(|sheet| sheet.out.flush())?)
}

fn write_event(sheet: &mut Sheet, source: &Source, row: &Row, has_graphs: bool) -> Result<()> {
    let (kind, run, pid) = (row.kind_name(), row.activity, source.process.pid);
    let (operation, agent) = (|| source.operation_name(row), |id| source.agent_name(id));
    let times = |sheet: &mut Sheet| -> Result<()> {
        cells!(sheet, Start_Timestamp: run.start, End_Timestamp: run.end);
        Ok(())
    };
    let id_and_times = |sheet: &mut Sheet| {
        cells!(sheet, Correlation_Id: run.correlation);
        times(sheet)
    };
    let call = |sheet: &mut Sheet, name: &str| {
        cells!(sheet, Domain: kind, Function: name, Process_Id: pid, Thread_Id: run.thread);
        id_and_times(sheet)
    };
    match row.event {
        Event::Call(_) => call(sheet, operation())?,
        Event::Marker(marker) => call(sheet, &String::from_utf8_lossy(marker.message))?,
        Event::Dispatch(dispatch @ &Dispatch { workgroup: [x, y, z], grid, .. }) => {
            cells!(sheet, Kind: kind, Agent_Id: agent(dispatch.agent), Queue_Id: dispatch.queue);
            cells!(sheet, Stream_Id: run.stream, Thread_Id: run.thread, Dispatch_Id: dispatch.id);
            write_kernel(sheet, source, dispatch)?;
            id_and_times(sheet)?;
            write_resources(sheet, source, dispatch)?;
            cells!(sheet, Workgroup_Size_X: x, Workgroup_Size_Y: y, Workgroup_Size_Z: z);
            cells!(sheet, Grid_Size_X: grid[0], Grid_Size_Y: grid[1], Grid_Size_Z: grid[2]);
            if has_graphs {
                cells!(sheet, Graph_Exec_Id: row.graph[0], Graph_Node_Id: row.graph[1]);
            }
        }
        Event::Copy(copy) => {
            cells!(sheet, Kind: kind, Direction: operation(), Stream_Id: run.stream);
            cells!(sheet, Source_Agent_Id: agent(copy.source_agent));
            cells!(sheet, Destination_Agent_Id: agent(copy.destination_agent));
            id_and_times(sheet)?;
        }
        Event::Allocation(memory) => {
            let address = format!("{:#018x}", memory.address);
            cells!(sheet, Kind: kind, Operation: operation(), Agent_Id: agent(memory.agent));
            cells!(sheet, Allocation_Size: memory.bytes, Address: &*address);
            id_and_times(sheet)?;
        }
        Event::Scratch(scratch) => {
            cells!(sheet, Kind: kind, Operation: operation(), Agent_Id: agent(scratch.agent));
            cells!(sheet, Queue_Id: scratch.queue, Thread_Id: run.thread, Alloc_Flags: scratch.flags);
            times(sheet)?;
            cells!(sheet, Allocation_Size: scratch.bytes);
        }
        Event::Counters(counters) => {
            let dispatch = &counters.dispatch;
            let volume = |size: [u32; 3]| size.map(u128::from).iter().product::<u128>();
            return counter_sums(counters).into_iter().try_for_each(|(counter, sum)| {
                cells!(sheet, Correlation_Id: run.correlation, Dispatch_Id: dispatch.id);
                cells!(sheet, Agent_Id: agent(dispatch.agent), Queue_Id: dispatch.queue);
                cells!(sheet, Process_Id: pid, Thread_Id: run.thread, Grid_Size: volume(dispatch.grid));
                write_kernel(sheet, source, dispatch)?;
                cells!(sheet, Workgroup_Size: volume(dispatch.workgroup));
                write_resources(sheet, source, dispatch)?;
                let name = source.counter_name(dispatch.agent, counter);
                cells!(sheet, Counter_Name: name, Counter_Value: sum);
                times(sheet)?;
                sheet.add_origin(source).and_then(|()| sheet.end_row())
            });
        }
        Event::Sample(sample) => {
            let site = source.sites.of(sample)?;
            cells!(sheet, Sample_Timestamp: run.start, Exec_Mask: sample.exec_mask);
            cells!(sheet, Dispatch_Id: sample.dispatch, Instruction: &*site.instruction);
            cells!(sheet, Instruction_Comment: &*site.line, Correlation_Id: run.correlation);
            if let Some(wave) = &sample.stochastic {
                let ([issued, reason], did_issue) = (wave_state(wave), u32::from(wave.issued));
                cells!(sheet, Wave_Issued_Instruction: did_issue, Instruction_Type: issued);
                cells!(sheet, Stall_Reason: reason, Wave_Count: wave.wave_count);
            }
        }
        Event::Other(fields) => {
            cells!(sheet, Kind: kind, Operation: operation(), Thread_Id: run.thread);
            id_and_times(sheet)?;
            if !kind.starts_with("KFD_") {
                cells!(sheet, Stream_Id: run.stream);
            }
            for field in fields {
                let heading = heading_of(&String::from_utf8_lossy(field.name));
                match source.text_of(field) {
                    Some(text) => sheet.cell(&heading, &*text)?,
                    None => sheet.cell(&heading, number_of(field))?,
                }
            }
        }
    }
    sheet.add_origin(source).and_then(|()| sheet.end_row())
}

/// `cu_count` is headed `Cu_Count`.
fn heading_of(name: &str) -> String {
    let capitals = format!("_{name}").chars().map(|before| before == '_').collect::<Vec<_>>();
    let letters = name.chars().zip(capitals);
    letters
        .map(|(letter, is_first)| if is_first { letter.to_ascii_uppercase() } else { letter })
        .collect()
}

fn write_kernel(sheet: &mut Sheet, source: &Source, dispatch: &Dispatch) -> Result<()> {
    cells!(sheet, Kernel_Id: dispatch.kernel, Kernel_Name: &*source.dispatch_name(dispatch));
    Ok(())
}

fn write_resources(sheet: &mut Sheet, source: &Source, dispatch: &Dispatch) -> Result<()> {
    let kernel = source.kernel(dispatch.kernel)?;
    let lds = u64::from(dispatch.lds_size.max(kernel.lds_size)).next_multiple_of(LDS_BLOCK);
    cells!(sheet, LDS_Block_Size: lds, Scratch_Size: dispatch.scratch_size, VGPR_Count: kernel.vgprs);
    cells!(sheet, Accum_VGPR_Count: kernel.accum_vgprs, SGPR_Count: kernel.sgprs);
    Ok(())
}

fn write_agents(sources: &[Source], files: &mut FileSet) -> Result<()> {
    let mut sheet = Sheet::create(files, "agent_info", sources.len() > 1)?;
    let add = |sheet: &mut Sheet, source, agent: &Agent| {
        cells!(sheet, Node_Id: agent.node, Logical_Node_Id: agent.logical_node);
        cells!(sheet, Agent_Type: agent_type(agent));
        for property in AGENT_PROPERTIES.split(' ') {
            sheet.cell(&heading_of(property), agent.property(property).unwrap_or(0))?;
        }
        cells!(sheet, Name: &*agent.name, Vendor_Name: &*agent.vendor);
        cells!(sheet, Product_Name: &*agent.product, Model_Name: &*agent.model);
        sheet.add_origin(source)
    };
    add(&mut sheet, &sources[0], &Agent::default()).and_then(|()| sheet.end_headings())?;
    for source in sources {
        let mut agents: Vec<&Agent> = source.agents.values().collect();
        agents.sort_by_key(|agent| agent.node);
        for agent in agents {
            add(&mut sheet, source, agent).and_then(|()| sheet.end_row())?;
        }
    }
    Ok(sheet.out.flush()?)
}

fn write_processes(sources: &[Source], files: &mut FileSet) -> Result<()> {
    let mut sheet = Sheet::create(files, "process_info", false)?;
    for source in sources {
        let (process, [monotonic, realtime]) = (&source.process, source.clock_offsets());
        let lost: u128 = source.losses.values().map(|&count| u128::from(count)).sum();
        cells!(sheet, Process_Id: process.pid, Parent_Id: process.parent_pid);
        cells!(sheet, Host: &*process.host.name, Rank: process.rank);
        cells!(sheet, Command: &*process.command.join(" "));
        cells!(sheet, Start_Timestamp: source.start(), End_Timestamp: source.end(), Clock: CLOCK);
        cells!(sheet, Clock_Shift: source.shift, Monotonic_Offset: monotonic);
        cells!(sheet, Realtime_Offset: realtime, Cut_Short: u32::from(source.cut.is_some()), Lost: lost);
        sheet.end_row()?;
    }
    Ok(sheet.out.flush()?)
}

pub(crate) fn write_statistics(statistics: &Statistics, files: &mut FileSet) -> Result<()> {
    for (category, table) in &statistics.tables {
        write_table(table, category.stem(), files)?;
    }
    write_table(&statistics.domains(), "domain", files)
}

fn write_table(table: &Table, stem: &str, files: &mut FileSet) -> Result<()> {
    let mut sheet = Sheet::create(files, &format!("{stem}_stats"), false)?;
    for (name, row) in [Default::default()].into_iter().chain(table.rows()) {
        cells!(sheet, Name: name, Calls: row.count, TotalDurationNs: row.total, AverageNs: row.mean());
        cells!(sheet, Percentage: Percent(row.percent_of(&table.all)), MinNs: row.min, MaxNs: row.max);
        cells!(sheet, StdDev: row.variance().sqrt());
        if sheet.headings.is_some() { sheet.end_headings() } else { sheet.end_row() }?;
    }
    Ok(sheet.out.flush()?)
}

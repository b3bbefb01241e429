//! Looking inside a job that is running.

mod accidents;
mod attach;
mod control;
mod flight;
mod job;
mod rocattach;
mod sharing;

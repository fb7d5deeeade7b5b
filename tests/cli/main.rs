//! The program, run as users run it. One module a command, all in one test program so that it links once.
#![allow(dead_code)]

mod common;
mod convert;
mod generate;
mod score;
mod show;

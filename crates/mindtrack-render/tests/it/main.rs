//! Each format, read back by the program that it is written for.

mod browser;
mod figures;
mod graphviz;
mod json;
mod markup;
mod page;
mod samples;
mod scale;
mod terminal;
mod tools;

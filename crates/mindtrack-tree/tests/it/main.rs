//! The tests of the public interface, on links that are written out and on a toy model. The
//! facade's run it on GPT-2.

mod assembly;
mod entities;
mod linker;
mod story;
#[path = "../../../mindtrack-driver/tests/it/toy.rs"]
mod toy;
mod updates;

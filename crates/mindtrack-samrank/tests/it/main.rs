//! The tests of the public interface, on a toy model. The facade's run it on GPT-2.

mod phrases;
#[path = "../../../mindtrack-driver/tests/it/toy.rs"]
mod toy;
mod windows;

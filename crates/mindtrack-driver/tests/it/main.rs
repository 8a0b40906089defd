//! The tests of the public interface, on a toy model. The facade's run it on GPT-2.

mod feeding;
mod lines;
mod toy;

//! An outline as indented rows, for the formats that show depth by nesting.
//!
//! A chain can be thousands of nodes long. Indenting it all would take quadratic space, and parsers
//! refuse such nesting. So a branch stops at a set depth and goes on further down, as a tree of its
//! own, and every node still stands under its true parent.

use std::collections::VecDeque;

use super::outline::{Entry, Outline};

/// One line of an indented tree.
pub(super) struct Row<'a> {
    pub entry: &'a Entry,
    /// 0 for the root, and for an entry that resumes.
    pub depth: usize,
    /// Whether it is the last child of its parent.
    pub is_last: bool,
    /// Whether its children are put off to a later tree.
    pub is_cut: bool,
    /// Whether it heads such a tree, and so has had a row already.
    pub resumes: bool,
}

impl Row<'_> {
    /// Whether the next row is its child.
    pub fn has_children(&self) -> bool {
        !self.is_cut && !self.entry.children.is_empty()
    }

    /// What follows the label where a branch stops or resumes.
    pub fn suffix(&self) -> &'static str {
        match (self.is_cut, self.resumes) {
            (true, _) => " (continues below)",
            (_, true) => " (continued)",
            _ => "",
        }
    }
}

/// The rows of `outline`, none deeper than `max_depth`, which is at least 1.
pub(super) fn rows(outline: &Outline, max_depth: usize) -> Vec<Row<'_>> {
    let mut rows = Vec::with_capacity(outline.entries.len());
    let mut heads = VecDeque::from([0]);
    while let Some(head) = heads.pop_front() {
        let mut stack = vec![(head, 0, true)];
        while let Some((index, depth, is_last)) = stack.pop() {
            let entry = &outline.entries[index];
            let is_cut = depth == max_depth && !entry.children.is_empty();
            rows.push(Row { entry, depth, is_last, is_cut, resumes: depth == 0 && index != 0 });
            if is_cut {
                heads.push_back(index);
            } else {
                let children = entry.children.iter().rev().enumerate();
                stack.extend(children.map(|(from_end, &child)| (child, depth + 1, from_end == 0)));
            }
        }
    }
    rows
}

//! JSON Lines whose writer stopped in the middle of one.

use serde_json::value::RawValue;

use crate::plain;

/// How a saved turn starts.
const STARTS: [&[u8]; 2] = [br#"{"speaker":""#, br#"{"text":""#];

/// JSON Lines without a last line that a crash or a full disk cut short, which is logged as a
/// warning. Any other file comes back whole.
///
/// ```
/// use mindtrack_transcript::whole_lines;
///
/// assert_eq!(whole_lines(b"{\"text\":\"Hello.\"}\n{\"text\":\"Good"), b"{\"text\":\"Hello.\"}\n");
/// ```
pub fn whole_lines(file: &[u8]) -> &[u8] {
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    // After a power cut, a file may end in zeros.
    let zeros = file.iter().rev().take_while(|&&byte| byte == 0).count();
    let written = file[..file.len() - zeros].trim_ascii_end();
    let (earlier, last) =
        written.split_at(written.iter().rposition(is_break).map_or(0, |at| at + 1));
    let is_record = |line: &[u8]| {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        line.starts_with(b"{") && serde_json::from_slice::<&RawValue>(line).is_ok()
    };
    let is_one_of_many = match earlier.trim_ascii_end().rsplit(is_break).next() {
        Some(previous @ [_, ..]) => is_record(previous) && last.starts_with(b"{"),
        // A lone line may as well be the start of another program's file, which has lists.
        _ => {
            let is_turn = |start: &&[u8]| last.starts_with(start) || start.starts_with(last);
            STARTS.iter().any(is_turn)
                && !last.is_empty()
                && !last.windows(3).any(|at| at == b"\":[")
        }
    };
    let is_cut = |error: serde_json::Error| {
        error.is_eof() || !last.ends_with(b"}") && !file.last().is_some_and(is_break)
    };
    if is_one_of_many && serde_json::from_slice::<&RawValue>(last).is_err_and(is_cut) {
        let start = plain::excerpt(&String::from_utf8_lossy(last));
        log::warn!("the last line was cut short, and is left out: {start}");
        earlier
    } else if zeros > 0 && is_record(last) {
        log::warn!("the file ends in {zeros} zero bytes, so its last lines may be lost");
        &file[..file.len() - zeros]
    } else {
        file
    }
}

//! Every shortcut of the reader gives what one whole attention map would.

use mindtrack_core::attention::{Attention, Head, Piece, Plan};
use ndarray::{Array2, Array3, Axis, s};

use crate::{
    EACH_EXACT, EXACT, STORY, assert_close, assert_same, each, pieces, plan, read, tokens,
    whole_map,
};

/// Layer 1 is read whole, layer 2 not at all, and layers 3 and 4 in part.
fn mixed_plan() -> Plan {
    let mut heads = EXACT.shape().heads_through(1);
    heads.extend([Head::new(3, 2), Head::new(3, 11), Head::new(4, 5)]);
    plan(heads)
}

#[test]
fn scores_are_the_papers_at_the_end_of_each_piece() {
    for model in &*EACH_EXACT {
        let (sentences, plan) = (STORY.map(tokens), mixed_plan());
        let map = whole_map(model, &plan, &sentences.concat()).mapv(f64::from);
        let mut start = 0;
        for readout in read(model, &plan, &pieces(&sentences)) {
            let end = start + readout.global.nrows();
            for head in 0..plan.heads.len() {
                let a = map.slice(s![..end, ..end, head]);
                let global = a.sum_axis(Axis(0));
                let b = a.dot(&Array2::from_diag(&global));
                let proportional = (&b / &b.sum_axis(Axis(0))).sum_axis(Axis(1));
                for (found, plain) in
                    [(&readout.global, global), (&readout.proportional, proportional)]
                {
                    let plain = plain.slice(s![start..]).mapv(|score| score as f32);
                    assert_close(&found.column(head).to_owned(), &plain, 1e-3);
                }
            }
            start = end;
        }
        assert_eq!(start, map.dim().0);
    }
}

#[test]
fn piece_by_piece_equals_all_at_once() {
    for model in &*EACH_EXACT {
        let (sentences, plan) = (STORY.map(tokens), mixed_plan());
        let (pieces, mut reader) = (pieces(&sentences), model.reader(&plan).unwrap());
        let in_turn: Vec<_> =
            pieces.iter().flat_map(|&piece| reader.read(&[piece]).unwrap()).collect();
        assert_same(&in_turn, &read(model, &plan, &pieces));
    }
}

#[test]
fn documents_that_are_packed_together_do_not_see_each_other() {
    for model in &*EACH_EXACT {
        let (long, short) =
            (STORY.map(tokens), [". Bees dance.", " They point at food."].map(tokens));
        let documents = [pieces(&long), pieces(&short), pieces(&long), pieces(&short)];
        let plan = mixed_plan();
        let alone: Vec<_> =
            documents.iter().flat_map(|pieces| read(model, &plan, pieces)).collect();
        assert_same(&read(model, &plan, &documents.concat()), &alone);

        // In a pool, the linear layers take the tokens in slices.
        let pool = mindtrack_attention::thread_pool(3).unwrap();
        assert_same(&pool.install(|| read(model, &plan, &documents.concat())), &alone);
    }
}

#[test]
fn pooling_sums_the_raw_rows() {
    for model in &*EACH_EXACT {
        let (sentences, plan) = (STORY.map(tokens), mixed_plan());
        let map = whole_map(model, &plan, &sentences.concat());
        let (start, end) = (map.dim().0 - sentences[3].len(), map.dim().0);
        let from = [start + 3..end, start..start + 1, start + 2..start + 5];
        let to = [4..9, 2..3, start - 2..start + 4, end - 1..end, 4..9];
        let plain =
            Array3::from_shape_fn((from.len(), to.len(), plan.heads.len()), |(i, j, head)| {
                map.slice(s![from[i].clone(), to[j].clone(), head]).sum()
            });

        let mut reader = model.reader(&plan).unwrap();
        reader.read(&[pieces(&sentences[1..]), pieces(&sentences)].concat()).unwrap();
        assert_close(&reader.pool(6, &from, &to).unwrap(), &plain, 1e-4);
        assert_eq!(reader.pool(6, &[], &to).unwrap().dim(), (0, to.len(), plan.heads.len()));
        assert_eq!(reader.pool(6, &from, &[]).unwrap().dim(), (from.len(), 0, plan.heads.len()));
    }
}

#[test]
fn a_head_reads_the_same_whichever_others_are_read() {
    for model in &*EACH_EXACT {
        let (sentences, all) = (STORY.map(tokens), plan(model.shape().heads_through(11)));
        let few = plan([Head::new(2, 3), Head::new(11, 1), Head::new(11, 10)]);
        let columns: Vec<_> =
            few.heads.iter().map(|head| all.heads.binary_search(head).unwrap()).collect();
        let mut plain = read(model, &all, &pieces(&sentences));
        for readout in &mut plain {
            readout.global = readout.global.select(Axis(1), &columns);
            readout.proportional = readout.proportional.select(Axis(1), &columns);
        }
        assert_same(&read(model, &few, &pieces(&sentences)), &plain);
    }
}

#[test]
fn a_window_fills_to_its_last_position_and_no_further() {
    for model in &*EACH_EXACT {
        let window = model.shape().window;
        let text: Vec<u32> = tokens(&STORY.concat()).into_iter().cycle().take(window).collect();
        let mut reader = model.reader(&plan([Head::new(2, 1)])).unwrap();
        reader.read(&pieces(&[text[..window - 1].to_vec(), text[window - 1..].to_vec()])).unwrap();
        let last_row = reader.pool(1, &each(window - 1..window), &each(0..window)).unwrap();
        assert!((last_row.sum() - 1.0).abs() < 1e-4);

        assert!(reader.read(&[Piece { tokens: &text[..1], restart: false }]).is_err());
        assert!(reader.read(&[Piece { tokens: &text[..1], restart: true }]).is_ok());
    }
}

#[test]
fn a_wrong_call_is_an_error() {
    for model in &*EACH_EXACT {
        let first = Head::new(1, 1);
        for heads in
            [vec![], vec![Head::new(2, 1), first], vec![first, first], vec![Head::new(0, 1)]]
        {
            assert!(model.reader(&plan(heads)).is_err());
        }
        let message = model.prepare(&plan([Head::new(13, 1)])).unwrap_err().to_string();
        assert!(message.contains("layer 13") && message.contains("from 1 to 12"), "{message}");

        let mut reader = model.reader(&plan([first])).unwrap();
        assert_eq!(reader.read(&[]).unwrap(), []);
        assert!(reader.read(&pieces(&[vec![]])).is_err());
        assert!(reader.read(&pieces(&[vec![u32::MAX]])).is_err());
        reader.read(&pieces(&[vec![13, 14], vec![15]])).unwrap();
        for (piece, from, to) in
            [(2, 2..3, 0..1), (1, 1..2, 0..1), (0, 0..1, 2..3), (1, 2..2, 0..1), (0, 0..1, 9..10)]
        {
            assert!(reader.pool(piece, &[from], &[to]).is_err());
        }
    }
}

#[test]
fn what_is_not_planned_is_not_kept() {
    for model in &*EACH_EXACT {
        let mut reader =
            model.reader(&Plan { heads: vec![Head::new(2, 1)], ..Plan::default() }).unwrap();
        assert_eq!(reader.read(&pieces(&[vec![13, 14]])).unwrap()[0].states.dim(), (2, 0));
        assert!(reader.pool(0, &each(0..1), &each(0..1)).is_err());
    }
}

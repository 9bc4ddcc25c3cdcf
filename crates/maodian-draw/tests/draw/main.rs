//! What a frame tells a back end.

mod random;

use maodian_draw::{
    BufferId, Change, Draw, FlatList, Frame, MAX_QUADS_PER_DRAW, Quad, TextureRef, Tracker, quad_indices,
};

fn quad(x: f32) -> Quad {
    Quad::rect([x, 0.0, x + 1.0, 1.0], [0.0, 0.0, 1.0, 1.0], [255; 4])
}

fn frame_with_buffer(quads: u32) -> (Frame, BufferId) {
    let mut frame = Frame::new();
    frame.set_size([100, 100]);
    let buffer = frame.add_buffer();
    frame.swap_quads(buffer, &mut vec![quad(0.0); quads as usize]);
    frame.publish();
    (frame, buffer)
}

fn changes<'a>(tracker: &mut Tracker, frame: &'a Frame) -> Vec<Change<'a>> {
    let mut changes = Vec::new();
    tracker.sync(frame, |change| changes.push(change));
    changes
}

/// The first quad and length of each write, which must be all that changed.
fn writes(tracker: &mut Tracker, frame: &Frame) -> Vec<(u32, usize)> {
    let span = |change| match change {
        Change::WriteBuffer { first_quad, quads, .. } => (first_quad, quads.len()),
        _ => panic!("more than a write"),
    };
    changes(tracker, frame).into_iter().map(span).collect()
}

#[test]
fn an_idle_frame_uploads_nothing() {
    let (mut frame, _) = frame_with_buffer(3);
    let mut tracker = Tracker::new();
    assert_eq!((changes(&mut tracker, &frame).len(), frame.uploaded_bytes()), (1, 240));
    frame.publish();
    assert_eq!((changes(&mut tracker, &frame).len(), frame.uploaded_bytes()), (0, 0));
}

#[test]
fn near_and_repeated_writes_merge_in_any_order() {
    let (mut frame, buffer) = frame_with_buffer(1000);
    let mut tracker = Tracker::new();
    changes(&mut tracker, &frame);
    for start in [500, 10, 500, 14, 10] {
        frame.quads_mut(buffer, start..start + 1);
    }
    frame.publish();
    assert_eq!(writes(&mut tracker, &frame), [(10, 5), (500, 1)]);
    assert_eq!(frame.uploaded_bytes(), 6 * size_of::<Quad>());
}

#[test]
fn many_scattered_writes_keep_their_widest_gaps() {
    let (mut frame, buffer) = frame_with_buffer(10_000);
    let mut tracker = Tracker::new();
    changes(&mut tracker, &frame);
    for start in (0..5000).map(|i| i % 50 * 20).chain([9000]) {
        frame.quads_mut(buffer, start..start + 1);
    }
    frame.publish();
    assert_eq!(writes(&mut tracker, &frame), [(0, 981), (9000, 1)]);
}

#[test]
fn a_reader_a_few_frames_behind_still_gets_only_writes() {
    let (mut frame, buffer) = frame_with_buffer(1000);
    let [mut near, mut far] = [Tracker::new(), Tracker::new()];
    changes(&mut far, &frame);
    for round in 0..9 {
        if round == 6 {
            changes(&mut near, &frame);
        }
        frame.quads_mut(buffer, round * 100..round * 100 + 1);
        frame.publish();
    }
    assert_eq!(writes(&mut near, &frame), [(600, 1), (700, 1), (800, 1)]);
    assert!(matches!(changes(&mut far, &frame)[..], [Change::SetBuffer { .. }]));
}

#[test]
fn patches_that_do_not_fit_are_refused() {
    let mut frame = Frame::new();
    let [small, huge] = [[4, 4], [u32::MAX; 2]].map(|size| frame.add_texture(size));
    for (texture, origin, size, bytes) in [
        (small, [3, 0], [2, 1], 8),
        (small, [0, 0], [0, 0], 0),
        (small, [0, 0], [2, 2], 15),
        (huge, [u32::MAX, 0], [1, 1], 4),
        (huge, [0, 0], [1 << 31; 2], 0),
    ] {
        assert_eq!(frame.add_patch(texture, origin, size, vec![0; bytes].into()), None);
    }
    assert_eq!(frame.texture_bytes(), usize::MAX);
}

#[test]
fn a_refused_change_is_reported_once_and_stops_no_other() {
    let (mut frame, _) = frame_with_buffer(1);
    frame.add_texture([0, 7]);
    frame.publish();
    let (mut tracker, mut applied) = (Tracker::new(), 0);
    let mut device = |change| {
        applied += 1;
        if let Change::CreateTexture { size, .. } = change { Err(size) } else { Ok(()) }
    };
    assert_eq!(tracker.try_sync(&frame, &mut device), Err([1, 7]));
    assert_eq!(tracker.try_sync(&frame, &mut device), Ok(()));
    assert_eq!(applied, 2);
}

#[test]
fn valid_draws_are_cut_split_or_left_out() {
    let (mut frame, buffer) = frame_with_buffer(20_000);
    let draw = |buffer, quads, scissor| Draw::new(buffer, quads, TextureRef::Host(0), scissor);
    *frame.draws_mut() = vec![
        draw(buffer, 0..20_001, [0, 0, 1, 1]),
        draw(buffer, 5..5, [0, 0, 1, 1]),
        draw(buffer, 0..1, [100, 0, 1, 1]),
        draw(BufferId(9), 0..1, [0, 0, 1, 1]),
        draw(buffer, 1..20_000, [90, 0, u32::MAX, 1]),
    ];
    let expected = [1..16_384, 16_384..20_000].map(|quads| draw(buffer, quads, [90, 0, 10, 1]));
    assert_eq!(frame.valid_draws().collect::<Vec<_>>(), expected);
}

#[test]
fn clip_rows_put_the_top_left_at_minus_one_one() {
    let mut draw = Draw::new(BufferId(0), 0..1, TextureRef::Host(0), [0, 0, 1, 1]);
    assert_eq!(draw.clip_rows([4, 8]), [[0.5, 0.0, -1.0], [0.0, -0.25, 1.0]]);
    draw.transform = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0];
    assert_eq!(draw.clip_rows([4, 8]), [[0.5, 1.5, 1.5], [-0.5, -1.0, -0.5]]);
}

#[test]
fn indices_stop_short_of_the_restart_index() {
    let indices = quad_indices();
    assert_eq!(indices[..12], [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7]);
    assert_eq!((indices.len(), indices.iter().max()), (16_383 * 6, Some(&65_531)));
}

#[test]
fn a_flat_list_bakes_transform_and_tint_and_merges_up_to_the_limit() {
    let (mut frame, buffer) = frame_with_buffer(MAX_QUADS_PER_DRAW);
    frame.quads_mut(buffer, 1..2)[0] = Quad::default();
    for quads in [0..2, 2..MAX_QUADS_PER_DRAW, 0..1, 0..1] {
        frame.draws_mut().push(Draw::new(buffer, quads, TextureRef::Host(0), [0, 0, 9, 9]));
    }
    frame.draws_mut()[0].transform = [2.0, 0.0, 0.0, 3.0, 10.0, 20.0];
    frame.draws_mut()[0].tint = [128, 64, 0, 128];
    let mut list = FlatList::default();
    list.fill(&frame);
    assert_eq!(list.quads()[0], Quad::rect([10.0, 20.0, 12.0, 23.0], [0.0, 0.0, 1.0, 1.0], [128, 64, 0, 128]));
    assert_eq!(list.draws().iter().map(|draw| draw.quads.clone()).collect::<Vec<_>>(), [0..16_383, 16_383..16_384]);
}

use pinwheel_draw::{DeltaDecoder, DeltaEncoder, DocumentView, DrawList};
use pinwheel_examples::Builder;
use pinwheel_geometry::{Vec2, vec2};
use pinwheel_model::types::{camera, clip, container, sprite, text};
use pinwheel_model::{Edit, Id, ResolvedScene};
use prost::Message;
use std::sync::Arc;

fn drawn(game: &Builder) -> (DrawList, String) {
    let scene = ResolvedScene::new(&game.project, game.project.start_scene().unwrap());
    let list = DrawList::of(&DocumentView { project: &game.project, scene: &scene, background: 7 });
    let names = list.items.iter().map(|item| &*scene.objects[item.id as usize].name).collect();
    (list, names)
}

fn add(game: &mut Builder, name: &str, parent: Option<&Id>, z: f64) -> Id {
    let id = game.object(&sprite::TYPE, name, parent, [0.0; 2], &[]);
    game.apply(Edit::Move { id: id.clone(), x: None, y: None, z: Some(z) });
    id
}

#[test]
fn a_child_sorts_within_its_family_unless_told_not_to() {
    let mut game = Builder::new("Test");
    add(&mut game, "F", None, 2.0);
    let parent = add(&mut game, "C", None, 1.0);
    let high = add(&mut game, "E", Some(&parent), 50.0);
    add(&mut game, "D", Some(&parent), 0.0);
    add(&mut game, "B", Some(&parent), -50.0);
    add(&mut game, "G", None, 2.0);
    add(&mut game, "A", None, 0.0);
    assert_eq!(drawn(&game).1, "ABCDEFG");
    game.set(&high, &[("sortWithParent", false.into())]);
    assert_eq!(drawn(&game).1, "ABCDFGE");
    game.set(&parent, &[("enabled", false.into())]);
    assert_eq!(drawn(&game).1, "AFG");
}

#[test]
fn clip_areas_intersect_at_any_depth_and_the_first_enabled_camera_is_active() {
    let mut game = Builder::new("Test");
    let outer = game.object(&clip::TYPE, "Outer", None, [0.0; 2], &[]);
    let between = game.object(&container::TYPE, "Between", Some(&outer), [0.0; 2], &[]);
    let inner = game.object(&clip::TYPE, "Inner", Some(&between), [100.0, 0.0], &[]);
    add(&mut game, "A", Some(&inner), 0.0);
    for (x, enabled) in [(1.0, false), (2.0, true), (3.0, true)] {
        game.object(&camera::TYPE, "Camera", None, [x, 0.0], &[("enabled", enabled.into())]);
    }
    let list = drawn(&game).0;
    let corners = list.items[0].clip.as_ref().unwrap().iter().copied();
    assert_eq!(
        (corners.clone().reduce(Vec2::min), corners.reduce(Vec2::max)),
        (Some(vec2(36.0, -64.0)), Some(vec2(64.0, 64.0)))
    );
    assert_eq!(list.camera.unwrap().centre.x, 2.0);
    game.apply(Edit::move_to(&inner, [200.0, 0.0].into()));
    assert_eq!(drawn(&game).1, "");
}

#[test]
fn deltas_rebuild_every_list_and_cost_only_what_changed() {
    let mut game = Builder::new("Test");
    game.object(&camera::TYPE, "Camera", None, [0.0; 2], &[]);
    let picture = game.texture("Picture", (1, 1, vec![0; 4]));
    let area = game.object(&clip::TYPE, "Area", None, [0.0; 2], &[]);
    game.object(&text::TYPE, "Label", Some(&area), [0.0; 2], &[("align", "right".into()), ("blend", "screen".into())]);
    let tile = game.asset(&sprite::TYPE, "Tile", &[("texture", (&picture).into())]);
    (0..1000).for_each(|index| drop(game.place(&tile, None, [index.into(), 0.0])));

    let (mut list, mut encoder, mut decoder) = (drawn(&game).0, DeltaEncoder::default(), DeltaDecoder::default());
    let mut bytes_after = |change: fn(&mut DrawList)| {
        change(&mut list);
        let bytes = encoder.encode(Arc::new((&list).into())).encode_to_vec();
        assert_eq!(*decoder.decode(Message::decode(&*bytes).unwrap()).unwrap(), list);
        bytes.len()
    };
    assert!(bytes_after(|_| ()) < 50_000, "the thousand tiles share one look");
    assert_eq!(bytes_after(|_| ()), 0);
    assert!(bytes_after(|list| list.camera.as_mut().unwrap().centre.x += 1.0) < 40);
    assert!(bytes_after(|list| list.items.iter_mut().for_each(|item| item.position += 1.5)) < 9100);
    assert!(bytes_after(|list| drop(list.items.remove(500))) < 60);
    assert!(bytes_after(|list| list.items.swap(10, 900)) < 220);
    assert!(bytes_after(|list| list.items[3].color = 5) < 60);
    bytes_after(|list| list.items.reverse());
    bytes_after(|list| *list = DrawList::default());
}

use crate::*;
use pinwheel_model::types::sprite;

#[test]
fn an_object_is_found_by_handle_id_or_unique_name() {
    let mut game = Builder::new("Test");
    let doomed = game.object(&sprite::TYPE, "Doomed", None, [0.0; 2], &[]);
    let odd = game.object(&sprite::TYPE, "a/b~c", None, [3.0, 4.0], &[("width", 9.into())]);
    let twin = game.asset(&sprite::TYPE, "Twin", &[]);
    game.place(&twin, None, [0.0; 2]);
    script(
        &mut game,
        Some(&doomed),
        &format!(r#"go = on_start; end = destroy; again = spawn asset:"{twin}"; go > end; end > again"#),
    );
    let mut world = start(game);
    step(&mut world, 1);

    let cases = [
        ("/a~1b~0c/position".to_owned(), Ok(json!({ "x": 3, "y": 4, "z": 0 }))),
        (format!("/{odd}/width"), Ok(json!(9))),
        ("/spawn-1/name".into(), Ok(json!("Twin"))),
        ("/#4/name".into(), Ok(json!("Twin"))),
        ("/#0/name".into(), Err(Code::EntityStale)),
        ("/#99".into(), Err(Code::EntityUnknown)),
        ("/Doomed".into(), Err(Code::EntityUnknown)),
        ("/Twin/width".into(), Err(Code::EntityAmbiguous)),
        (format!("/{odd}/position/w"), Err(Code::PathNotFound)),
        ("Twin".into(), Err(Code::PathInvalid)),
        ("/a~2".into(), Err(Code::PathInvalid)),
    ];
    for (pointer, expected) in cases {
        assert_eq!(world.get(&pointer).map_err(|error| error.code), expected, "{pointer}");
    }
    assert_eq!(world.get("").unwrap().as_array().unwrap().len(), 3);
}

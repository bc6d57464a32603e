//! Recording a rule.

use super::{field, labelled, opening, picture, pressing, switch};
use crate::views::prelude::*;
use pinwheel_editor::rules::{
    Chip, Clause, Edge, Picture, Piece, Recorder, RuleCommand, Side, Spot, Sprite, Tool, zones,
};
use pinwheel_model::Id;

type Shown = ReadSignal<Recorder>;

pub fn recorder(ui: Ui) -> View {
    let shown = ui.select_live(|editor| editor.recorder().unwrap_or_default());
    let is_rule = part(shown, |shown| shown.after.is_some());
    let name = show(part(shown, |shown| shown.name.clone()), move |name| {
        field(ui, "Rule name", name, Editor::name_draft).attr("placeholder", part(shown, |shown| shown.caption.clone()))
    });
    let cancel = button().on(on::click, move |_| ui.run(RuleCommand::Cancel.into())).children("Cancel");
    let done =
        labelled(icons::LuCheck, "Done").class("primary").on(on::click, move |_| ui.run(RuleCommand::Done.into()));
    let after = when(is_rule, move || (icon(icons::LuArrowRight), board(ui, shown, Side::After)).into());
    div()
        .class("recorder")
        .children((
            div().class("title").children((icon(icons::LuCircleDot), name, cancel, done)),
            p().class("next").attr("role", "status").children(part(shown, |shown| shown.hint)),
            tools(ui, shown),
            div().class("boards").children((board(ui, shown, Side::Before), after)),
            chips(ui, shown),
            div().class("lists").children((conditions(ui, shown), when(is_rule, move || actions(ui, shown)))),
        ))
        .into()
}

fn tools(ui: Ui, shown: Shown) -> View {
    let is_chosen = move |tool: Tool| part(shown, move |shown| (shown.tool == tool).to_string());
    let tool = |picture, label, tool: Tool| {
        let button = labelled(picture, label).class("quiet").attr("aria-pressed", is_chosen(tool.clone()));
        button.on(on::click, move |_| ui.update(|editor| editor.choose_rule_tool(tool.clone())))
    };
    let member = move |sprite: Sprite| {
        let id = Id::from(&*sprite.id);
        let member = button().class("member").attr("aria-label", format!("Add {}", sprite.name));
        let member = member.attr("title", format!("Drag {} into a picture", sprite.name));
        let member =
            member.attr("aria-pressed", is_chosen(Tool::Stamp(id.clone()))).children(picture::thumbnail(&sprite));
        View::from(member.on(on::pointerdown, pressing(ui, move |editor, pointer| editor.press_cast(&id, pointer))))
    };
    let cast = show(part(shown, |shown| shown.cast.clone()), move |cast| Vec::from_iter(cast.into_iter().map(member)));
    let tools = (
        tool(icons::LuHand, "Move", Tool::Move),
        tool(icons::LuEyeOff, "Ignore", Tool::Ignore),
        tool(icons::LuEraser, "Take away", Tool::Erase),
    );
    div().class("toolbox").children((tools, text("muted", "Add"), cast)).into()
}

fn board(ui: Ui, shown: Shown, side: Side) -> View {
    let (label, zone) = if side == Side::Before { ("Before", zones::BEFORE) } else { ("After", zones::AFTER) };
    let own = part(
        shown,
        move |it| if side == Side::Before { it.before.clone() } else { it.after.clone().unwrap_or_default() },
    );
    let edge = |edge: Edge| {
        let handle = div().class("edge").attr("data-edge", format!("{edge:?}")).attr("title", "Drag to size the frame");
        View::from(
            handle.on(on::pointerdown, pressing(ui, move |editor, pointer| editor.press_frame_edge(edge, pointer))),
        )
    };
    let frame = div().class("frame").attr("style", part(own, |own| picture::placed(own.view, own.frame)));
    // In After they would lie over the actor that is to be dragged.
    let edges = [Edge::Left, Edge::Right, Edge::Top, Edge::Bottom].into_iter().filter(|_| side == Side::Before);
    let picked = create_selector(move || {
        let (picked_side, id) = shown.with(|shown| shown.picked.clone());
        own.with(|own| own.sprites.iter().find(|it| picked_side == side && it.id == id).map(|it| (own.view, it.at)))
    });
    let squares = div()
        .class("squares")
        .attr("data-zone", "rules")
        .attr("data-id", zone)
        .attr("data-tool", part(shown, |shown| if shown.tool == Tool::Move { "move" } else { "other" }))
        .attr("style", part(own, |own| picture::board_size(own.view)))
        .on(on::pointerdown, pressing(ui, Editor::press_board))
        .children((
            show(own, |own: Picture| picture::contents(&own)),
            show(picked, |picked| picked.map(|(view, at)| picture::mark("picked", view, at))),
            frame.children(Vec::from_iter(edges.map(edge))),
        ));
    section().class("board").attr("aria-label", label).children((tags::h3().children(label), squares)).into()
}

fn piece(ui: Ui, piece: Piece) -> View {
    let menu = |button, spot: Spot| opening(ui, button, move |editor, at| editor.open_spot_menu(&spot, at));
    match piece {
        Piece::Words(words) => text("", words),
        Piece::Menu(spot, words) => {
            menu(button().class("dropdown").children((text("name", words), icon(icons::LuChevronDown))), spot).into()
        }
        Piece::Field(spot, value) => {
            let other = icon_button(icons::LuChevronDown, "Use a variable instead");
            let other = (!matches!(spot, Spot::Chip(_))).then(|| View::from(menu(other, spot.clone())));
            (field(ui, "Value", value, move |editor, typed| editor.type_at_spot(&spot, typed)), other).into()
        }
    }
}

fn chips(ui: Ui, shown: Shown) -> View {
    let chip = move |Chip { part, label, value }: Chip| {
        let grip = button().class("quiet").attr("title", "Click, or drag to If, to make this a condition");
        let grip = grip.on(on::pointerdown, pressing(ui, move |editor, pointer| editor.press_chip(&part, pointer)));
        View::from(
            span()
                .class("value-chip")
                .children((grip.children((icon(icons::LuGripVertical), label)), piece(ui, value))),
        )
    };
    let whose = part(shown, |it| {
        format!("{} {}", it.picked_name, if it.picked.0 == Side::Before { "before" } else { "after" })
    });
    let chips =
        show(part(shown, |shown| shown.chips.clone()), move |chips| Vec::from_iter(chips.into_iter().map(chip)));
    div().class("values").children((tags::h3().children(whose), chips)).into()
}

fn sentence(ui: Ui, lead: Option<View>, clause: Clause, remove: impl Fn(&mut Editor) + 'static) -> View {
    let pieces = Vec::from_iter(clause.pieces.into_iter().map(|own| piece(ui, own)));
    let remove = icon_button(icons::LuX, "Remove").on(on::click, move |_| ui.update(&remove));
    div().class("sentence").children((lead, div().children(pieces), remove)).into()
}

fn adding(ui: Ui, picture: icons::Icon, label: &'static str, spot: Spot) -> tags::HtmlButton {
    opening(ui, labelled(picture, label).class("quiet"), move |editor, at| editor.open_spot_menu(&spot, at))
}

fn conditions(ui: Ui, shown: Shown) -> View {
    let row = move |(index, clause): (usize, Clause)| {
        let is_on = switch("Required", !clause.is_off)
            .on(on::click, move |_| ui.update(|editor| editor.switch_condition(index)));
        sentence(ui, Some(is_on.into()), clause, move |editor| editor.remove_condition(index))
    };
    let rows = show(part(shown, |it| it.conditions.clone()), move |all| match all.is_empty() {
        true => hint("Only the picture has to fit. Add a key, a click or a value to ask for more."),
        false => Vec::from_iter(all.into_iter().enumerate().map(row)).into(),
    });
    let click = labelled(icons::LuMousePointerClick, "A click")
        .class("quiet")
        .on(on::click, move |_| ui.update(Editor::require_click));
    let add = (
        adding(ui, icons::LuKeyboard, "A key", Spot::NewKey),
        click,
        adding(ui, icons::LuPlus, "A value", Spot::NewCondition),
    );
    section()
        .class("conditions")
        .attr("data-zone", "rules")
        .attr("data-id", zones::CONDITIONS)
        .children((tags::header().children((tags::h3().children("If"), add)), rows))
        .into()
}

fn actions(ui: Ui, shown: Shown) -> View {
    let row =
        move |(index, clause): (usize, Clause)| sentence(ui, None, clause, move |editor| editor.remove_action(index));
    let rows = show(part(shown, |shown| shown.actions.clone()), move |all| match all.is_empty() {
        true => hint("What you do in the After picture is listed here."),
        false => Vec::from_iter(all.into_iter().enumerate().map(row)).into(),
    });
    let header = tags::header()
        .children((tags::h3().children("Then"), adding(ui, icons::LuPlus, "Change a value", Spot::NewAction)));
    section().class("actions").children((header, rows)).into()
}

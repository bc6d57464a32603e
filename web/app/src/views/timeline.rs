//! The timeline of the Animation tab, over the lower part of the stage's picture.

use super::graph::floating;
use super::prelude::*;
use pinwheel_editor::timeline::*;
use pinwheel_editor::words;
use pinwheel_geometry::DVec2;
use pinwheel_model::Id;
use pinwheel_model::types::animation;
use sycamore::web::tags::HtmlButton;

pub fn timeline(ui: Ui) -> View {
    let (ruler, lines) = (ui.select_live(Editor::ruler), ui.select_live(Editor::timeline_lines));
    let playhead = ui.select_live(Editor::playhead_mark);
    let top = ui.select_live(Editor::timeline_top);
    let style = move || {
        let Ruler { origin, spacings: [fine, coarse], end, .. } = ruler.get_clone();
        let sizes = format!(
            "--bar:{BAR_HEIGHT}px;--ruler:{RULER_HEIGHT}px;--line-height:{LINE_HEIGHT}px;--labels:{LABEL_WIDTH}px"
        );
        format!("top:{top}px;{sizes};--origin:{origin}px;--fine:{fine}px;--coarse:{coarse}px;--end:{end}px")
    };
    let labels = show(part(ruler, |ruler| ruler.labels.clone()), |labels| {
        let label = |(x, frame): (f64, u32)| {
            span().class("frame").attr("style", format!("left:{x}px")).children(frame.to_string())
        };
        labels.into_iter().map(label).map(View::from).collect::<Vec<_>>()
    });
    let thumb = part(ruler, |ruler| ruler.thumb.map(|[top, height]| format!("top:{top}px;height:{height}px")));
    let needle = div()
        .class("playhead")
        .attr("role", "slider")
        .attr("aria-label", "Playhead")
        .attr("aria-valuenow", part(playhead, |(_, frame, _)| frame.to_string()))
        .attr("style", part(playhead, |(x, ..)| format!("translate:{x}px")))
        .children(span().children(part(playhead, |(_, frame, _)| frame.to_string())));
    let line = move |line: Line| {
        let own = line.clone();
        let state = part(lines, move |lines| {
            lines.iter().find(|(it, _)| *it == own).map(|it| it.1.clone()).unwrap_or_default()
        });
        line_view(ui, line, state)
    };
    let grip = div().class("end-grip").attr("title", "Drag to set the length");
    div()
        .class("timeline")
        .attr("style", style)
        .on(on::dblclick, move |event: MouseEvent| {
            ui.update(|editor| editor.double_click_timeline(&dom::pointer(&event)))
        })
        .children((
            div().class("split").attr("role", "separator").attr("aria-label", "Height of the preview"),
            bar(ui),
            text("time", part(playhead, |(.., time)| time.clone())),
            div().class("ruler").children((labels, grip)),
            div().class("grid"),
            div().class("lines").attr("role", "list").children((
                each(part(lines, |lines| lines.iter().map(|(line, _)| line.clone()).collect()), line),
                div().class("thumb").attr("style", thumb),
            )),
            div().class("needle").children(needle),
        ))
        .into()
}

/// It opens a menu under itself.
fn menu_button(ui: Ui, element: HtmlButton, command: impl Fn(DVec2) -> TimelineCommand + 'static) -> HtmlButton {
    floating(element)
        .attr("aria-haspopup", "menu")
        .on(on::click, move |event: MouseEvent| ui.run(command(dom::below(&event)).into()))
}

fn bar(ui: Ui) -> View {
    let pickers = ui.select(Editor::timeline_pickers);
    let picker = |index: usize, class: &'static str, label: &'static str, command: fn(DVec2) -> TimelineCommand| {
        let face = show(part(pickers, move |pickers| pickers[index].clone()), |(picture, words)| {
            (icon(picture), text("name", words))
        });
        menu_button(ui, button().class(class).attr("aria-label", label).attr("title", label), command)
            .children((face, icon(icons::LuChevronDown)))
    };
    let refusal = ui.select(|editor| {
        editor.check(&TimelineCommand::ChooseRow(DVec2::ZERO).into()).err().map(|error| error.message)
    });
    let add = menu_button(ui, button().class("quiet"), TimelineCommand::ChooseRow)
        .attr("aria-disabled", part(refusal, |refusal| refusal.is_some().to_string()))
        .attr(
            "title",
            part(refusal, |refusal| refusal.clone().unwrap_or("Add a row for a property, or for events".into())),
        )
        .children((icon(icons::LuPlus), "Row"));
    let go = |picture, label, command: TimelineCommand| floating(command_button(ui, picture, label, command.into()));
    let play = play_button(ui.select_live(Editor::is_timeline_playing), " (Space)")
        .on(on::click, move |_| ui.run(TimelineCommand::PlayOrPause.into()));
    let fps = ui.select(|editor| {
        editor.staged_asset().filter(|it| it.is(&animation::TYPE)).map(|it| (it.id.clone(), it.value(animation::FPS)))
    });
    let rate = floating(button())
        .class("quiet")
        .attr("title", "Show the animation's properties")
        .on(on::click, move |_| fps.get_clone().into_iter().for_each(|(id, _)| ui.run(Command::Select(id))))
        .children(part(fps, |fps| {
            fps.iter().map(|(_, fps)| format!("{} fps", words::number(fps.number()))).collect::<String>()
        }));
    div()
        .class("bar")
        .attr("role", "toolbar")
        .children((
            div().class("aims").children((picker(0, "dropdown", "Root", TimelineCommand::ChooseRoot), add)),
            go(icons::LuSkipBack, "Go to the start", TimelineCommand::GoToStart),
            play,
            go(icons::LuSkipForward, "Go to the end", TimelineCommand::GoToEnd),
            text("fill", ()),
            rate,
            picker(1, "quiet", "Playback", TimelineCommand::ChoosePlayback),
        ))
        .into()
}

/// `keys` goes after the tooltip.
pub(super) fn play_button(is_playing: ReadSignal<bool>, keys: &'static str) -> HtmlButton {
    let label = part(is_playing, |is_playing| if *is_playing { "Pause preview" } else { "Play preview" });
    floating(button())
        .class("icon-button preview-play")
        .attr("aria-label", label)
        .attr("title", move || format!("{label}{keys}"))
        .attr("aria-pressed", move || is_playing.to_string())
        .children(show(is_playing, |is_playing| icon(if is_playing { icons::LuPause } else { icons::LuPlay })))
}

fn line_view(ui: Ui, line: Line, state: ReadSignal<LineState>) -> View {
    let label = part(state, |state| state.label.clone());
    let tools: View = match &line {
        Line::Object(object) => {
            let object = object.clone();
            menu_button(ui, icon_button(icons::LuPlus, "Add a row for this"), move |at| {
                TimelineCommand::ChooseProperty(object.clone(), at)
            })
            .bool_attr("hidden", part(state, |state| state.is_missing))
            .into()
        }
        Line::Row(id) => row_tools(ui, id.clone()),
    };
    let relative = span().class("relative").attr("title", "Relative: added to the value at the start").children("rel");
    let head = div().class("head").children((
        show(part(state, |state| state.icon), |picture| picture.map(icon)),
        span().class("name").attr("title", label).children(label),
        relative.bool_attr("hidden", part(state, |state| !state.is_relative)),
        tools,
    ));
    let key = move |id: Id| key_view(part(state, move |state| state.keys.get(&id).cloned().unwrap_or_default()));
    let keys = each(part(state, |state| state.keys.keys().cloned().collect()), key);
    div()
        .class(if let Line::Row(_) = line { "lane" } else { "lane heading" })
        .attr("role", "listitem")
        .attr("aria-label", label)
        .attr("style", part(state, |state| format!("top:{}px", state.top)))
        .bool_attr("data-selected", part(state, |state| state.is_selected))
        .bool_attr("data-missing", part(state, |state| state.is_missing))
        .children((head, div().class("cells").children(keys)))
        .into()
}

fn row_tools(ui: Ui, row: Id) -> View {
    let read = row.clone();
    let reading = ui.select_live(move |editor| editor.row_reading(&read));
    let has_key = part(reading, |reading| reading.as_ref().is_some_and(|(_, has_key)| *has_key));
    let toggle = floating(icon_button(icons::LuDiamond, "Key at the playhead"))
        .attr("aria-pressed", move || has_key.to_string())
        .bool_attr("hidden", part(reading, Option::is_none))
        .on(on::click, move |_| ui.run(TimelineCommand::ToggleKey(row.clone()).into()));
    (text("reading name", part(reading, |reading| reading.clone().unwrap_or_default().0)), toggle).into()
}

fn key_view(mark: ReadSignal<KeyMark>) -> View {
    let glide = part(mark, |mark| {
        let step = mark.reach / (mark.glide.len().max(2) - 1) as f64;
        let point = |(index, share): (usize, &f64)| {
            format!("{:.1},{:.1} ", index as f64 * step, (0.5 - share.clamp(-0.4, 1.4)) * 14.0)
        };
        mark.glide.iter().enumerate().map(point).collect::<String>()
    });
    let face = show(part(mark, |mark| mark.face.clone()), |face| match face {
        Face::Diamond => div().class("face diamond").into(),
        Face::Color(color) => {
            div().class("face diamond tinted").attr("style", format!("background:#{color:06x}")).into()
        }
        Face::Picture(Thumbnail { file, image, part }) => {
            let (url, size) = (crate::io::api::normalised_url(pinwheel_model::FileKind::Textures, &file), part.size());
            let picture = format!("url({url}) {}px {}px / {}px {}px", -part.min.x, -part.min.y, image.x, image.y);
            let style = format!("width:{}px;height:{}px;background:{picture}", size.x, size.y);
            div().class("face picture").children(div().attr("style", style)).into()
        }
        Face::Words(words) => (text("held name", words), div().class("face block")).into(),
        Face::Event(name) => {
            View::from((text("said name", name), div().class("face flag").children(icon(icons::LuZap))))
        }
    });
    div()
        .class("key")
        .attr("role", "img")
        .attr("aria-label", part(mark, |mark| mark.title.clone()))
        .attr("title", part(mark, |mark| mark.title.clone()))
        .attr("data-frame", part(mark, |mark| mark.frame.to_string()))
        .bool_attr("data-selected", part(mark, |mark| mark.is_selected))
        .attr("style", part(mark, |mark| format!("left:{}px;--reach:{}px", mark.x, mark.reach)))
        .children((tags::svg().attr("class", "glide").children(tags::polyline().attr("points", glide)), face))
        .into()
}

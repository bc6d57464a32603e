use crate::driver::Backend;
use crate::studio::*;
use serde_json::json;

/// Notes a way to take away each graphics device that the page opens.
const TRACK_DEVICES: &str = r#"
    window.devices = [];
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        const context = getContext.call(this, kind, ...rest);
        if (kind === "webgl2") devices.push(() => context.getExtension("WEBGL_lose_context").loseContext());
        return context;
    };
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (...given) {
        const device = await requestDevice.apply(this, given);
        devices.push(() => device.destroy());
        return device;
    };
"#;

#[tokio::test]
async fn pictures_and_shaders_come_back_after_the_graphics_device_is_lost() {
    for backend in [Backend::WebGl2, Backend::WebGpu] {
        let user = User::opening(pinwheel_examples::find("first-game").unwrap(), backend, "").await;
        user.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": TRACK_DEVICES })).await;
        user.reload_with("").await;
        let at = user.view().await;
        let hero_at = |x| [(at(x, -114), 0xff9a3c), (at(x - 22, -122), 0x392111)];
        user.expect_pixels(&hero_at(0)).await;

        user.eval("devices.splice(0).forEach((lose) => lose())").await;
        user.expect("devices.length", 1).await;
        user.drag(at(0, -114), at(-200, -114)).await;
        user.expect_pixels(&hero_at(-200)).await;
        user.expect_count(".line", 0).await;
    }
}

//! Headless Chromium, driven through WebDriver.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use ureq::Agent;

pub(crate) const LEFT: char = '\u{e012}';
pub(crate) const RIGHT: char = '\u{e014}';
pub(crate) const TAB: char = '\u{e004}';
pub(crate) const ENTER: char = '\u{e007}';

pub(crate) struct Browser {
    driver: Child,
    agent: Agent,
    url: String,
    scratch: tempfile::TempDir,
}

impl Browser {
    pub(crate) fn start() -> Self {
        let (mut command, scratch) = (Command::new("chromedriver"), tempfile::tempdir().unwrap());
        command.arg("--port=0").env("TMPDIR", scratch.path()).stdout(Stdio::piped());
        let mut driver = command.spawn().unwrap();
        let mut said = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port = said.find_map(|line| {
            Some(line.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned())
        });
        let url = format!("http://127.0.0.1:{}/session", port.unwrap());
        let agent = Agent::config_builder().proxy(None).http_status_as_error(false).build().into();
        let mut browser = Self { driver, agent, url, scratch };

        let mut args = vec!["--headless", "--disable-gpu", "--disable-component-update"];
        // Chromium refuses to start as root with its sandbox.
        let is_root = browser.scratch.path().metadata().unwrap().uid() == 0;
        args.extend(is_root.then_some("--no-sandbox"));
        let options = json!({ "alwaysMatch": { "goog:chromeOptions": { "args": args } } });
        let session = browser.post("", json!({ "capabilities": options }));
        browser.url += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    pub(crate) fn open(&self, file: &Path) {
        self.post("/url", json!({ "url": format!("file://{}", file.display()) }));
    }

    pub(crate) fn press(&self, keys: &[char]) {
        let strokes = |key| ["keyDown", "keyUp"].map(|it| json!({ "type": it, "value": key }));
        let strokes = Vec::from_iter(keys.iter().flat_map(strokes));
        let keyboard = json!({ "type": "key", "id": "keyboard", "actions": strokes });
        self.post("/actions", json!({ "actions": [keyboard] }));
    }

    pub(crate) fn evaluate(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    /// The text of each element that the selector finds and that is not hidden.
    pub(crate) fn texts(&self, selector: &str) -> Vec<String> {
        let found = format!("[...document.querySelectorAll({})]", json!(selector));
        let texts = format!("{found}.filter(it => !it.hidden).map(it => it.textContent)");
        serde_json::from_value(self.evaluate(&texts)).unwrap()
    }

    /// Lays pages out as a phone of this width would, in the dark.
    pub(crate) fn be_a_dark_phone(&self, width: u32) {
        let screen =
            json!({ "width": width, "height": 700, "deviceScaleFactor": 1, "mobile": false });
        let media = json!({ "features": [{ "name": "prefers-color-scheme", "value": "dark" }] });
        for (name, params) in [("setDeviceMetricsOverride", screen), ("setEmulatedMedia", media)] {
            let command = json!({ "cmd": format!("Emulation.{name}"), "params": params });
            self.post("/goog/cdp/execute", command);
        }
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        let mut reply =
            self.agent.post(format!("{}{path}", self.url)).send(body.to_string()).unwrap();
        let text = reply.body_mut().read_to_string().unwrap();
        assert!(reply.status().is_success(), "{text}");
        serde_json::from_str::<Value>(&text).unwrap()["value"].take()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = self.agent.delete(&self.url).call();
        _ = self.driver.kill();
        _ = self.driver.wait();
    }
}

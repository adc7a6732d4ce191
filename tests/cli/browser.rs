//! Pages in Chromium, with a script that uses them as a person would.

use super::*;

/// Each page's script hands this what it found. It then has the next page shown.
const HOST: &str = r#"<!doctype html><body style="margin: 0"><iframe style="border: 0"></iframe><script>
const found = [], frame = document.querySelector("iframe");
function next() {
  if (found.length < PAGES.length) return Object.assign(frame, { width: WIDTH, height: HEIGHT, src: PAGES[found.length] });
  Object.assign(document.body.appendChild(document.createElement("pre")), { id: "found", textContent: encodeURIComponent(JSON.stringify(found)) });
}
addEventListener("message", event => { found.push(event.data); next(); });
next();
</script>"#;

pub const DESK: [u32; 2] = [1400, 900];
pub const PHONE: [u32; 2] = [390, 844];

fn decoded(text: &str) -> Vec<u8> {
    let mut parts = text.split('%');
    let mut bytes = parts.next().unwrap().as_bytes().to_vec();
    for part in parts {
        bytes.push(u8::from_str_radix(&part[..2], 16).unwrap());
        bytes.extend(part[2..].bytes());
    }
    bytes
}

impl Desk {
    /// What `probe` gives for each page, on a screen of this size. It is the body of an async function, and may use
    /// tests/cli/browser.js. A page's name may end in a fragment.
    pub fn browse(&self, pages: &[String], [width, height]: [u32; 2], probe: &str) -> Vec<Value> {
        let catcher = "<script>const errors = []; addEventListener('error', event => errors.push(event.message));</script>";
        let script = format!(
            "<script>{{{}\nreport(async () => {{{probe}}});}}</script></body>",
            include_str!("browser.js")
        );
        let probed = |page: &String| {
            let file = page.split('#').next().unwrap();
            let text = self
                .read(file)
                .replacen("<head>", &format!("<head>{catcher}"), 1)
                .replace("</body>", &script);
            self.write(&file.replace(".html", "-probed.html"), &text);
            page.replace(".html", "-probed.html")
        };
        let pages = json!(pages.iter().map(probed).collect::<Vec<_>>());
        let host = HOST.replace("WIDTH", &width.to_string()).replace("HEIGHT", &height.to_string());
        self.write("host.html", &host.replace("PAGES", &pages.to_string()));
        let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
            --disable-component-update --disable-sync --hide-scrollbars --window-size=1500,1100 \
            --virtual-time-budget=120000 --dump-dom";
        // Chromium does not start as root with its sandbox.
        let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
        let output = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()))
            .args(flags.split_whitespace().chain(is_root.then_some("--no-sandbox")))
            .arg(format!("--user-data-dir={}", self.path("profile").display()))
            .arg(format!("file://{}", self.path("host.html").display()))
            .output()
            .expect("this needs `chromium` on the path, or its command in CHROMIUM");
        let dom = String::from_utf8(output.stdout).unwrap();
        let (_, found) = dom
            .rsplit_once("<pre id=\"found\">")
            .unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr)));
        let found: Vec<Value> =
            serde_json::from_slice(&decoded(found.split_once("</pre>").unwrap().0)).unwrap();
        for (page, found) in items(&pages).iter().zip(&found) {
            assert_eq!(found["errors"], json!([]), "{page}");
        }
        found
    }
}

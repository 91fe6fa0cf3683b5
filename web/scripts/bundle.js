// Makes dist/ from src/ and from the module and the notices that `build` left in generated/.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const read = (path) => readFileSync(path, "utf8");
const LICENCES = ["../LICENSE-APACHE", "../LICENSE-MIT", "generated/LICENSE-THIRD-PARTY"];

function bundle(entry, options = {}) {
  const usual = {
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    loader: { ".woff2": "dataurl" },
  };
  return buildSync({ entryPoints: [entry], ...usual, ...options }).outputFiles[0].text;
}

/** The modules travel inside the JavaScript, so that nothing has to find or fetch them. */
function embedModules() {
  const base64 = (name) => JSON.stringify(readFileSync(`generated/${name}`, "base64"));
  const modules = { unpacker: base64("unpack_bg.wasm"), packedBinding: base64("binding.lzma") };
  const lines = (line) => Object.entries(modules).map(line).join("\n");
  writeFileSync(
    "generated/modules.js",
    lines(([name, text]) => `export const ${name} = ${text};`),
  );
  writeFileSync(
    "generated/modules.d.ts",
    lines(([name]) => `export const ${name}: string;`),
  );
}

function buildPage() {
  const script = bundle("src/page/main.ts");
  // Workers inherit this policy. It allows them to compile users' functions, and nobody any request.
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "font-src data:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const fontLicence = read("node_modules/@fontsource-variable/figtree/LICENSE");
  const style = `/* The font Figtree:\n${fontLicence}*/\n${bundle("src/page/style/main.css")}`;
  const worker = bundle("src/worker/main.ts");
  // The page travels alone, so it carries the licences. Nothing in them may end their comment.
  const libraries = ["acorn", "prism-code-editor"].map(
    (name) => `==== ${name}\n\n${read(`node_modules/${name}/LICENSE`)}`,
  );
  const licences = [...LICENCES.map(read), ...libraries].join("\n").replace(/--!?>/g, "-- >");
  const parts = {
    policy: `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    style: `<style>${style}</style>`,
    scripts: `<script type="text/plain" id="worker">${worker}</script>\n<script>${script}</script>`,
    licences: `<!-- taquin is under Apache-2.0 or MIT, at your choice.\n\n${licences}\n-->`,
  };
  const page = read("src/page/index.html").replace(/<!-- (\w+) -->/g, (_, name) => parts[name]);
  writeFileSync("dist/index.html", page);
  console.log(`dist/index.html: ${gzipSync(page).length.toLocaleString("en")} bytes compressed`);
}

function buildPackage() {
  const version = read("../Cargo.toml").match(/^version = "(.+)"/m)[1];
  const manifest = { ...JSON.parse(read("src/package/manifest.json")), version };
  writeFileSync("dist/package/package.json", JSON.stringify(manifest, null, 2));
  writeFileSync("dist/package/index.js", bundle("src/package/index.ts", { format: "esm", keepNames: true }));
  copyFileSync("src/package/README.md", "dist/package/README.md");
  for (const path of LICENCES) copyFileSync(path, `dist/package/${basename(path)}`);

  const run = (command, ...words) => execFileSync(command, words, { stdio: "inherit" });
  run(
    "npx",
    "tsc",
    "--noEmit",
    "false",
    "--declaration",
    "--emitDeclarationOnly",
    "--rootDir",
    "src",
    "--outDir",
    "generated/types",
  );
  for (const name of ["index.d.ts", "types.d.ts"])
    copyFileSync(`generated/types/package/${name}`, `dist/package/${name}`);
  run("npm", "pack", "./dist/package", "--pack-destination", "dist", "--loglevel", "error");
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/package", { recursive: true });
embedModules();
buildPage();
buildPackage();

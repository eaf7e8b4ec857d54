// The packaging steps for macOS and Windows, as far as Linux has their tools.

import { chmodSync, chownSync, cpSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import vite from "../../vite.config.ts";
import { makeWorld, ROOT } from "../support/index.js";

const { bundle } = JSON.parse(readFileSync(join(ROOT, "tauri.conf.json"), "utf8"));

/** A checkout with a built program. Each of `tools` is a script that comes first on the PATH. */
async function checkout(tools = {}) {
  const world = await makeWorld();
  const script = (path, body) => chmodSync(world.write(path, `#!/bin/sh\n${body}\n`), 0o755);
  cpSync(join(ROOT, "packaging"), join(world.folder, "packaging"), { recursive: true });
  world.write("LICENSE", "MIT");
  script("target/release/holdpoint", "echo holdpoint 1.2.3");
  for (const [name, body] of Object.entries(tools)) script(`tools/${name}`, body);
  const env = { PATH: `${world.folder}/tools:/usr/bin:/bin` };
  async function run(line) {
    const { code, stdout, stderr } = await world.exec("sh", ["-c", line], { env });
    expect([code, stderr], stdout).toEqual([0, ""]);
    return stdout;
  }
  return { world, run, script };
}

test.for([
  ["GNU tar", {}],
  ["the tar of macOS", { tar: 'exec bsdtar "$@"' }],
])("%s packs the program and its licence as root's", async ([, tools]) => {
  const { world, run } = await checkout(tools);
  if (process.getuid() === 0) chownSync(join(world.folder, "LICENSE"), 501, 20);

  const archive = await run("packaging/tar");

  const listing = await run(`env PATH=/usr/bin:/bin tar -tvzf ${archive}`);
  expect(listing).toMatch(/^-rw\S+ 0\/0 .* LICENSE\n-rwxr-xr-x 0\/0 .* holdpoint\n$/);
});

test("on macOS the command line is signed before the app around it, and is linked into the PATH", async () => {
  const { world, run, script } = await checkout({
    uname: "echo Darwin",
    codesign: 'echo codesign "$@"',
    npm: "echo bundler",
  });
  script("packaging/macos/pkg", "echo pkg");
  expect(await run("packaging/bundle")).toBe(
    "codesign --force --sign - target/release/holdpoint\nbundler\npkg\n",
  );

  // An upgrade finds the link in place.
  const install = 'packaging/macos/scripts/postinstall app.pkg /Applications "$PWD/a volume/"';
  await run(`${install} && ${install}`);
  expect(readlinkSync(join(world.folder, "a volume/usr/local/bin/holdpoint"))).toBe(
    "/Applications/Holdpoint.app/Contents/MacOS/holdpoint",
  );
});

test("the Windows installer ends the window, the service and then any other run, and changes the PATH", async () => {
  const { world, run } = await checkout();
  const section = (name, step) =>
    `Section ${name}\n!insertmacro NSIS_HOOK_PRE${step}\n!insertmacro NSIS_HOOK_POST${step}\nSectionEnd`;
  // This is the frame that Tauri's template gives the hooks.
  world.write(
    "installer.nsi",
    `Unicode true
    OutFile holdpoint-setup.exe
    !include LogicLib.nsh
    !include WinMessages.nsh
    Page instfiles
    UninstPage instfiles
    !macro CheckIfAppIsRunning path product
      DetailPrint "end \${path}"
    !macroend
    !include "${join(world.folder, bundle.windows.nsis.installerHooks)}"
    !define MAINBINARYNAME holdpoint-window
    !define PRODUCTNAME Holdpoint
    ${section("Install", "INSTALL")}
    Section
      WriteUninstaller uninstall.exe
    SectionEnd
    ${section("Uninstall", "UNINSTALL")}`,
  );

  const compiled = await run("makensis -V4 -WX installer.nsi");

  const stop = [
    String.raw`end $INSTDIR\holdpoint-window.exe`,
    "serve --stop",
    String.raw`end $INSTDIR\holdpoint.exe`,
  ];
  expect(compiled.match(/end \$INSTDIR[^"]+|serve --stop|(add|remove) "\$INSTDIR"/g)).toEqual([
    ...[...stop, 'add "$INSTDIR"'],
    ...[...stop, 'remove "$INSTDIR"'],
  ]);
});

test("the page is built for the oldest web view that each installer allows", () => {
  const [major, minor] = bundle.macOS.minimumSystemVersion.split(".").map(Number);
  // Up to macOS 15, Safari's version is three ahead of the system's.
  const safari = `safari${major < 26 ? major + 3 : major}.${minor}`;
  expect(vite.build.target).toEqual([safari, `chrome${parseInt(bundle.windows.minimumWebview2Version)}`]);
});

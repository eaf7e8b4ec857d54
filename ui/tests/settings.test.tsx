import { screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { ClassifierChoice, ServerChecks, Variable } from "../src/backend";
import type { Handlers } from "./support/backend";
import { FOLDER, GATEWAY, problem, settingsView, text } from "./support/fixtures";
import { accessibilityFindings, expectText, findButton, openPage } from "./support/page";

const ASKS_SERVER: ServerChecks = { never: null, betas: null, insists: false, setByPolicy: false };
const CHANGED = { kind: "settings_changed" } as const;
const variable = (name: string, text: string): Variable => ({
  name,
  value: { kind: "plain", text, sensitive: false },
});
const inDialog = () => within(screen.getByRole("dialog"));

async function openSettings(part: string, handlers: Handlers = {}) {
  const page = await openPage({
    handlers: {
      settings_view: () => settingsView(),
      server_checks: () => ASKS_SERVER,
      is_sensitive: () => false,
      change_setting: () => null,
      save_variables: () => null,
      ...handlers,
    },
  });
  await page.user.click(await findButton("Settings"));
  await page.user.click(await findButton(part));
  return { ...page, changes: () => page.backend.inputs("change_setting").map(({ change }) => change) };
}

test("a variable is added and removed, and a running session is offered a restart", async () => {
  const { backend, user, changes } = await openSettings("Variables");
  const headers = variable("ANTHROPIC_CUSTOM_HEADERS", "x-team: shop");
  await user.click(await findButton("Add variable"));
  await user.paste(headers.name);
  await screen.findByText(/Extra headers for each request/);
  expect(await accessibilityFindings()).toEqual([]);
  await user.type(inDialog().getByRole("textbox", { name: "Value" }), "x-team: shop");
  await user.click(await findButton("Save"));
  await waitFor(() => expect(screen.queryByRole("dialog")).toBeNull());

  backend.on({ settings_view: () => settingsView({ env: [headers] }) });
  await backend.emit(CHANGED);
  await user.click(screen.getByRole("radio", { name: /^Never ask/ }));
  await user.click(await findButton(`Remove: ${headers.name}`));
  await user.click(inDialog().getByRole("button", { name: "Remove" }));
  expect(backend.inputs("save_variables")).toMatchObject([
    { set: [headers], remove: [] },
    { set: [], remove: [headers.name] },
  ]);
  expect(changes()).toEqual([{ kind: "server_checks", ask: false }]);

  await backend.setLive("first", { staleSettings: true });
  await screen.findByText(/This running session still has the old values/);
  expect(await accessibilityFindings()).toEqual([]);
  await user.click(await findButton("Restart: first"));
  expect(backend.intents()).toEqual([{ kind: "restart" }]);
  await backend.setLive("first", {});
  expect(screen.queryByText(/still has the old values/)).toBeNull();
});

test("an acknowledgement shows its time left, and can be revoked", async () => {
  const until = new Date(Date.now() + 22.5 * 3_600_000).toISOString();
  const { backend, user, changes } = await openSettings("Gateways", {
    settings_view: () => settingsView({ acknowledgements: [{ gateway: GATEWAY, until }] }),
  });
  await screen.findByText(/22 hr.* left/);
  await user.click(await findButton(`Revoke: ${GATEWAY}`));
  expect(changes()).toEqual([{ kind: "revoke", gateway: GATEWAY }]);
  backend.on({ settings_view: () => settingsView() });
  await backend.emit(CHANGED);
  await screen.findByText(/A gateway appears here/);
});

test("pasted settings that are no variables are named", async () => {
  const { user } = await openSettings("Variables", {
    parse_variables: () => [],
    pasted_settings: ({ text }) => (text ? ["apiKeyHelper"] : []),
  });
  await user.click(await findButton("Paste variables"));
  await user.paste('{ "apiKeyHelper": "cat key" }');
  expect((await inDialog().findAllByText(/apiKeyHelper/, { selector: "p" }))[0]).toBeVisible();
});

test("pasted lines become variables, and the betas switch gets its warning", async () => {
  const found = [variable("NOTE", "<b>text</b>")];
  const { backend, user, changes } = await openSettings("Variables", {
    parse_variables: ({ text }) =>
      text.includes("please") ? Promise.reject(problem("Line 2 does not set a variable")) : text ? found : [],
  });
  await user.click(await findButton("Paste variables"));
  await user.paste("A=1\nplease");
  await screen.findByText("Line 2 does not set a variable");
  await user.clear(inDialog().getByRole("textbox"));
  await user.paste("NOTE=<b>text</b>");
  await inDialog().findByRole("listitem");
  expect(inDialog().getByRole("listitem")).toHaveTextContent("NOTE=<b>text</b>");
  expect(await accessibilityFindings()).toEqual([]);
  await user.click(await findButton("Save"));
  await waitFor(() => expect(backend.inputs("save_variables")).toMatchObject([{ set: found }]));

  const betas = { setting: "CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS=1", source: text("the config") };
  backend.on({ server_checks: () => ({ ...ASKS_SERVER, betas }) });
  await backend.emit(CHANGED);
  await screen.findByText(/Server checks are off all the same/);
  await user.click(await findButton("Ask the server anyway"));
  expect(changes()).toEqual([{ kind: "server_checks", ask: true }]);
  backend.on({ server_checks: () => ({ ...ASKS_SERVER, betas, insists: true }) });
  await backend.emit(CHANGED);
  await screen.findByText(/CLAUDE_CODE_AUTO_MODE_SERVER=1 overrides/);
});

test("outside edits appear at once, a broken file is named, and the general settings are saved", async () => {
  const installed = () => ({ path: "/usr/bin/claude", version: "2.1.358" });
  const { backend, user, changes } = await openSettings("General", { installed_claude: installed });
  const main = screen.getByRole("main");
  await expectText(main, "Version 2.1.358");
  expect(await accessibilityFindings()).toEqual([]);

  backend.on({
    settings_view: () => Promise.reject(problem("line 2, column 12")),
    change_setting: () => Promise.reject(problem("It was left alone")),
  });
  await backend.emit(CHANGED);
  await expectText(main, "line 2, column 12");
  await user.selectOptions(screen.getByRole("combobox", { name: "Theme" }), "Dark");
  await screen.findByText("It was left alone");

  backend.on({
    settings_view: () => settingsView(),
    change_setting: () => null,
    installed_claude: () => Promise.reject(problem("There is no Claude Code")),
  });
  await backend.emit(CHANGED);
  await expectText(main, "There is no Claude Code");
  await user.type(screen.getByRole("textbox", { name: "Path to Claude Code" }), "/usr/bin/claude{Enter}");
  await user.click(await findButton(`Revoke: ${FOLDER}`));
  await user.selectOptions(screen.getByRole("combobox", { name: "Language" }), "Deutsch");
  expect(changes()).toEqual([
    { kind: "theme", value: "dark" },
    { kind: "claude_path", path: "/usr/bin/claude" },
    { kind: "distrust", folder: FOLDER },
    { kind: "language", value: "de" },
  ]);

  backend.on({ settings_view: () => settingsView({ trustedFolders: [] }), installed_claude: installed });
  await backend.emit(CHANGED);
  await expectText(main, /Version 2\.1\.358.*Holdpoint asks before the first session/);
  backend.on({
    appearance: () => ({ language: "de", theme: "dark", notifications: "all", steps: "folded" }),
  });
  await backend.emit(CHANGED);
  await screen.findByRole("heading", { name: "Einstellungen" });
  expect([document.documentElement.dataset.theme, await accessibilityFindings()]).toEqual(["dark", []]);
});

test("a profile's dialog sends what it showed, so that an edit in the file meanwhile can be kept", async () => {
  const form = {
    name: "work",
    provider: "anthropic",
    baseUrl: "https://old.example.com",
    credential: { kind: "none" },
    model: "",
  } as const;
  const view = (baseUrl: string) => () =>
    settingsView({
      profiles: [
        {
          form: { ...form, baseUrl, headers: [] },
          host: null,
          env: [],
          problem: null,
          takesCredential: false,
        },
      ],
    });
  const { backend, user } = await openSettings("Gateways", {
    settings_view: view(form.baseUrl),
    edit_profile: () => null,
  });
  await user.click(await findButton("Edit: work"));
  await user.type(inDialog().getByRole("textbox", { name: "Model" }), "opus");
  backend.on({ settings_view: view("https://new.example.com") });
  await backend.emit(CHANGED);
  await user.click(await findButton("Save"));

  await waitFor(() => expect(screen.queryByRole("dialog")).toBeNull());
  expect(backend.inputs("edit_profile")).toMatchObject([{ shown: form, form: { ...form, model: "opus" } }]);
});

test("the built-in classifier is chosen only after its disclosure, and its options are saved", async () => {
  const choice: ClassifierChoice = {
    chosen: "claude-code",
    options: { model: null, trustedHosts: [], rules: [] },
    obstacle: null,
  };
  const { backend, user } = await openSettings("Classifier", {
    classifier_settings: () => choice,
    choose_classifier: ({ classifier }) => ((choice.chosen = classifier), null),
    set_built_in_options: () => null,
  });
  const builtIn = await screen.findByRole("radio", { name: /^Holdpoint's built-in/ });
  await user.click(builtIn);
  expect(screen.getByRole("dialog")).toHaveTextContent("This is Holdpoint's check, not Anthropic's.");
  expect(await accessibilityFindings()).toEqual([]);
  await user.click(await findButton("Cancel"));
  expect(builtIn).not.toBeChecked();
  expect(backend.inputs("choose_classifier")).toEqual([]);

  await user.click(builtIn);
  await user.click(await findButton("Use the built-in classifier"));
  await user.type(await screen.findByRole("textbox", { name: "Model" }), "small");
  await user.type(screen.getByRole("textbox", { name: "Trusted hosts" }), "a.example, b.example{Enter}");
  await user.type(screen.getByRole("textbox", { name: "Your own rules" }), "Never.{Enter}");
  await user.click(await findButton("Save"));
  await screen.findByText(/Saved/);
  expect(backend.inputs("set_built_in_options")).toEqual([
    { options: { model: "small", trustedHosts: ["a.example", "b.example", ""], rules: ["Never.", ""] } },
  ]);
  expect(await accessibilityFindings()).toEqual([]);
});

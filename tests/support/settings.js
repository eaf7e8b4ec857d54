// Steps on the settings page.

export const button = (name, within) => ({ role: "button", name, within });
export const DIALOG = { css: "dialog[open]" };

/** Opens one part of the settings, such as "Variables". */
export async function openSettings(app, part) {
  if ((await app.all({ css: ".settings" })).length === 0) await app.click(button("Settings"));
  await app.click(button(part, { css: ".settings-parts" }));
}

/** Picks an option of a native select by its words. */
export async function choose(app, name, option) {
  const select = await app.find({ role: "combobox", name });
  await app.run(
    (select, option) => {
      select.selectedIndex = [...select.options].findIndex(({ text }) => text === option);
      select.dispatchEvent(new Event("change", { bubbles: true }));
    },
    select,
    option,
  );
}

/** Fills the open dialog's fields, by label, and presses Save. */
export async function submit(app, fields = {}) {
  for (const [name, text] of Object.entries(fields))
    await app.fill({ name: new RegExp(`^${name}$`), within: DIALOG }, text);
  await app.click(button("Save", DIALOG));
}

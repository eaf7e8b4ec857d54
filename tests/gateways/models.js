/** The model picker's options, one a line. */
export async function offeredModels(app) {
  const OPTIONS = ".model-popup [role=radiogroup]";
  await app.click({ css: ".composer-model" });
  await app.find({ css: OPTIONS });
  const options = await app.run((css) => document.querySelector(css).innerText, OPTIONS);
  await app.click({ css: ".composer-model" });
  await app.gone({ css: OPTIONS });
  return options;
}
